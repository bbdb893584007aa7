#include "problems/inference/probing/full_size.hpp"

namespace grader::probing {
namespace {

/// Volumes are rough numbers of bytes.
constexpr Wide large_volume = 8'000'000;
constexpr Wide bytes_per_number = 4;
constexpr Wide short_string = 100;
constexpr Wide largest_table = 1'000'000;

Wide volume_of(const Draft& draft, const std::vector<std::size_t>& parts) {
  Wide volume = 0;
  for (const std::size_t index : parts) {
    const Part& part = draft.parts[index];
    for (const std::size_t each : part.fields) {
      const Field& field = draft.fields[each];
      const Wide one =
          field.kind == Field::Kind::text ? draft.most(field.length) : bytes_per_number;
      volume += one * (field.items ? std::min<Wide>(draft.most(*field.items), INT32_MAX) : 1);
    }
    const Wide rounds = part.kind == Part::Kind::repeat ? draft.most(part.count) : 1;
    volume += std::min<Wide>(rounds, INT32_MAX) * volume_of(draft, part.body);
  }
  return std::min<Wide>(volume, INT64_MAX);
}

std::string factor(const std::string& expression) {
  return contains_any(expression, {"+", "-", "/"}) ? "(" + expression + ")" : expression;
}

/// The expressions that the amount of input in those parts grows with.
Strings size_terms(const Draft& draft, const std::vector<std::size_t>& parts, bool nested) {
  Strings terms;
  for (const std::size_t index : parts) {
    const Part& part = draft.parts[index];
    for (const std::size_t each : part.fields) {
      const Field& field = draft.fields[each];
      if (field.items && field.items->is_fixed()) terms.push_back(field.items->low);
      if (field.items || field.kind != Field::Kind::text) continue;
      if (field.length.is_fixed()) terms.push_back(field.length.low);
      // Under a total, many short strings would have one letter each, and could not be distinct.
      if (!field.length.is_fixed() && !nested && draft.most(field.length) > short_string)
        terms.push_back("len(" + field.name + ")");
    }
    if (part.kind != Part::Kind::repeat || !part.count.is_fixed()) continue;
    const Strings inner = size_terms(draft, part.body, true);
    const bool is_table = draft.only_field(part) != nullptr && inner.size() == 1;
    terms.push_back(is_table ? factor(part.count.low) + "*" + factor(inner[0]) : part.count.low);
  }
  return terms;
}

void add_totals(Draft& draft, std::size_t repeat, Wide least_total) {
  Part& part = draft.parts[repeat];
  for (const std::string& term : size_terms(draft, part.body, false)) {
    const auto [least, greatest] = draft.extent(term);
    const Wide rounds = std::min<Wide>(draft.most(part.count), INT32_MAX);
    // The factors of a product can reach their bounds one at a time.
    const Wide one_round = contains(term, "*") ? std::min(greatest, largest_table) : greatest;
    const Wide total = std::max({least_total, one_round, rounds * least});
    const auto is_same = [&](const auto& other) { return other.first == term; };
    if (total >= rounds * greatest || std::ranges::any_of(part.totals, is_same)) continue;
    part.totals.emplace_back(term, spelled(total));
    draft.has_guessed_total = true;
    draft.guess(
        tr("The validator does not limit the sum of {}. The total keeps tests to a usable size.",
           term));
  }
}

/// The values of arrays and rounds that nothing else depends on.
Draft with_values_up_to(Draft draft, Wide cap) {
  for (Field& field : draft.fields) {
    const bool is_many = field.items || !draft.repeats_around(field.line).empty();
    if (field.kind != Field::Kind::integer || field.is_size || !is_many) continue;
    const auto [least, greatest] = draft.extent(field.values.high);
    const Wide low = draft.extent(field.values.low).first;
    if (least != greatest || low >= cap || (greatest <= cap && low >= -cap)) continue;
    draft.tighten(field.values, "<=", spelled(cap));
    draft.tighten(field.values, ">=", spelled(-cap));
    draft.guess(
        tr("The validator allows larger values of {}, but not in every large input.", field.name));
  }
  return draft;
}

std::optional<Sample> largest(const Draft& draft, input::Pattern pattern, Trial& trial) {
  return trial.sample(Trial::parse(draft), largest_style(1, pattern), Trial::Search::thorough);
}

void limit_count(Draft& draft, std::size_t index) {
  Field& field = draft.fields[index];
  const auto counts = [&](const Part& part) { return part.count.high == field.name; };
  if (field.kind != Field::Kind::integer || std::ranges::none_of(draft.parts, counts)) return;
  const auto [least, greatest] = draft.extent(field.values.high);
  const Wide too_many = least == greatest ? input::most_items : 5 * largest_table;
  if (greatest <= too_many || draft.extent(field.values.low).second > largest_table) return;
  draft.tighten(field.values, "<=", spelled(largest_table));
  draft.has_guessed_total = true;
  draft.guess(narrowed(field));
}

}  // namespace

void limit_volume(Draft& draft, const Trial& trial) {
  for (std::size_t field = 0; field < draft.fields.size(); ++field) {
    const auto limited = Trial::changed(draft, [&](Draft& own) { limit_count(own, field); });
    if (limited && limited->fields[field].values != draft.fields[field].values &&
        trial.accepts_known(*limited))
      draft = *limited;
  }
  for (std::size_t repeat = draft.parts.size(); repeat-- > 0;) {
    const Part& part = draft.parts[repeat];
    if (part.kind != Part::Kind::repeat || !part.totals.empty() || part.indexed ||
        draft.grid_row(part) != nullptr || volume_of(draft, {repeat}) <= large_volume)
      continue;
    for (const Wide total : {200'000, 2'000'000, 20'000'000}) {
      const auto limited =
          Trial::changed(draft, [&](Draft& own) { add_totals(own, repeat, total); });
      if (!limited || !trial.accepts_known(*limited)) continue;
      draft = *limited;
      break;
    }
  }
}

bool lower_values(Draft& draft, Trial& trial) {
  std::vector<Draft> lowered;  // by powers of ten, the lowest first
  for (Wide cap = 10; cap < INT64_MAX; cap *= 10) {
    Draft own = with_values_up_to(draft, cap);
    if (to_yaml(own) == to_yaml(draft)) break;
    if (!lowered.empty() || trial.accepts_known(own)) lowered.push_back(std::move(own));
  }
  if (lowered.empty()) return false;
  const std::optional<Sample> whole = largest(draft, input::Pattern::random, trial);
  if (!whole || whole->trace.accepted() || whole->trace.failures == std::vector{Failure{}})
    return whole && whole->trace.accepted();
  // Random values must pass. If the highest can too, then so will most patterns.
  auto end = lowered.end();
  for (const input::Pattern pattern : {input::Pattern::random, input::Pattern::highest}) {
    const auto passes = [&](const Draft& own) {
      const std::optional<Sample> sample = largest(own, pattern, trial);
      return sample && sample->trace.accepted() && sample->words() * 2 > whole->words();
    };
    if (!passes(lowered.front())) return pattern != input::Pattern::random;
    end = std::partition_point(lowered.begin() + 1, end, passes);
    draft = *std::prev(end);
  }
  return true;
}

}  // namespace grader::probing
