#pragma once

#include "problems/formats/shelf.hpp"

namespace grader {

std::optional<fs::path> set_at_or_above(const fs::path& start);

/// What decides the encoding, besides a set's own setting.
struct EncodingChoice {
  std::optional<Encoding> chosen;  ///< by a flag, whatever a set says
  Encoding usual;

  Encoding for_set(const std::optional<fs::path>& set) const;
};

/// Finds problems: in the user's problem set, then in the listed sources, then among the bundled
/// ones.
class Catalog {
 public:
  /// Without `set`, it is the one at or above the working folder, if any. `settings` is the user's
  /// own configuration file. Throws InputError if `set` is not a problem set.
  Catalog(const std::optional<fs::path>& set, fs::path bundled,
          std::optional<fs::path> settings = {}, EncodingChoice encodings = {});

  const std::vector<fs::path>& sets() const { return sets_; }

  /// By id, alias, link or path. Throws InputError, suggesting the nearest name.
  FoundProblem find(const std::string& name) const;

  /// By id, alias or link alone. Empty if there is none that can be judged.
  std::optional<FoundProblem> find_known(const std::string& name) const;

  /// The set that was named, or that the working folder lies in.
  const std::optional<fs::path>& own_set() const { return own_; }

  /// For the files of `set`. If it names none, the user's own set is asked.
  Encoding encoding_of(const std::optional<fs::path>& set) const;

  /// The problems of that set. The faults of those that cannot be read go to `faults`, here and
  /// below.
  std::vector<FoundProblem> own(std::vector<Message>& faults) const;

  /// Those and the bundled ones.
  std::vector<FoundProblem> all(std::vector<Message>& faults) const;

  /// Those, and the sources' too.
  std::vector<ListedProblem> listing(std::vector<Message>& faults) const;

 private:
  struct Search;

  std::optional<FoundProblem> search_shelves(Search& search) const;
  std::vector<Shelf> sources() const;
  FoundProblem read(const fs::path& path) const;
  FoundProblem read(const Shelf& shelf, const Shelf::Entry& entry) const;
  std::vector<ListedProblem> read_all(const std::vector<Shelf>& shelves, bool keeps_files,
                                      std::vector<Message>& faults) const;
  std::vector<FoundProblem> read_sets(const std::vector<fs::path>& sets,
                                      std::vector<Message>& faults) const;

  fs::path bundled_;
  std::optional<fs::path> settings_;
  EncodingChoice encodings_;
  std::optional<fs::path> own_;
  std::vector<fs::path> sets_;
};

}  // namespace grader
