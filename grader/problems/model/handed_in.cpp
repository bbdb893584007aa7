#include "problems/model/handed_in.hpp"

#include <fnmatch.h>

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "support/base/names.hpp"

namespace grader {
namespace {

bool is_pattern(const std::string& wanted) {
  return contains_any(wanted, {"*", "?"});
}

std::string base_name(const std::string& path) {
  return lower_case(composed(fs::path(path).filename().string()));
}

bool have_same_extension(const std::string& one, const std::string& other) {
  return fs::path(base_name(one)).extension() == fs::path(base_name(other)).extension();
}

/// Whether the name's parts hold the wanted stem, as after a learning system renamed it.
bool holds_stem(const std::string& given, const std::string& wanted) {
  const auto parts = [](const std::string& path) {
    std::string text = "/";
    for (const NamePart& part : parts_of_name(fs::path(base_name(path)).stem().string(), false))
      text += part.folded + "/";
    return text;
  };
  return have_same_extension(given, wanted) && contains(parts(given), parts(wanted));
}

class Matcher {
 public:
  Matcher(Strings given, const Problem& problem) : left_(std::move(given)), problem_(problem) {
    for (const std::string& wanted : problem.submit)
      (is_pattern(wanted) ? patterns_ : match_.missing).push_back(wanted);
  }

  FileMatch match() {
    take([](const std::string& given, const std::string& wanted) {
      return ("/" + composed(given)).ends_with("/" + wanted);
    });
    take([](const auto& given, const auto& wanted) {
      return base_name(given) == base_name(wanted);
    });
    // The longer name goes first, since `test_stack.py` also holds `stack`.
    std::ranges::stable_sort(match_.missing, std::greater{}, &std::string::size);
    std::erase_if(left_, [&](const std::string& given) { return is_unwanted(given); });
    if (patterns_.empty()) {
      take(holds_stem);
      if (match_.places.empty() && match_.doubtful.empty()) take_by_extensions();
    }
    for (const std::string& pattern : patterns_) take_all(pattern);
    std::ranges::sort(match_.missing, {},
                      [&](const auto& name) { return std::ranges::find(problem_.submit, name); });
    return std::move(match_);
  }

 private:
  /// Of several, the outermost.
  void take(const std::function<bool(const std::string&, const std::string&)>& fits) {
    std::erase_if(match_.missing, [&](const std::string& wanted) {
      if (is_one_of(wanted, match_.doubtful)) return false;
      std::multimap<std::ptrdiff_t, std::string> found;
      for (const std::string& given : left_) {
        if (fits(given, wanted)) found.emplace(std::ranges::count(given, '/'), given);
      }
      if (found.empty()) return false;
      if (found.count(found.begin()->first) > 1) {
        match_.doubtful.push_back(wanted);
        return false;
      }
      match_.places[found.begin()->second] = wanted;
      std::erase(left_, found.begin()->second);
      return true;
    });
  }

  static bool is_named_as_test(const std::string& path) {
    return std::ranges::any_of(
        parts_of_name(fs::path(path).filename().string(), true),
        [](const NamePart& part) { return is_one_of(part.folded, {"test", "tests"}); });
  }

  /// Whether it is more likely the problem's file, a framework's or a student's own test than a
  /// wanted one.
  bool is_unwanted(const std::string& given) const {
    return is_reserved(given, problem_) ||
           is_one_of(base_name(given),
                     {"conftest.py", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}) ||
           (patterns_.empty() && is_named_as_test(given) &&
            std::ranges::none_of(problem_.submit, is_named_as_test));
  }

  void take_by_extensions() {
    for (const std::string& wanted : match_.missing) {
      const auto is_alike = [&](const std::string& name) {
        return have_same_extension(name, wanted);
      };
      if (std::ranges::count_if(left_, is_alike) > 1 ||
          std::ranges::count_if(match_.missing, is_alike) > 1)
        return;
    }
    take(have_same_extension);
  }

  /// The files that match it, in the outermost folder that has any.
  void take_all(const std::string& pattern) {
    const auto steps = std::ranges::count(pattern, '/');
    std::map<std::pair<std::ptrdiff_t, std::string>, Strings> by_folder;
    for (const std::string& given : left_) {
      const auto depth = std::ranges::count(given, '/') - steps;
      std::size_t start = 0;
      for (auto i = depth; i > 0; --i) start = given.find('/', start) + 1;
      if (fnmatch(pattern.c_str(), given.c_str() + start, FNM_PATHNAME | FNM_PERIOD) == 0)
        by_folder[{depth, given.substr(0, start)}].push_back(given);
    }
    if (by_folder.empty()) {
      const auto fits = [&](const auto& one) {
        return fnmatch(pattern.c_str(), one.second.c_str(), FNM_PATHNAME) == 0;
      };
      // Only a program's first entry must be there: a C program may need no header.
      if (pattern == problem_.submit.front() && std::ranges::none_of(match_.places, fits))
        match_.missing.push_back(pattern);
      return;
    }
    const auto& [folder, names] = *by_folder.begin();
    for (const std::string& given : names) {
      const std::string place = given.substr(folder.second.size());
      if (std::ranges::none_of(match_.places, [&](const auto& one) { return one.second == place; }))
        match_.places[given] = place;
    }
  }

  Strings left_;
  const Problem& problem_;
  Strings patterns_;
  FileMatch match_;
};

/// As `shop/util.py` is for `shop/*.py`, whatever the problem has in other folders.
bool is_in_wanted_folder(const fs::path& given, const Problem& problem) {
  return std::ranges::any_of(problem.submit, [&](const fs::path& wanted) {
    const fs::path place = wanted.parent_path() / given.filename();
    return wanted.has_parent_path() && ("/" + given.string()).ends_with("/" + place.string()) &&
           fnmatch(wanted.c_str(), place.c_str(), FNM_PATHNAME) == 0 &&
           !is_own_path(place, problem);
  });
}

Strings names_of(const auto& files) {
  Strings names;
  for (const auto& [name, content] : files) names.push_back(name);
  return names;
}

}  // namespace

FileMatch match_files(const Strings& handed_in, const Problem& problem) {
  return Matcher(handed_in, problem).match();
}

std::vector<const NamedFiles*> own_files(const Problem& problem) {
  std::vector<const NamedFiles*> all{&problem.provided};
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind))
    all.insert(all.end(), {&unit->files, &unit->hidden});
  if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind))
    all.push_back(&writing->correct);
  return all;
}

bool is_reserved(const std::string& name, const Problem& problem) {
  return !is_in_wanted_folder(name, problem) &&
         std::ranges::any_of(own_files(problem), [&](const NamedFiles* files) {
           return std::ranges::any_of(
               *files, [&](const auto& own) { return base_name(own.first) == base_name(name); });
         });
}

bool is_own_path(const std::string& path, const Problem& problem) {
  return std::ranges::any_of(own_files(problem),
                             [&](const NamedFiles* files) { return files->contains(path); });
}

const Language* language_for(const Problem& problem, const Config& config) {
  Strings names = problem.submit;
  for (const NamedFiles* files : own_files(problem))
    std::ranges::copy(names_of(*files), std::back_inserter(names));
  for (const std::string& name : names) {
    if (const Language* language = config.language_of(name)) return language;
  }
  return nullptr;
}

Submission submission_of(const Files& files, const Problem& problem,
                         const std::optional<std::string>& language, const Config& config) {
  const Language* own = language_for(problem, config);
  const Language* named = language ? &config.language(*language) : own;
  if (own == nullptr) throw InputError(tr("'submit' of {} names no source file", problem.id));
  if (named->family != own->family) {
    throw InputError(tr("{} is to be written in {}", problem.id, family_of(*own).title));
  }
  Submission submission{{}, named, !language};
  const FileMatch match = match_files(names_of(files), problem);
  Bytes total;
  for (const auto& [name, saved] : files) {
    const auto is_rival = [&given = name](const std::string& wanted) {
      return holds_stem(given, wanted);
    };
    if (!match.places.contains(name)) {
      if (std::ranges::any_of(match.doubtful, is_rival)) submission.data[name] = "";
      continue;
    }
    total.count += std::ssize(saved);
    if (total > config.source_limit) {
      throw InputError(
          tr("the files together are too large: the limit is {}", to_string(config.source_limit)));
    }
    if (!is_header(name) && config.language_of(name) == nullptr) {
      submission.data[name] = saved;
      continue;
    }
    SourceFile& file = submission.files.emplace_back(
        SourceFile{name, decode_source(saved, syntax_of(*named), config.encoding, verbatim(name)),
                   is_header(name)});
    if (saved != file.text) file.saved = saved;
  }
  if (submission.files.empty()) submission.files.push_back({"-", "", true});  // for reports to name
  std::ranges::stable_sort(submission.files, {}, [&](const SourceFile& file) {
    const auto place = match.places.find(file.name);
    return std::pair(file.support, place == match.places.end()
                                       ? problem.submit.end()
                                       : std::ranges::find(problem.submit, place->second));
  });
  return submission;
}

Submission read_handed_in(const std::vector<fs::path>& paths, const Problem& problem,
                          const std::optional<std::string>& language, const Config& config) {
  if (problem.submit.empty()) return read_submission(paths, language, config);
  NamedFiles found;
  for (const fs::path& path : paths) {
    if (!is_folder(path)) {
      open_file(path);  // so that a name that was mistyped is an error
      found[found.contains(path.filename()) ? path.relative_path().lexically_normal()
                                            : path.filename()] = path;
      continue;
    }
    for (const fs::path& file : files_in(path)) found[file.lexically_relative(path)] = file;
  }
  const FileMatch match = match_files(names_of(found), problem);
  Files files;
  for (const auto& [name, path] : found)
    files[name] = match.places.contains(name) ? read_file(path, config.source_limit) : "";
  return submission_of(files, problem, language, config);
}

Submission read_solution(const Tool& tool, const Problem& problem, const Config& config) {
  return problem.submit.empty() ? read_tool(tool, config)
                                : read_handed_in({tool.source}, problem, std::nullopt, config);
}

}  // namespace grader
