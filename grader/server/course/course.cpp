#include "server/course/course.hpp"

#include "server/store/settings.hpp"

namespace grader::server {
namespace {

VersionSource versions_in(Database& database) {
  return {[&database](const std::string& digest) {
            return database.read([&](Sql& sql) { return find_version(sql, digest).value(); });
          },
          [&database](const std::string& digest, const Sink& put) {
            copy_stored_file(database, digest, put);
          }};
}

}  // namespace

Course::Course(DataFolder folder, Database& own_database, ProblemSet given, const Log& own_log,
               EventHub::Subscribers subscribers)
    : data(std::move(folder)),
      problem_set(std::move(given)),
      log(own_log),
      database(own_database),
      versions(data.versions(), data.temporary(), versions_in(database), problem_set.config_of),
      marks(database, submissions),
      events(std::move(subscribers)) {
  std::set<std::string> current;
  for (const ProblemRecord& problem : database.read(all_problems)) current.insert(problem.version);
  versions.sweep([&](const std::string& digest) { return current.contains(digest); });
}

Strings Course::languages_of(const LoadedVersion& loaded) const {
  Strings ids = loaded.languages;
  std::erase_if(
      ids, [&](const std::string& id) { return !has_toolchain_for(loaded.config.language(id)); });
  return ids;
}

bool Course::has_toolchain_for(const Language& language) const {
  const std::lock_guard lock(equipping_);
  return toolchains_.contains(plain_toolchain(language.toolchain));
}

void Course::add_toolchains(const Toolchains& toolchains) {
  const std::lock_guard lock(equipping_);
  toolchains_.insert(toolchains.begin(), toolchains.end());
}

void Course::submission_changed(Id sender, Id submission) {
  events.submission_changed(sender, submission);
  if (!has_teams_) return;
  try {
    for (const Id member :
         database.look_up([&](Sql& sql) { return members_behind(sql, submission); })) {
      if (member != sender) events.submission_changed(member, submission);
    }
  } catch (const StoreError& error) {
    log.warn(error.message());  // the change itself has been made
  }
}

std::shared_ptr<const CourseContent> Course::content() {
  const std::int64_t revision = database.look_up(content_revision);
  const std::lock_guard lock(mutex_);
  if (content_ && content_->revision() >= revision && Clock::now() < retry_at_) return content_;
  const auto [latest, problems, assignments] = database.read([](Sql& sql) {
    return std::tuple(content_revision(sql), all_problems(sql), all_assignments(sql));
  });
  content_ = std::make_shared<const CourseContent>(latest, problems, assignments, versions);
  retry_at_ = Clock::time_point::max();
  has_teams_ = std::ranges::any_of(content_->assignments(), &CourseAssignment::has_teams);
  for (const PublishedProblem& published : content_->problems()) {
    if (published.loaded) continue;
    log.warn(verbatim(published.record.id + ": ") + published.fault);
    retry_at_ = Clock::now() + Seconds(10);
  }
  return content_;
}

}  // namespace grader::server
