#include "e2e/language_suite.hpp"

namespace grader::e2e {
namespace {

LanguageSamples kotlin_samples() {
  return {
      .id = "kotlin",
      .extension = ".kt",
      .command = "kotlinc",
      .sum = "fun main() = println(readln().split(' ').sumOf { it.toInt() })",
      .sum_in_files = {{"src/app.kt", "package week1\nfun main() = println(lib.add(readln()))"},
                       {"src/lib/더하기.kt",
                        "package lib\nfun add(s: String) = s.split(' ').sumOf { it.toInt() }"}},
      .crash = "fun main() = println(f(readln()))\nfun f(s: String): Int {\n  return s.toInt()\n}",
      .crash_kind = "NumberFormatException",
      .hog = "fun main() = println(List(1000) { ByteArray(1 shl 20) { 1 } }.size)",
      .deep =
          "fun f(n: Int): Int = if (n == 0) 0 else f(n - 1) + 1\nfun main() = println(f(200000) - "
          "199997)",
      .endless = "fun f(n: Int): Int = f(n + 1) + 1\nfun main() = println(f(0))",
      .functions = {
          "package a.b\nclass Driver\nclass String\nfun main() { error(1) }\n"
          "class Solution {\n  fun solution(a: Array<IntArray>) = a[1][0].also(::println)\n}",
          "fun solution(a: Array<IntArray>): Long = a[1][0].toLong()"}};
}

INSTANTIATE_TEST_SUITE_P(Kotlin, AnyLanguage, testing::Values(kotlin_samples()));

}  // namespace
}  // namespace grader::e2e
