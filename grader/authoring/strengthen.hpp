#pragma once

#include "authoring/mutants.hpp"

namespace grader {

struct MutantReport {
  std::string file;
  int line = 0;
  std::string kind;
  std::string before;  ///< that line
  std::string after;
  int inputs_tried = 0;
  std::optional<std::size_t> killer;  ///< an index into Strengthening::killers
};

MutantReport report_on(const Mutation& mutation, const std::string& file,
                       const std::string& source);

struct Killer {
  std::string input;
  std::string file;  ///< where it was written, if it was
};

struct Strengthening {
  std::string problem;
  int killed = 0;         ///< by the tests that there were
  int discarded = 0;      ///< they do not compile, or compile to the same program
  int not_tried = 0;      ///< for want of time
  bool searched = false;  ///< there is a description or a seeded generator to draw inputs from
  std::vector<MutantReport> survivors;  ///< of those tests
  std::vector<Killer> killers;
  std::vector<Message> faults;  ///< solutions that should be accepted, and are not
  bool has_inputs = true;       ///< which a problem with unit tests has not

  void count(Mutant::Fate fate, MutantReport report);
  int tried() const { return killed + static_cast<int>(survivors.size()); }
  int killed_after() const;
};

struct StrengthenOptions {
  Duration time;
  /// Then `time` is for all the work, and the search goes on even when every survivor has had
  /// thousands of inputs. Otherwise every mutant is tried, and `time` is only for the search.
  bool exhaust_time = false;
};

/// Mutates the reference and the accepted solutions, and searches for valid inputs that kill the
/// mutants which the tests do not. Throws InputError if the problem has no reference or a test
/// cannot be made.
Strengthening strengthen(const Problem& problem, Workshop& workshop,
                         const StrengthenOptions& options, const Work& work);

/// Adds the killers to the problem's tests/ under new names.
void write_killers(const Problem& problem, Strengthening& result);

/// Where that puts them. Throws InputError if the problem has no such place.
fs::path folder_for_killers(const Problem& problem);

}  // namespace grader
