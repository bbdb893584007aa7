// Pairs of similar programs, for a terminal and as a page.

#include "embedded/similar_html.hpp"
#include "reports/class_reports.hpp"
#include "reports/html.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t colours = 6;

Message caveat() {
  return tr(
      "A score measures shared code, not copying. Programs can be alike because of one lecture, "
      "one book, or a "
      "problem with one natural solution. Read the matches before drawing any conclusion.");
}

Message summary_of(const SimilarReport& report) {
  Message counts =
      tr("Programs compared: {0}. Pairs that share {2} or more of their uncommon code: {1}.",
         report.programs, report.pairs_found, percent_text(report.least));
  if (report.common_programs > 0) {
    counts =
        counts +
        tr(" Programs that are nearly all code which most of the class has, and so score low: {}.",
           report.common_programs);
  }
  if (report.pairs.size() == report.pairs_found) return counts;
  return counts +
         tr(" These are the first {}; `grader similar --top` gives more.", report.pairs.size());
}

std::string who(const Student& student) {
  if (!student.team.empty()) return printable_line(student.person->team);
  return printable_line(student.name == student.id ? student.id : student.id + " " + student.name);
}

/// A line for each group that is more than a pair.
std::vector<Message> groups_in(const SimilarReport& report) {
  std::vector<Message> lines;
  for (const SimilarGroup& group : report.groups) {
    Strings members;
    for (const SimilarPair::Side& side : group.members) members.push_back(who(*side.student));
    if (members.size() < 3) continue;
    lines.push_back(verbatim(group.problem.empty() ? "" : group.problem + ": ") +
                    tr("A group of {}, joined by {} or more: {}", members.size(),
                       percent_text(group.score), join(members, ", ")));
  }
  return lines;
}

/// A program's lines, in stretches that lie in one passage or in none.
std::vector<Fields> listing_of(const SimilarPair& pair, bool is_first, std::size_t number,
                               const SimilarReport& report, Locale locale) {
  const Answer& answer = *(is_first ? pair.first : pair.second).answer;
  const auto anchor = [&](std::size_t passage, bool first) {
    return fmt::format("p{}-{}{}", number, passage, first ? 'a' : 'b');
  };
  std::vector<Fields> files;
  for (std::uint32_t file = 0; file < answer.files.size(); ++file) {
    const std::string text = report.download.text_of(*answer.files[file].item);
    const std::vector<std::string_view> lines = split_lines(text);
    std::vector<std::size_t> owners(lines.size() + 2);  // 0 for none
    for (std::size_t i = pair.passages.size(); i > 0; --i) {
      const Passage::Side& side =
          is_first ? pair.passages[i - 1].first : pair.passages[i - 1].second;
      if (side.file == file)
        std::fill(owners.begin() + side.first_line, owners.begin() + side.last_line + 1, i);
    }
    std::vector<Fields> stretches;
    std::set<std::size_t> anchored;
    std::string code;
    for (std::size_t line = 1; line <= lines.size(); ++line) {
      code += fmt::format("{:>4}  {}\n", line, replace_all(lines[line - 1], "\t", "    "));
      const std::size_t owner = owners[line];
      if (line < lines.size() && owners[line + 1] == owner) continue;
      stretches.emplace_back(locale)
          .set("code", std::exchange(code, ""))
          .set("match", owner == 0 ? "" : std::to_string(owner))
          .set("colour", owner % colours)
          .set("anchor", anchored.insert(owner).second ? anchor(owner, is_first) : "")
          .set("twin", anchor(owner, !is_first));
    }
    files.emplace_back(locale)
        .set("path", answer.files[file].item->path)
        .set("stretches", stretches);
  }
  return files;
}

}  // namespace

std::string percent_text(double score) {
  return fmt::format("{:.0f}%", std::floor(score * 100 + 1e-6));
}

std::string to_text(const SimilarReport& report, TextStyle style) {
  Page page(style);
  page.line(summary_of(report));
  for (const Message& group : groups_in(report)) page.line(group, Tone::strong);
  std::size_t width = 0;
  for (const SimilarPair& pair : report.pairs)
    width = std::max(width, display_width(who(*pair.first.student)));
  for (const SimilarPair& pair : report.pairs) {
    page.add(fmt::format("  {:>4}  ", percent_text(pair.score)), Tone::strong)
        .add(pair.problem.empty() ? "" : pair.problem + "  ", Tone::faint)
        .line(pad(who(*pair.first.student), width) + "  ·  " + who(*pair.second.student));
  }
  if (!report.pairs.empty()) page.add("\n").line(caveat(), Tone::faint);
  if (!report.unmatched.empty()) {
    page.line(tr("Files not matched or compared: {}, such as {}: {}", report.unmatched.size(),
                 report.unmatched.front().file, report.unmatched.front().reason),
              Tone::caution);
  }
  if (!report.page.empty()) return page.line(tr("Side by side: {}", report.page)).text();
  if (!report.pairs.empty()) page.line(tr("--out DIR shows them side by side."));
  return page.text();
}

std::string similar_html(const SimilarReport& report, Locale locale) {
  return Fields(locale)
      .exact("matches", matches_html(report, locale))
      .page(tr("Similar programs"),
            "<main class=\"wide\">\n<h1>{{page_title}}</h1>\n{{{matches}}}</main>\n");
}

std::string matches_html(const SimilarReport& report, Locale locale) {
  std::vector<Fields> pairs;
  for (const SimilarPair& pair : report.pairs) {
    const std::size_t number = pairs.size() + 1;
    std::vector<Fields> sides;
    for (const bool is_first : {true, false}) {
      sides.emplace_back(locale)
          .set("who", who(*(is_first ? pair.first : pair.second).student))
          .set("files", listing_of(pair, is_first, number, report, locale));
    }
    pairs.emplace_back(locale)
        .set("number", number)
        .set("score", percent_text(pair.score))
        .set("problem", pair.problem)
        .set("matches", pair.passages.size())
        .set("sides", sides);
  }
  std::vector<Message> unmatched;
  for (const SetAside& one : report.unmatched)
    unmatched.push_back(verbatim(one.file + ": ") + one.reason);
  return Fields(locale)
      .set("summary", summary_of(report))
      .set("caveat", caveat())
      .set("groups", groups_in(report))
      .set("pairs", pairs)
      .set("unmatched", unmatched)
      .fragment(embedded::similar_html);
}

}  // namespace grader
