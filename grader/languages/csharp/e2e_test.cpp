#include "e2e/language_suite.hpp"

namespace grader::e2e {
namespace {

LanguageSamples csharp_samples() {
  const std::string generated = "[assembly: System.Reflection.AssemblyTitle(\"a\")]";
  return {
      .id = "csharp",
      .extension = ".cs",
      .command = "dotnet",
      .sum = "Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse));",
      .sum_in_files =
          {{"Program.cs",
            "class P { static void Main() => Console.WriteLine(Lib.Sum.Of(Console.ReadLine())); }"},
           {"lib/더하기.cs",
            "namespace Lib;\nclass Sum { public static System.Numerics.BigInteger Of(string s) => "
            "s.Split().Sum(int.Parse); }"},
           {"obj/Debug/Info.cs", generated},
           {"obj/Release/Info.cs", generated}},
      .crash =
          "var a = new int[2];\nvar line = Console.ReadLine();\na[line.Length] = "
          "1;\nConsole.WriteLine(a[0]);",
      .crash_kind = "IndexOutOfRangeException",
      .hog =
          "var all = new List<byte[]>();\nwhile (all.Count < 1000) { all.Add(new byte[1 << 20]); "
          "Array.Fill(all[^1], (byte)1); }",
      .deep = "int F(int n) => n == 0 ? 0 : F(n - 1) + 1;\nConsole.WriteLine(F(200000) - 199997);",
      .endless = "int F(int n) => F(n + 1) + 1;\nConsole.WriteLine(F(0));",
      .functions = {"class Array {} class Driver { static void Main() { throw null; } }\n"
                    "public class Solution { public int solution(int[,] a) { Console.Write(9); "
                    "return a[1, 0]; } }",
                    "namespace Week1 { static class Mine { public static long solution(int[,] a) "
                    "=> a[1, 0]; } }"}};
}

INSTANTIATE_TEST_SUITE_P(CSharp, AnyLanguage, testing::Values(csharp_samples()));

}  // namespace
}  // namespace grader::e2e
