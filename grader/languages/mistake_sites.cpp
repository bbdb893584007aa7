// Where a rule applies, and what its change and its advice are there.

#include "languages/mistake.hpp"
#include "languages/mistake_signs.hpp"
#include "support/base/display.hpp"

namespace grader::mistakes {
namespace {

/// Whether `text` starts with `words`, whose `$v` capture names.
bool starts_as(std::string_view text, std::string_view words, Match& match) {
  for (std::size_t at = 0; (at = words.find('$')) != std::string_view::npos;) {
    if (!text.starts_with(words.substr(0, at))) return false;
    text.remove_prefix(at);
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_name_letter));
    if (name.empty()) return false;
    match.texts[words[at + 1]] = name;
    text.remove_prefix(name.size());
    words.remove_prefix(at + 2);
  }
  return text.starts_with(words);
}

/// A match to start from for each diagnostic that fits the rule, or one if it asks for none.
std::vector<Match> leads_of(const Rule& rule, const CodeView& code, const Evidence& evidence) {
  constexpr std::size_t most_diagnostics = 40;
  constexpr std::size_t longest_diagnostic = 500;
  const Match blank{.code = &code, .evidence = &evidence, .target = code.text_of({})};
  if (rule.said.empty()) return {blank};
  std::vector<Match> leads;
  const Strings choices = split_at(rule.said, '|');
  for (std::size_t i = 0; i < std::min(evidence.said.size(), most_diagnostics); ++i) {
    Match lead = blank;
    lead.said = std::string_view(evidence.said[i].text).substr(0, longest_diagnostic);
    lead.line = evidence.said[i].line;
    const auto fits = [&](const std::string& words) {
      for (std::size_t at = 0; at < lead.said.size(); ++at) {
        if (starts_as(lead.said.substr(at), words, lead)) return true;
      }
      return false;
    };
    if (std::ranges::any_of(choices, fits)) leads.push_back(std::move(lead));
  }
  return leads;
}

std::string value_of(char letter, const Match& match) {
  if (letter == '0') return std::string(match.target);
  if (letter == '_') return std::string(match.code->indent(match.marked.begin));
  return letter == 'K' ? std::to_string(decimals_in(match.evidence->expected)) : match[letter];
}

std::string expanded(std::string_view text, const Match& match, bool is_shown = false) {
  std::string result;
  for (std::size_t at = 0; (at = text.find('$')) != std::string_view::npos;) {
    const std::size_t end = text[at + 1] == '{' ? text.find('}', at) + 1 : at + 2;
    const bool replaces = end > at + 2;
    std::string value = value_of(text[at + (replaces ? 2 : 1)], match);
    if (replaces) {
      const std::string_view both = text.substr(at + 4, end - at - 5);
      value = replace_all(value, both.substr(0, both.find('|')), both.substr(both.find('|') + 1));
    }
    result.append(text.substr(0, at)).append(is_shown ? printable_line(shorten(value, 40)) : value);
    text.remove_prefix(end);
  }
  return result.append(text);
}

bool holds_at(const Rule& rule, Match& match) {
  return (rule.with.empty() || match.source_has(rule.with)) &&
         (rule.without.empty() || !match.source_has(rule.without)) &&
         (rule.where == nullptr || rule.where(match));
}

void add_site(const Rule& rule, Match match, Sites& sites) {
  const auto is_same = [&](const Site& site) {
    return site.match.target.data() == match.target.data() && site.match.line == match.line &&
           (rule.change == nullptr ||
            expanded(rule.change, site.match) == expanded(rule.change, match));
  };
  if (holds_at(rule, match) && std::ranges::none_of(sites, is_same))
    sites.push_back({&rule, std::move(match)});
}

void add_sites(const Rule& rule, const Match& lead, Sites& sites) {
  const std::size_t most_sites = (rule.how & first_site) != 0 ? 1 : 32;
  const CodeView& code = *lead.code;
  const bool is_anywhere = rule.said.empty() || (rule.how & on_any_line) != 0;
  const auto take = [&](const Match& match) {
    if (is_anywhere ||
        (code.line(match.whole.begin) <= lead.line && lead.line <= code.line(match.whole.end - 1)))
      add_site(rule, match, sites);
    return sites.size() >= most_sites;
  };
  if (rule.find.empty()) {
    add_site(rule, lead, sites);
  } else if (rule.inside.empty()) {
    find_matches(rule.find, lead, {0, code.size()}, take);
  } else {
    find_matches(rule.inside, lead, {0, code.size()}, [&](const Match& outer) {
      return find_matches(rule.find, outer, outer.whole, take);
    });
  }
}

}  // namespace

Sites sites_of(const Rule& rule, const CodeView& code, const Evidence& evidence) {
  Sites sites;
  if ((rule.when & evidence.when) == 0 || (rule.sign != nullptr && !rule.sign(evidence)))
    return sites;
  for (const Match& lead : leads_of(rule, code, evidence)) add_sites(rule, lead, sites);
  if (!code.spend(0)) return {};  // a pattern that was cut short only seems to be absent
  std::ranges::stable_partition(sites, [&](const Site& site) {
    return !evidence.said.empty() && site.match.line == evidence.said.front().line;
  });
  return sites;
}

std::string changed_at(const Sites& sites) {
  const CodeView& code = *sites.front().match.code;
  std::set<std::tuple<const char*, std::size_t, std::string>> edits;  // start, length, new text
  std::set<std::string> helpers;
  const auto edit = [&](const Match& match, std::string_view change) {
    if (std::string text = expanded(change, match); text != match.target)
      edits.emplace(match.target.data(), match.target.size(), std::move(text));
    return false;
  };
  for (const auto& [rule, match] : sites) {
    edit(match, rule->change);
    for (const Rewrite& rewrite : rule->also) {
      find_matches(rewrite.find, match, {0, code.size()},
                   [&](const Match& found) { return edit(found, rewrite.change); });
    }
    if (!rule->helper.empty()) helpers.insert(expanded(rule->helper, match) + "\n");
  }
  std::string source;
  const char* done = code.text().data();
  for (const auto& [start, length, text] : edits) {
    if (start < done) continue;
    source.append(done, start).append(text);
    done = start + length;
  }
  source.append(done, code.text().data() + code.text().size());
  const std::string added = join({helpers.begin(), helpers.end()}, "");
  return code.syntax().keeps_code_in_classes && !added.empty() ? source + "\n" + added
                                                               : added + source;
}

Message advice_at(const Site& site) {
  const Message& advice = site.rule->advice;
  return {expanded(advice.en, site.match, true), expanded(advice.ko, site.match, true)};
}

}  // namespace grader::mistakes
