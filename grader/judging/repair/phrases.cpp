#include "judging/repair/phrases.hpp"

#include <set>

namespace grader::repair {
namespace {

constexpr std::size_t longest_phrase = 60;
constexpr std::size_t most_read = 300;  // pieces of an answer

bool may_be_phrase(std::string_view text) {
  return text.size() <= longest_phrase && std::ranges::none_of(text, is_digit);
}

/// The text before each value, and after the last.
Strings gaps_in(std::string_view answer, bool of_numbers) {
  Strings gaps{""};
  bool follows_value = false;
  for (const std::string_view piece : pieces_of(answer, most_read)) {
    const bool is_value = of_numbers ? is_numeral(piece) : !is_space(piece.front());
    if (!is_value) gaps.back() += piece;
    if (is_value && (of_numbers || !follows_value)) gaps.emplace_back();
    follows_value = is_value;
  }
  return gaps;
}

std::set<Strings> frames_in(const Strings& gaps, std::size_t count) {
  std::set<Strings> frames;
  for (std::size_t i = 0; i + count < gaps.size(); ++i) {
    Strings frame(gaps.begin() + static_cast<long>(i),
                  gaps.begin() + static_cast<long>(i + count + 1));
    const std::string before = frame.front();
    const std::string after = frame.back();
    for (const std::string& start : Strings{"", before.substr(before.rfind('\n') + 1), before}) {
      for (const std::string& end : Strings{"", after.substr(0, after.find('\n') + 1), after}) {
        frame.front() = start;
        frame.back() = end;
        if (std::ranges::all_of(frame, may_be_phrase)) frames.insert(frame);
      }
    }
  }
  return frames;
}

}  // namespace

template <typename Phrase>
std::vector<Phrase> Phrases::commonest(const std::map<Phrase, int>& counts,
                                       std::size_t most) const {
  std::vector<Phrase> found;
  for (const auto& [phrase, count] : counts) {
    if (count > 1) found.push_back(phrase);
  }
  std::ranges::stable_sort(found, {}, [&](const Phrase& phrase) { return -counts.at(phrase); });
  found.resize(std::min(found.size(), most));
  return found;
}

Phrases::Phrases(Strings answers) : answers_(std::move(answers)) {
  std::map<std::string, int> counts;
  for (const std::string& answer : answers_) {
    const Strings gaps = gaps_in(answer, true);
    std::set<std::string> own(gaps.begin(), gaps.end());
    const Pieces pieces = pieces_of(answer, most_read);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const std::string piece(pieces[i]);
      own.insert(piece);
      if (i + 1 < pieces.size() && is_space(pieces[i + 1].front()))
        own.insert(piece + pieces[i + 1].front());
      if (i > 0 && is_space(pieces[i - 1].front())) own.insert(pieces[i - 1].front() + piece);
      if (!is_numeral(piece)) continue;
      if (contains(piece, ".")) decimals_ = static_cast<int>(piece.size() - piece.find('.') - 1);
      if (piece.size() > 1 && piece[0] == '0' && is_digit(piece[1]))
        padding_ = static_cast<int>(piece.size());
    }
    for (const std::string_view line : split_lines(std::string_view(answer).substr(0, 1000)))
      own.insert({std::string(line), std::string(line) + "\n"});
    for (const std::string& phrase : own)
      counts[phrase] += may_be_phrase(phrase) && !phrase.empty() ? 1 : 0;
  }
  plain_ = commonest(counts, 16);
}

std::vector<Strings> Phrases::around(std::size_t count, bool of_numbers) const {
  std::map<Strings, int> counts;
  for (const std::string& answer : answers_) {
    for (const Strings& frame : frames_in(gaps_in(answer, of_numbers), count)) ++counts[frame];
  }
  return commonest(counts, 10);
}

}  // namespace grader::repair
