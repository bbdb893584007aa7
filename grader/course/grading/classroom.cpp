#include "course/grading/classroom.hpp"

#include "course/grading/marking.hpp"
#include "course/grading/rubric_marks.hpp"
#include "course/handin/directory.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

void require_file(const Override& one, const Download& download, const Assignment& assignment) {
  if (one.task && !one.score && !one.file.empty() && !is_header(one.file) &&
      assignment.tasks[*one.task].problem.submit.empty() &&
      assignment.tasks.front().config.language_of(one.file) == nullptr) {
    throw one.error(tr("'{}' is not a source file; rename it, or give a score", one.file));
  }
  const auto is_named = [&](const Item& item) { return item.path == one.file; };
  if (one.file.empty() || std::any_of(download.items().begin(), download.items().end(), is_named))
    return;
  throw one.error(tr(
      "there is no file '{}' among the submissions; copy its path from the class page", one.file));
}

std::vector<Case> cases_of(const ClassFiles& files, const ClassRules& rules, ClassReport& report) {
  std::vector<Case> cases;
  for (const Student& student : files.intake.students) cases.push_back({&student, {}, {}, {}});
  std::map<std::string, std::vector<const Case*>> teams;
  for (const Case& one : cases) teams[one.student->team].push_back(&one);
  for (Case& one : cases)
    one.team =
        one.student->team.empty() ? std::vector<const Case*>{&one} : teams[one.student->team];
  const Roster known = roster_of(files.intake.students);
  for (const Extension& extension : rules.assignment.extensions) {
    const auto found = find_named(known, extension.student);
    if (const auto* position = std::get_if<std::size_t>(&found)) {
      cases[*position].extended_deadline = extension.deadline;
    } else if (rules.is_whole_class) {
      const Message fault = verbatim(extension.place + ": ") + std::get<Message>(found);
      // Without a roster, they may just not have handed in yet.
      if (!rules.roster.empty()) throw InputError(fault);
      report.notes.push_back(fault);
    }
  }
  for (const Override& one : rules.overrides) {
    const auto found = find_named(known, one.student);
    if (const auto* position = std::get_if<std::size_t>(&found)) {
      cases[*position].overrides.push_back(&one);
      require_file(one, files.download, rules.assignment);
      const Points full =
          one.task ? rules.assignment.tasks[*one.task].points : rules.assignment.points();
      if (one.score > full) {
        report.notes.push_back(
            one.error(tr("{} is more than the full {}", to_string(*one.score), to_string(full)))
                .message());
      }
    } else if (rules.is_whole_class) {
      throw one.error(std::get<Message>(found));
    }
  }
  return cases;
}

/// A file name that any system can hold, and that no other student has in any case.
std::string page_name(const std::string& id, std::set<std::string>& taken) {
  Strings words;
  for (const NamePart& part : parts_of_name(id, false))
    words.push_back(id.substr(part.begin, part.end - part.begin));
  const bool is_plain =
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") ==
          std::string::npos &&
      !id.starts_with('-');
  const std::string stem = shorten(is_plain ? id : join(words, "-"), 100);
  std::string name = stem.empty() ? "student" : stem;
  for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
    name = fmt::format("{}~{}", stem, number);
  return "feedback/" + name + ".html";
}

void note_unknown_times(ClassReport& report, Lms lms) {
  if (!report.assignment.deadline || lms == Lms::canvas) return;
  const auto count =
      std::count_if(report.grades.begin(), report.grades.end(), [](const Grade& grade) {
        return std::any_of(grade.marks.begin(), grade.marks.end(), [](const Mark& mark) {
          return mark.answer != nullptr && !mark.submitted;
        });
      });
  if (count == 0) return;
  report.notes.push_back(
      tr("Nothing says when {} of the students handed in, so they count as on time. Give the "
         "roster a column "
         "'submitted', or set file_times: true.",
         count));
}

/// A score and an extension are for one student, which may not be what was meant.
void note_uneven_teams(ClassReport& report) {
  std::map<std::string, std::set<std::optional<Points>>> totals;
  for (const Grade& grade : report.grades) {
    if (!grade.team.empty()) totals[grade.team].insert(grade.total);
  }
  for (const auto& [team, distinct] : totals) {
    if (distinct.size() < 2) continue;
    report.notes.push_back(
        tr("The members of '{}' have different totals. A score or an extension counts only for the "
           "student whom it names.",
           team));
  }
}

void note_doubles(ClassReport& report) {
  constexpr std::size_t telling_number = 5;
  std::map<std::string, std::string> seen;
  for (const Grade& grade : report.grades) {
    std::string key = folded(grade.id);
    if (longest_digit_run(key) >= telling_number) std::erase_if(key, std::not_fn(is_digit));
    const auto [first, is_new] = seen.emplace(key, grade.id);
    if (is_new) continue;
    report.notes.push_back(
        tr("'{}' and '{}' may be one student. --roster would tell.", first->second, grade.id));
  }
}

/// The path of some program that fits no student, or none that the gradebook has.
std::string ownerless_in(const Intake& intake) {
  const auto is_listed = [](const Student& one) {
    return one.person != nullptr && one.person->row;
  };
  const auto unlisted = std::ranges::find_if(
      intake.students, [&](const Student& one) { return !one.answers.empty() && !is_listed(one); });
  const bool has_gradebook = std::ranges::any_of(intake.students, is_listed);
  return has_gradebook && unlisted != intake.students.end() ? unlisted->answers.front().path()
                                                            : intake.ownerless;
}

void link_unmatched(ClassReport& report) {
  const auto by_file = [](const SetAside& a, const SetAside& b) {
    return natural_less(a.file, b.file);
  };
  std::stable_sort(report.unmatched.begin(), report.unmatched.end(), by_file);
  std::stable_sort(report.ignored.begin(), report.ignored.end(), by_file);
  std::map<std::string, Grade*> by_id;
  for (Grade& grade : report.grades) by_id[grade.id] = &grade;
  for (std::size_t i = 0; i < report.unmatched.size(); ++i) {
    const auto owner = by_id.find(report.unmatched[i].student);
    if (owner != by_id.end()) owner->second->unmatched.push_back(i);
  }
}

}  // namespace

void add_named_files(const std::vector<Override>& overrides, const Assignment& assignment,
                     ClassSources& sources) {
  for (const Override& one : overrides) {
    if (one.file.empty()) continue;
    if (!sources.owners.emplace(one.file, one.student).second) {
      throw one.error(tr("an earlier row names this file too; keep one"));
    }
    if (one.task || assignment.tasks.size() == 1) sources.chosen[one.file] = one.task.value_or(0);
  }
}

ClassReport grade_class(const ClassFiles& files, const ClassRules& rules, const ClassFolder& folder,
                        const BatchOptions& options) {
  const Assignment& assignment = rules.assignment;
  ClassReport report{assignment, {}, files.intake.unmatched, files.intake.ignored};
  std::vector<Case> cases = cases_of(files, rules, report);
  for (const Task& task : assignment.tasks)
    report.notes.insert(report.notes.end(), task.problem.skipped.begin(),
                        task.problem.skipped.end());
  report.can_hold = rules.is_whole_class;
  const std::string ownerless = ownerless_in(files.intake);
  report.zero_for_missing = assignment.missing_is_zero && ownerless.empty();
  if (assignment.missing_is_zero && !report.zero_for_missing) {
    report.notes.push_back(
        tr("Those who are missing get no zero yet, since {} may be the work of one. Give it to its "
           "student in overrides.csv, or take it out.",
           ownerless));
  }
  std::vector<const Answer*> answers;
  for (Case& student : cases) {
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
      student.contenders.push_back(
          contenders_for(student, task, assignment, report.ignored, options.work.stop));
      for (const Attempt& attempt : student.contenders.back()) {
        answers.push_back(attempt.answer);
        if (attempt.whole) answers.push_back(attempt.whole->answer);
      }
    }
  }
  const Batch batch = judge_answers(answers, assignment, files.download, folder, options);
  report.judged = batch.judged;
  report.reused = batch.reused;
  if (report.is_for_instructor()) report.unit_test_names = batch.unit_test_names;
  for (const auto& [answer, summary] : batch.summaries) report.keys.insert(summary.key);
  std::set<std::string> pages;
  report.grades.reserve(cases.size());
  for (const Case& student : cases) {
    report.grades.push_back(grade_of(student, batch.summaries, report));
    report.grades.back().page = page_name(student.student->id, pages);
    quote_lines(report.grades.back(), files.download, report.notes);
  }
  note_unknown_times(report, files.intake.lms);
  note_uneven_teams(report);
  if (rules.roster.empty() && files.intake.lms == Lms::none) note_doubles(report);
  link_unmatched(report);
  report.folder = folder.path();
  report.result_of = [&folder](const Summary& summary) {
    if (std::optional<Result> result = folder.find(summary.key)) return std::move(*result);
    throw JudgeError(
        tr("a result has gone from {} during the run; run it again", folder.path().string()));
  };
  return report;
}

}  // namespace grader
