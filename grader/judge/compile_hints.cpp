#include <map>

#include "judge/hints.hpp"
#include "lexer/lexer.hpp"

namespace grader {
namespace {

/// What only Visual Studio accepts, and what to write instead; "" to remove it.
const std::map<std::string_view, std::string_view>& portable_spellings() {
  static const std::map<std::string_view, std::string_view> spellings{
      {"scanf_s", "scanf"},     {"sscanf_s", "sscanf"},    {"fscanf_s", "fscanf"},
      {"printf_s", "printf"},   {"sprintf_s", "snprintf"}, {"gets_s", "fgets"},
      {"strcpy_s", "strcpy"},   {"strncpy_s", "strncpy"},  {"strcat_s", "strcat"},
      {"strtok_s", "strtok"},   {"memcpy_s", "memcpy"},    {"fopen_s", "fopen"},
      {"freopen_s", "freopen"}, {"_itoa", "snprintf"},     {"itoa", "snprintf"},
      {"_itoa_s", "snprintf"},  {"_getch", "getchar"},     {"_stricmp", "strcasecmp"},
      {"__int64", "long long"}, {"__max", "max"},          {"__min", "min"},
      {"_tmain", "main"},       {"stdafx.h", ""},          {"pch.h", ""},
      {"conio.h", ""},          {"windows.h", ""},         {"Windows.h", ""},
      {"tchar.h", ""}};
  return spellings;
}

void add_visual_studio_hints(const SourceFile& file, Family family, const std::string& output,
                             std::vector<Message>& hints) {
  const std::vector<Token> tokens = tokenize(file.text, family);
  auto unreported = portable_spellings();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    std::string word = replace_all(tokens[i].text, "\"", "");
    if (i > 0 && tokens[i - 1].text == "<") word += ".h";
    if (word == "main" && i > 0 && tokens[i - 1].text == "void" &&
        contains(output, "must return")) {
      hints.push_back(tr("{}: `void main` is Visual Studio's; write `int main`.",
                         "{}: `void main`은 Visual Studio 전용입니다. `int main`으로 쓰세요.",
                         file.place_of(tokens[i].line)));
    }
    auto found = unreported.find(word);
    if (found == unreported.end()) found = unreported.find(tokens[i].text);
    if (found == unreported.end() || !contains(output, found->first)) continue;
    const auto [own, portable] = *found;
    unreported.erase(found);
    hints.push_back(
        portable.empty()
            ? tr("{}: `{}` exists only on Windows; remove that include.",
                 "{}: `{}`은(는) Windows에만 있습니다. 이 include를 지우세요.",
                 file.place_of(tokens[i].line), own)
            : tr("{}: `{}` exists only in Visual Studio; the portable spelling is `{}`.",
                 "{}: `{}`은(는) Visual Studio 전용입니다. 표준인 `{}`을(를) 쓰세요.",
                 file.place_of(tokens[i].line), own, portable));
  }
}

struct Cause {
  std::vector<Family> families;  ///< empty for all
  Strings signs;                 ///< any of these in the compiler's words, without their quotes
  Message advice;
};

const std::vector<Cause>& usual_causes() {
  using enum Family;
  static const std::vector<Cause> causes{
      {{},
       {"stray ` in", "illegal character: `", "```"},
       tr("The source holds the ``` marks of a web page or a chat; remove those lines.",
          "웹 페이지나 채팅의 ``` 표시가 소스에 들어 있습니다. 그 줄을 지우세요.")},
      {{},
       {"extended character", "stray \\", "illegal character: \\u", "invalid character",
        "invalid non-printable"},
       tr("The source holds a character that looks like a space or a quote but is not, as pasting "
          "often leaves. Type that line again.",
          "공백이나 따옴표처럼 보이는 다른 문자가 있습니다. 붙여 넣을 때 흔히 생기니 그 줄을 다시 "
          "입력하세요.")},
      {{c},
       {"iostream: No such", "bits/stdc++.h: No such", "vector: No such", "cstdio: No such"},
       tr("This is C++ in a file for C. Name it .cpp, or pass --language cpp20.",
          "C 파일에 C++ 코드가 들어 있습니다. 확장자를 .cpp로 바꾸거나 --language cpp20을 "
          "주세요.")},
      {{c, cpp},
       {"did you forget to #include", "is probably fixable by adding #include"},
       tr("An #include is missing; the compiler's note names it. Other compilers may bring it in "
          "by chance.",
          "#include가 빠졌습니다. 컴파일러의 note에 헤더 이름이 있습니다. 다른 컴파일러에서는 "
          "우연히 포함되기도 합니다.")},
      {{cpp},
       {"this scope; did you mean std::"},
       tr("Write std:: before the library's names, or add `using namespace std;`.",
          "라이브러리의 이름 앞에 std::를 붙이거나 `using namespace std;`를 추가하세요.")},
      {{cpp},
       {"redeclared as different kind of entity"},
       tr("A global name is already taken, as y1, time and index are by the C library. Rename it.",
          "전역 이름이 이미 쓰이고 있습니다. y1, time, index 등은 C 라이브러리에 있으니 이름을 "
          "바꾸세요.")},
      {{cpp},
       {"gets was not declared"},
       tr("gets was removed from C++; use fgets or getline.",
          "gets는 C++에서 없어졌습니다. fgets나 getline을 쓰세요.")},
      {{cpp},
       {"deduced conflicting types for parameter const _Tp"},
       tr("The arguments of min and max must have one type; write 0LL for 0, or max<long long>(a, "
          "b).",
          "min과 max의 두 인자는 타입이 같아야 합니다. 0 대신 0LL을 쓰거나 max<long long>(a, b)로 "
          "쓰세요.")},
      {{c, cpp},
       {"undefined reference to `main"},
       tr("There is no main function. This problem takes a whole program that reads standard "
          "input.",
          "main 함수가 없습니다. 이 문제는 표준 입력을 읽는 완전한 프로그램을 받습니다.")},
      {{c, cpp, java},
       {"expected ; before", "expected , or ; before", "expected initializer before",
        "expected ; after", "; expected"},
       tr("A semicolon is probably missing, on the line named or the one before it.",
          "표시된 줄이나 그 앞 줄에 세미콜론이 빠진 것 같습니다.")},
      {{},
       {"expected } at end of input", "statement at end of input",
        "reached end of file while parsing", "Unexpected end of input", "was never closed"},
       tr("A brace or a bracket is never closed.", "닫지 않은 괄호가 있습니다.")},
      {{java},
       {"symbol:   class "},
       tr("A class is misspelt or not imported. Most need `import java.util.*;` or `import "
          "java.io.*;`.",
          "클래스 이름이 틀렸거나 import가 빠졌습니다. 대개 `import java.util.*;`이나 `import "
          "java.io.*;`가 필요합니다.")},
      {{java},
       {"unreported exception IOException"},
       tr("Add `throws IOException` to the method that reads, and to those that call it.",
          "입력을 읽는 메서드와 그것을 부르는 메서드에 `throws IOException`을 붙이세요.")},
      {{java},
       {"cannot be referenced from a static context"},
       tr("What main uses directly must be declared static.",
          "main에서 바로 쓰는 것은 static으로 선언해야 합니다.")},
      {{python},
       {"Missing parentheses in call to print"},
       tr("This is Python 2. Python 3 writes print(x).",
          "Python 2 문법입니다. Python 3에서는 print(x)로 씁니다.")},
      {{python},
       {"TabError", "unindent does not match"},
       tr("The indentation is uneven. Use four spaces a level, and no tabs.",
          "들여쓰기가 고르지 않습니다. 탭 없이 단계마다 공백 네 칸을 쓰세요.")},
      {{python},
       {"return outside function"},
       tr("Outside a function, end the program with sys.exit().",
          "함수 밖에서는 sys.exit()로 프로그램을 끝내세요.")}};
  return causes;
}

/// Compilers quote in three ways, by version and by locale.
std::string without_quotes(std::string output) {
  for (const char* quote : {"'", "‘", "’"}) output = replace_all(output, quote, "");
  return output;
}

}  // namespace

std::vector<Message> compile_error_hints(const Submission& submission, const std::string& output) {
  constexpr std::size_t most_hints = 3;
  std::vector<Message> hints;
  const Family family = submission.language->family;
  for (const SourceFile& file : submission.files) {
    if (is_c_or_cpp(family)) add_visual_studio_hints(file, family, output, hints);
  }
  if (contains(output, "error: reference to") && contains(output, "is ambiguous") &&
      contains(output, "std::")) {
    hints.push_back(
        tr("One of your global names is also in the standard library. Rename it, or try "
           "--language cpp14, whose library has fewer names.",
           "전역 이름이 표준 라이브러리의 이름과 겹칩니다. 이름을 바꾸거나, 겹치는 이름이 "
           "적은 --language cpp14로 채점해 보세요."));
  }
  if (!hints.empty()) return hints;
  // In the order of the errors, since the first often causes the rest.
  std::vector<Cause> unseen = usual_causes();
  const std::string plain = without_quotes(output);
  for (const std::string_view line : split_lines(plain)) {
    const auto found = std::find_if(unseen.begin(), unseen.end(), [&](const Cause& cause) {
      return (cause.families.empty() ||
              std::count(cause.families.begin(), cause.families.end(), family) > 0) &&
             contains_any(line, cause.signs);
    });
    if (found == unseen.end() || hints.size() == most_hints) continue;
    hints.push_back(found->advice);
    unseen.erase(found);
  }
  return hints;
}

}  // namespace grader
