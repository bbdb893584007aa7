#include "course/handin/problem_names.hpp"

#include "course/handin/own_files.hpp"

namespace grader {
namespace {

/// An alias is also known by its number alone.
Strings folded_names(const Problem& problem) {
  Strings names{folded(problem.id)};
  for (const std::string& alias : problem.aliases) {
    names.push_back(folded(alias));
    names.push_back(folded(alias.substr(alias.find(':') + 1)));
  }
  return names;
}

std::string leading_digits(std::string_view text) {
  return std::string(text.substr(0, text.find_first_not_of("0123456789")));
}

const char* hub_judge(const std::string& folder) {
  if (folder == "백준") return "boj";
  if (folder == "프로그래머스") return "programmers";
  if (folder == "SWEA") return "swea";
  return folder == "goormlevel" ? "goorm" : nullptr;
}

}  // namespace

void ProblemNames::add(const Problem& problem, const Strings& more) {
  Strings names = folded_names(problem);
  for (const std::string& name : {problem.title.en, problem.title.ko})
    names.push_back(folded(name));
  for (const std::string& name : more) names.push_back(folded(name));
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  for (const std::string& name : names) names_.emplace(name, functions_.size());
  if (!problem.submit.empty()) {
    naming_files_[functions_.size()] = &problem;
    Strings files = problem.submit;
    for (const auto& [name, path] : reserved_files(problem)) files.push_back(name);
    if (problem.framework() != nullptr) files.emplace_back("conftest.py");
    for (const std::string& file : files)
      file_stems_.insert(folded(fs::path(file).stem().string()));
  }
  functions_.push_back(problem.is_function() ? problem.signature()->name : "");
}

void ProblemNames::add_other(const Problem& problem) {
  for (const std::string& name : folded_names(problem)) others_.emplace(name, problem.id);
}

std::vector<NameRun> known_runs(const std::vector<NamePart>& parts,
                                const std::function<bool(const std::string&)>& is_known) {
  constexpr std::size_t longest_run = 12;
  std::vector<NameRun> runs;
  for (std::size_t first = 0; first < parts.size(); ++first) {
    std::string text;
    std::optional<NameRun> longest;
    for (std::size_t last = first; last < std::min(parts.size(), first + longest_run); ++last) {
      text += parts[last].folded;
      if (is_known(text)) longest = NameRun{first, last, text};
    }
    if (longest && (runs.empty() || longest->last > runs.back().last)) runs.push_back(*longest);
  }
  return runs;
}

ProblemNames::Mention ProblemNames::in(std::string_view name) const {
  const auto is_known = [&](const std::string& text) {
    return names_.contains(text) || others_.contains(text);
  };
  Mention mention;
  for (const NameRun& run : known_runs(parts_of_name(name, true), is_known)) {
    const auto [begin, end] = names_.equal_range(run.folded);
    if (begin == end) mention.other = others_.at(run.folded);
    for (auto found = begin; found != end; ++found) {
      if (std::count(mention.problems.begin(), mention.problems.end(), found->second) == 0)
        mention.problems.push_back(found->second);
    }
  }
  return mention;
}

std::optional<std::size_t> ProblemNames::named(std::string_view name) const {
  const std::string key = folded(name);
  return names_.count(key) == 1 ? std::optional(names_.find(key)->second) : std::nullopt;
}

ProblemNames::Parted ProblemNames::part(const std::string& name, bool of_file) const {
  const std::vector<NamePart> parts = parts_of_name(name, false);
  const auto is_known = [&](const std::string& text) {
    return names_.contains(text) ||
           (of_file && (others_.contains(text) || file_stems_.contains(text) || text == "main"));
  };
  Parted parted;
  std::size_t next = 0;
  const auto keep_until = [&](std::size_t end) {
    if (next >= end) return;
    const std::size_t from = next == 0 ? 0 : parts[next].begin;
    std::size_t to = end == parts.size() ? name.size() : parts[end - 1].end;
    if (to < name.size() && name[to] == ')') ++to;
    parted.rest += (parted.rest.empty() ? "" : "_") + name.substr(from, to - from);
  };
  for (const NameRun& run : known_runs(parts, is_known)) {
    keep_until(run.first);
    parted.problems += run.folded + " ";
    next = run.last + 1;
  }
  keep_until(parts.size());
  if (parts.empty()) parted.rest = name;
  return parted;
}

std::optional<std::string> linked_alias(std::string_view text) {
  for (const auto& [link, judge] :
       {std::pair<std::string_view, const char*>{"acmicpc.net/problem/", "boj:"},
        {"boj.kr/", "boj:"},
        {"programmers.co.kr/learn/courses/30/lessons/", "programmers:"}}) {
    const std::size_t at = text.find(link);
    if (at == std::string_view::npos) continue;
    const std::string number = leading_digits(text.substr(at + link.size(), 10));
    if (!number.empty()) return judge + number;
  }
  return std::nullopt;
}

std::optional<std::string> hub_alias(const Strings& steps) {
  const auto judge = std::find_if(steps.begin(), steps.end(), is_hub_folder);
  for (auto step = judge; step != steps.end() && step + 1 != steps.end(); ++step) {
    const std::string number = leading_digits(*step);
    if (!number.empty() && (*step)[number.size()] == '.')
      return fmt::format("{}:{}", hub_judge(*judge), number);
  }
  return std::nullopt;
}

bool is_hub_folder(const std::string& name) {
  return hub_judge(name) != nullptr;
}

std::optional<std::pair<int, std::size_t>> attempt_mark(const std::string& name) {
  const std::vector<NamePart> parts = parts_of_name(name, true);
  if (parts.empty()) return std::nullopt;
  const auto is_count = [](const NamePart& part) {
    return is_digits(part.folded) && part.folded.size() <= 2;
  };
  const NamePart& last = parts.back();
  if (is_count(last) && last.begin > 0 && name[last.begin - 1] == '(' && name.ends_with(')'))
    return std::pair(std::stoi(last.folded), last.begin - 1);
  if (parts.size() < 2) return std::nullopt;
  const NamePart& before = parts[parts.size() - 2];
  if (is_count(before) && last.folded == "차")
    return std::pair(std::stoi(before.folded), before.begin);
  const bool apart = parts.size() == 2 || parts[parts.size() - 3].end < before.begin;
  if (apart && is_count(last) &&
      is_one_of(before.folded, {"attempt", "try", "v", "ver", "version", "제출", "시도"}))
    return std::pair(std::stoi(last.folded), before.begin);
  return std::nullopt;
}

}  // namespace grader
