// After a mismatch, starts again from nothing instead of trying a shorter border.
#include <iostream>
#include <string>

int shortest_period(const std::string& s) {
  const int length = static_cast<int>(s.size());
  int matched = 0;
  for (int i = 1; i < length; ++i) {
    if (s[i] != s[matched]) matched = 0;
    if (s[i] == s[matched]) ++matched;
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
