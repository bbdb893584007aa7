#include "server/course/exports.hpp"

#include "server/course/handout.hpp"
#include "server/store/source_code.hpp"

namespace grader::server {

ClassReport report_of(Course& course, const CourseAssignment& assignment,
                      const CourseContent& content) {
  ClassReport report{*assignment.rules};
  course.database.read([&](Sql& sql) {
    for (const User& user : all_users(sql)) {
      if (user.role == Role::student && user.active)
        report.grades.push_back(marks_of(sql, user, assignment, content).grade);
    }
  });
  return report;
}

void compare_submissions(Course& course, const CourseAssignment& assignment,
                         const CourseContent& content, const Task* only,
                         const std::function<void(const SimilarReport&)>& use) {
  const std::vector<Task>& tasks = assignment.rules->tasks;
  if (tasks.empty()) return;
  const TemporaryFolder scratch(course.data.temporary());
  const auto path_of = [](Id submission, const SourceFile& file) {
    return fmt::format("#{}/{}", submission, file.name);
  };
  std::map<Id, SourceCode> counted;
  StudentRows rows = course.marks.table_of(assignment, content)->rows;
  std::set<Id> teams;  // each counts as one student
  std::erase_if(rows,
                [&](const auto& row) { return row->team && !teams.insert(row->team->id).second; });
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const Id id = row->cells[i].submission;
      if (id == 0 || (only != nullptr && only != &tasks[i])) continue;
      if (counted.contains(id)) continue;
      SourceCode& code = counted[id];
      code = from_record<SourceCode>(
          course.database.read([&](Sql& sql) { return packed_source_of(sql, id); }));
      for (SourceFile& file : code.files)
        create_file(scratch.path() / path_of(id, file), std::exchange(file.text, {}));
    }
  }
  Config roomy = (only != nullptr ? *only : tasks.front()).config;
  roomy.source_limit = mebibytes(16);  // the limit may have been higher when they came
  // A program that is only headers is in the language that it was judged in.
  for (const auto& [id, code] : counted) {
    const fs::path first = code.files.front().name;
    const auto language = std::ranges::find(roomy.languages, code.language, &Language::id);
    if (is_header(first) && roomy.language_of(first) == nullptr &&
        language != roomy.languages.end())
      language->extensions.push_back(first.extension());
  }
  const Download download(scratch.path(), [](const std::string& /*name*/) { return true; }, roomy,
                          {});
  std::map<std::string, const Item*> items;
  for (const Item& item : download.items()) items[item.path] = &item;
  Intake intake;
  for (const auto& row : rows) {
    intake.students.push_back(
        {row->student.login, row->team ? row->team->name : row->student.name});
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const Id id = row->cells[i].submission;
      if (!counted.contains(id)) continue;
      const std::vector<SourceFile>& files = counted.at(id).files;
      Answer answer;
      answer.problem = i;
      for (const SourceFile& file : files) {
        const auto item = items.find(path_of(id, file));
        if (item != items.end()) answer.files.push_back({item->second, file.name, file.support});
      }
      if (answer.files.size() == files.size() && roomy.language_of(files.front().name) != nullptr) {
        intake.students.back().answers.push_back(std::move(answer));
      } else {
        intake.unmatched.push_back({path_of(id, files.front()), tr("its name is not a usual one")});
      }
    }
  }
  SimilarOptions options;
  for (const Task& task : tasks) {
    options.problems.push_back(task.problem.id);
    std::vector<fs::path>& starters = options.starters.emplace_back();
    if (task.problem.submit.empty())
      std::ranges::copy_if(task.problem.starters, std::back_inserter(starters), is_file);
    for (const auto& [name, path] : starter_files(task.problem)) {
      if (is_header(name) || roomy.language_of(name) != nullptr) starters.push_back(path);
    }
  }
  use(find_similar(download, intake, roomy, options, {}));
}

}  // namespace grader::server
