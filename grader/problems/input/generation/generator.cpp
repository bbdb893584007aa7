#include "problems/input/generation/generator.hpp"

#include <algorithm>
#include <unordered_set>

#include "problems/input/generation/make_text.hpp"
#include "problems/input/generation/writer.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

/// The rounds of one repeat so far.
struct Rounds {
  std::int64_t wanted = 0;
  std::unordered_set<std::string> seen{};
  std::int64_t draws = 0;
  bool patient = false;  ///< it waits far longer for a rare one
};

class Generator {
 public:
  Generator(Making& making, Experience& experience)
      : making_(making), printer_(making.printer), experience_(experience) {}

  void block(const Block& elements) {
    for (const Element& element : elements) std::visit(*this, element.form);
  }

  void operator()(const Requirement& condition) {
    if (condition.holds(making_.chooser.scope())) return;
    throw DeadEnd{verbatim(condition.place + ": ") + condition.rule};
  }

  void operator()(const Grid& grid) { writer_.table(grid, make_table(grid, making_)); }

  void operator()(const Graph& graph) { write_graph(graph, make_graph(graph, making_), making_); }

  void operator()(const Line& line) {
    writer_.line(
        line, [&](const Field& each) { std::visit([&](const auto& form) { field(form); }, each); });
  }

  void operator()(const Repeat& repeat) {
    const std::int64_t count = making_.size(repeat.count, 1, few_rounds(repeat.count));
    Rounds rounds = begin_rounds(repeat, count);
    const auto outer = std::pair(making_.round, making_.rounds);
    std::vector<std::int64_t> left;
    for (const Repeat::Total& total : repeat.totals) {
      left.push_back(making_.chooser.span(total.sum).high);
    }
    writer_.repeat(repeat, [&] {
      std::size_t second = 0;  // where the second round starts; a style may single out the first
      for (std::int64_t round = 0; round < count; ++round) {
        if (round <= 1) second = printer_.text.size();
        if (left.empty()) foresee(printer_.text.size() - second, round - 1, count);
        making_.round = round;
        making_.rounds = count;
        if (repeat.index) making_.chooser.set(*repeat.index, round + 1);
        for (std::size_t i = 0; i < left.size(); ++i)
          allot(repeat.totals[i], left[i], count - round);
        new_round(repeat, rounds);
        for (std::size_t i = 0; i < left.size(); ++i) {
          left[i] -= whole(repeat.totals[i].term.evaluate(making_.chooser.scope()).low, left[i]);
        }
        making_.chooser.aim_at(std::nullopt);
      }
    });
    making_.chooser.aim_at(outer.first == 0 ? making_.style.aim : std::nullopt);
    std::tie(making_.round, making_.rounds) = outer;
  }

  /// One kind of query alone, or nearly, is the worst case of many a solution.
  void operator()(const Choice& choice) {
    const Style& style = making_.style;
    const std::size_t count = choice.options.size();
    std::size_t option = making_.random.below(count);
    if (style.pattern == Pattern::ascending) option = making_.round * count / making_.rounds;
    if (style.pattern == Pattern::alternating) option = making_.round % count;
    if (style.pattern >= Pattern::lowest && style.pattern <= Pattern::equal &&
        making_.random.chance(90)) {
      option = static_cast<std::size_t>(style.pattern) % count;
    }
    for (std::size_t tried = 1;; ++tried, option = (option + 1) % count) {
      const auto undo = printer_.undo();
      making_.chooser.set(choice.taken[option], 1);
      ++open_choices_;
      try {
        block(choice.options[option]);
        tried = 0;
      } catch (const DeadEnd&) {
        if (tried == count) {
          --open_choices_;
          throw;
        }
        undo();
      }
      --open_choices_;
      making_.chooser.set(choice.taken[option], 0);
      if (tried == 0) return;
    }
  }

 private:
  static std::int64_t whole(Quantity quantity, std::int64_t most) {
    return static_cast<std::int64_t>(std::min<Quantity>(quantity / one, most));
  }

  /// Refuses an input early if `count` rounds like the `done` ones would be far too long.
  static void foresee(std::size_t bytes, std::int64_t done, std::int64_t count) {
    constexpr std::size_t telling = Printer::longest / 32;
    constexpr std::size_t margin = 8;
    if (done >= 4 && bytes > telling) Printer::allow(bytes / done * count / margin);
  }

  DeadEnd too_few_found(const Repeat& repeat, std::int64_t wanted, std::int64_t found) const {
    return {tr("{}: 'distinct' asks for {} different repetitions, and only {} were found",
               making_[repeat.count].place, to_string(wanted * one), to_string(found * one))};
  }

  /// Throws DeadEnd if drawing so many different rounds would be in vain.
  Rounds begin_rounds(const Repeat& repeat, std::int64_t count) {
    if (!repeat.distinct) return {count};
    const auto shortage = experience_.counter.shortage(repeat, making_.chooser.scope(), count);
    // Within a choice the draws go on to the next option, so skipping them changes the input.
    if (shortage && (open_choices_ == 0 || shortage->most > few_to_draw))
      throw DeadEnd{shortage->rule};
    const auto refuse_above = [&](const auto& most, const auto& key) {
      const auto found = most.find(key);
      if (found != most.end() && count > found->second && !experience_.last_resort)
        throw too_few_found(repeat, count, found->second);
    };
    refuse_above(experience_.most_found, style_of(repeat));
    refuse_above(experience_.far_short, repeat.count);
    // Of so many rounds, an ordinary attempt would hardly ever find the last.
    return {count, {}, 0, experience_.last_resort || count > 25 * few_to_draw};
  }

  RepeatStyle style_of(const Repeat& repeat) const {
    const auto& variables = making_.description.variables;
    const bool has_sizes =
        std::any_of(variables.begin() + static_cast<std::ptrdiff_t>(repeat.count) + 1,
                    variables.end(), [](const Variable& variable) {
                      return variable.role == Variable::Role::size && !variable.fixed;
                    });
    if (!has_sizes) return {repeat.count, 0, 0};
    return {repeat.count, making_.style.scale, making_.style.shortfall};
  }

  static std::int64_t draws_allowed(const Rounds& rounds) {
    return 150 * std::max(rounds.wanted, few_to_draw);
  }

  /// New rounds only get rarer. If so many draws in a row gave none, the missing ones would take
  /// far more draws than are allowed.
  static bool is_hopeless(const Rounds& rounds, std::int64_t draws) {
    return draws * (rounds.wanted - std::ssize(rounds.seen)) > 20 * draws_allowed(rounds);
  }

  DeadEnd give_up(const Repeat& repeat, const Rounds& rounds, std::int64_t last_draws) {
    if (!repeat.distinct) {
      return {tr("{}: too few different repetitions are possible", making_[repeat.count].place)};
    }
    if (!rounds.patient) experience_.wasted_draws += rounds.draws;
    if (rounds.patient || experience_.wasted_draws > 100 * std::max(rounds.wanted, few_to_draw))
      experience_.most_found[style_of(repeat)] = std::ssize(rounds.seen);
    if (is_hopeless(rounds, last_draws) && experience_.wasted_draws > 25 * few_to_draw)
      experience_.far_short[repeat.count] = std::ssize(rounds.seen);
    return too_few_found(repeat, rounds.wanted, std::ssize(rounds.seen));
  }

  /// A round that would end the repeat, or that must differ and does not, is drawn again at random.
  void new_round(const Repeat& repeat, Rounds& rounds) {
    // The last few unused ones take about as many draws each as there are.
    const std::int64_t found = std::ssize(rounds.seen);
    const std::int64_t most_draws = 200 + (rounds.patient ? 40 * std::max(found, few_to_draw)
                                                          : 12 * std::min(found, few_to_draw));
    const Pattern pattern = making_.style.pattern;
    const std::size_t start = printer_.text.size();
    for (std::int64_t draws = 1;; ++draws) {
      ++rounds.draws;
      const auto undo = printer_.undo();
      block(repeat.body);
      making_.style.pattern = pattern;
      std::string_view text = std::string_view(printer_.text).substr(start);
      if (printer_.json() && text.starts_with(',')) text.remove_prefix(1);
      const bool ends = repeat.closing_at(text) > 0;
      if (!ends && (!repeat.distinct || rounds.seen.insert(std::string(text)).second)) return;
      if (draws == most_draws || (repeat.distinct && is_hopeless(rounds, draws)) ||
          (rounds.patient && rounds.draws > draws_allowed(rounds))) {
        throw give_up(repeat, rounds, draws);
      }
      undo();
      making_.style.pattern = Pattern::random;
    }
  }

  /// A few rounds each take all that they can, and many share evenly.
  void allot(const Repeat::Total& total, std::int64_t left, std::int64_t rounds) {
    const Interval term = total.term.evaluate(outer_);
    const bool greedy =
        (rounds - 1) * (term.high / one) < left ||
        (making_.round == 0 && making_.style.aim && making_.style.aim->slot > total.share);
    const std::int64_t spare = left - whole((rounds - 1) * (term.low / one) * one, left);
    making_.chooser.set(total.share, greedy ? spare : std::min(spare, left / rounds));
  }

  void field(const Number& number) {
    printer_.number(making_.choose(number.value, few_rounds(number.value)),
                    making_[number.value].decimals);
  }

  /// The largest inputs spend a total on a few rounds of full size.
  std::optional<std::int64_t> few_rounds(VariableIndex slot) const {
    if (making_.style.scale != unlimited_scale || making_[slot].role != Variable::Role::size) {
      return std::nullopt;
    }
    const auto found = round_counts_.find(slot);
    if (found == round_counts_.end()) return std::nullopt;
    const bool several =
        making_.style.pattern == Pattern::few || making_.style.shortfall == unlimited_scale;
    return several ? found->second * 30 : found->second;
  }

  std::map<VariableIndex, std::int64_t> find_round_counts() const {
    std::map<VariableIndex, std::int64_t> counts;
    for_each_element(making_.description.elements, [&](const Element& element) {
      const auto* repeat = std::get_if<Repeat>(&element.form);
      if (repeat == nullptr || repeat->totals.empty()) return;
      const Repeat::Total& total = repeat->totals.front();
      const Quantity largest = std::max(total.term.evaluate(outer_).high, one);
      const Quantity rounds = (outer_[total.sum].high + largest - 1) / largest;
      const auto note = [&](VariableIndex slot) { counts[slot] = whole(rounds * one, most_items); };
      const Variable& count = making_[repeat->count];
      if (count.fixed) {
        count.high.for_each_variable(note);
      } else {
        note(repeat->count);
      }
    });
    return counts;
  }

  void field(const Word& word) { writer_.word(word, making_.random.pick(word.choices)); }

  void field(const Text& text) {
    const std::int64_t length = making_.size(text.length);
    const Pattern pattern = making_.pattern();
    const std::optional<Letters> letters =
        make_text(text, length, making_.chooser.span(text.length), pattern, making_.random);
    if (!letters) {
      throw DeadEnd{verbatim(making_[text.length].place + ": ") +
                    tr("no string was found that matches the pattern")};
    }
    making_.chooser.set(text.length, std::ssize(*letters));
    printer_.word(text_of(*letters), true);
  }

  void field(const Array& array) {
    const std::int64_t length = making_.size(array.length);
    Numbers values = making_.items(array.values, length, array.distinct);
    if (array.order != Array::Order::any) std::sort(values.begin(), values.end());
    if (array.order == Array::Order::descending) std::reverse(values.begin(), values.end());
    writer_.array(array, values);
  }

  static constexpr std::int64_t few_to_draw = 20'000;

  Making& making_;
  Printer& printer_;
  Experience& experience_;
  int open_choices_ = 0;
  const Writer writer_{making_.description, printer_};
  const Scope outer_ = making_.description.outer_bounds();
  const std::map<VariableIndex, std::int64_t> round_counts_ = find_round_counts();
};

}  // namespace

void write_graph(const Graph& graph, const gen::Graph& made, Making& making) {
  std::vector<WrittenEdge> edges;
  edges.reserve(made.edges.size());
  for (const gen::Edge& edge : made.edges) edges.push_back({edge.from, edge.to, edge.weight});
  for (const VariableIndex slot : graph.more_weights) {
    const Numbers weights = making.items(slot, std::ssize(edges), graph.distinct);
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i].more.push_back(weights[i]);
  }
  std::vector<int> order;
  if (graph.format == Graph::Format::adjacency || graph.format == Graph::Format::children) {
    const bool shuffled = graph.mark && making.random.chance(80);
    order = gen::make_order(shuffled ? gen::Order::shuffled : gen::Order::ordered, made.vertices,
                            making.random);
  }
  Writer{making.description, making.printer}.graph(graph, made.vertices, edges,
                                                   {order.begin(), order.end()});
}

void write_elements(Making& making, Experience& experience) {
  Generator(making, experience).block(making.description.elements);
}

}  // namespace grader::input
