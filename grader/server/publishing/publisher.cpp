#include "server/publishing/publisher.hpp"

#include "authoring/time_limit.hpp"
#include "authoring/verify.hpp"
#include "problems/formats/package.hpp"
#include "problems/formats/reader.hpp"
#include "problems/formats/unpack.hpp"
#include "problems/model/statement.hpp"
#include "problems/testset/test_file.hpp"
#include "reports/text.hpp"
#include "server/versions/snapshot.hpp"
#include "support/base/display.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

constexpr Seconds quiet_spell(5);
constexpr std::chrono::milliseconds glance_period(200);

std::optional<fs::path> settings_of(const std::optional<fs::path>& set) {
  return set && is_file(*set / "config.yaml") ? std::optional(*set / "config.yaml") : std::nullopt;
}

void check_problem_id(const std::string& id) {
  if (!id.empty() && id.size() <= 100 && !id.starts_with('.') && printable_line(id) == id) return;
  throw InputError(tr("'{}' will not do as a problem's id; rename its folder or archive",
                      printable_line(shorten(id, 100))));
}

/// As a browser names a second download: `maze (1)`.
std::string without_copy_number(const std::string& id) {
  const std::size_t open = id.rfind('(');
  const bool is_copy = open != std::string::npos && open > 0 && id.ends_with(')') &&
                       id.size() - open <= 4 &&
                       is_digits(id.substr(open + 1, id.size() - open - 2));
  return is_copy ? std::string(trim(id.substr(0, open))) : id;
}

/// Unpacking goes into a lone folder, even if that is a set's `problems`.
std::optional<fs::path> set_around(fs::path folder, const fs::path& place) {
  for (; is_beneath(folder.parent_path(), resolve(place)); folder = folder.parent_path()) {
    if (folder.filename() == "problems") return folder.parent_path();
  }
  return std::nullopt;
}

/// Whether `folder` has a program that the name of `tool` could mean too.
bool has_namesake(const fs::path& folder, const Tool& tool) {
  const std::vector<fs::path> files =
      is_folder(folder) ? list_folder(folder) : std::vector<fs::path>{};
  return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
    return is_usual_source(file) && file.stem() == tool.source.stem();
  });
}

/// Its own programs come first, then the set's, and then the bundled generators.
FoundProblem read_uploaded(const fs::path& folder, const ProblemSet& problem_set,
                           const Encoding& encoding) {
  const auto any_outside = [&](const Problem& problem, const std::vector<fs::path>& rivals) {
    for (const Tool* tool : tools_of(problem)) {
      for (const fs::path& rival : rivals) {
        if (!is_beneath(resolve(tool->source), problem.folder) && has_namesake(rival, *tool))
          return tool->source.filename().string();
      }
    }
    return std::string();
  };
  std::optional<Problem> alone;
  try {
    alone = read_problem(folder, std::nullopt, problem_set.bundled, encoding);
  } catch (const InputError&) {
    alone.reset();  // the fault recurs below, unless the set has what is missing
  }
  if (alone && any_outside(*alone, {problem_set.folder / "generators"}).empty())
    return {std::move(*alone), std::nullopt};
  Problem problem = read_problem(folder, problem_set.folder, problem_set.bundled, encoding);
  const std::string shadowed =
      any_outside(problem, {folder, folder / "reference", folder / "generators"});
  if (shadowed.empty()) return {std::move(problem), problem_set.folder};
  throw InputError(
      tr("both it and the set have a program like {}; put all of its programs in the archive",
         shadowed));
}

}  // namespace

Message without_folder(const Message& message, const fs::path& folder) {
  const std::string prefix = folder.string() + "/";
  return {replace_all(message.en, prefix, ""), replace_all(message.ko, prefix, "")};
}

void Publisher::start(bool opens, const std::stop_token& stop) {
  stop_ = stop;
  const ImportLock lock = lock_for_import();
  course_.database.write(sweep_versions);
  const ProblemSet& problem_set = course_.problem_set;
  const bool is_first = course_.database.read(latest_publications).empty();
  const bool is_trial = resolve(problem_set.folder) == resolve(problem_set.bundled);
  if (is_first) {
    import_set(problem_set.folder,
               {.state = is_trial ? PublicationState::unchecked : PublicationState::waiting,
                .opens = opens || is_trial},
               Trigger::start_up);
  }
  for (const Publication& publication : course_.database.read(latest_publications)) {
    if (publication.state == PublicationState::unchecked &&
        course_.content()->find_problem(publication.problem) == nullptr)
      serve_unchecked(publication, stop);
  }
  thread_ = std::jthread([this, stop, is_first, opens](const std::stop_token& own) {
    std::stop_source either;
    const auto end = [&] { either.request_stop(); };
    const std::stop_callback from_outside(stop, end);
    const std::stop_callback from_owner(own, end);
    work(is_first ? std::nullopt : std::optional(Publication{.opens = opens}), either.get_token());
  });
}

Publisher::ImportLock Publisher::lock_for_import() {
  return {std::unique_lock(importing_), course_.database.reserve(ExclusiveTask::importing, stop_)};
}

std::size_t Publisher::reload(bool opens) {
  if (const fs::path folder = course_.problem_set.folder / "problems"; !is_folder(folder)) {
    throw InputError(
        tr("the folder {} is gone; put it back, or start the server with --set", folder.string()));
  }
  const ImportLock lock = lock_for_import();
  return import_set(course_.problem_set.folder, {.opens = opens}, Trigger::request);
}

std::size_t Publisher::import_set(const fs::path& set, const Publication& pattern, Trigger trigger,
                                  const std::optional<Encoding>& of_upload) {
  const Encoding encoding = of_upload ? *of_upload : course_.problem_set.config_of(set).encoding;
  const std::vector<Shelf::Entry> entries = Shelf::of_set(set).entries();
  const auto content = course_.content();
  const auto is_new = [&](const Shelf::Entry& listed) {
    return content->find_problem(composed(listed.id)) == nullptr;
  };
  // The box is about a set's new problems, if it has any. A hidden exam beside them stays hidden.
  const bool has_new = std::ranges::any_of(entries, is_new);
  std::size_t count = 0;
  for (const Shelf::Entry& listed : entries) {
    Publication publication = pattern;
    publication.opens &= !has_new || is_new(listed);
    publication.problem = printable_line(composed(listed.id));
    try {
      check_problem_id(listed.id);
      const FoundProblem found{
          read_problem(listed.path, set, course_.problem_set.bundled, encoding), set};
      count += import_problem(found, set, publication, trigger) ? 1 : 0;
    } catch (const InputError& error) {
      count +=
          refuse_unreadable(publication, without_folder(error.message(), set), trigger) ? 1 : 0;
    }
  }
  return count;
}

std::size_t Publisher::upload(const fs::path& archive, const Encoding& encoding, bool opens) {
  const TemporaryFolder scratch(course_.data.temporary());
  if (!is_package_archive(archive)) {
    throw InputError(tr("{} is not a zip, tar or 7z archive", archive.filename().string()));
  }
  Publication publication{.problem = without_copy_number(composed(package_id(archive))),
                          .origin = PublicationOrigin::upload,
                          .opens = opens};
  fs::path around = scratch.path();
  try {
    const Unpacked unpacked = unpack_package(archive, encoding, scratch.path());
    const fs::path top = set_around(unpacked.folder, scratch.path()).value_or(unpacked.folder);
    around = top.parent_path();
    const ImportLock lock = lock_for_import();
    if (!is_package(top) && is_folder(top / "problems")) {
      const Encoding own = listed_encoding(top / "config.yaml").value_or(encoding);
      if (const std::size_t count = import_set(top, publication, Trigger::request, own))
        return count;
      throw InputError(tr("it holds nothing new"));
    }
    check_problem_id(publication.problem);
    FoundProblem found = read_uploaded(top, course_.problem_set, encoding);
    check_test_encodings(found.problem);
    for (const auto& [locale, file] : found.problem.statements) statement_of(found.problem, locale);
    return import_problem(found, course_.problem_set.folder, publication, Trigger::request) ? 1 : 0;
  } catch (const InputError& error) {
    throw InputError(without_folder(error.message(), around));
  }
}

bool Publisher::refuse_unreadable(Publication publication, const Message& fault, Trigger trigger) {
  publication.state = PublicationState::refused;
  publication.report = {printable(fault.en), printable(fault.ko)};
  course_.log.tell(tr("{} is not published: {}", publication.problem, fault));
  course_.database.write([&](Sql& sql) {
    const auto last = latest_publication(sql, publication.problem, publication.origin);
    if (trigger == Trigger::request || !last || last->report != publication.report)
      add_publication(sql, publication);
  });
  course_.events.class_changed();
  return true;
}

bool Publisher::import_problem(const FoundProblem& found, const std::optional<fs::path>& set,
                               Publication publication, Trigger trigger) {
  const TemporaryFolder scratch(course_.data.temporary());
  FoundProblem named = found;
  named.problem.id = publication.problem;
  const VersionFiles snapshot =
      snapshot_of(named, settings_of(set), course_.problem_set.config_of(set), scratch.path());
  publication.version = snapshot.version.digest;
  publication.own_files = snapshot.own_files;
  const bool is_from_set = publication.origin == PublicationOrigin::set;
  const auto [last, latest, replaces_upload] = course_.database.read([&](Sql& sql) {
    return std::tuple(
        latest_publication(sql, publication.problem,
                           is_from_set ? std::optional(PublicationOrigin::set) : std::nullopt),
        latest_publication(sql, publication.problem),
        is_from_set && is_uploaded(sql, publication.problem));
  });
  // Only a reload that was asked for undoes an upload or a deletion, and only for a change to that
  // very problem.
  const auto& undone = latest && latest->state == PublicationState::deleted ? latest : last;
  if (is_from_set && (replaces_upload || (undone && undone->state == PublicationState::deleted)) &&
      (trigger == Trigger::start_up || (undone && undone->own_files == publication.own_files)))
    return false;
  const auto content = course_.content();
  const PublishedProblem* served = content->find_problem(publication.problem);
  const bool has_ended_badly =
      last && (last->state == PublicationState::refused ||
               last->state == PublicationState::flawed || last->state == PublicationState::deleted);
  if (last && last->version == publication.version &&
      !(trigger == Trigger::request && has_ended_badly)) {
    if (is_from_set || !publication.opens || served == nullptr || served->record.is_open ||
        served->record.version != publication.version)
      return !is_from_set && last->state == PublicationState::offered;
    course_.database.write([&](Sql& sql) { set_open(sql, publication.problem, true); });
    course_.events.course_changed();
    return true;
  }
  if (!is_from_set && served != nullptr && served->record.version != publication.version)
    publication.state = PublicationState::offered;
  for (const auto& [digest, file] : snapshot.files) store_file(course_.database, file, digest);
  course_.database.write([&](Sql& sql) {
    add_version(sql, snapshot.version);
    add_publication(sql, publication);
  });
  course_.events.class_changed();
  return true;
}

void Publisher::serve_unchecked(Publication publication, const std::stop_token& stop) {
  try {
    const LoadedVersion loaded = course_.versions.read(publication.version);
    Workshop workshop(loaded.config, cache_, sandbox_, course_.log);
    if (!loaded.problem.awaits_time_limit()) {
      const ProblemVersion version{
          .digest = publication.version,
          .problem = publication.problem,
          .samples = pack_samples(samples_of(loaded.problem, workshop, stop))};
      course_.database.write([&](Sql& sql) {
        complete_version(sql, version);
        set_version(sql, publication.problem, publication.version, publication.opens);
      });
      return;
    }
  } catch (const Error& error) {
    course_.log.trace(error.what());  // `verify` will say it better
  }
  publication.state = PublicationState::waiting;
  course_.database.write(
      [&](Sql& sql) { update_publication(sql, publication, PublicationState::unchecked); });
}

void Publisher::check_next(const std::stop_token& stop) {
  const auto next = [&](Sql& sql) {
    const auto waiting = oldest_publication(sql, PublicationState::waiting);
    if (waiting || workers_.idle_time() <= quiet_spell) return waiting;
    return oldest_publication(sql, PublicationState::unchecked);
  };
  if (!course_.database.read(next)) return sleep_until(Clock::now() + glance_period, stop);
  const auto turn = course_.database.reserve(ExclusiveTask::verifying, stop);
  const std::optional<Publication> publication = course_.database.read(next);
  if (!publication) return;
  publication->state == PublicationState::waiting ? check(*publication, stop)
                                                  : check_while_idle(*publication, stop);
}

void Publisher::work(std::optional<Publication> reloading, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::optional<Publication> pattern = std::exchange(reloading, std::nullopt);
    try {
      if (pattern) {
        const ImportLock lock = lock_for_import();
        import_set(course_.problem_set.folder, *pattern, Trigger::start_up);
      }
      check_next(stop);
    } catch (const std::exception& error) {
      if (dynamic_cast<const StoreError*>(&error) != nullptr) reloading = pattern;
      if (!stop.stop_requested()) course_.log.warn(message_of(error));
      sleep_until(Clock::now() + quiet_spell, stop);
    }
  }
}

/// `verify` keeps its runs in the cache, so little is lost by calling it off.
void Publisher::check_while_idle(const Publication& publication, const std::stop_token& stop) {
  std::stop_source disturbed;
  const std::jthread watcher([&](const std::stop_token& done) {
    const auto is_wanted = [&](Sql& sql) {
      return oldest_publication(sql, PublicationState::waiting);
    };
    try {
      while (!done.stop_requested() && !stop.stop_requested() &&
             workers_.idle_time() > quiet_spell && !course_.database.read(is_wanted))
        sleep_until(Clock::now() + std::chrono::milliseconds(50), done);
    } catch (const StoreError& error) {
      course_.log.warn(error.message());
    }
    disturbed.request_stop();
  });
  try {
    check(publication, disturbed.get_token());
  } catch (const Cancelled&) {
    return;
  }
}

void Publisher::check(Publication publication, const std::stop_token& stop) {
  const bool is_served = publication.state == PublicationState::unchecked;
  ProblemVersion version{publication.version, publication.problem};
  bool passed = false;
  try {
    LoadedVersion loaded = course_.versions.read(publication.version);
    Problem& problem = loaded.problem;
    Workshop workshop(loaded.config, cache_, sandbox_, course_.log);
    const Work work{std::max(workers_.spare_seats(), 1), stop};
    settle_time_limit(problem, workshop, work);
    const Verification report = verify(problem, workshop, work);
    publication.report = {to_text(report, {Locale::en}), to_text(report, {Locale::ko})};
    if (report.passed()) version.samples = pack_samples(samples_of(problem, workshop, stop));
    version.time_limit = problem.time_limit;
    passed = report.passed();
  } catch (const StoreError&) {
    throw;
  } catch (const Error& error) {
    publication.report = {printable(error.message().en), printable(error.message().ko)};
  }
  if (stop.stop_requested()) throw Cancelled();
  publication.report =
      without_folder(publication.report, course_.data.versions() / publication.version);
  publication.state = passed ? PublicationState::published
                             : (is_served ? PublicationState::flawed : PublicationState::refused);
  const bool serves = passed && !is_served;
  if (serves) course_.database.write([&](Sql& sql) { complete_version(sql, version); });
  // Read here, so that no page has to wait for it.
  const auto ready = serves ? course_.versions.open(publication.version) : nullptr;
  course_.database.write([&](Sql& sql) {
    if (!update_publication(sql, publication,
                            is_served ? PublicationState::unchecked : PublicationState::waiting))
      return;
    set_verified(sql, publication.version, passed);
    if (serves) set_version(sql, publication.problem, publication.version, publication.opens);
    if (serves && publication.opens && publication.origin == PublicationOrigin::upload)
      set_open(sql, publication.problem, true);
    if (is_served && !passed) set_open(sql, publication.problem, false);
  });
  course_.content();
  course_.events.course_changed();
  if (passed) return;
  course_.log.tell(
      tr("{} fails `verify`; its report is on the page Manage > Problems", publication.problem));
}

}  // namespace grader::server
