#pragma once

// Which of a student's source files belong together.

#include <set>

#include "course/handin/sender.hpp"
#include "languages/family.hpp"

namespace grader {

/// By its own name, or a folder's.
bool is_named_as_test(const HandedFile& piece);

/// How many folders the two paths have in common at their start.
std::size_t shared_folders(const std::string& left, const std::string& right);

struct Source {
  const HandedFile* piece = nullptr;
  const Language* language = nullptr;  ///< null for a header
  std::set<std::string> defines;
  std::set<std::string> types;  ///< among those
  std::set<std::string> words;
  Strings imports;
  std::optional<std::string> alias;  ///< of the problem that it links to
  bool has_main = false;
  bool is_test = false;  ///< by its name, its folder or what it imports

  Source(const HandedFile& of, const Language* in, const std::string& text);

  const Family& family() const;
  bool is_script() const;
};

/// Answers questions about some sources, which must outlive it.
class SourceGraph {
 public:
  explicit SourceGraph(const std::vector<Source>& sources);

  /// Whether it has a `main`, or is a script that none but a test imports.
  bool starts_program(const Source& source) const;

  /// `entry`, and then all that it needs. Each comes with its name in the program, and whether it
  /// is only included.
  struct Member {
    const Source* source = nullptr;
    std::string name;
    bool included = false;
  };
  std::vector<Member> program_of(const Source& entry) const;

 private:
  using Index = std::multimap<std::string, const Source*>;

  /// The stems of the files that an import may mean.
  Strings stems_in(const std::string& import, const Source& importer) const;

  const Source* nearest(const Index& index, const std::string& key, const Source& to,
                        const std::function<bool(const Source&)>& fits) const;

  const std::vector<Source>& sources_;
  Index by_name_;
  Index by_stem_;
  Index by_definition_;
  std::set<std::string> folders_;
  std::set<const Source*> imported_;
};

/// Gives `part-1.c` back its number, where that was its author's and not Canvas's: another file
/// imports it so, or it has nothing in common with `part-2.c`.
void restore_given_names(const std::vector<HandedFile*>& pieces,
                         const std::vector<Source>& sources);

/// `entry`, and then the rest of `files`, under their own names. Of two with one name, the later.
std::vector<SourceGraph::Member> whole_program(const Source& entry,
                                               const std::vector<const Source*>& files);

}  // namespace grader
