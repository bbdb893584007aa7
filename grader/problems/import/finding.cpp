#include "problems/import/finding.hpp"

#include "problems/formats/native.hpp"
#include "problems/formats/site.hpp"
#include "problems/formats/unpack.hpp"
#include "problems/import/statement_reader.hpp"
#include "problems/import/surroundings.hpp"

namespace grader {
namespace {

/// Goes through the folder that `import` would write, so that both give the same problem.
FoundProblem as_problem(const SavedProblem& saved, const std::vector<Test>& further_tests,
                        const Catalog& catalog) {
  if (saved.problem.samples.empty() && further_tests.empty()) throw lacks_samples(saved.file);
  const Unpacked place = private_folder(saved.file);
  write_problem(saved.problem, place.folder);
  Problem problem = read_native_problem(place.folder, std::nullopt, catalog.sets().back(),
                                        catalog.encoding_of({}), further_tests);
  problem.archive = place.archive;
  problem.origin.lacks_official_tests = true;
  problem.encoding = catalog.encoding_of({});
  problem.id = saved.problem.id();
  for (const Message& doubt : saved.problem.doubts)
    problem.skipped.push_back(verbatim(saved.file.string() + ": ") + doubt);
  if (saved.problem.title.empty()) problem.title = verbatim(problem.id);
  return {std::move(problem), std::nullopt};
}

std::string site_of(const std::string& alias) {
  return alias.substr(0, alias.find(':'));
}

std::string squeezed(const std::string& text) {
  std::string plain = lower_case(is_utf8(text) ? decode_name(text, {}) : text);
  plain = replace_all(plain, "\u2005", "");
  std::erase_if(plain, [](char c) { return contains(" _-", {&c, 1}); });
  return plain;
}

class ProblemLocator {
 public:
  ProblemLocator(const fs::path& source, const Catalog& catalog)
      : source_(source),
        whole_(resolve(source) / (is_folder(source) ? "main" : "")),
        catalog_(catalog) {
    if (!whole_.has_filename()) whole_ = fs::absolute(source).lexically_normal();
    linked_ = alias_linked_in_source(source);
    try {
      saved_ = saved_beside(source, catalog.encoding_of({}));
    } catch (const InputError& error) {
      fault_ = error.message();
    }
    if (saved_ && is_of_another_problem(saved_->problem)) saved_.reset();
  }

  /// All that the problem is called, by the best clue.
  Strings aliases() const {
    if (saved_) return saved_->problem.aliases;
    const auto alias = in_path() ? in_path() : linked_;  // a link may be to a similar problem
    return alias ? Strings{*alias} : Strings{};
  }

  LocatedProblem locate() const {
    if (saved_) return by_saved();
    Problem pairs = pairs_beside(source_);
    // Pairs in a folder of many programs may be for any of them, so the source's own word is first.
    const bool names_itself = linked_ || number_in_path(whole_.filename(), site_in_path(whole_));
    if (names_itself || std::ranges::all_of(pairs.tests, is_scratch_pair)) {
      if (auto known = in_catalog()) return std::move(*known);
    }
    if (!pairs.tests.empty()) {
      pairs.encoding = catalog_.encoding_of({});
      if (fault_) pairs.skipped.push_back(*fault_);
      pairs.aliases = aliases();
      return {{std::move(pairs), std::nullopt},
              source_,
              tr("the tests in {}", whole_.parent_path().string())};
    }
    if (auto known = by_number_and_title()) return std::move(*known);
    throw fault_ ? InputError(*fault_) : not_found();
  }

  LocatedProblem locate_known() const {
    if (auto known = in_catalog()) return std::move(*known);
    throw InputError(
        {source_}, tr("it names no problem of the set, and in CI its own folder supplies no tests"),
        tr("; name the problem first, as in: grader judge maze main.cpp"));
  }

 private:
  std::optional<std::string> in_path() const {
    const std::string site = site_in_path(whole_);
    const auto number = site.empty() ? std::nullopt : number_in_path(whole_, site);
    return number ? std::optional(site + ":" + *number) : std::nullopt;
  }

  /// A folder may hold one problem's README and the programs of several.
  bool is_of_another_problem(const ImportedProblem& problem) const {
    if (problem.aliases.empty() || saved_->file.extension() == ".prob") return false;
    const std::string site = site_of(problem.aliases.front());
    const auto number = number_in_path(whole_.filename(), site);
    const auto is_named = [&](const std::string& alias) {
      return is_one_of(alias, problem.aliases);
    };
    if (number && is_named(site + ":" + *number)) return false;
    if (squeezed(whole_.stem()) == squeezed(problem.title) ||
        is_named(site + ":" + number_in_path(whole_.parent_path() / "main", site).value_or("")))
      return false;
    if (linked_) return !is_named(*linked_);
    return number && is_one_of(site, {"boj", "programmers", "swea"});
  }

  std::optional<LocatedProblem> in_catalog() const {
    for (const std::string& alias : aliases()) {
      std::optional<FoundProblem> found = catalog_.find_known(alias);
      if (!found) continue;
      const Message clue = saved_       ? verbatim(saved_->file)
                           : !in_path() ? tr("the link in {}", source_.string())
                                        : tr("the path of {}", source_.string());
      return LocatedProblem{std::move(*found), alias, clue};
    }
    return std::nullopt;
  }

  /// A problem that the catalog knows has more tests, and often a reference. Tests that the user
  /// typed into cph are what they expect to be run.
  LocatedProblem by_saved() const {
    const bool is_typed = saved_->file.extension() == ".prob" && !saved_->problem.samples.empty();
    if (auto known = is_typed ? std::nullopt : in_catalog()) {
      known->found.problem.brought_statement = saved_->problem.statement;
      return std::move(*known);
    }
    Problem pairs = pairs_beside(source_);
    if (!saved_->problem.samples.empty()) std::erase_if(pairs.tests, is_scratch_pair);
    FoundProblem found = as_problem(*saved_, pairs.tests, catalog_);
    std::ranges::copy(pairs.skipped, std::back_inserter(found.problem.skipped));
    return {std::move(found), pairs.tests.empty() ? saved_->file : source_, verbatim(saved_->file)};
  }

  /// A number without a site is a guess, which the problem's title in the path confirms.
  std::optional<LocatedProblem> by_number_and_title() const {
    const auto number = aliases().empty() ? number_in_path(whole_, "") : std::nullopt;
    const std::string near = squeezed(whole_.parent_path().filename() / whole_.filename());
    for (const char* site : {"boj:", "programmers:", "swea:"}) {
      std::optional<FoundProblem> found =
          number ? catalog_.find_known(site + *number) : std::nullopt;
      if (!found) continue;
      const Message& title = found->problem.title;
      if (title.en != found->problem.id &&
          contains_any(near, {squeezed(title.en), squeezed(title.ko)}))
        return LocatedProblem{std::move(*found), site + *number,
                              tr("the path of {}", source_.string())};
    }
    return std::nullopt;
  }

  InputError not_found() const {
    const Message remedy =
        tr("; paste its statement, with the samples, into README.md beside that file, or put a "
           "sample there as 1.in and 1.out");
    if (const Strings names = aliases(); !names.empty()) {
      const Message source = site_of(names.front()) != "boj"
                                 ? Message{}
                                 : tr(". For whole tests of Baekjoon's problems, list a clone of "
                                      "testcase.ac under sources: in config.yaml");
      return InputError({source_},
                        tr("it solves {}, but no tests of that problem are here", names.front()),
                        remedy + source);
    }
    if (const auto number = number_in_path(whole_, "")) {
      return InputError({source_}, tr("its path does not say which site's problem {} is", *number),
                        tr("; name it, as in: grader judge boj:{} {}", *number, source_.string()));
    }
    return InputError(
        {source_}, tr("nothing says which problem it solves"),
        remedy + tr(". Or name the problem first, as in: grader judge maze main.cpp"));
  }

  fs::path source_;
  fs::path whole_;  ///< absolute, and of a file
  const Catalog& catalog_;
  std::optional<std::string> linked_;
  std::optional<SavedProblem> saved_;
  std::optional<Message> fault_;  ///< of a README, which may be of something else
};

bool is_statement_file(const fs::path& path) {
  return is_file(path) && is_one_of(lower_case(path.extension().string()),
                                    {".md", ".html", ".htm", ".txt", ".json", ".prob", ".pdf"});
}

LocatedProblem in_statement_file(const fs::path& file, const Catalog& catalog) {
  const std::vector<ImportedProblem> problems = read_importable_file(file, catalog.encoding_of({}));
  if (problems.size() > 1) {
    throw InputError({file}, tr("it holds several problems"), tr("; use grader import"));
  }
  const ImportedProblem& problem = problems.front();
  for (const std::string& alias : problem.samples.empty() ? problem.aliases : Strings{}) {
    std::optional<FoundProblem> found = catalog.find_known(alias);
    if (!found) continue;
    found->problem.brought_statement = problem.statement;
    return {std::move(*found), alias, verbatim(file)};
  }
  return {as_problem({file, problem}, {}, catalog), file};
}

/// What the source's surroundings call the problem, if that is `name` or has it as its number.
std::optional<std::string> alias_around(const std::string& name, const fs::path& source,
                                        const Catalog& catalog) {
  const std::string wanted = is_link(name) ? alias_of_link(name) : lower_case(name);
  try {
    for (const std::string& alias : ProblemLocator(source, catalog).aliases()) {
      if (lower_case(alias) == lower_case(wanted) || alias.ends_with(":" + wanted)) return alias;
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the name stands by itself
  }
  return std::nullopt;
}

}  // namespace

bool is_source_file(const fs::path& path, const Config& config) {
  return is_file(path) && std::ranges::any_of(config.languages, [&](const Language& language) {
           return is_one_of(path.extension().string(), language.extensions);
         });
}

LocatedProblem locate_problem(const fs::path& source, const Catalog& catalog) {
  if (const auto folder = package_around(source)) {
    const std::string name =
        contains(folder->string(), "/") || *folder == "." ? *folder : "." / *folder;
    return {catalog.find(name), name, tr("the folder {}", resolve(*folder).string())};
  }
  return ProblemLocator(source, catalog).locate();
}

LocatedProblem locate_known_problem(const fs::path& source, const Catalog& catalog) {
  return ProblemLocator(source, catalog).locate_known();
}

LocatedProblem locate_named_problem(const std::string& name, const std::optional<fs::path>& source,
                                    const Catalog& catalog) {
  if (is_statement_file(name)) return in_statement_file(name, catalog);
  const bool is_number = !name.empty() && longest_digit_run(name) == name.size();
  if (source && (is_number || contains(name, ":") || is_link(name))) {
    if (const auto alias = alias_around(name, *source, catalog)) {
      // A bare number is Baekjoon's by default, and a set may have a problem of that very id.
      const bool is_usual = is_number && site_of(*alias) == "boj";
      const std::string& asked = is_usual ? name : *alias;
      if (auto found = catalog.find_known(asked)) return {std::move(*found), asked};
      if (const auto other = is_number ? catalog.find_known(name) : std::nullopt) {
        const Strings& aliases = other->problem.aliases;
        throw InputError(tr("'{}' could mean {} or {}; use one of those", name, *alias,
                            aliases.empty() ? other->problem.folder.string() : aliases.front()));
      }
      return locate_problem(*source, catalog);
    }
  }
  return {catalog.find(name), name};
}

}  // namespace grader
