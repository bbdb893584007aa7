// Idea: read one line at a time, and copy it if it holds the word.
//
// Complexity: O(length of the file × length of the word) time.

#include <fstream>
#include <iostream>
#include <string>

int main(int /*argc*/, char** argv) {
  std::ifstream text(argv[2]);
  std::ofstream found("found.txt");
  int count = 0;
  for (std::string line; std::getline(text, line);) {
    if (line.find(argv[1]) == std::string::npos) continue;
    found << line << '\n';
    ++count;
  }
  std::cout << count << '\n';
}
