// Which changes are tried, and in what order.

#include "languages/mistake.hpp"

#include "languages/family.hpp"

namespace grader::mistakes {
namespace {

/// A longer source is no beginner's, and gets no note.
constexpr std::size_t most_source_bytes = 16'000;

/// Sites that are changed or left as one.
using Units = std::vector<Sites>;

Sites all_of(const Units& units) {
  Sites all;
  for (const Sites& unit : units) all.insert(all.end(), unit.begin(), unit.end());
  return all;
}

Message after_place(const SourceFile& file, int line, const Message& advice) {
  return line == 0 ? advice : verbatim(file.place_of(line) + ": ") + advice;
}

/// Each rule's advice once, with all of its lines.
Message note_for(const Sites& sites, const SourceFile& file) {
  constexpr std::size_t most_lines = 4;
  Message note;
  for (auto site = sites.begin(); site != sites.end();) {
    const Site& first = *site;
    Strings others;
    for (; site != sites.end() && site->rule == first.rule; ++site) {
      const std::string place = file.place_of(site->match.line);
      if (site->match.line != first.match.line && others.size() < most_lines &&
          !is_one_of(place, others))
        others.push_back(place);
    }
    note = note + verbatim(note.empty() ? "" : " ") +
           after_place(file, first.match.line, advice_at(first));
    if (!others.empty()) note = note + tr(" The same goes for {}.", join(others, ", "));
  }
  return note;
}

class MistakeSearch {
 public:
  MistakeSearch(const SourceFile& file, const CodeView& code, const Evidence& evidence,
                const Bench& bench)
      : file_(file), code_(code), evidence_(evidence), bench_(bench) {}

  /// The stronger a rule's signs, the sooner it is tried.
  std::optional<Message> run(const Rules& rules) {
    enum Rank { speed, diagnosed, plain, guessed, untried };
    constexpr std::size_t most_tokens_to_guess = 400;
    const auto rank_of = [&](const Rule& rule) {
      if (rule.change == nullptr) return untried;
      if ((rule.how & as_guess) != 0)
        return bench_.takes_guesses && code_.size() <= most_tokens_to_guess ? guessed : untried;
      return (rule.how & for_speed) != 0 ? speed : (rule.said.empty() ? plain : diagnosed);
    };
    Units slow_parts;
    for (const Rule& rule : rules) {
      Sites sites = rank_of(rule) == speed ? sites_of(rule, code_, evidence_) : Sites{};
      if (!sites.empty()) slow_parts.push_back(std::move(sites));
    }
    std::optional<Message> note = try_together(slow_parts);
    for (const Rank rank : {diagnosed, plain, guessed}) {
      for (const Rule& rule : rules) {
        if (!note && rank_of(rule) == rank && may_try()) note = try_rule(rule);
      }
    }
    return note;
  }

 private:
  bool may_try() const { return std::ssize(cured_) < bench_.most_changes; }

  bool cures(const Units& units) {
    const Rule& rule = *units.front().front().rule;
    const std::string source = changed_at(all_of(units));
    if (source == file_.text && rule.language.empty()) return false;
    if (!cured_.contains(source)) cured_[source] = bench_.cures(rule, source);
    return cured_.at(source);
  }

  std::optional<Message> confirmed(const Units& units) const {
    const Sites sites = all_of(units);
    return bench_.confirms(*sites.front().rule, changed_at(sites), note_for(sites, file_));
  }

  /// Leaves out what is not needed, so that the note blames no innocent line.
  std::optional<Message> try_together(Units units) {
    constexpr std::size_t most_units = 8;
    if (units.empty() || units.size() > most_units || !may_try() || !cures(units))
      return std::nullopt;
    for (std::size_t i = 0; i < units.size() && units.size() > 1;) {
      Units fewer = units;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (cures(fewer)) {
        units = std::move(fewer);
      } else {
        ++i;
      }
    }
    return confirmed(units);
  }

  std::optional<Message> try_rule(const Rule& rule) {
    constexpr std::size_t most_alone = 3;
    const Sites sites = sites_of(rule, code_, evidence_);
    if (sites.empty()) return std::nullopt;
    if ((rule.how & at_once) != 0) return try_together({sites});
    Units units;
    for (const Site& site : sites) units.push_back({site});
    if ((rule.how & together) != 0) return try_together(units);
    for (std::size_t i = 0; i < std::min(units.size(), most_alone); ++i) {
      if (auto note = try_together({units[i]})) return note;
    }
    return units.size() == 1 || (rule.how & as_guess) != 0 ? std::nullopt : try_together(units);
  }

  const SourceFile& file_;
  const CodeView& code_;
  const Evidence& evidence_;
  const Bench& bench_;
  std::map<std::string, bool> cured_;
};

}  // namespace

std::vector<Remark> remarks_on(const SourceFile& file, const Language& language,
                               const Evidence& evidence) {
  const Family& family = family_of(language);
  if (family.hints.rules == nullptr || file.text.size() > most_source_bytes) return {};
  const CodeView code(file.text, family.syntax);
  std::vector<Remark> remarks;
  for (const Rule& rule : family.hints.rules()) {
    if (rule.change != nullptr) continue;
    for (const Site& site : sites_of(rule, code, evidence)) {
      if (std::ranges::count(remarks, site.match.line, &Remark::line) == 0)
        remarks.push_back({site.match.line, advice_at(site)});
    }
  }
  return remarks;
}

std::optional<Message> note_on(const SourceFile& file, const Language& language,
                               const Evidence& evidence, const Bench& bench) {
  const Family& family = family_of(language);
  if (family.hints.rules == nullptr || file.text.size() > most_source_bytes) return std::nullopt;
  const CodeView code(file.text, family.syntax);
  if (auto note = MistakeSearch(file, code, evidence, bench).run(family.hints.rules())) return note;
  const std::vector<Remark> remarks = remarks_on(file, language, evidence);
  if (remarks.empty()) return std::nullopt;
  return after_place(file, remarks.front().line, remarks.front().advice);
}

}  // namespace grader::mistakes
