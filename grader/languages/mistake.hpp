#pragma once

// Beginners' mistakes. Each language has a table of rules. A rule knows a mistake's signs and a
// change that mends it, and its advice is given only if that change turns out to help.

#include "languages/diagnostics.hpp"
#include "languages/pattern.hpp"

namespace grader::mistakes {

/// What became of a program. Several may hold at once.
enum Occasion : unsigned {
  on_compile = 1,
  on_wrong = 2,
  on_crash = 4,  ///< or undefined behaviour
  on_hang = 8,   ///< it passed a limit of time, memory or output
  on_slow = 16,  ///< the limit of time
  on_accept = 32,
  on_failure = on_wrong | on_crash | on_hang,
};

/// How a rule is tried. By default its first few sites are changed one by one, and then all.
enum Manner : unsigned {
  together = 1,    ///< the change does no harm, so all sites come first
  at_once = 2,     ///< every site is wrong, so only all are tried
  first_site = 4,  ///< the others add nothing
  for_speed = 8,   ///< all such rules are tried together, since the time that they save adds up
  as_guess = 16,   ///< its signs are weak, so it comes last and must make every input pass
  ending_will_do = 32,  ///< the answer may stay wrong, if the crash or the hang goes
  on_any_line = 64,     ///< `find` need not be on the line of the diagnostic
};

/// What is known of the failure. It holds nothing of a hidden test.
struct Evidence {
  unsigned when = 0;
  std::vector<Diagnostic> said{};  ///< about the file: its crash, and the compiler's words
  std::string input{};             ///< the start of each
  std::string expected{};
  std::string actual{};
};

struct Rewrite {
  std::string_view find;
  std::string_view change;
};

/// In a change or an advice, `$v` is a capture, `$0` the marked text and `$_` its indentation. `$K`
/// is the number of decimals in the answer, and `${v|a|b}` is `$v` with `b` for each `a`.
struct Rule {
  unsigned when = 0;
  unsigned how = 0;
  std::string_view said{};  ///< choices between `|`, in a diagnostic. `$v` captures a name
  bool (*sign)(const Evidence&) = nullptr;
  std::string_view inside{};  ///< a pattern, in whose match `find` must start
  std::string_view find{};
  std::string_view with{};  ///< a pattern that the source must have, or must lack
  std::string_view without{};
  bool (*where)(Match&) = nullptr;  ///< it may also add captures, and move the target
  const char* change = nullptr;     ///< null if the advice only puts its signs in plain words
  std::vector<Rewrite> also{};      ///< throughout the source
  std::string_view helper{};        ///< code to add to the file
  std::string_view language{};      ///< in which to run it instead
  Message advice{};
};

using Rules = std::vector<Rule>;

/// A place at which a rule's signs hold.
struct Site {
  const Rule* rule;
  Match match;
};

using Sites = std::vector<Site>;

/// Those on the line of the first diagnostic come first.
Sites sites_of(const Rule& rule, const CodeView& code, const Evidence& evidence);

/// The source with those changes. Of two that overlap, the first is made.
std::string changed_at(const Sites& sites);

Message advice_at(const Site& site);

/// The means to test a change.
struct Bench {
  /// Whether it mends the failure that is known.
  std::function<bool(const Rule&, const std::string& source)> cures;
  /// For one that does: the note to show, unless the change fails a wider test.
  std::function<std::optional<Message>(const Rule&, const std::string& source, const Message& note)>
      confirms;
  int most_changes = 0;  ///< that may be tried in vain
  bool takes_guesses = false;
};

/// Advice that needs no test, with its line.
struct Remark {
  int line = 0;
  Message advice;
};

/// In the order of the rules, and at most one for a line.
std::vector<Remark> remarks_on(const SourceFile& file, const Language& language,
                               const Evidence& evidence);

/// The first advice that passes its test, or else the first remark. It starts with its place.
std::optional<Message> note_on(const SourceFile& file, const Language& language,
                               const Evidence& evidence, const Bench& bench);

}  // namespace grader::mistakes
