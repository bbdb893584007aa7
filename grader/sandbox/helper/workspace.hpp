#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "sandbox/protocol.hpp"
#include "support/base/fd.hpp"

namespace grader::helper {

/// The two folders of a helper's runs: one with the bundle's files, and the working folder. With
/// namespaces they are in memory, in the private root; otherwise in a temporary folder that is
/// removed with this object.
class Workspace {
 public:
  Workspace(const HelperSetup& setup, std::optional<uid_t> run_as);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// The parent of both folders.
  const std::string& base() const { return temporary_.path; }
  std::string program_path() const { return base() + "/program"; }
  std::string work_path() const;

  /// Lays out the request's bundle, unless it is there already, and readies the working folder.
  void prepare(const HelperRequest& request, int bundle);

  /// The command's executable, if it comes from the bundle; else -1. It is kept in memory, since
  /// the temporary folder may forbid execution.
  int executable() const { return executable_.get(); }

  /// Whether only measuring can hold a run to its disk limit.
  bool needs_measuring() const { return writable_ && !private_root_; }
  Bytes used() const;
  Bytes available() const;

  /// Writes the regular files under `folder` in the working folder to `bundle`. Returns
  /// whether `limit` held them all.
  bool collect(const char* folder, int bundle, Bytes limit) const;

  /// Empties the working folder.
  void clean();

 private:
  struct TemporaryFolder {
    std::string path;
    ~TemporaryFolder();
  };

  struct WorkingFile {
    std::string name;
    off_t offset;  ///< in the bundle
    std::uint64_t size;
  };

  void unpack(int bundle, const std::string& command);
  void place(const WorkingFile& file, int bundle) const;
  void hand_over(const std::string& name) const;

  bool private_root_;
  bool writable_;
  bool runs_own_files_;
  std::optional<uid_t> run_as_;
  TemporaryFolder temporary_;
  Fd program_;
  Fd work_;
  Fd executable_;
  std::string unpacked_;
  std::vector<WorkingFile> working_files_;
  bool furnished_ = false;  ///< the helper itself has put something in the working folder
  Bytes capacity_;
};

}  // namespace grader::helper
