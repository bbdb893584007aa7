// Run as: check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT. Exits with 42 to accept and 43 to reject.

#include <fstream>
#include <iostream>
#include <string>

int reject(const std::string& why) {
  std::cerr << why << '\n';
  return 43;
}

int main(int /*argc*/, char** argv) {
  int n = 0;
  std::ifstream(argv[1]) >> n;
  int fewest = 0;
  std::ifstream answer(argv[2]);
  for (int coin = 0; answer >> coin;) ++fewest;
  int used = 0;
  for (std::string coin; std::cin >> coin; ++used) {
    if (coin != "1" && coin != "3" && coin != "4") return reject("there is no such coin");
    n -= std::stoi(coin);
  }
  if (n != 0) return reject("the coins do not add up to n");
  if (used > fewest) std::cerr << "fewer coins would do\n";
  std::ofstream(std::string(argv[3]) + "score.txt") << (used > fewest ? 4 : 10);
  return 42;
}
