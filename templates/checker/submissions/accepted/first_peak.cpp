#include <iostream>

int main() {
  int n = 0;
  int here = 0;
  std::cin >> n >> here;
  int at = 1;
  for (int next = 0; at < n && std::cin >> next && next > here; ++at) here = next;
  std::cout << at << '\n';
}
