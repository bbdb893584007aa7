#pragma once

#include "problems/model/problem.hpp"
#include "support/config/document.hpp"

namespace grader {

/// Where an exported package says what the ICPC format has no words for.
constexpr const char* icpc_sidecar_name = "grader-settings.yaml";

/// The files of a package, which may come from anyone. No path or link in it can lead to the user's
/// own files. Every member throws InputError, naming the file.
class Package {
 public:
  /// `origin` is where the user keeps it, which differs for an archive.
  Package(const fs::path& root, const fs::path& origin, Encoding encoding = {});

  const fs::path& root() const { return root_; }
  const Encoding& encoding() const { return encoding_; }
  const std::optional<fs::path>& testlib() const { return testlib_; }

  /// Empty if there is no such file, or folder.
  std::optional<fs::path> file(const fs::path& relative) const;
  std::optional<fs::path> folder(const fs::path& relative) const;

  /// For a file that only people read: one that is missing or lies outside is told to `skipped`.
  std::optional<fs::path> reading(const fs::path& relative, std::vector<Message>& skipped) const;

  /// In the order of their names' bytes, without hidden ones. None if there is no such folder.
  std::vector<fs::path> entries(const fs::path& folder) const;

  /// All the files beneath a folder.
  NamedFiles files_under(const fs::path& folder) const;

  /// What a copy of it needs: also the hidden .timelimit, but no link that leads outside.
  NamedFiles contents() const;

  /// A source file, or a folder of them.
  Tool program(const fs::path& path) const;

 private:
  void check(const fs::path& path) const;
  void count(const fs::path& folder, std::size_t entries) const;
  void add_contents(const fs::path& folder, NamedFiles& files) const;

  fs::path root_;
  Encoding encoding_;
  std::optional<fs::path> testlib_;
  mutable std::size_t entries_seen_ = 0;
};

/// By its extension, among the languages that come with the grader.
bool is_usual_source(const fs::path& file);
bool is_cpp_source(const fs::path& file);

/// A source file with a name that people give to checkers, such as check.cpp or spj.py.
bool looks_like_a_checker(const fs::path& file);

/// `file: message`.
InputError fault_at(const fs::path& file, const Message& message);

/// For what would change verdicts if it were passed over.
Message unsupported(const Message& feature);

/// For what would not.
Message skipped_part(const fs::path& file, const Message& why);

/// A warning of a key that is not known. Throws InputError if it is one of `weighty` misspelt.
Message unknown_key(const Node& key, const Strings& weighty);

/// One value, or a list of them.
std::vector<Node> one_or_list(const Node& node);

/// `true` or `false`, in any of YAML 1.1's spellings.
bool truth_of(const Node& node);

/// Gives the node's place to any InputError.
template <typename Read>
auto placed(const Node& node, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw node.error(error.message());
  }
}

}  // namespace grader
