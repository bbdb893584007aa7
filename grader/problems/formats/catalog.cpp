#include "problems/formats/catalog.hpp"

#include <map>

#include "problems/formats/native.hpp"
#include "problems/formats/reader.hpp"
#include "problems/formats/site.hpp"
#include "problems/formats/unpack.hpp"

namespace grader {
namespace {

using Entry = Shelf::Entry;

/// `boj:2178` also answers to `2178`.
std::string short_form(const std::string& alias) {
  return alias.substr(alias.find(':') + 1);
}

/// testcase.ac keeps a folder for many a problem that it cannot judge yet.
bool is_placeholder(const Entry& entry) {
  return !entry.alias.empty() && !has_testcase_ac_answers(list_names(entry.path));
}

Problem with_names(Problem problem, const Entry& entry) {
  if (problem.title.empty()) problem.title = verbatim(entry.id);
  problem.id = entry.id;
  problem.aliases = {entry.alias};
  return problem;
}

bool holds_a_package(const fs::path& set) {
  if (access((set / "problems" / ".").c_str(), R_OK) != 0) return false;
  const std::vector<fs::path> folders = list_folder(set / "problems");
  return std::any_of(folders.begin(), folders.end(), is_package);
}

}  // namespace

/// The search of one shelf after another for a name.
struct Catalog::Search {
  std::string name;
  Strings known;
  std::optional<InputError> fault;  ///< of a problem whose aliases could not be read
  std::optional<std::pair<Shelf, Entry>> placeholder{};

  std::optional<Entry> in(const Shelf& shelf, const Encoding& encoding) {
    if (auto entry = shelf.shortcut_to(name)) return entry;
    const std::vector<Entry> entries = shelf.entries();
    std::vector<Entry> named;
    for (const Entry& entry : entries) {
      if (entry.id == name) named.push_back(entry);
      known.push_back(entry.id);
    }
    if (!named.empty()) return only_one(named, &Entry::path);
    std::vector<Entry> shortened;
    for (const Entry& entry : entries) {
      for (const std::string& alias : aliases_of(entry, encoding)) {
        if (lower_case(alias) == lower_case(name)) named.push_back(entry);
        if (short_form(alias) == name) shortened.push_back(entry);
        known.push_back(contains(name, ":") ? alias : short_form(alias));
      }
    }
    return only_one(named.empty() ? shortened : named, &Entry::id);
  }

  Strings aliases_of(const Entry& entry, const Encoding& encoding) {
    if (!entry.alias.empty()) return {entry.alias};
    try {
      return is_file(fs::path(entry.path) / problem_file_name) ? read_aliases(entry.path, encoding)
                                                               : Strings{};
    } catch (const InputError& error) {
      fault = error;
      return {};
    }
  }

  std::optional<Entry> only_one(const std::vector<Entry>& matches,
                                std::string Entry::* told_by) const {
    if (matches.empty()) return std::nullopt;
    if (matches.front().path == matches.back().path) return matches.front();
    throw InputError(tr("'{}' could mean {} or {}; use one of those", name,
                        matches.front().*told_by, matches.back().*told_by));
  }
};

std::optional<fs::path> set_at_or_above(const fs::path& start) {
  for (fs::path folder = resolve(start); folder.is_absolute(); folder = folder.parent_path()) {
    const bool is_marked = is_folder(folder / "reference") || is_file(folder / "config.yaml");
    if (is_folder(folder / "problems") && (is_marked || holds_a_package(folder))) return folder;
    if (!folder.has_relative_path()) break;
  }
  return std::nullopt;
}

Encoding EncodingChoice::for_set(const std::optional<fs::path>& set) const {
  if (chosen || !set) return chosen.value_or(usual);
  return listed_encoding(*set / "config.yaml").value_or(usual);
}

Catalog::Catalog(const std::optional<fs::path>& set, fs::path bundled,
                 std::optional<fs::path> settings, EncodingChoice encodings)
    : bundled_(std::move(bundled)),
      settings_(std::move(settings)),
      encodings_(std::move(encodings)) {
  if (set && !is_folder(*set / "problems") && !is_file(*set / "config.yaml")) {
    throw InputError(tr("{} is not a problem set: it has no folder problems/", set->string()));
  }
  own_ = set ? resolve(*set) : set_at_or_above(".");
  if (own_ && *own_ != bundled_) sets_.push_back(*own_);
  sets_.push_back(bundled_);
  encodings_.usual = encodings_.for_set(own_);
}

Encoding Catalog::encoding_of(const std::optional<fs::path>& set) const {
  return encodings_.for_set(set == own_ ? std::nullopt : set);
}

std::vector<Shelf> Catalog::sources() const {
  std::vector<Shelf> shelves;
  const auto add = [&](const fs::path& file, const std::optional<fs::path>& owner) {
    for (const fs::path& folder : listed_sources(file, encoding_of(owner)))
      shelves.push_back(Shelf::of_source(folder, owner));
  };
  for (const fs::path& set : sets_) {
    if (set == bundled_ && settings_) add(*settings_, own_);
    if (is_file(set / "config.yaml")) add(set / "config.yaml", set);
  }
  return shelves;
}

FoundProblem Catalog::read(const fs::path& path) const {
  // A problem that is linked into a set belongs to that set.
  std::optional<fs::path> set;
  for (const fs::path& place : {resolve(path), fs::absolute(path).lexically_normal()}) {
    if (place.parent_path().filename() == "problems") set = place.parent_path().parent_path();
  }
  Problem problem = read_problem(path, set, bundled_, encoding_of(set));
  if (problem.format == Format::plain) return {std::move(problem), std::nullopt};
  return {std::move(problem), set};
}

FoundProblem Catalog::read(const Shelf& shelf, const Entry& entry) const {
  if (!entry.alias.empty())
    return {with_names(read_testcase_ac_folder({entry.path, entry.path, encoding_of(shelf.set())}),
                       entry),
            shelf.set()};
  FoundProblem found = read(entry.path);
  if (!found.set && found.problem.origin.is_imported) found.set = shelf.set();
  return found;
}

std::optional<FoundProblem> Catalog::search_shelves(Search& search) const {
  const auto look_on = [&](const Shelf& shelf) -> std::optional<FoundProblem> {
    const std::optional<Entry> entry = search.in(shelf, encoding_of(shelf.set()));
    if (entry && !is_placeholder(*entry)) return read(shelf, *entry);
    if (entry) search.placeholder.emplace(shelf, *entry);
    // The unreadable problem may be the one meant, and another must not be judged in its place.
    if (search.fault && !fs::exists(search.name) && !is_folder(bundled_ / "problems" / search.name))
      throw InputError(search.fault->message());
    return std::nullopt;
  };
  if (auto found = own_ ? look_on(Shelf::of_set(*own_)) : std::nullopt) return found;
  std::vector<Shelf> shelves = sources();
  if (own_ != bundled_) shelves.push_back(Shelf::of_set(bundled_));
  for (const Shelf& shelf : shelves) {
    if (auto found = look_on(shelf)) return found;
  }
  return std::nullopt;
}

std::optional<FoundProblem> Catalog::find_known(const std::string& name) const {
  Search search{is_link(name) ? alias_of_link(name) : name, {}, {}};
  return search_shelves(search);
}

FoundProblem Catalog::find(const std::string& name) const {
  Search search{is_link(name) ? alias_of_link(name) : name, {}, {}};
  if (is_link(name) ||
      (!contains(name, "/") && name != "." && name != ".." && !is_package_archive(name))) {
    if (auto found = search_shelves(search)) return std::move(*found);
  }
  const fs::path path = name;
  if (search.placeholder) return read(search.placeholder->first, search.placeholder->second);
  if (is_link(name)) {
    throw InputError(
        tr("no problem here is {}, and the grader downloads nothing; save that page "
           "and run grader import on it",
           search.name));
  }
  if (is_folder(path) || is_package_archive(path)) return read(path);
  if (!is_file(path)) {
    throw InputError(tr("unknown problem '{}'{}", name, suggestion(name, search.known)));
  }
  if (is_one_of(path.filename().string(), {problem_file_name, "problem.xml", "metadata.yaml"}))
    return read(resolve(path).parent_path());
  throw InputError(
      tr("{} is a file, not a problem; name the problem first, as in: grader judge maze main.cpp",
         name));
}

std::vector<FoundProblem> Catalog::all(std::vector<Message>& faults) const {
  return read_sets(sets_, faults);
}

std::vector<FoundProblem> Catalog::own(std::vector<Message>& faults) const {
  return own_ ? read_sets({*own_}, faults) : std::vector<FoundProblem>{};
}

std::vector<FoundProblem> Catalog::read_sets(const std::vector<fs::path>& sets,
                                             std::vector<Message>& faults) const {
  std::vector<FoundProblem> problems;
  std::vector<Shelf> shelves;
  std::transform(sets.begin(), sets.end(), std::back_inserter(shelves), Shelf::of_set);
  for (ListedProblem& listed : read_all(shelves, true, faults))
    problems.push_back(std::move(listed.found));
  return problems;
}

std::vector<ListedProblem> Catalog::listing(std::vector<Message>& faults) const {
  std::vector<Shelf> shelves = sources();
  if (own_) shelves.insert(shelves.begin(), Shelf::of_set(*own_));
  if (own_ != bundled_) shelves.push_back(Shelf::of_set(bundled_));
  return read_all(shelves, false, faults);
}

std::vector<ListedProblem> Catalog::read_all(const std::vector<Shelf>& shelves, bool keeps_files,
                                             std::vector<Message>& faults) const {
  std::vector<ListedProblem> listed;
  // An earlier shelf hides a later one's problem. Namesakes on one shelf are both problems.
  std::map<std::string, const Shelf*> homes;
  for (const Shelf& shelf : shelves) {
    const std::vector<Entry> entries = shelf.entries();
    const Encoding encoding = encoding_of(shelf.set());
    listed.reserve(listed.size() + entries.size());
    for (const Entry& entry : entries) {
      try {
        const bool is_outlined = !entry.alias.empty();
        const Strings files = is_outlined ? list_names(entry.path) : Strings{};
        if (is_outlined && !has_testcase_ac_answers(files)) continue;
        if (homes.emplace(entry.id, &shelf).first->second != &shelf) continue;
        if (is_outlined) {
          auto [problem, tests] = outline_testcase_ac_folder(entry.path, files, encoding);
          if (tests > 0)
            listed.push_back({{with_names(std::move(problem), entry), shelf.set()}, tests});
        } else {
          listed.push_back({read(shelf, entry)});
          Problem& problem = listed.back().found.problem;
          listed.back().tests = problem.tests.size();
          if (problem.archive && !keeps_files)
            problem.archive = std::make_shared<const fs::path>(*problem.archive);
        }
      } catch (const InputError& error) {
        faults.push_back(error.message());
      }
    }
  }
  return listed;
}

}  // namespace grader
