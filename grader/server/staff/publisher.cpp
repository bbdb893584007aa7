#include "server/staff/publisher.hpp"

#include "authoring/time_limit.hpp"
#include "authoring/verify.hpp"
#include "base/display.hpp"
#include "base/names.hpp"
#include "formats/package.hpp"
#include "formats/reader.hpp"
#include "formats/unpack.hpp"
#include "problem/statement.hpp"
#include "report/text.hpp"
#include "server/worker/snapshot.hpp"
#include "testset/test_file.hpp"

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
                      "'{}'은(는) 문제 ID로 쓸 수 없습니다. 폴더나 압축 파일의 이름을 바꾸세요",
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

Message without_folder(const Message& message, const fs::path& folder) {
  const std::string prefix = folder.string() + "/";
  return {replace_all(message.en, prefix, ""), replace_all(message.ko, prefix, "")};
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
FoundProblem read_uploaded(const fs::path& folder, const Setting& setting,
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
    alone = read_problem(folder, std::nullopt, setting.bundled, encoding);
  } catch (const InputError&) {
    alone.reset();  // the fault recurs below, unless the set has what is missing
  }
  if (alone && any_outside(*alone, {setting.set / "generators"}).empty())
    return {std::move(*alone), std::nullopt};
  Problem problem = read_problem(folder, setting.set, setting.bundled, encoding);
  const std::string shadowed =
      any_outside(problem, {folder, folder / "reference", folder / "generators"});
  if (shadowed.empty()) return {std::move(problem), setting.set};
  throw InputError(
      tr("both it and the set have a program like {}; put all of its programs in the archive",
         "{} 같은 이름의 프로그램이 압축 파일과 문제 모음에 모두 있습니다. 필요한 프로그램을 모두 "
         "압축 파일에 넣으세요",
         shadowed));
}

}  // namespace

void Publisher::start(bool opens, const std::stop_token& stop) {
  stop_ = stop;
  const Intake intake = begin_intake();
  course_.database.write(sweep_versions);
  const Setting& setting = course_.setting;
  const bool is_first = course_.database.read(latest_publications).empty();
  const bool is_trial = resolve(setting.set) == resolve(setting.bundled);
  if (is_first) {
    take_in_set(
        setting.set,
        {.state = is_trial ? Clearance::unchecked : Clearance::waiting, .opens = opens || is_trial},
        false);
  }
  for (const Publication& entry : course_.database.read(latest_publications)) {
    if (entry.state == Clearance::unchecked && course_.syllabus()->offer(entry.problem) == nullptr)
      serve_unchecked(entry, stop);
  }
  thread_ = std::jthread([this, stop, is_first, opens](const std::stop_token& own) {
    std::stop_source either;
    const auto end = [&] { either.request_stop(); };
    const std::stop_callback from_outside(stop, end);
    const std::stop_callback from_owner(own, end);
    work(is_first ? std::nullopt : std::optional(Publication{.opens = opens}), either.get_token());
  });
}

Publisher::Intake Publisher::begin_intake() {
  return {std::unique_lock(taking_in_), course_.database.reserve(Chore::taking_in, stop_)};
}

std::size_t Publisher::reload(bool opens) {
  if (const fs::path folder = course_.setting.set / "problems"; !is_folder(folder)) {
    throw InputError(tr("the folder {} is gone; put it back, or start the server with --set",
                        "{} 폴더가 없습니다. 되돌려 놓거나 --set으로 서버를 다시 시작하세요",
                        folder.string()));
  }
  const Intake intake = begin_intake();
  return take_in_set(course_.setting.set, {.opens = opens}, true);
}

std::size_t Publisher::take_in_set(const fs::path& set, const Publication& pattern, bool retries,
                                   const std::optional<Encoding>& of_upload) {
  const Encoding encoding = of_upload ? *of_upload : course_.setting.config_of(set).encoding;
  const std::vector<Shelf::Entry> entries = Shelf::of_set(set).entries();
  const auto syllabus = course_.syllabus();
  const auto is_new = [&](const Shelf::Entry& listed) {
    return syllabus->offer(composed(listed.id)) == nullptr;
  };
  // The box is about a set's new problems, if it has any. A hidden exam beside them stays hidden.
  const bool has_new = std::ranges::any_of(entries, is_new);
  std::size_t count = 0;
  for (const Shelf::Entry& listed : entries) {
    Publication entry = pattern;
    entry.opens &= !has_new || is_new(listed);
    entry.problem = printable_line(composed(listed.id));
    try {
      check_problem_id(listed.id);
      const FoundProblem found{read_problem(listed.path, set, course_.setting.bundled, encoding),
                               set};
      count += take_in(found, set, entry, retries) ? 1 : 0;
    } catch (const InputError& error) {
      count += refuse_unreadable(entry, without_folder(error.message(), set), retries) ? 1 : 0;
    }
  }
  return count;
}

std::size_t Publisher::upload(const fs::path& archive, const Encoding& encoding, bool opens) {
  const TemporaryFolder scratch(course_.data.temporary());
  if (!is_package_archive(archive)) {
    throw InputError(tr("{} is not a zip, tar or 7z archive",
                        "{}은(는) zip, tar, 7z 압축 파일이 아닙니다", archive.filename().string()));
  }
  Publication entry{.problem = without_copy_number(composed(package_id(archive))),
                    .origin = Origin::upload,
                    .opens = opens};
  fs::path around = scratch.path();
  try {
    const Unpacked unpacked = unpack_package(archive, encoding, scratch.path());
    const fs::path top = set_around(unpacked.folder, scratch.path()).value_or(unpacked.folder);
    around = top.parent_path();
    const Intake intake = begin_intake();
    if (!is_package(top) && is_folder(top / "problems")) {
      const Encoding own = listed_encoding(top / "config.yaml").value_or(encoding);
      if (const std::size_t count = take_in_set(top, entry, true, own)) return count;
      throw InputError(tr("it holds nothing new", "새로운 내용이 없습니다"));
    }
    check_problem_id(entry.problem);
    FoundProblem found = read_uploaded(top, course_.setting, encoding);
    check_test_encodings(found.problem);
    for (const auto& [locale, file] : found.problem.statements) statement_of(found.problem, locale);
    return take_in(found, course_.setting.set, entry, true) ? 1 : 0;
  } catch (const InputError& error) {
    throw InputError(without_folder(error.message(), around));
  }
}

bool Publisher::refuse_unreadable(Publication entry, const Message& fault, bool retries) {
  entry.state = Clearance::refused;
  entry.report = {printable(fault.en), printable(fault.ko)};
  course_.log.tell(
      tr("{} is not published: {}", "{}을(를) 게시하지 않았습니다: {}", entry.problem, fault));
  course_.database.write([&](Sql& sql) {
    const auto last = latest_publication(sql, entry.problem, entry.origin);
    if (retries || !last || last->report != entry.report) add_publication(sql, entry);
  });
  course_.news.of_class();
  return true;
}

bool Publisher::take_in(const FoundProblem& found, const std::optional<fs::path>& set,
                        Publication entry, bool retries) {
  const TemporaryFolder scratch(course_.data.temporary());
  FoundProblem named = found;
  named.problem.id = entry.problem;
  const Snapshot snapshot =
      snapshot_of(named, settings_of(set), course_.setting.config_of(set), scratch.path());
  entry.version = snapshot.version.digest;
  entry.own_files = snapshot.own_files;
  const bool is_from_set = entry.origin == Origin::set;
  const auto [last, latest, replaces_upload] = course_.database.read([&](Sql& sql) {
    return std::tuple(latest_publication(sql, entry.problem,
                                         is_from_set ? std::optional(Origin::set) : std::nullopt),
                      latest_publication(sql, entry.problem),
                      is_from_set && is_uploaded(sql, entry.problem));
  });
  // Only a reload that was asked for undoes an upload or a deletion, and only for a change to that
  // very problem.
  const auto& undone = latest && latest->state == Clearance::deleted ? latest : last;
  if (is_from_set && (replaces_upload || (undone && undone->state == Clearance::deleted)) &&
      (!retries || (undone && undone->own_files == entry.own_files)))
    return false;
  const auto syllabus = course_.syllabus();
  const Offer* served = syllabus->offer(entry.problem);
  const bool has_ended_badly =
      last && (last->state == Clearance::refused || last->state == Clearance::flawed ||
               last->state == Clearance::deleted);
  if (last && last->version == entry.version && !(retries && has_ended_badly)) {
    if (is_from_set || !entry.opens || served == nullptr || served->record.is_open ||
        served->record.version != entry.version)
      return !is_from_set && last->state == Clearance::offered;
    course_.database.write([&](Sql& sql) { set_open(sql, entry.problem, true); });
    course_.news.of_course();
    return true;
  }
  if (!is_from_set && served != nullptr && served->record.version != entry.version)
    entry.state = Clearance::offered;
  for (const auto& [digest, file] : snapshot.files) store_file(course_.database, file, digest);
  course_.database.write([&](Sql& sql) {
    add_version(sql, snapshot.version);
    add_publication(sql, entry);
  });
  course_.news.of_class();
  return true;
}

void Publisher::serve_unchecked(Publication entry, const std::stop_token& stop) {
  try {
    const Edition edition = course_.library.read(entry.version);
    Workshop workshop(edition.config, cache_, sandbox_, course_.log);
    if (!edition.problem.awaits_time_limit()) {
      const Version version{entry.version, entry.problem, std::nullopt,
                            pack_samples(samples_of(edition.problem, workshop, stop))};
      course_.database.write([&](Sql& sql) {
        complete_version(sql, version);
        set_version(sql, entry.problem, entry.version, entry.opens);
      });
      return;
    }
  } catch (const Error& error) {
    course_.log.trace(error.what());  // `verify` will say it better
  }
  entry.state = Clearance::waiting;
  course_.database.write([&](Sql& sql) { update_publication(sql, entry, Clearance::unchecked); });
}

void Publisher::check_next(const std::stop_token& stop) {
  const auto next = [&](Sql& sql) {
    const auto waiting = oldest_publication(sql, Clearance::waiting);
    if (waiting || crew_.idle_time() <= quiet_spell) return waiting;
    return oldest_publication(sql, Clearance::unchecked);
  };
  if (!course_.database.read(next)) return sleep_until(Clock::now() + glance_period, stop);
  const auto turn = course_.database.reserve(Chore::verifying, stop);
  const std::optional<Publication> entry = course_.database.read(next);
  if (!entry) return;
  entry->state == Clearance::waiting ? check(*entry, stop) : check_while_idle(*entry, stop);
}

void Publisher::work(std::optional<Publication> reloading, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::optional<Publication> pattern = std::exchange(reloading, std::nullopt);
    try {
      if (pattern) {
        const Intake intake = begin_intake();
        take_in_set(course_.setting.set, *pattern, false);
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
void Publisher::check_while_idle(const Publication& entry, const std::stop_token& stop) {
  std::stop_source disturbed;
  const std::jthread watcher([&](const std::stop_token& done) {
    const auto is_wanted = [&](Sql& sql) { return oldest_publication(sql, Clearance::waiting); };
    try {
      while (!done.stop_requested() && !stop.stop_requested() && crew_.idle_time() > quiet_spell &&
             !course_.database.read(is_wanted))
        sleep_until(Clock::now() + std::chrono::milliseconds(50), done);
    } catch (const StoreError& error) {
      course_.log.warn(error.message());
    }
    disturbed.request_stop();
  });
  try {
    check(entry, disturbed.get_token());
  } catch (const Cancelled&) {
    return;
  }
}

void Publisher::check(Publication entry, const std::stop_token& stop) {
  const bool is_served = entry.state == Clearance::unchecked;
  Version version{entry.version, entry.problem};
  bool passed = false;
  try {
    Edition edition = course_.library.read(entry.version);
    Problem& problem = edition.problem;
    Workshop workshop(edition.config, cache_, sandbox_, course_.log);
    const Work work{std::max(crew_.spare_seats(), 1), stop};
    settle_time_limit(problem, workshop, work);
    const Verification report = verify(problem, workshop, work);
    entry.report = {to_text(report, {Locale::en}), to_text(report, {Locale::ko})};
    if (report.passed()) version.samples = pack_samples(samples_of(problem, workshop, stop));
    version.time_limit = problem.time_limit;
    passed = report.passed();
  } catch (const StoreError&) {
    throw;
  } catch (const Error& error) {
    entry.report = {printable(error.message().en), printable(error.message().ko)};
  }
  if (stop.stop_requested()) throw Cancelled();
  entry.report = without_folder(entry.report, course_.data.versions() / entry.version);
  entry.state =
      passed ? Clearance::published : (is_served ? Clearance::flawed : Clearance::refused);
  const bool serves = passed && !is_served;
  if (serves) course_.database.write([&](Sql& sql) { complete_version(sql, version); });
  // Read here, so that no page has to wait for it.
  const auto ready = serves ? course_.library.open(entry.version) : nullptr;
  course_.database.write([&](Sql& sql) {
    if (!update_publication(sql, entry, is_served ? Clearance::unchecked : Clearance::waiting))
      return;
    set_verified(sql, entry.version, passed);
    if (serves) set_version(sql, entry.problem, entry.version, entry.opens);
    if (serves && entry.opens && entry.origin == Origin::upload) set_open(sql, entry.problem, true);
    if (is_served && !passed) set_open(sql, entry.problem, false);
  });
  course_.syllabus();
  course_.news.of_course();
  if (passed) return;
  course_.log.tell(tr("{} fails `verify`; its report is on the page Manage > Problems",
                      "{}이(가) `verify`를 통과하지 못했습니다. 관리 > 문제에서 보고서를 보세요",
                      entry.problem));
}

}  // namespace grader::server
