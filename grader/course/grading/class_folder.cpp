#include "course/grading/class_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "judging/judge/result_codec.hpp"
#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr Bytes largest_record = mebibytes(256);

}  // namespace

ClassFolder::ClassFolder(fs::path folder, const Log& log)
    : folder_(std::move(folder)), state_(folder_ / ".grader" / "1"), log_(log) {
  make_folders(state_ / "results");
  const fs::path journal = state_ / "written";
  journal_ = Fd(open(journal.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!journal_) {
    throw InputError(tr("cannot write {}: {}", journal.string(), reason()));
  }
  if (flock(journal_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(tr("another run is grading into {}", folder_.string()));
  }
  const std::string lines = read_file(journal, largest_record);
  for (const std::string_view line : split_lines(lines)) {
    if (line.size() > Hasher::digest_length && !contains(line, "../") &&
        line[Hasher::digest_length] != '/')
      earlier_.emplace(line.substr(Hasher::digest_length), line.substr(0, Hasher::digest_length));
  }
}

std::optional<Result> ClassFolder::find(const std::string& key) const {
  const fs::path file = state_ / "results" / key;
  if (!is_file(file)) return std::nullopt;
  const std::string stored = read_file(file, largest_record);
  const std::optional<std::string> upgraded = upgrade_result(stored);
  if (upgraded) write_file(file, *upgraded);
  return decode_result(upgraded ? *upgraded : stored);
}

void ClassFolder::keep(const std::string& key, const Result& result) const {
  write_file(state_ / "results" / key, encode_result(result));
}

bool ClassFolder::is_own(const std::string& name) const {
  const std::string digest = digest_of(open_file(folder_ / name));
  if (const auto own = written_.find(name); own != written_.end()) return own->second == digest;
  const auto [begin, end] = earlier_.equal_range(name);
  return std::any_of(begin, end, [&](const auto& known) { return known.second == digest; });
}

void ClassFolder::move_aside(const std::string& name) const {
  const fs::path file = folder_ / name;
  fs::path aside = file;
  for (int number = 1; fs::exists(aside); ++number) {
    aside.replace_filename(
        fmt::format("{}.edited-{}{}", file.stem().string(), number, file.extension().string()));
  }
  fs::rename(file, aside);
  log_.warn(tr(
      "{} was not as grader left it, and is kept as {}. Scores and comments that are to last go in "
      "overrides.csv",
      file.string(), aside.filename().string()));
}

void ClassFolder::write(const std::string& name, const std::function<void(const Sink&)>& produce) {
  const fs::path file = folder_ / name;
  make_folders(file.parent_path());
  if (is_file(file) && !is_own(name)) move_aside(name);
  stream_file(file, [&](const Sink& put) {
    Hasher hasher;
    produce([&](std::string_view bytes) {
      hasher.stream(bytes);
      put(bytes);
    });
    written_[name] = hasher.digest();
    write_all(journal_.get(), written_[name] + name + "\n");
  });
}

void ClassFolder::write(const std::string& name, std::string_view text) {
  write(name, [&](const Sink& put) { put(text); });
}

void ClassFolder::tidy(const std::set<std::string>& keys) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(state_ / "results", ignored)) {
    if (!keys.contains(entry.path().filename())) fs::remove(entry.path(), ignored);
  }
  for (const auto& [name, digest] : earlier_) {
    if (!written_.contains(name) && is_file(folder_ / name) && is_own(name))
      fs::remove(folder_ / name, ignored);
  }
  std::string lines;
  for (const auto& [name, digest] : written_) lines.append(digest).append(name).append("\n");
  if (ftruncate(journal_.get(), 0) == 0) write_all(journal_.get(), lines);
}

}  // namespace grader
