#include "problems/inference/probing/formula.hpp"

#include <array>
#include <set>

namespace grader::probing {
namespace {

/// The values of the variables, and last the value to explain.
using Point = std::vector<Wide>;

/// Keeps products within 128 bits.
Wide capped(Wide value) {
  return std::clamp<Wide>(value, -(Wide{1} << 40), Wide{1} << 40);
}

Wide power_of(Wide base, Wide exponent) {
  Wide result = 1;
  for (; exponent > 0 && result < INT64_MAX; --exponent) result *= base;
  return result;
}

struct Form {
  const char* text;
  std::size_t arity;
  Wide (*value)(Wide, Wide, Wide);
};

/// Each may be multiplied by a constant, have one added, and be capped by one.
constexpr std::array<Form, 19> forms{{
    {"{0}", 1, [](Wide x, Wide, Wide) { return x; }},
    {"{0}+{1}", 2, [](Wide x, Wide y, Wide) { return x + y; }},
    {"{0}-{1}", 2, [](Wide x, Wide y, Wide) { return x - y; }},
    {"{0}*{1}", 2, [](Wide x, Wide y, Wide) { return capped(x) * capped(y); }},
    {"{0}*{0}", 1, [](Wide x, Wide, Wide) { return capped(x) * capped(x); }},
    {"{0}*({0}-1)", 1, [](Wide x, Wide, Wide) { return capped(x) * capped(x - 1); }},
    {"{0}*({0}-1)/2", 1, [](Wide x, Wide, Wide) { return capped(x) * capped(x - 1) / 2; }},
    {"{0}*({0}+1)/2", 1, [](Wide x, Wide, Wide) { return capped(x) * capped(x + 1) / 2; }},
    {"{0}/2", 1, [](Wide x, Wide, Wide) { return x >> 1; }},
    {"({0}+1)/2", 1, [](Wide x, Wide, Wide) { return (x + 1) >> 1; }},
    {"abs({0})", 1, [](Wide x, Wide, Wide) { return x < 0 ? -x : x; }},
    {"{0}%2", 1, [](Wide x, Wide, Wide) { return x & 1; }},
    {"2^{0}", 1, [](Wide x, Wide, Wide) { return power_of(2, x); }},
    {"10^{0}", 1, [](Wide x, Wide, Wide) { return power_of(10, x); }},
    {"min({0}, {1})", 2, [](Wide x, Wide y, Wide) { return std::min(x, y); }},
    {"max({0}, {1})", 2, [](Wide x, Wide y, Wide) { return std::max(x, y); }},
    {"{0}%{1}", 2, [](Wide x, Wide y, Wide) { return y > 0 ? x % y : x; }},
    {"{0}+{1}+{2}", 3, [](Wide x, Wide y, Wide z) { return x + y + z; }},
    {"{0}*{1}*{2}", 3, [](Wide x, Wide y, Wide z) { return capped(x) * capped(y) * capped(z); }},
}};

/// `min(limit, …)` or `max(limit, …)` around a formula.
struct Cap {
  int side = 0;  ///< 1 for min, -1 for max, 0 for neither
  Wide limit = 0;

  bool hides(const Point& point) const { return side != 0 && point.back() == limit; }
  bool agrees(const Point& point, Wide value) const {
    return hides(point) ? (value - limit) * side >= 0 : value == point.back();
  }
  std::string around(const std::string& text) const {
    return side == 0 ? text
                     : fmt::format("{}({}, {})", side > 0 ? "min" : "max", spelled(limit), text);
  }
};

/// The factor and the offset that make `term` give every point.
template <typename Term>
std::optional<std::pair<Wide, Wide>> line_through(const std::vector<Point>& points, const Cap& cap,
                                                  const Term& term, std::size_t least_values) {
  constexpr Wide steepest = 1000;
  const auto first = std::ranges::find_if_not(points, [&](const Point& p) { return cap.hides(p); });
  const auto second = std::find_if(first, points.end(), [&](const Point& point) {
    return !cap.hides(point) && point.back() != first->back();
  });
  if (second == points.end() || term(*second) == term(*first)) return std::nullopt;
  const Wide factor = (second->back() - first->back()) / (term(*second) - term(*first));
  if (factor == 0 || factor > steepest || factor < -steepest) return std::nullopt;
  const auto scaled = [&](const Point& point) {
    return factor * std::clamp(term(point), -input::huge, input::huge);
  };
  const Wide offset = first->back() - scaled(*first);
  std::set<Wide> values;
  for (const Point& point : points) {
    if (!cap.agrees(point, scaled(point) + offset)) return std::nullopt;
    if (!cap.hides(point)) values.insert(point.back());
  }
  // Some line goes through any two points.
  const bool is_bare = factor == 1 && offset == 0;
  if (values.size() < (is_bare ? 2 : least_values)) return std::nullopt;
  return std::pair(factor, offset);
}

std::string scaled_text(const std::string& term, Wide factor, Wide offset) {
  if (factor == 1) return plus(term, offset);
  const std::string whole = contains_any(term, {"+", "-", "/", "%"}) ? "(" + term + ")" : term;
  const std::string product =
      factor == -1 ? whole : spelled(factor < 0 ? -factor : factor) + "*" + whole;
  return factor > 0 ? plus(product, offset) : (offset == 0 ? "" : spelled(offset)) + "-" + product;
}

class Fitter {
 public:
  Fitter(std::vector<Point> points, Variables variables, const Draft& draft)
      : points_(std::move(points)), variables_(std::move(variables)), draft_(draft) {}

  std::optional<Formula> under(const Cap& cap) const {
    const std::size_t count = variables_.size();
    for (const Form& form : forms) {
      const auto tuples = static_cast<std::size_t>(power_of(count, form.arity));
      for (std::size_t tuple = 0; tuple < tuples; ++tuple) {
        const std::array picks{tuple % count, tuple / count % count, tuple / count / count};
        if (form.arity == 2 && picks[0] == picks[1]) continue;
        if (form.arity == 3 && (picks[0] <= picks[1] || picks[1] <= picks[2])) continue;
        if (auto found = of_form(form, picks, cap)) return found;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (auto found = quotient(i, cap)) return found;
    }
    return std::nullopt;
  }

 private:
  std::optional<Formula> of_form(const Form& form, const std::array<std::size_t, 3>& picks,
                                 const Cap& cap) const {
    const auto term = [&](const Point& point) {
      return form.value(point[picks[0]], point[picks[1]], point[picks[2]]);
    };
    const bool simplest = &form == forms.data() && cap.side == 0;
    const auto line = line_through(points_, cap, term, simplest ? 2 : 3);
    if (!line || (line->first < 0 && std::string_view(form.text) == "{0}-{1}")) return std::nullopt;
    const auto name = [&](std::size_t i) { return variables_[picks.at(i)].name(draft_); };
    const std::string text = fmt::format(fmt::runtime(form.text), name(0), name(1), name(2));
    Formula formula{cap.around(scaled_text(text, line->first, line->second))};
    for (std::size_t i = 0; i < form.arity; ++i)
      formula.variables.push_back(variables_[picks.at(i)]);
    return formula;
  }

  /// Such as `1000000/n`, with the roundest number that does it.
  std::optional<Formula> quotient(std::size_t index, const Cap& cap) const {
    Wide least = 0;
    for (const Point& point : points_) {
      if (point[index] <= 0) return std::nullopt;
      if (!cap.hides(point)) least = std::max(least, capped(point[index]) * point.back());
    }
    for (Wide unit = power_of(10, 18); unit > 0 && least > 0; unit /= 10) {
      const Wide dividend = (least + unit - 1) / unit * unit;
      const auto agrees = [&](const Point& p) { return cap.agrees(p, dividend / p[index]); };
      if (!std::ranges::all_of(points_, agrees)) continue;
      return Formula{cap.around(spelled(dividend) + "/" + variables_[index].name(draft_)),
                     {variables_[index]}};
    }
    return std::nullopt;
  }

  std::vector<Point> points_;
  Variables variables_;
  const Draft& draft_;
};

/// Whether a line's names are known in `part`.
bool is_in_scope(const Draft& draft, std::size_t line, std::size_t part) {
  const std::optional<std::size_t> block = draft.parts[line].parent;
  if (line == part || !block) return true;
  const std::vector<std::size_t> around = draft.repeats_around(part);
  return std::ranges::find(around, *block) != around.end();
}

/// Whether it is a repeat whose rounds each start with a line of their own.
bool has_rounds(const Draft& draft, std::size_t part) {
  return draft.parts[part].kind == Part::Kind::repeat &&
         draft.parts[part + 1].kind != Part::Kind::repeat;
}

}  // namespace

std::string Variable::name(const Draft& draft) const {
  if (kind == Kind::round)
    return draft.index_name(draft.repeats_around(draft.fields[field].line).front());
  return kind == Kind::length ? "len(" + draft.fields[field].name + ")" : draft.fields[field].name;
}

Variables variables_after(const Draft& draft, std::size_t field, bool with_itself) {
  Variables variables;
  for (std::size_t i = field + (with_itself ? 1 : 0); i-- > 0;) {
    const Field& other = draft.fields[i];
    if ((other.items && i != field) || !is_in_scope(draft, other.line, draft.fields[field].line))
      continue;
    if (other.kind == Field::Kind::text) variables.push_back({i, Variable::Kind::length});
    if (other.kind == Field::Kind::text || other.kind == Field::Kind::integer)
      variables.push_back({i});
  }
  for (const std::size_t repeat : draft.repeats_around(draft.fields[field].line)) {
    if (has_rounds(draft, repeat))
      variables.push_back({draft.first_field(repeat), Variable::Kind::round});
  }
  return variables;
}

History::History(const Exploration& exploration, const Draft& draft) : exploration_(exploration) {
  for (std::size_t trace = 0; trace < exploration.traces.size(); ++trace) {
    const std::vector<Read>& reads = exploration.traces[trace].reads;
    for (std::size_t i = 0; i < reads.size(); ++i) {
      if (reads[i].field) positions_[{trace, *reads[i].field}].push_back(i);
    }
    for (std::size_t part = 0; part < draft.parts.size(); ++part) {
      if (has_rounds(draft, part)) note_rounds(trace, part, draft);
    }
  }
}

void History::note_rounds(std::size_t trace, std::size_t repeat, const Draft& draft) {
  const std::vector<Read>& reads = exploration_.traces[trace].reads;
  std::vector<Round>& rounds = rounds_[{trace, draft.first_field(repeat)}];
  Wide number = 0;
  for (std::size_t i = 0; i < reads.size(); ++i) {
    if (!reads[i].field || !reads[i].starts_line) continue;
    const std::size_t line = draft.fields[*reads[i].field].line;
    if (line < repeat) number = 0;
    if (line == repeat + 1 || draft.parts[line].parent == repeat + 1)
      rounds.emplace_back(i, ++number);
  }
}

const std::vector<std::size_t>& History::positions(std::size_t trace, std::size_t field) const {
  static const std::vector<std::size_t> none;
  const auto found = positions_.find({trace, field});
  return found == positions_.end() ? none : found->second;
}

std::optional<Wide> History::value(Variable variable, std::size_t trace,
                                   std::size_t position) const {
  if (variable.kind == Variable::Kind::round) {
    const std::vector<Round>& rounds = rounds_.at({trace, variable.field});
    const auto next = std::ranges::lower_bound(rounds, position, {}, &Round::first);
    return next == rounds.begin() ? std::nullopt : std::optional(std::prev(next)->second);
  }
  const std::vector<std::size_t>& all = positions(trace, variable.field);
  const auto after = std::lower_bound(all.begin(), all.end(), position);
  if (after == all.begin()) return std::nullopt;
  const Read& read = exploration_.traces[trace].reads[*std::prev(after)];
  if (variable.kind == Variable::Kind::length) return read.length;
  return integer_in(read.text);
}

Sightings thinned(const Sightings& sightings, std::size_t count) {
  std::map<std::size_t, Sightings> by_trace;
  for (const Sighting& sighting : sightings) by_trace[sighting.trace].push_back(sighting);
  Sightings kept;
  for (const auto& [trace, all] : by_trace) {
    const std::size_t wanted = std::min(count, all.size());
    for (std::size_t i = 0; i < wanted; ++i)
      kept.push_back(all[i * (all.size() - 1) / std::max<std::size_t>(wanted - 1, 1)]);
  }
  return kept;
}

std::optional<Formula> fit(const Sightings& sightings, const Variables& variables,
                           const History& history, const Draft& draft) {
  constexpr std::size_t most_variables = 10;
  if (sightings.empty()) return std::nullopt;
  const auto [least, greatest] = std::ranges::minmax(sightings, {}, &Sighting::value);
  if (least.value == greatest.value) return Formula{spelled(least.value)};
  const Sightings some = thinned(sightings, 6);
  std::vector<Point> points(some.size());
  Variables known;
  for (const Variable& variable : variables) {
    std::vector<Wide> column;
    for (const Sighting& sighting : some) {
      const auto value = history.value(variable, sighting.trace, sighting.position);
      if (!value) break;
      column.push_back(*value);
    }
    if (column.size() < some.size() || known.size() == most_variables) continue;
    known.push_back(variable);
    for (std::size_t i = 0; i < some.size(); ++i) points[i].push_back(column[i]);
  }
  for (std::size_t i = 0; i < some.size(); ++i) points[i].push_back(some[i].value);
  const Fitter fitter(std::move(points), std::move(known), draft);
  for (const Cap& cap : {Cap{}, Cap{1, greatest.value}, Cap{-1, least.value}}) {
    if (auto formula = fitter.under(cap)) return formula;
  }
  return std::nullopt;
}

}  // namespace grader::probing
