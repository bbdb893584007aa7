#include "judge/hints.hpp"

#include <algorithm>

#include "lexer/lexer.hpp"

namespace grader {
namespace {

/// The last part of the path in a string token, or "" unless it looks like a file of test data.
std::string_view data_file_in(const Token& token) {
  if (token.kind != Token::Kind::string || token.text.size() < 2) return {};
  std::string_view name = token.text.substr(1, token.text.size() - 2);
  name.remove_prefix(name.find_last_of("/\\") + 1);
  const std::string lower = lower_case(name);
  const std::string extension = lower.substr(std::min(lower.rfind('.'), lower.size()));
  return lower == "input" || is_one_of(extension, {".txt", ".in", ".inp", ".dat", ".out"}) ? name
                                                                                           : "";
}

/// Follows `#if` blocks, to tell code that is compiled only on its author's machine.
class LocalBlocks {
 public:
  void see(const std::vector<Token>& tokens, std::size_t i) {
    if (tokens[i].text != "#" || i + 2 >= tokens.size()) return;
    const std::string_view directive = tokens[i + 1].text;
    if (directive.starts_with("if")) ++depth_;
    if (directive == "endif" && depth_ > 0) --depth_;
  }
  bool inside() const { return depth_ > 0; }

 private:
  int depth_ = 0;
};

std::optional<Message> recursion_limit_hint(const Submission& submission, const Failure& failure) {
  if (!contains(failure.errors, "RecursionError") ||
      contains(submission.files.front().text, "setrecursionlimit"))
    return std::nullopt;
  return tr(
      "Python stops recursion at a depth of 1,000. If yours must go deeper, call "
      "sys.setrecursionlimit(10**6) first. If it fails on a small input, it more likely never "
      "ends.",
      "Python은 재귀 깊이를 1,000으로 제한합니다. 더 깊어야 한다면 먼저 "
      "sys.setrecursionlimit(10**6)을 호출하세요. 작은 입력에서도 그렇다면 재귀가 끝나지 않는 "
      "것입니다.");
}

}  // namespace

std::optional<Message> local_file_hint(const Submission& submission, const Failure& failure) {
  const Family family = submission.language->family;
  for (const SourceFile& file : submission.files) {
    const std::vector<Token> tokens = tokenize(file.text, family);
    LocalBlocks blocks;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (is_c_or_cpp(family)) blocks.see(tokens, i);
      const std::string_view name = data_file_in(tokens[i]);
      if (name.empty()) continue;
      const std::string_view quoted = tokens[i].text.substr(1, tokens[i].text.size() - 2);
      if (contains(lower_case(name), "out")) {
        if (blocks.inside() || !failure.actual.text.empty() || !failure.read_input) continue;
        return tr(
            "{} writes to the file {}, which is not judged. Print to standard output instead.",
            "{}에서 {} 파일에 쓰는데, 그 파일은 채점하지 않습니다. 표준 출력에 출력하세요.",
            file.place_of(tokens[i].line), quoted);
      }
      // Many sources open a file only at home. Blame one when the run shows that it did so here.
      const bool ignored_input =
          !failure.read_input && !blocks.inside() && !contains(file.text, "/dev/stdin");
      const bool failed_to_open =
          contains(failure.errors, name) && contains(lower_case(failure.errors), "no such file");
      if (!ignored_input && !failed_to_open) continue;
      return tr(
          "{} reads the file {}, which does not exist here. Read standard input instead.",
          "{}에서 {} 파일을 읽는데, 채점 환경에는 그 파일이 없습니다. 표준 입력에서 읽으세요.",
          file.place_of(tokens[i].line), quoted);
    }
  }
  return std::nullopt;
}

std::optional<Message> missing_return_hint(const std::string& compile_output) {
  for (const std::string_view line : split_lines(compile_output)) {
    if (!contains(line, "[-Wreturn-type]")) continue;
    return tr("A function can end without returning its value, which often crashes: {}",
              "값을 반환하지 않고 끝날 수 있는 함수가 있습니다. 흔한 비정상 종료 원인입니다: {}",
              line);
  }
  return std::nullopt;
}

std::vector<Message> failure_hints(const Submission& submission, const Failure& failure) {
  std::vector<Message> hints;
  for (const auto& hint :
       {local_file_hint(submission, failure), recursion_limit_hint(submission, failure)}) {
    if (hint) hints.push_back(*hint);
  }
  return hints;
}

}  // namespace grader
