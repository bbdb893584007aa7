// Idea: each guess halves the numbers that are left, and 2^30 is more than 10^9.
//
// Complexity: O(log n) guesses.

#include <iostream>
#include <string>

int main() {
  int low = 1;
  int high = 0;
  std::cin >> high;
  for (std::string reply; reply != "correct" && std::cin;) {
    const int guess = low + (high - low) / 2;
    std::cout << guess << '\n' << std::flush;
    std::cin >> reply;
    if (reply == "higher") low = guess + 1;
    if (reply == "lower") high = guess - 1;
  }
}
