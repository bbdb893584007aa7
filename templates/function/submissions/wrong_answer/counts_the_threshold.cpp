#include <vector>

long long solution(std::vector<int> numbers, int threshold) {
  long long sum = 0;
  for (int number : numbers) {
    if (number >= threshold) sum += number;
  }
  return sum;
}
