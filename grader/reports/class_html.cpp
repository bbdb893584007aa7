#include "embedded/class_html.hpp"

#include "reports/class_reports.hpp"
#include "reports/fix_groups.hpp"
#include "reports/html.hpp"

namespace grader {
namespace {

Fields link_to(const Grade& grade, Locale locale) {
  Fields fields(locale);
  fields.set("id", grade.id)
      .set("name", grade.name == grade.id ? "" : grade.name)
      .set("page", grade.page);
  return fields;
}

/// Ten bands of a tenth each, and one for full marks.
std::vector<Fields> bands_of(const std::vector<Points>& totals, Points full, Locale locale) {
  constexpr std::int64_t tenths = 10;
  std::vector<std::size_t> counts(tenths + 1);
  for (const Points total : totals) {
    ++counts[total >= full ? tenths : total.hundredths * tenths / full.hundredths];
  }
  const std::size_t tallest =
      std::max<std::size_t>(*std::max_element(counts.begin(), counts.end()), 1);
  std::vector<Fields> bands;
  for (std::int64_t i = 0; i <= tenths; ++i) {
    bands.emplace_back(locale)
        .set("from", to_string(full.share(i, tenths)) + (i < tenths ? "–" : ""))
        .set("count", counts[i])
        .set("height", 100 * counts[i] / tallest);
  }
  return bands;
}

std::optional<Fields> distribution_of(const ClassReport& report, Locale locale) {
  std::vector<Points> totals;
  Points sum;
  for (const Grade& grade : report.grades) {
    if (grade.total) sum = sum + totals.emplace_back(*grade.total);
  }
  if (totals.empty()) return std::nullopt;
  std::sort(totals.begin(), totals.end());
  Fields fields(locale);
  return fields.set("bands", bands_of(totals, report.assignment.points(), locale))
      .set("count", totals.size())
      .set("mean", to_string(sum.share(1, std::ssize(totals))))
      .set("median",
           to_string((totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]).share(1, 2)));
}

/// What went wrong on one problem, across the class.
struct Tally {
  std::size_t handed_in = 0;
  std::map<Verdict, std::size_t> verdicts;
  std::map<std::uint32_t, std::size_t> failures;  ///< by test
  std::vector<std::vector<const Grade*>> groups;  ///< the largest first

  Tally(const ClassReport& report, std::size_t task) {
    std::map<std::string, std::size_t> positions;
    for (const Grade& grade : report.grades) {
      const std::optional<Summary>& summary = grade.marks[task].summary;
      if (!summary) continue;
      ++handed_in;
      ++verdicts[summary->verdict];
      for (const std::uint32_t test : summary->failed) ++failures[test];
      if (summary->verdict == Verdict::ac) continue;
      const auto [position, is_new] = positions.emplace(summary->symptom, groups.size());
      if (is_new) groups.emplace_back();
      groups[position->second].push_back(&grade);
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const auto& a, const auto& b) { return a.size() > b.size(); });
  }
};

/// Only results have the rows of unit tests, and they give a hidden one no name.
Strings test_names(const ClassReport& report, std::size_t task) {
  Strings names;
  for (const Test& test : report.assignment.tasks[task].problem.tests) names.push_back(test.name);
  if (report.unit_test_names.contains(task) && names.empty())
    names = report.unit_test_names.at(task);
  for (const Grade& grade : report.grades) {
    const std::optional<Summary>& summary = grade.marks[task].summary;
    if (!summary || summary->tests <= names.size()) continue;
    names.clear();
    for (const TestResult& test : report.result_of(*summary).tests) names.push_back(test.name);
  }
  return names;
}

std::vector<Fields> most_failed(const Tally& tally, const Strings& names, Locale locale) {
  constexpr std::size_t most_tests = 10;
  std::multimap<std::size_t, std::uint32_t, std::greater<>> ranked;
  for (const auto& [test, count] : tally.failures) ranked.emplace(count, test);
  std::vector<Fields> tests;
  for (const auto& [count, test] : ranked) {
    if (tests.size() == most_tests) break;
    tests.emplace_back(locale)
        .set("test", names.at(test))
        .set("count", count)
        .set("width", 100 * count / tally.handed_in);
  }
  return tests;
}

/// All of each student's hints, whatever the students see.
void set_hints(Fields& fields, const ClassReport& report, std::size_t task) {
  const Locale locale = fields.locale();
  FixGroups groups;
  std::vector<Fields> hints;
  for (const Grade& grade : report.grades) {
    const std::optional<Summary>& summary = grade.marks[task].summary;
    if (!summary || summary->hints == HintLevel::none) continue;
    const Diagnosis diagnosis = report.result_of(*summary).diagnosis.value_or(Diagnosis{});
    if (diagnosis.fix) groups.add(*diagnosis.fix, link_to(grade, locale));
    hints.push_back(link_to(grade, locale).exact("details", diagnosis_html(diagnosis, locale)));
  }
  fields.set("fixes", groups.rows(locale)).set("hints", hints);
}

Fields problem_fields(const ClassReport& report, std::size_t task, Locale locale) {
  const Problem& problem = report.assignment.tasks[task].problem;
  const Tally tally(report, task);
  const Strings names = test_names(report, task);
  std::vector<Fields> verdicts;
  for (const auto& [verdict, count] : tally.verdicts)
    verdicts.emplace_back(locale)
        .set("verdict", to_string(verdict))
        .set("tone", tone_class(verdict))
        .set("count", count);
  std::vector<Fields> groups;
  for (const std::vector<const Grade*>& group : tally.groups) {
    const Summary& summary = *group.front()->marks[task].summary;
    groups.emplace_back(locale)
        .set("verdict", to_string(summary.verdict))
        .set("tone", tone_class(summary.verdict))
        .set("test", summary.failed.empty() ? "" : names.at(summary.failed.front()))
        .set("cause", summary.cause)
        .flag("same_output",
              summary.verdict == Verdict::wa && group.size() > 1 && problem.framework() == nullptr)
        .set("count", group.size())
        .set("members", group.size(), [=](std::size_t i) { return link_to(*group[i], locale); });
  }
  Fields fields(locale);
  if (report.is_for_instructor()) set_hints(fields, report, task);
  return fields.set("id", problem.id)
      .set("title", problem.title)
      .set("points", to_string(report.assignment.tasks[task].points))
      .set("verdicts", verdicts)
      .set("tests", most_failed(tally, names, locale))
      .set("groups", groups);
}

Fields row_of(const Grade& grade, Locale locale) {
  std::vector<Fields> marks;
  for (const Mark& mark : grade.marks) {
    marks.emplace_back(locale)
        .set("verdict", mark.summary ? to_string(mark.summary->verdict) : "")
        .set("tone", tone_class(mark.summary ? mark.summary->verdict : Verdict::skipped))
        .set("points",
             mark.points || mark.standing != Standing::held ? points_text(mark.points) : "?")
        .flag("late", mark.lateness.has_value())
        .flag("by_hand", mark.overridden);
  }
  std::vector<Fields> rubric;
  for (const RubricMark& mark : grade.rubric)
    rubric.emplace_back(locale).set("points", rubric_cell(mark, grade));
  return link_to(grade, locale)
      .set("marks", marks)
      .set("rubric", rubric)
      .set("total", points_text(grade.total))
      .flag("by_hand", grade.overridden)
      .set("standing", standing_text(grade.standing));
}

std::vector<Fields> aside_rows(const std::vector<SetAside>& list, Locale locale) {
  std::vector<Fields> rows;
  for (const SetAside& one : list)
    rows.emplace_back(locale)
        .set("file", one.file)
        .set("student", one.student)
        .set("reason", one.reason);
  return rows;
}

}  // namespace

std::string class_html(const ClassReport& report, Locale locale) {
  constexpr std::size_t most_ignored = 1000;
  std::vector<Fields> concerns;
  std::vector<Fields> missing;
  std::vector<Fields> problems;
  std::vector<Fields> unmarked;
  std::vector<Fields> rubric;
  for (const RubricLine& line : report.assignment.rubric)
    rubric.emplace_back(locale).set("line", line.name);
  for (const Grade& grade : report.grades) {
    if (grade.standing == Standing::missing) missing.push_back(link_to(grade, locale));
    for (const Message& concern : concerns_of(grade, report.assignment))
      concerns.push_back(link_to(grade, locale).set("text", concern));
    if (const Strings left = left_to_mark(grade, report.assignment); !left.empty())
      unmarked.push_back(link_to(grade, locale).set("text", join(left, ", ")));
  }
  for (std::size_t task = 0; task < report.assignment.tasks.size(); ++task)
    problems.push_back(problem_fields(report, task, locale));
  const std::vector<SetAside> ignored(
      report.ignored.begin(), report.ignored.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                           most_ignored, report.ignored.size())));
  return Fields(locale)
      .set("students", report.grades.size())
      .set("graded_count", report.count(Standing::graded))
      .set("missing_count", missing.size())
      .set("open_count", report.count(Standing::held) + report.count(Standing::judge_error))
      .set("full", to_string(report.assignment.points()))
      .set("notes", report.notes)
      .set("distribution", distribution_of(report, locale))
      .set("rows", report.grades.size(),
           [&](std::size_t i) { return row_of(report.grades[i], locale); })
      .set("concerns", concerns)
      .set("missing", missing)
      .set("unmarked", unmarked)
      .set("rubric", rubric)
      .set("problems", problems)
      .set("unmatched", aside_rows(report.unmatched, locale))
      .set("ignored", aside_rows(ignored, locale))
      .set("ignored_count", report.ignored.size())
      .flag("ignored_cut", ignored.size() < report.ignored.size())
      .page(report.assignment.title, embedded::class_html);
}

}  // namespace grader
