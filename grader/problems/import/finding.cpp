#include "problems/import/finding.hpp"

#include "problems/formats/native.hpp"
#include "problems/formats/package.hpp"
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

std::optional<LocatedProblem> first_known(const Strings& aliases, const Message& clue,
                                          const Catalog& catalog) {
  for (const std::string& alias : aliases) {
    if (auto found = catalog.find_known(alias))
      return LocatedProblem{std::move(*found), alias, clue};
  }
  return std::nullopt;
}

/// The catalog's own problem, with the statement that was saved.
std::optional<LocatedProblem> known_from(const SavedProblem& saved, const Catalog& catalog) {
  auto known = first_known(saved.problem.aliases, verbatim(saved.file), catalog);
  if (known) known->found.problem.brought_statement = saved.problem.statement;
  return known;
}

/// Absolute, and of a file.
fs::path whole_path(const fs::path& source) {
  return is_folder(source) ? resolve(source) / "main" : fs::absolute(source).lexically_normal();
}

std::optional<std::string> alias_in_path(const fs::path& whole) {
  const std::string site = site_in_path(whole);
  const auto number = site.empty() ? std::nullopt : number_in_path(whole, site);
  return number ? std::optional(site + ":" + *number) : std::nullopt;
}

class ProblemLocator {
 public:
  ProblemLocator(const fs::path& source, const Catalog& catalog)
      : source_(source),
        whole_(whole_path(source)),
        catalog_(catalog),
        in_path_(alias_in_path(whole_)),
        linked_(alias_linked_in_source(source)) {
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
    const auto& alias = in_path_ ? in_path_ : linked_;  // a link may be to a similar problem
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
    const Message clue = saved_     ? verbatim(saved_->file)
                         : in_path_ ? tr("the path of {}", source_.string())
                                    : tr("the link in {}", source_.string());
    return first_known(aliases(), clue, catalog_);
  }

  /// A problem that the catalog knows has more tests, and often a reference. Tests that the user
  /// typed into cph are what they expect to be run.
  LocatedProblem by_saved() const {
    const bool is_typed = saved_->file.extension() == ".prob" && !saved_->problem.samples.empty();
    if (auto known = is_typed ? std::nullopt : known_from(*saved_, catalog_))
      return std::move(*known);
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
  fs::path whole_;
  const Catalog& catalog_;
  std::optional<std::string> in_path_;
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
  const SavedProblem saved{file, problems.front()};
  if (auto known = saved.problem.samples.empty() ? known_from(saved, catalog) : std::nullopt)
    return std::move(*known);
  return {as_problem(saved, {}, catalog), file};
}

std::optional<LocatedProblem> in_package_around(const fs::path& source, const Catalog& catalog) {
  const auto folder = package_around(source);
  if (!folder) return std::nullopt;
  const std::string name =
      contains(folder->string(), "/") || *folder == "." ? *folder : "." / *folder;
  return LocatedProblem{catalog.find(name), name, tr("the folder {}", resolve(*folder).string())};
}

/// Whether anything around the source may give that number to a site other than Baekjoon.
bool may_be_from_elsewhere(const std::string& number, const fs::path& source) {
  try {
    const auto is_elsewhere = [](const auto& alias) { return alias && site_of(*alias) != "boj"; };
    return is_elsewhere(alias_in_path(whole_path(source))) ||
           is_elsewhere(alias_linked_in_source(source)) ||
           may_be_saved_from_elsewhere(source, number);
  } catch (const InputError&) {
    return false;  // the name stands by itself
  }
}

/// Empty unless the source's surroundings call the problem `name`, or have that as its number.
std::optional<LocatedProblem> by_surroundings(const std::string& name, bool is_number,
                                              const fs::path& source, const Catalog& catalog) {
  std::optional<ProblemLocator> locator;
  try {
    locator.emplace(source, catalog);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const std::string wanted = lower_case(is_link(name) ? alias_of_link(name) : name);
  for (const std::string& alias : locator->aliases()) {
    if (lower_case(alias) != wanted && !alias.ends_with(":" + wanted)) continue;
    // A bare number is Baekjoon's by default, and a set may have a problem of that very id.
    const bool is_usual = is_number && site_of(alias) == "boj";
    if (auto known = first_known({is_usual ? name : alias}, {}, catalog)) return known;
    if (const auto other = is_number ? catalog.find_known(name) : std::nullopt) {
      const Strings& aliases = other->problem.aliases;
      throw InputError(tr("'{}' could mean {} or {}; use one of those", name, alias,
                          aliases.empty() ? other->problem.folder.string() : aliases.front()));
    }
    if (auto package = in_package_around(source, catalog)) return package;
    return locator->locate();
  }
  return std::nullopt;
}

}  // namespace

bool is_source_file(const fs::path& path, const std::function<Config()>& settings) {
  if (!is_file(path) || is_statement_file(path)) return false;
  return is_usual_source(path) || settings().language_of(path) != nullptr;
}

LocatedProblem locate_problem(const fs::path& source, const Catalog& catalog) {
  if (auto package = in_package_around(source, catalog)) return std::move(*package);
  return ProblemLocator(source, catalog).locate();
}

LocatedProblem locate_known_problem(const fs::path& source, const Catalog& catalog) {
  return ProblemLocator(source, catalog).locate_known();
}

LocatedProblem locate_named_problem(const std::string& name, const std::optional<fs::path>& source,
                                    const Catalog& catalog) {
  if (is_statement_file(name)) return in_statement_file(name, catalog);
  const bool is_number = !name.empty() && longest_digit_run(name) == name.size();
  const bool is_alias = is_link(name) || (contains(name, ":") && !contains(name, "/"));
  if (source && (is_number || is_alias)) {
    if (is_alias || !may_be_from_elsewhere(name, *source)) {
      if (auto known = first_known({name}, {}, catalog)) return std::move(*known);
    }
    if (auto around = by_surroundings(name, is_number, *source, catalog)) return std::move(*around);
  }
  return {catalog.find(name), name};
}

}  // namespace grader
