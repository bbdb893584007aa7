#include "support/base/text.hpp"

namespace grader {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

/// Removes the digits that start `text` and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  while (!from.empty()) {
    const std::size_t at = text.find(from);
    if (at == std::string_view::npos) break;
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != &parts.front()) result += separator;
    result += part;
  }
  return result;
}

Strings split_at(std::string_view text, char separator) {
  Strings pieces;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(separator, at), text.size());
    if (end > at) pieces.emplace_back(text.substr(at, end - at));
    at = end + 1;
  }
  return pieces;
}

Strings split_words(std::string_view text) {
  Strings words;
  while (!(text = trim(text)).empty()) {
    words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

bool contains_any(std::string_view text, const Strings& parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const std::string& part) { return contains(text, part); });
}

std::size_t longest_digit_run(std::string_view text) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : text) {
    run = is_digit(c) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

bool natural_less(std::string_view left, std::string_view right) {
  std::string_view a = left;
  std::string_view b = right;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view x = take_number(a);
      const std::string_view y = take_number(b);
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
    } else if (a[0] != b[0]) {
      return a < b;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? left < right : a.empty();
}

const std::string* nearest_choice(std::string_view word, const Strings& choices) {
  constexpr std::size_t longest_word = 64;
  const std::string typed = lower_case(word.substr(0, longest_word));
  const std::string* nearest = nullptr;
  std::size_t best = typed.size() / 3 + 2;
  for (const std::string& choice : choices) {
    const std::string known = lower_case(choice.substr(0, longest_word));
    std::size_t distance = edit_distance(typed, known);
    const bool overlap = known.starts_with(typed) || typed.starts_with(known);
    if (overlap && std::min(typed.size(), known.size()) >= 3) {
      distance = std::min<std::size_t>(distance, 2);
    }
    if (distance < best && distance < typed.size()) {
      best = distance;
      nearest = &choice;
    }
  }
  return nearest;
}

Message suggestion(std::string_view word, const Strings& choices) {
  constexpr std::size_t most_listed = 16;
  if (const std::string* nearest = nearest_choice(word, choices))
    return tr("; did you mean '{}'?", *nearest);
  if (choices.empty()) return {};
  Strings listed = choices;
  if (listed.size() > most_listed) {
    listed.resize(most_listed);
    listed.emplace_back("…");
  }
  return tr("; the choices are {}", join(listed, ", "));
}

}  // namespace grader
