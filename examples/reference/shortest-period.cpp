// A border is a proper prefix that is also a suffix, and the shortest period is the length less
// the longest border. The prefix function of Knuth, Morris and Pratt finds that border.
// O(|s|) time and memory for each string.
#include <iostream>
#include <string>
#include <vector>

int shortest_period(const std::string& s) {
  const int length = static_cast<int>(s.size());
  std::vector<int> border(length);
  int matched = 0;
  for (int i = 1; i < length; ++i) {
    while (matched > 0 && s[i] != s[matched]) matched = border[matched - 1];
    if (s[i] == s[matched]) ++matched;
    border[i] = matched;
  }
  return length - matched;
}

int main() {
  std::ios::sync_with_stdio(false);
  int cases = 0;
  std::cin >> cases;
  for (int i = 0; i < cases; ++i) {
    std::string s;
    std::cin >> s;
    std::cout << shortest_period(s) << '\n';
  }
}
