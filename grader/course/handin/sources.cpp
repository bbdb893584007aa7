#include "course/handin/sources.hpp"

namespace grader {
namespace {

/// Rust, unlike Go, is handed one file and finds the rest.
bool links_by_name(const Source& source) {
  return source.language != nullptr && !source.is_script() &&
         !is_one_of("{main}", source.language->compile);
}

/// A class may have a `main` of its own, as a script may.
bool can_help(const Source& source) {
  return source.is_script() || source.family().syntax.keeps_code_in_classes || !source.has_main;
}

bool is_test_framework(const std::string& import) {
  return contains_any(import, {"unittest", "pytest", "junit", "gtest", "catch2", "catch.hpp",
                               "doctest.h", "criterion"});
}

void name_from_common_folder(std::vector<SourceGraph::Member>& members) {
  fs::path folder = fs::path(members.front().name).parent_path();
  for (const auto& member : members) {
    while (!is_beneath(member.name, folder)) folder = folder.parent_path();
  }
  if (folder.empty()) return;
  for (auto& member : members) member.name.erase(0, folder.string().size() + 1);
}

}  // namespace

std::size_t shared_folders(const std::string& left, const std::string& right) {
  const auto end = std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first;
  return static_cast<std::size_t>(std::count(left.begin(), end, '/'));
}

bool is_named_as_test(const HandedFile& piece) {
  const auto names_test = [](const NamePart& part) {
    return part.folded.starts_with("test") ||
           is_one_of(part.folded, {"unittest", "conftest", "runtests", "mytest", "spec", "gen",
                                   "generator", "brute", "stress", "테스트"});
  };
  const Strings& hints = piece.hints;
  const auto is_tests = [](const std::string& hint) {
    return is_one_of(folded(hint), {"test", "tests"});
  };
  return std::ranges::any_of(parts_of_name(hints.back(), true), names_test) ||
         std::ranges::any_of(hints, is_tests);
}

Source::Source(const HandedFile& of, const Language* in, const std::string& text)
    : piece(&of), language(in), alias(linked_alias(text)) {
  const std::vector<Token> tokens = tokenize(text, family().syntax);
  for (const std::string_view name : defined_names(tokens, family().syntax)) defines.emplace(name);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::word) continue;
    words.emplace(tokens[i].text);
    if (i > 0 && is_one_of(tokens[i - 1].text, family().syntax.type_words))
      types.emplace(tokens[i].text);
    const bool is_assigned = i + 1 < tokens.size() && tokens[i + 1].text == "=";
    if (is_assigned && is_script()) defines.emplace(tokens[i].text);
  }
  for (Import& import : imports_in(tokens, family().syntax))
    imports.push_back(std::move(import.name));
  const auto starts_program = family().modules.starts_program;
  has_main = defines.contains("main") || (starts_program != nullptr && starts_program(tokens));
  is_test = is_named_as_test(of) || std::ranges::any_of(imports, is_test_framework);
}

const Family& Source::family() const {
  return language == nullptr ? header_family() : family_of(*language);
}

bool Source::is_script() const {
  return family().modules.are_scripts;
}

SourceGraph::SourceGraph(const std::vector<Source>& sources) : sources_(sources) {
  for (const Source& source : sources) {
    const fs::path path = source.piece->path;
    by_name_.emplace(path.filename(), &source);
    for (const fs::path& step : path.parent_path()) folders_.insert(step);
    const bool stands_for_folder = path.filename() == source.family().modules.folder_file;
    if (stands_for_folder) by_stem_.emplace(path.parent_path().filename(), &source);
    by_stem_.emplace(path.stem(), &source);
    if (!links_by_name(source) || !can_help(source)) continue;
    for (const std::string& name : source.defines) {
      // A method is reached only through its class.
      if (!source.family().syntax.keeps_code_in_classes || name == path.stem() ||
          source.types.contains(name))
        by_definition_.emplace(name, &source);
    }
  }
  for (const Source& source : sources) {
    for (const std::string& import :
         source.is_script() && !source.is_test ? source.imports : Strings{}) {
      for (const std::string& stem : stems_in(import, source)) {
        const auto [begin, end] = by_stem_.equal_range(stem);
        for (auto found = begin; found != end; ++found) {
          if (found->second != &source && found->second->language == source.language)
            imported_.insert(found->second);
        }
      }
    }
  }
}

bool SourceGraph::starts_program(const Source& source) const {
  if (source.language == nullptr) return false;
  if (!source.is_script()) return source.has_main;
  const Modules& modules = source.family().modules;
  return !imported_.contains(&source) &&
         (modules.folder_file_runs || !source.piece->path.ends_with(modules.folder_file));
}

Strings SourceGraph::stems_in(const std::string& import, const Source& importer) const {
  const auto stems = importer.family().modules.stems_in;
  return stems != nullptr ? stems(import, folders_) : split_at(import, '.');
}

const Source* SourceGraph::nearest(const Index& index, const std::string& key, const Source& to,
                                   const std::function<bool(const Source&)>& fits) const {
  const Source* best = nullptr;
  const auto rank = [&](const Source& source) {
    return std::pair(shared_folders(source.piece->item->path, to.piece->item->path),
                     source.piece->upload);
  };
  const auto [begin, end] = index.equal_range(key);
  for (auto found = begin; found != end; ++found) {
    const Source& source = *found->second;
    if (&source != &to && fits(source) && (best == nullptr || rank(source) > rank(*best)))
      best = &source;
  }
  return best;
}

std::vector<SourceGraph::Member> SourceGraph::program_of(const Source& entry) const {
  std::vector<Member> members{{&entry, entry.piece->path}};
  std::set<const Source*> present{&entry};
  std::set<std::string> names{entry.piece->path};
  std::set<std::string> defined = entry.defines;
  const auto add = [&](const Source* source, bool included, const std::string& name = "") {
    if (source == nullptr || !names.insert(name.empty() ? source->piece->path : name).second)
      return;
    if (!present.insert(source).second && name.empty()) return;
    members.push_back({source, name.empty() ? source->piece->path : name, included});
    if (source->language != nullptr) defined.insert(source->defines.begin(), source->defines.end());
  };
  const auto is_helper = [&](const Source& source) {
    return source.language == entry.language && can_help(source);
  };
  const auto is_includable = [&](const Source& source) {
    return source.family().syntax.has_preprocessor;
  };
  // Two answers may each have a `Solution`. Only C names a type again to use it.
  const auto is_linkable = [&](const Source& source) {
    const auto is_entrys = [&](const std::string& type) { return entry.types.contains(type); };
    const Syntax& syntax = source.family().syntax;
    return is_helper(source) && (syntax.has_preprocessor || syntax.keeps_code_in_classes ||
                                 std::ranges::none_of(source.types, is_entrys));
  };
  const std::size_t most_members = 4 * sources_.size();
  for (std::size_t i = 0; i < members.size() && i < most_members; ++i) {
    const Source& source = *members[i].source;
    const fs::path folder = fs::path(members[i].name).parent_path();
    for (const std::string& import : source.imports) {
      if (!is_includable(entry)) {
        for (const std::string& stem : stems_in(import, entry))
          add(nearest(by_stem_, stem, source, is_helper), false);
        continue;
      }
      // It goes where the `#include` looks, as the student's own build may have had a path for it.
      const fs::path place = (folder / import).lexically_normal();
      if (place.is_absolute() || place.string().starts_with("..")) continue;
      add(nearest(by_name_, place.filename(), source, is_includable), true, place);
    }
    if (source.language == nullptr) {
      add(nearest(by_stem_, fs::path(source.piece->path).stem(), source, is_helper), false);
    }
    for (const std::string& word : source.words) {
      if (!defined.contains(word)) add(nearest(by_definition_, word, entry, is_linkable), false);
    }
  }
  name_from_common_folder(members);
  return members;
}

void restore_given_names(const std::vector<HandedFile*>& pieces,
                         const std::vector<Source>& sources) {
  std::set<std::string> imported;
  std::map<std::string, std::map<std::string, int>> definitions;  // counted, by path and name
  std::map<std::string, int> definers;
  for (const Source& source : sources) {
    for (const std::string& import : source.imports) imported.insert(fs::path(import).stem());
    if (source.is_script() || source.defines.empty()) continue;
    ++definers[source.piece->path];
    for (const std::string& name : source.defines) ++definitions[source.piece->path][name];
  }
  for (HandedFile* piece : pieces) {
    const bool are_distinct = definers[piece->path] > 1 &&
                              std::ranges::all_of(definitions[piece->path],
                                                  [](const auto& one) { return one.second == 1; });
    if (!piece->given_name.empty() &&
        (are_distinct || imported.contains(fs::path(piece->given_name).stem())))
      piece->path = piece->given_name;
  }
}

std::vector<SourceGraph::Member> whole_program(const Source& entry,
                                               const std::vector<const Source*>& files) {
  std::vector<SourceGraph::Member> members{{&entry, entry.piece->path}};
  std::map<std::string, std::size_t> positions{{entry.piece->path, 0}};
  for (const Source* source : files) {
    const auto [position, is_new] = positions.emplace(source->piece->path, members.size());
    if (is_new) members.push_back({source, source->piece->path, source->language == nullptr});
    const Source*& kept = members[position->second].source;
    if (kept != &entry && kept->piece->upload < source->piece->upload) kept = source;
  }
  name_from_common_folder(members);
  return members;
}

}  // namespace grader
