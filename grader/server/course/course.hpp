#pragma once

#include "server/course/event_hub.hpp"
#include "server/course/marks_cache.hpp"
#include "server/store/data_folder.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {

/// The problem set that a server serves, and how to read its settings.
struct ProblemSet {
  fs::path folder;
  fs::path bundled;
  std::function<Config(const std::optional<fs::path>& set)> config_of;
};

/// What the pages, the workers and the publisher of one server share. Safe to share between
/// threads.
class Course {
 public:
  /// The folder must be occupied.
  Course(DataFolder folder, Database& own_database, ProblemSet given, const Log& own_log,
         EventHub::Subscribers subscribers);

  /// As it stands now.
  std::shared_ptr<const CourseContent> content();

  /// The ids of those that it takes, and that this machine or a worker has been seen to have.
  Strings languages_of(const LoadedVersion& loaded) const;
  bool has_toolchain_for(const Language& language) const;
  void add_toolchains(const Toolchains& toolchains);

  /// Tells its sender, and any team whose work it is.
  void submission_changed(Id sender, Id submission);

  const DataFolder data;
  const ProblemSet problem_set;
  const Log& log;
  Database& database;
  VersionCache versions;
  SubmissionCache submissions;
  MarksCache marks;
  EventHub events;

 private:
  mutable std::mutex equipping_;
  Toolchains toolchains_;
  std::mutex mutex_;
  std::shared_ptr<const CourseContent> content_;
  std::atomic<bool> has_teams_ = true;                     ///< as far as `content_` says
  Clock::time_point retry_at_ = Clock::time_point::max();  ///< if a problem could not be read
};

}  // namespace grader::server
