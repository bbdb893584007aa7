#pragma once

#include <map>
#include <set>

#include "judging/judge/result.hpp"
#include "support/base/files.hpp"
#include "support/base/log.hpp"

namespace grader {

/// Where a class's reports go, and where each result is kept from the moment it is known.
class ClassFolder {
 public:
  /// Throws InputError if it cannot be written, or another run is using it.
  ClassFolder(fs::path folder, const Log& log);

  const fs::path& path() const { return folder_; }

  // These two are safe to call from several threads. A result in an earlier format is written anew
  // when it is first found.
  std::optional<Result> find(const std::string& key) const;
  void keep(const std::string& key, const Result& result) const;

  /// Replaces a report. One that someone else wrote or edited is first moved to another name.
  void write(const std::string& name, const std::function<void(const Sink&)>& produce);
  void write(const std::string& name, std::string_view text);

  /// From now on that report counts as someone else's file.
  void disown(const std::string& name) { earlier_.erase(name); }

  /// Removes the results that are not among `keys`, and earlier runs' reports that this one has not
  /// replaced, unless they were edited.
  void tidy(const std::set<std::string>& keys);

 private:
  bool is_own(const std::string& name) const;
  void move_aside(const std::string& name) const;

  fs::path folder_;
  fs::path state_;
  const Log& log_;
  Fd journal_;  ///< also the lock. Each line is a digest and a report's name, written before it
  std::multimap<std::string, std::string> earlier_;  ///< digests, by name
  std::map<std::string, std::string> written_;
};

}  // namespace grader
