#include "problems/import/stated_rules.hpp"

#include <cmath>

#include "problems/import/samples.hpp"

namespace grader {
namespace {

struct StatedUnit {
  const char* word;
  double factor;
};

/// The first number with one of those units that closely follows one of the labels. In a table it
/// lies in the row below.
std::optional<double> amount_after(const std::string& text, const Strings& labels,
                                   const std::vector<StatedUnit>& units) {
  constexpr std::size_t reach = 160;
  std::size_t label = std::string::npos;
  for (const std::string& each : labels) label = std::min(label, text.find(each));
  if (label == std::string::npos) return std::nullopt;
  const std::string near = text.substr(label, reach);
  for (std::size_t at = 0; at < near.size(); ++at) {
    if (!is_digit(near[at])) continue;
    const std::size_t end = std::min(near.find_first_not_of("0123456789.,", at), near.size());
    const auto number = parse_number(replace_all(near.substr(at, end - at), ",", ""));
    const std::string_view rest = trim(std::string_view(near).substr(end));
    for (const auto& [word, factor] : units) {
      const std::size_t size = std::string_view(word).size();
      const bool is_whole = size > 2 || rest.size() <= size || rest[size] < 'a' || rest[size] > 'z';
      if (number && *number > 0 && rest.starts_with(word) && is_whole) return *number * factor;
    }
    at = end;
  }
  return std::nullopt;
}

void read_limits(const std::string& text, ImportedProblem& problem) {
  constexpr double most = 1e6;
  const auto millis = amount_after(
      text, {"시간 제한", "시간제한", "時間制限", "제한 시간", "제한시간", "time limit"},
      {{"ms", 1}, {"millisec", 1}, {"초", 1000}, {"sec", 1000}, {"s", 1000}});
  if (millis && *millis >= 1 && *millis <= most)
    problem.time_limit = std::chrono::milliseconds(std::llround(*millis));
  const auto megabytes = amount_after(
      text, {"메모리 제한", "메모리제한", "メモリ制限", "memory limit"},
      {{"mb", 1}, {"mib", 1}, {"megabyte", 1}, {"gb", 1024}, {"gib", 1024}, {"kb", 1.0 / 1024}});
  if (megabytes && *megabytes >= 1 && *megabytes <= most)
    problem.memory_limit = kibibytes(std::llround(*megabytes * 1024));
}

/// As in `절대/상대 오차는 10^-6까지 허용한다`. Pasting turns that power into `10-6`.
std::optional<double> tolerance_in(std::string line) {
  line = replace_all(line, "−", "-");
  std::erase_if(line, [](char c) { return contains(" {}()$^\\", {&c, 1}); });
  std::size_t word = std::string::npos;
  for (const char* each : {"오차", "error", "absolute", "relative", "answerswithin", "誤差"})
    word = std::min(word, line.find(each));
  std::optional<double> nearest;
  for (std::size_t at = 0;
       word != std::string::npos && at < line.size() && !(nearest && at > word + 200); ++at) {
    if (at > 0 && is_digit(line[at - 1])) continue;
    const std::string_view rest = std::string_view(line).substr(at, 16);
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789", 3), rest.size());
    if ((rest.starts_with("10-") || rest.starts_with("1e-")) && (digits == 4 || digits == 5)) {
      nearest = parse_number("1e-" + std::string(rest.substr(3, digits - 3)));
    } else if (rest.starts_with("0.0") && digits > 3) {
      nearest = parse_number(rest.substr(0, digits));
    } else {
      continue;
    }
    if (at > word) break;
  }
  return nearest > 1e-19 ? nearest : std::nullopt;
}

bool allows_any_answer(const std::string& line) {
  return (contains_any(line, {"아무거나", "아무 거나", "아무것이나", "아무 것이나", "그중 하나만",
                              "그 중 하나만", "어느 것을", "어떤 것을 출력해도"}) &&
          contains_any(line, {"출력", "return", "리턴", "반환"})) ||
         contains_any(line, {"return any", "print any", "output any", "any of them will",
                             "an arbitrary one", "any valid answer", "also accepted",
                             "also be accepted", "also a valid answer", "also a correct answer"});
}

/// The word for giving the answer must be in the same sentence, and come first.
bool allows_any_order(const std::string& line) {
  if (contains(line, "order of the output") && contains(line, "does not matter")) return true;
  if (contains_any(line, {"아무 순서", "순서는 상관", "순서에 상관없이"}))
    return contains_any(line, {"출력", "반환"});
  const std::size_t at = line.find("in any order");
  if (at == std::string::npos) return false;
  const std::size_t start = line.rfind(". ", at) + 1;
  return contains_any(line.substr(start, at - start), {"return", "print", "output"});
}

}  // namespace

void read_stated_rules(const StatementPage& page, ImportedProblem& problem) {
  std::string text;
  std::string labels;
  bool any_answer = false;
  bool any_order = false;
  for (const PagePart& passage : page.passages) {
    const std::string line = lower_case(passage.text);
    if (!is_sentence(line)) labels += line + "\n";  // a story may have time limits of its own
    text += line + "\n";
    if (!problem.tolerance) problem.tolerance = tolerance_in(line);
    any_answer = any_answer || allows_any_answer(line);
    any_order = any_order || allows_any_order(line);
  }
  read_limits(labels, problem);
  // Baekjoon's mark for a checker also stands on problems that only allow an error.
  any_answer = any_answer || (contains(text, "스페셜 저지") && !problem.tolerance);
  if (const auto& signature = problem.signature) {
    constexpr double sites_tolerance = 1e-5;  // LeetCode's, whose examples have five decimals
    if (!problem.tolerance && signature->gives_reals()) problem.tolerance = sites_tolerance;
    any_answer = any_answer || (signature->is_class() && contains(text, "random"));
  }
  problem.right_answers = any_answer  ? RightAnswers::several
                          : any_order ? RightAnswers::any_order
                                      : RightAnswers::one;
  problem.is_interactive =
      !problem.signature &&
      contains_any(text, {"this is an interactive problem", "인터랙티브 문제"});
}

}  // namespace grader
