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

Course::Course(DataFolder folder, Database& own_database, Setting given, const Log& own_log,
               News::Audience audience)
    : data(std::move(folder)),
      setting(std::move(given)),
      log(own_log),
      database(own_database),
      library(data.versions(), data.temporary(), versions_in(database), setting.config_of),
      boards(database, histories),
      news(std::move(audience)) {
  std::set<std::string> current;
  for (const ProblemRecord& problem : database.read(all_problems)) current.insert(problem.version);
  library.sweep([&](const std::string& digest) { return current.contains(digest); });
}

Strings Course::languages_of(const Edition& edition) const {
  const std::lock_guard lock(equipping_);
  Strings ids = edition.languages;
  std::erase_if(ids, [&](const std::string& id) {
    return !toolchains_.contains(plain_toolchain(edition.config.language(id).toolchain));
  });
  return ids;
}

void Course::add_toolchains(const Toolchains& toolchains) {
  const std::lock_guard lock(equipping_);
  toolchains_.insert(toolchains.begin(), toolchains.end());
}

std::shared_ptr<const Syllabus> Course::syllabus() {
  const std::int64_t revision = database.read(syllabus_revision);
  const std::lock_guard lock(mutex_);
  if (syllabus_ && syllabus_->revision() >= revision && Clock::now() < retry_at_) return syllabus_;
  const auto [latest, problems, assignments] = database.read([](Sql& sql) {
    return std::tuple(syllabus_revision(sql), all_problems(sql), all_assignments(sql));
  });
  syllabus_ = std::make_shared<const Syllabus>(latest, problems, assignments, library);
  retry_at_ = Clock::time_point::max();
  for (const Offer& offer : syllabus_->offers()) {
    if (offer.edition) continue;
    log.warn(verbatim(offer.record.id + ": ") + offer.fault);
    retry_at_ = Clock::now() + Seconds(10);
  }
  return syllabus_;
}

}  // namespace grader::server
