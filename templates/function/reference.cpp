// Idea: one pass, with a sum wide enough for 10^11.
//
// Complexity: O(n) time, O(1) memory.

#include <vector>

long long solution(const std::vector<int>& numbers, int threshold) {
  long long sum = 0;
  for (const int number : numbers) {
    if (number > threshold) sum += number;
  }
  return sum;
}
