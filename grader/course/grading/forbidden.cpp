#include "course/grading/forbidden.hpp"

#include "course/grading/own_names.hpp"
#include "languages/cpp/preamble.hpp"
#include "languages/cpp/precompiled.hpp"
#include "languages/family.hpp"

namespace grader {
namespace {

/// A forbidden name, with what it must be reached through.
struct Target {
  std::string name;
  std::string owner;  ///< `std` or `Arrays`; empty for any
  bool is_scoped = false;

  explicit Target(const std::string& rule) : is_scoped(contains(rule, "::")) {
    const Strings steps = split_at(replace_all(rule, "::", "."), '.');
    if (!steps.empty()) name = steps.back();
    if (steps.size() > 1) owner = steps[steps.size() - 2];
  }

  bool is_owner(std::string_view word, const SourceTokens& at) const {
    const auto renames = [&](const Import& import) {
      return import.alias == word && import.name.ends_with(owner);
    };
    return word == owner || (owner == "std" && word == "ranges") ||
           std::any_of(at.imports.begin(), at.imports.end(), renames);
  }

  /// Whether the name alone can mean the library's.
  bool is_in_reach(const SourceTokens& at) const {
    if (owner.empty() || (is_scoped && at.syntax.has_iterators) ||
        is_one_of(owner, at.syntax.implicit_namespaces))
      return true;
    return std::any_of(at.imports.begin(), at.imports.end(), [&](const Import& import) {
      const std::string whole = "." + import.name;
      return whole.ends_with("." + owner + "." + name) || whole.ends_with("." + owner + ".*");
    });
  }
};

int line_of_call(const Target& target, const SourceTokens& at,
                 const std::vector<SourceTokens>& sources) {
  const auto is_target = [&](const Token& token) { return token.text == target.name; };
  if (std::ranges::none_of(at.tokens, is_target)) return 0;
  const OwnName own(target.name, sources);
  const bool in_reach = target.is_in_reach(at);
  for (std::size_t i = 0; i < at.tokens.size(); ++i) {
    if (at[i] != target.name || at.directives[i] == "include") continue;
    const bool is_scoped = at[i - 1] == ":" && at[i - 2] == ":";
    const bool is_member = at[i - 1] == "." || (at[i - 1] == ">" && at[i - 2] == "-");
    const std::size_t before = i - (is_scoped || at[i - 1] == ">" ? 3 : 2);
    const bool is_qualified = is_member || (is_scoped && at.is_word(before));
    const bool is_used = at[i + 1] == "(" || (at[i + 1] == "<" && !at.syntax.is_indented) ||
                         (at[i + 1] == "{" && at.syntax.calls_with_block) ||
                         at.directives[i] == "define";
    const bool by_owner = is_qualified && (target.owner.empty() ? is_scoped && at[before] == "std"
                                                                : target.is_owner(at[before], at));
    const bool by_name =
        is_used && in_reach && (target.owner.empty() || !is_qualified) && !own.is_meant(at, i);
    if (by_owner || by_name) return at.tokens[i].line;
  }
  return 0;
}

/// `cstring` and `string.h` are one header.
bool is_same_header(const std::string& name, const std::string& rule) {
  return name == rule || (name.ends_with(".h") && "c" + name == rule + ".h") ||
         (rule.ends_with(".h") && "c" + rule == name + ".h");
}

std::optional<Breach> breach_of_header(const std::string& rule, const SourceTokens& at,
                                       const std::vector<SourceTokens>& sources) {
  const Message plain = tr("this assignment forbids {}", rule);
  for (const Import& import : at.imports) {
    if (at.syntax.has_preprocessor ? is_same_header(import.name, rule)
                                   : import.name == rule || import.name.starts_with(rule + "."))
      return Breach{at.file.name, import.line, plain};
    if (import.name == cpp::whole_library && cpp::is_standard_header(rule)) {
      return Breach{at.file.name, import.line,
                    plain + tr(", which {} includes", cpp::whole_library)};
    }
  }
  const bool may_name_a_member = contains(rule, ".") && !at.syntax.has_preprocessor;
  const int line = may_name_a_member ? line_of_call(Target(rule), at, sources) : 0;
  return line > 0 ? std::optional(Breach{at.file.name, line, plain}) : std::nullopt;
}

}  // namespace

std::vector<Breach> breaches_of(const Forbidden& forbidden, const Submission& submission) {
  std::vector<Breach> breaches;
  if (forbidden.headers.empty() && forbidden.calls.empty()) return breaches;
  std::vector<SourceTokens> sources;
  for (const SourceFile& file : submission.files)
    sources.emplace_back(file, syntax_of(*submission.language));
  for (const SourceTokens& at : sources) {
    for (const std::string& rule : forbidden.headers) {
      if (auto breach = breach_of_header(rule, at, sources)) breaches.push_back(std::move(*breach));
    }
    for (const std::string& rule : forbidden.calls) {
      const int line = line_of_call(Target(rule), at, sources);
      if (line == 0) continue;
      breaches.push_back({at.file.name, line, tr("this assignment forbids {}", rule)});
    }
  }
  return breaches;
}

}  // namespace grader
