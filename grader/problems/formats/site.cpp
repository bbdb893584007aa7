#include "problems/formats/site.hpp"

#include <set>

namespace grader {
namespace {

struct LinkForm {
  const char* site;
  const char* form;  ///< `#` stands for a number and `*` for a word, which make the name together
};

constexpr std::array link_forms{
    LinkForm{"boj", "acmicpc.net/problem/#"},
    LinkForm{"boj", "acmicpc.net/submit/#"},
    LinkForm{"boj", "boj.kr/#"},
    LinkForm{"boj", "noj.am/#"},
    LinkForm{"boj", "icpc.me/#"},
    LinkForm{"boj", "testcase.ac/problems/#"},
    LinkForm{"programmers", "programmers.co.kr/learn/courses/30/lessons/#"},
    LinkForm{"programmers", "school.programmers.co.kr/learn/courses/30/lessons/#"},
    LinkForm{"leetcode", "leetcode.com/problems/*"},
    LinkForm{"leetcode", "leetcode.cn/problems/*"},
    LinkForm{"codeforces", "codeforces.com/problemset/problem/#/*"},
    LinkForm{"codeforces", "codeforces.com/contest/#/problem/*"},
    LinkForm{"codeforces", "codeforces.com/gym/#/problem/*"},
    LinkForm{"atcoder", "atcoder.jp/contests/?/tasks/*"},
    LinkForm{"kattis", "open.kattis.com/problems/*"},
    LinkForm{"cses", "cses.fi/problemset/task/#"}};

struct SiteName {
  std::string site;
  Strings words;
  std::size_t fewest_digits;
  std::size_t most_digits;
};

const std::vector<SiteName>& site_names() {
  static const std::vector<SiteName> names{
      {"boj",
       {"boj", "bj", "baekjoon", "backjoon", "baekjun", "beakjoon", "acmicpc", "백준"},
       4,
       5},
      {"programmers",
       {"programmers", "programmer", "pg", "pgs", "pro", "prg", "프로그래머스"},
       4,
       6},
      {"leetcode", {"leetcode", "리트코드"}, 1, 4},
      {"swea", {"swea", "swexpert", "sw_expert", "sw-expert", "sw expert"}, 4, 5},
      // These are here so that their numbers are not taken for those of a folder further up.
      {"codeforces", {"codeforces", "cf"}, 0, 0},
      {"atcoder", {"atcoder"}, 0, 0},
      {"cses", {"cses"}, 4, 4},
      {"jungol", {"jungol", "정올"}, 3, 4},
      {"codeup", {"codeup", "코드업"}, 4, 4},
      {"softeer", {"softeer"}, 3, 5},
      {"other",
       {"codetree", "goorm", "usaco", "kattis", "hackerrank", "algospot", "luogu", "euler"},
       0,
       0}};
  return names;
}

bool is_all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string_view without_scheme(std::string_view link) {
  for (const std::string_view start : {"https://", "http://", "www."}) {
    if (link.starts_with(start)) link.remove_prefix(start.size());
  }
  return link.substr(0, link.find('#'));
}

std::optional<std::string> name_by_form(const Strings& steps, const Strings& form) {
  if (steps.size() < form.size()) return std::nullopt;
  std::string name;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] == "*" || (form[i] == "#" && is_all_digits(steps[i]))) {
      name += steps[i];
    } else if (form[i] != "?" && form[i] != lower_case(steps[i])) {
      return std::nullopt;
    }
  }
  return name;
}

/// A short word, such as `boj`, must not be a part of a longer one.
bool speaks_of(const std::string& name, const std::string& word) {
  constexpr std::size_t shortest_safe = 5;
  for (std::size_t at = name.find(word); at != std::string::npos; at = name.find(word, at + 1)) {
    const bool is_whole =
        (at == 0 || !is_ascii_letter(name[at - 1])) && !is_ascii_letter(name[at + word.size()]);
    if (is_whole || word.size() >= shortest_safe) return true;
  }
  return false;
}

Strings sites_in_name(const std::string& name) {
  const std::string lower = lower_case(is_utf8(name) ? decode_name(name, {}) : name);
  Strings sites;
  for (const SiteName& known : site_names()) {
    if (std::ranges::any_of(known.words, std::bind_front(speaks_of, lower)))
      sites.push_back(known.site);
  }
  return sites;
}

/// The one run of digits that is as long as the site's numbers. A short number, such as LeetCode's,
/// must begin the name, since `sol2` is no problem.
std::optional<std::string> number_in_name(const std::string& name, const std::string& site) {
  const auto known = std::ranges::find(site_names(), site, &SiteName::site);
  const std::size_t fewest = known == site_names().end() ? 4 : known->fewest_digits;
  const std::size_t most = known == site_names().end() ? 6 : known->most_digits;
  std::set<std::string> numbers;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::size_t length = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    const std::string digits = name.substr(at, length);
    const std::string number = digits.substr(std::min(digits.find_first_not_of('0'), length));
    const bool is_placed = fewest > 1 || at == 0 || (numbers.empty() && site_in_name(name) == site);
    if (!number.empty() && number.size() >= fewest && number.size() <= most && is_placed) {
      if (at == 0 && name.compare(length, 1, ".") == 0) return number;  // and then its title
      numbers.insert(number);
    }
    at += length;
  }
  return numbers.size() == 1 ? std::optional(*numbers.begin()) : std::nullopt;
}

}  // namespace

std::optional<std::string> site_alias(std::string_view link) {
  const std::string_view address = without_scheme(link);
  const Strings steps = split_at(address.substr(0, address.find('?')), '/');
  for (const auto& [site, form] : link_forms) {
    if (const auto name = name_by_form(steps, split_at(form, '/'))) return site + (":" + *name);
  }
  return std::nullopt;
}

bool is_link(std::string_view name) {
  return name.starts_with("https://") || name.starts_with("http://") || site_alias(name);
}

std::string alias_of_link(std::string_view link) {
  const std::string_view address = without_scheme(link);
  return site_alias(link).value_or(
      std::string(address.substr(0, address.find_last_not_of('/') + 1)));
}

Strings aliases_linked_in(std::string_view text) {
  constexpr std::size_t most = 100;
  const auto is_in_link = [](char c) {
    return is_ascii_letter(c) || is_digit(c) || contains("./_-", {&c, 1});
  };
  Strings aliases;
  for (std::size_t at = 0; at < text.size() && aliases.size() < most; ++at) {
    const std::size_t length =
        std::find_if_not(text.begin() + at, text.end(), is_in_link) - (text.begin() + at);
    std::string_view word = text.substr(at, length);
    at += length;
    word.remove_prefix(std::min(word.find_first_not_of('/'), word.size()));
    word = word.substr(0, word.find_last_not_of('.') + 1);
    const auto alias = contains(word, "/") ? site_alias(word) : std::nullopt;
    if (alias && !is_one_of(*alias, aliases)) aliases.push_back(*alias);
  }
  return aliases;
}

std::string site_in_name(const std::string& name) {
  const Strings sites = sites_in_name(name);
  return sites.size() == 1 ? sites.front() : "";
}

std::string site_in_path(const fs::path& path) {
  for (fs::path rest = path; rest.has_relative_path(); rest = rest.parent_path()) {
    if (!sites_in_name(rest.filename()).empty()) return site_in_name(rest.filename());
  }
  return "";
}

std::optional<std::string> number_in_path(const fs::path& source, const std::string& site) {
  fs::path home = source.parent_path();
  while (is_one_of(home.filename().string(), {"src", "main", "java", "kotlin"}))
    home = home.parent_path();
  const std::string folder = home.filename();
  const auto of_folder = number_in_name(folder, site);
  // BaekjoonHub's `12100. 2048 (Easy)` holds a file that is named after the title.
  if (of_folder && folder.starts_with(*of_folder + ".")) return of_folder;
  if (auto own = number_in_name(source.stem(), site)) {
    // In `2178/main_1231.py`, either number may be a date.
    const bool is_plain =
        is_digit(source.stem().string()[0]) || !site_in_name(source.stem()).empty();
    return is_plain || !of_folder || of_folder == own ? own : std::nullopt;
  }
  const bool may_be_a_year = folder.size() == 4 && folder >= "2015" && folder <= "2040";
  const bool is_unnamed =
      is_one_of(lower_case(source.stem().string()), {"main", "solution", "sol"});
  return may_be_a_year && !is_unnamed ? std::nullopt : of_folder;
}

}  // namespace grader
