// Run as: interact INPUT ANSWER FEEDBACK_FOLDER, with standard input and output joined to the
// submission. Exits with 42 to accept and 43 to reject.

#include <fstream>
#include <iostream>

int reject(const char* why) {
  std::cerr << why << '\n';
  return 43;
}

int main(int /*argc*/, char** argv) {
  long long n = 0;
  long long secret = 0;
  std::ifstream(argv[1]) >> n >> secret;
  std::cout << n << '\n' << std::flush;
  for (int guesses = 0; guesses < 30; ++guesses) {
    long long guess = 0;
    if (!(std::cin >> guess) || guess < 1 || guess > n)
      return reject("expected a guess from 1 to n");
    const char* reply = guess < secret ? "higher" : "lower";
    std::cout << (guess == secret ? "correct" : reply) << '\n' << std::flush;
    if (guess == secret) return 42;
  }
  return reject("too many guesses");
}
