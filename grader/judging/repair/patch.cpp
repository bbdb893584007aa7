#include "judging/repair/patch.hpp"

#include <span>

#include "support/base/encoding.hpp"

namespace grader::repair {
namespace {

std::string without_last_break(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

/// Writes a unified diff whose old lines are the bytes of the file as it was saved, where a report
/// can hold those: with a byte order mark and CRLF, but not in another encoding.
class DiffWriter {
 public:
  DiffWriter(const SourceFile& file, const Pieces& before, const Pieces& after)
      : before_(before), after_(after), saved_(lines_of(file.saved)) {
    if (saved_.size() != before.size() || file.saved.find('\0') != std::string::npos)
      saved_ = before;
    const bool is_plain = file.own_name().find_first_of(" \t\n\"\\") == std::string::npos;
    const std::string escaped = replace_all(
        replace_all(replace_all(file.own_name(), "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
    text_ = fmt::format("--- {0}a/{1}{0}\n+++ {0}b/{1}{0}\n", is_plain ? "" : "\"", escaped);
  }

  std::string write(const std::vector<Difference>& runs) {
    for (auto first = runs.begin(); first != runs.end();) {
      auto last = first;
      while (last + 1 != runs.end() && last[1].begin - last->end <= 2 * context &&
             can_show(last->end, last[1].begin))
        ++last;
      add_hunk({first, last + 1});
      first = last + 1;
    }
    return text_;
  }

 private:
  static constexpr std::size_t context = 2;

  bool can_show(std::size_t begin, std::size_t end) const {
    return is_utf8(joined(saved_, begin, end));
  }

  void add_line(char sign, std::string_view line) {
    text_.append(1, sign).append(line);
    if (!line.ends_with('\n')) text_ += "\n\\ No newline at end of file\n";
  }

  void add_hunk(std::span<const Difference> runs) {
    std::size_t above = std::min(context, runs.front().begin);
    std::size_t below = std::min(context, before_.size() - runs.back().end);
    // Uneven context would tell `patch` that the hunk is at an end of the file.
    if (!can_show(runs.front().begin - above, runs.front().begin) ||
        !can_show(runs.back().end, runs.back().end + below))
      above = below = 0;
    const auto range = [&](std::size_t begin, std::size_t end) {
      const std::size_t count = above + end - begin + below;
      return fmt::format("{},{}", begin - above + (count > 0 ? 1 : 0), count);
    };
    text_ += fmt::format("@@ -{} +{} @@\n", range(runs.front().begin, runs.back().end),
                         range(runs.front().new_begin, runs.back().new_end));
    std::size_t at = runs.front().begin - above;
    for (const Difference& run : runs) {
      for (; at < run.begin; ++at) add_line(' ', saved_[at]);
      for (; at < run.end; ++at) add_line('-', is_utf8(saved_[at]) ? saved_[at] : before_[at]);
      const char* line_end = saved_.front().ends_with("\r\n") ? "\r\n" : "\n";
      for (std::size_t i = run.new_begin; i < run.new_end; ++i)
        add_line('+', replace_all(after_[i], "\n", line_end));
    }
    for (; at < runs.back().end + below; ++at) add_line(' ', saved_[at]);
  }

  const Pieces& before_;
  const Pieces& after_;
  Pieces saved_;
  std::string text_;
};

}  // namespace

Pieces lines_of(std::string_view text) {
  Pieces lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

std::string joined(const Pieces& pieces, std::size_t begin, std::size_t end) {
  std::string text;
  for (std::size_t i = begin; i < end; ++i) text += pieces[i];
  return text;
}

std::vector<Difference> changed_places(const Pieces& before, const Pieces& after) {
  const std::vector<Difference> runs = differences(before, after);
  std::vector<Difference> parts;
  for (const Difference& run : runs) {
    const std::size_t count = run.end - run.begin;
    if (count != run.new_end - run.new_begin) parts.push_back(run);
    for (std::size_t i = 0; count == run.new_end - run.new_begin && i < count; ++i)
      parts.push_back({run.begin + i, run.begin + i + 1, run.new_begin + i, run.new_begin + i + 1});
  }
  return parts.size() <= most_edits ? parts : runs;
}

std::vector<int> changed_lines(std::string_view before, std::string_view after) {
  const Pieces old = lines_of(before);
  std::vector<int> lines;
  for (const Difference& run : differences(old, lines_of(after))) {
    std::size_t line = run.begin;
    while (line > 1 && trim(old[line - 1]).empty()) --line;
    if (run.begin == run.end) lines.push_back(std::max(1, static_cast<int>(line)));
    for (std::size_t i = run.begin; i < run.end; ++i) lines.push_back(static_cast<int>(i + 1));
  }
  return lines;
}

Fix fix_for(const SourceFile& file, const std::string& text) {
  const Pieces before = lines_of(file.text);
  const Pieces after = lines_of(text);
  Fix fix;
  for (const Difference& part : changed_places(before, after)) {
    fix.edits.push_back({file.own_name(), static_cast<int>(part.begin + 1),
                         without_last_break(joined(before, part.begin, part.end)),
                         without_last_break(joined(after, part.new_begin, part.new_end))});
  }
  fix.diff = DiffWriter(file, before, after).write(differences(before, after));

  return fix;
}

}  // namespace grader::repair
