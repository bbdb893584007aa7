// Edits of an input whose structure is unknown. What is cut may have been counted in an earlier
// line, so each cut is also tried with such a count lowered.

#include <charconv>

#include "problems/input/shrinking/changes.hpp"

namespace grader::input {
namespace {

using Lines = std::vector<Strings>;

struct Place {
  std::int64_t line = 0;
  std::int64_t word = 0;
};

constexpr std::int64_t most_numbers_lowered = 64;

std::optional<std::int64_t> number_in(const std::string& word) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                  : std::nullopt;
}

template <typename Items>
void cut_out(Items& items, Stretch stretch) {
  if (stretch.last > std::ssize(items)) return;
  items.erase(items.begin() + stretch.first, items.begin() + stretch.last);
}

class Editor {
 public:
  explicit Editor(const std::string& text) : lines_(std::make_shared<Lines>()) {
    for (const std::string_view line : split_lines(text)) lines_->push_back(split_words(line));
  }

  const Lines& lines() const { return *lines_; }

  Edit edit(const std::function<void(Lines&)>& change) const {
    return [original = lines_, change] {
      Lines changed = *original;
      change(changed);
      std::string text;
      for (const Strings& line : changed) text += join(line, " ") + "\n";
      return text;
    };
  }

  /// `cut` takes `count` things out, from line `line` on.
  void add_cut(std::int64_t line, std::int64_t count, const std::function<void(Lines&)>& cut,
               Edits& edits) const {
    for (const Place place : counts_before(line)) {
      const std::int64_t was = *number_in(lines()[place.line][place.word]);
      if (was < count) continue;
      edits.push_back(edit([=](Lines& own) {
        own[place.line][place.word] = std::to_string(was - count);
        cut(own);
      }));
    }
    edits.push_back(edit(cut));
  }

 private:
  /// The numbers of the first line and of the nearest short one above, and the first of this one.
  std::vector<Place> counts_before(std::int64_t line) const {
    constexpr std::int64_t short_line = 4;
    std::int64_t above = line - 1;
    while (above > 0 && lines()[above].size() >= lines()[line].size()) --above;
    std::vector<Place> places;
    const auto add = [&](std::int64_t row, std::int64_t words) {
      for (std::int64_t i = 0; i < std::min(words, std::ssize(lines()[row])); ++i) {
        if (number_in(lines()[row][i])) places.push_back({row, i});
      }
    };
    if (line > 0) add(0, short_line);
    if (above > 0) add(above, short_line);
    if (std::ssize(lines()[line]) > short_line) add(line, 1);
    return places;
  }

  std::shared_ptr<Lines> lines_;
};

/// The lines worth cutting across: the first few that are wider than a header.
std::vector<std::int64_t> wide_lines(const Lines& lines) {
  constexpr std::size_t most = 6;
  std::vector<std::int64_t> found;
  for (std::int64_t i = 0; i < std::ssize(lines) && found.size() < most; ++i) {
    if (lines[i].size() > 1 || (lines[i].size() == 1 && lines[i][0].size() > 1)) found.push_back(i);
  }
  return found;
}

/// Its words, or the characters of its one word.
std::int64_t width_of(const Strings& line) {
  return line.size() == 1 ? std::ssize(line[0]) : std::ssize(line);
}

void cut_across(Strings& line, Stretch stretch) {
  if (line.size() == 1) {
    cut_out(line[0], stretch);
  } else {
    cut_out(line, stretch);
  }
}

}  // namespace

Edits text_cuts_of(const std::string& text) {
  const Editor editor(text);
  const Lines& lines = editor.lines();
  std::map<std::size_t, Edits> levels;
  std::size_t depth = 0;
  for (const std::vector<Stretch>& level : stretches_of(std::ssize(lines))) {
    for (const Stretch stretch : level) {
      editor.add_cut(
          stretch.first, stretch.last - stretch.first, [=](Lines& own) { cut_out(own, stretch); },
          levels[depth]);
    }
    ++depth;
  }
  for (const std::int64_t row : wide_lines(lines)) {
    const std::int64_t width = width_of(lines[row]);
    const bool starts_table = row + 1 < std::ssize(lines) && width_of(lines[row + 1]) == width;
    depth = 0;
    for (const std::vector<Stretch>& level : stretches_of(width)) {
      for (const Stretch stretch : level) {
        const std::int64_t count = stretch.last - stretch.first;
        editor.add_cut(
            row, count, [=](Lines& own) { cut_across(own[row], stretch); }, levels[depth]);
        if (!starts_table) continue;
        const auto columns = [=](Lines& own) {
          for (auto line = own.begin() + row; line != own.end() && width_of(*line) == width;
               ++line) {
            cut_across(*line, stretch);
          }
        };
        editor.add_cut(row, count, columns, levels[depth]);
      }
      ++depth;
    }
  }
  Edits edits;
  for (const auto& [unused, level] : levels) edits.insert(edits.end(), level.begin(), level.end());
  return edits;
}

Edits text_lowerings_of(const std::string& text) {
  const Editor editor(text);
  Edits edits;
  std::int64_t taken = 0;
  for (std::size_t line = 0; line < editor.lines().size(); ++line) {
    for (std::size_t word = 0; word < editor.lines()[line].size(); ++word) {
      const std::string& old = editor.lines()[line][word];
      const std::optional<std::int64_t> number = number_in(old);
      if (!number || *number == 0) continue;
      if (++taken > most_numbers_lowered) return edits;
      for (const std::int64_t step : steps_towards(0, *number)) {
        const std::string lower = std::to_string(step);
        edits.push_back(editor.edit([=](Lines& own) { own[line][word] = lower; }));
        edits.push_back(editor.edit([=](Lines& own) {
          for (Strings& each : own) std::replace(each.begin(), each.end(), old, lower);
        }));
      }
    }
  }
  return edits;
}

}  // namespace grader::input
