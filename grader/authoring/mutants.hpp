#pragma once

#include <list>
#include <span>

#include "authoring/mutation.hpp"
#include "authoring/test_suite.hpp"
#include "support/base/record_names.hpp"

namespace grader {

/// A correct solution, to be mutated.
struct Original {
  std::string name;
  Submission source;
  Program program;
  std::string digest;  ///< of the program's files
  std::unique_ptr<TestRunner> runner;
  std::vector<Duration> times;  ///< on each test, where that has been measured

  /// The file that is mutated.
  const std::string& text() const { return source.files[source.first_own_file()].text; }
};

struct Mutant {
  enum class Fate { untried, discarded, killed, survived };

  Original* original = nullptr;
  Mutation mutation;
  Fate fate = Fate::untried;
  std::optional<Program> program{};  ///< kept only if it survived

  // Of the search:
  std::size_t inputs_tried = 0;             ///< by earlier searches too
  std::optional<std::size_t> last_input{};  ///< where this search leaves it
  Duration time_spent{};
  std::optional<std::size_t> killer{};
};

inline NameTable<Mutant::Fate> name_table(Mutant::Fate) {
  using enum Mutant::Fate;
  return {
      {untried, "untried"}, {discarded, "discarded"}, {killed, "killed"}, {survived, "survived"}};
}

/// How long a mutant may take where its original took `time`. Waiting out the real limit for every
/// endless loop would take most of the time that there is.
Duration patience_for(Duration time);

/// The mutants of a problem's correct solutions, and their fates on its tests.
class Population {
 public:
  /// A solution that does not build is left out, and noted in `faults`.
  Population(TestSuite& suite, const Work& work);

  /// Tries the mutants, the reference's first, until all have a fate or `stop` is requested.
  void try_on_tests(const std::stop_token& stop);

  std::list<Original> originals;
  std::vector<Mutant> mutants;  ///< in the order of their originals
  std::vector<Message> faults;

 private:
  void add(const std::string& name, Submission source);
  void screen(Original& original, std::span<Mutant> own, const Work& work);
  void try_one(Mutant& mutant, const std::stop_token& stop);
  std::optional<Program> build(const Mutant& mutant, const std::stop_token& stop);
  Mutant::Fate run(const Mutant& mutant, const Program& program, const std::stop_token& stop);
  std::optional<Duration> time_of(Original& original, std::size_t test,
                                  const std::stop_token& stop);

  TestSuite& suite_;
  const Work& work_;
  std::mutex mutex_;
  std::vector<std::size_t> order_;  ///< of the tests: those that have killed come first
};

}  // namespace grader
