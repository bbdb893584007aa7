#include "problems/formats/test_names.hpp"

#include <tuple>

#include "support/base/text.hpp"

namespace grader {
namespace {

using Role = TestFileName::Role;
using Found = std::optional<TestFileName>;

/// `1.in`, `1.in.txt` and `name.in.1a`.
Found by_extension(const std::string& file, const std::string& lower) {
  for (const auto& [mark, role] : {std::pair{std::string_view(".in"), Role::input},
                                   {".ans", Role::ans},
                                   {".sol", Role::sol},
                                   {".out", Role::out}}) {
    const std::size_t at = lower.rfind(mark);
    if (at == std::string::npos) continue;
    const std::string stem = file.substr(0, at);
    const std::string tail = lower.substr(at + mark.size());
    const bool is_numbered = tail.size() > 1 && tail[0] == '.' && is_digit(tail[1]);
    if (!tail.empty() && tail != ".txt" && !is_numbered) continue;
    return TestFileName{role, is_numbered ? stem + tail : stem,
                        role != Role::input ? stem + ".in" + tail
                        : tail.empty()      ? stem + ".out or " + stem + ".ans"
                                            : stem + ".out" + tail};
  }
  return std::nullopt;
}

/// `input1.txt`, `sample_output_2.txt` and `in3.txt`.
Found by_word(const std::string& file, const std::string& lower) {
  if (!lower.ends_with(".txt")) return std::nullopt;
  for (const auto& [word, other, role] :
       {std::tuple{std::string_view("input"), "output", Role::input},
        {"output", "input", Role::out},
        {"answer", "input", Role::ans},
        {"in", "out", Role::input},
        {"out", "in", Role::out}}) {
    const std::size_t at = lower.find(word);
    if (at == std::string::npos || (word.size() < 4 && at > 0)) continue;
    const std::string before = file.substr(0, at);
    const std::string after = file.substr(at + word.size(), file.size() - at - word.size() - 4);
    const std::string number =
        after.substr(std::min(after.find_first_not_of("-_. "), after.size()));
    const bool is_numbered = !number.empty() && is_digit(number[0]);
    if (!is_numbered && !after.empty() && (word.size() < 4 || number == after)) continue;
    std::string test = before + number;
    if (number.empty()) test.erase(test.find_last_not_of("-_. ") + 1);
    return TestFileName{role, test, before + other + after + ".txt", 1};
  }
  return std::nullopt;
}

/// `I.1` and `O.1`.
Found by_letter(const std::string& file, const std::string& lower) {
  if (lower.size() < 3 || !is_digit(lower[2]) ||
      !(lower.starts_with("i.") || lower.starts_with("o.")))
    return std::nullopt;
  const bool is_input = lower[0] == 'i';
  return TestFileName{is_input ? Role::input : Role::out, file.substr(2),
                      (is_input ? "O" : "I") + file.substr(1), 2};
}

}  // namespace

Found parse_test_file_name(const std::string& file) {
  const std::string lower = lower_case(file);
  for (const auto style : {by_extension, by_word, by_letter}) {
    if (Found found = style(file, lower)) return found;
  }
  return std::nullopt;
}

}  // namespace grader
