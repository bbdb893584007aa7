#include "judging/repair/suspects.hpp"

#include <cmath>

#include "judging/repair/patch.hpp"

namespace grader::repair {
namespace {

/// The first piece that differs, apart from spacing unless nothing else differs.
std::pair<std::string_view, std::string_view> first_difference(std::string_view output,
                                                               std::string_view answer) {
  std::pair found(output.substr(output.size()), answer.substr(answer.size()));
  for (const bool with_spacing : {false, true}) {
    Pieces given = pieces_of(output);
    Pieces wanted = pieces_of(answer);
    for (Pieces* pieces : {&given, &wanted})
      std::erase_if(*pieces, [&](std::string_view piece) {
        return !with_spacing && is_space(piece.front());
      });
    const auto [one, other] = std::ranges::mismatch(given, wanted);
    if (one != given.end()) found.first = *one;
    if (other != wanted.end()) found.second = *other;
    if (given != wanted) break;
  }
  return found;
}

/// Many a change fits one or two examples by chance.
double trust_in(std::size_t examples) {
  return examples > 2 ? 1 : 0.15 * static_cast<double>(examples);
}

}  // namespace

WrongOutput wrong_output(const Probe& probe, const Observation& observation) {
  const std::string& output = observation.run.output;
  if (observation.passes() || !observation.run.has_finished() || !observation.is_traced)
    return {output.size()};
  const auto [given, wanted] = first_difference(output, observation.example->answer);
  WrongOutput wrong{static_cast<std::size_t>(given.data() - output.data())};
  for (const Event& event : observation.run.events) {
    if (!event.value && event.number < probe.statements.size() && event.printed <= wrong.offset &&
        event.printed < output.size())
      wrong.statement = probe.statements[event.number];
  }
  const bool is_spacing = trim(given).empty() && trim(wanted).empty();
  wrong.is_text =
      wrong.statement != nullptr &&
      (is_spacing ||
       (!is_numeral(given) && !given.empty() && contains(wrong.statement->text, given) &&
        !contains(observation.example->answer, given) && is_numeral(wanted)));
  return wrong;
}

void Suspects::add(int line, const char* kind, double weight, const Message& reason) {
  Evidence& known = lines_[line][kind];
  if (weight > known.weight) known = {weight, reason};
}

void Suspects::add_coverage(const Probe& probe) {
  const auto failures = std::ranges::count(probe.observations, false, &Observation::passes);
  // What a statement gets that every run reaches.
  const double usual =
      std::sqrt(static_cast<double>(failures) / static_cast<double>(probe.observations.size()));
  for (const auto& [statement, suspicion] : probe.suspicion) {
    if (suspicion > usual + 0.01)
      add(statement->line, "coverage", 0.3 * suspicion * (suspicion - usual) / (1 - usual),
          tr("it runs mostly when the program fails"));
  }
}

void Suspects::add_crash(const Crash& crash) {
  if (crash.file == file_.own_name() && crash.line > 0)
    add(crash.line, "crash", 0.4, tr("the program goes wrong here"));
}

void Suspects::add_output(const WrongOutput& wrong) {
  if (wrong.statement == nullptr) return;
  add(wrong.statement->line, "output", wrong.is_text ? 0.5 : 0.15,
      tr("the output first goes wrong here"));
}

void Suspects::add_changes(const std::deque<Version>& versions) {
  const double start = versions.front().score();
  for (const Version& version : versions) {
    const double gain = (version.score() - start) / (1 - start);
    const double weight = 0.7 * gain * trust_in(version.examples.size()) - 0.02 * version.cost;
    for (const int line : changed_lines(file_.text, version.text))
      add(line, "change", weight, tr("changing it brings the output nearer to the answer"));
  }
}

void Suspects::add_passing(const std::string& text, std::size_t examples) {
  for (const int line : changed_lines(file_.text, text))
    add(line, "change", trust_in(examples) * (examples > 8 ? 2 : 0.8),
        tr("a small change here helps the program pass"));
}

std::vector<Suspect> Suspects::ranked() const {
  constexpr double least_weight = 0.28;
  constexpr std::size_t most = 3;
  const std::vector<std::string_view> texts = split_lines(file_.text);
  std::multimap<double, Suspect, std::greater<>> weighed;
  for (const auto& [line, kinds] : lines_) {
    double total = 0;
    const Evidence* strongest = nullptr;
    for (const auto& [kind, evidence] : kinds) {
      total += evidence.weight;
      if (strongest == nullptr || evidence.weight > strongest->weight) strongest = &evidence;
    }
    if (total >= least_weight && line <= std::ssize(texts))
      weighed.emplace(total, Suspect{file_.own_name(), line, std::string(trim(texts[line - 1])),
                                     strongest->reason});
  }
  std::vector<Suspect> found;
  for (const auto& [weight, suspect] : weighed) {
    if (found.size() < most && weight >= weighed.begin()->first / 4) found.push_back(suspect);
  }
  return found;
}

}  // namespace grader::repair
