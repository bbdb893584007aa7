// Run as: check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT. Exits with 42 to accept and 43 to reject.

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int reject(const std::string& why) {
  std::cerr << why << '\n';
  return 43;
}

int main(int /*argc*/, char** argv) {
  std::ifstream input(argv[1]);
  int n = 0;
  input >> n;
  std::vector<int> a(n + 2);
  for (int i = 1; i <= n; ++i) input >> a[i];

  int at = 0;
  std::string more;
  if (!(std::cin >> at) || std::cin >> more) return reject("expected one integer");
  if (at < 1 || at > n) return reject("there is no such position");
  return a[at] >= a[at - 1] && a[at] >= a[at + 1] ? 42 : reject("a neighbour is larger");
}
