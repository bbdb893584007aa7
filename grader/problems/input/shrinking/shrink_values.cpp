// Changes that keep an input's shape: lower values, and other labels for vertices.

#include <set>

#include "problems/input/shrinking/changes.hpp"
#include "problems/input/shrinking/cut.hpp"

namespace grader::input {
namespace {

/// Longer columns are lowered only in stretches, and larger graphs keep their labels.
constexpr std::int64_t most_taken_singly = 64;
constexpr std::int64_t most_relabelled = 12;

struct Entry {
  std::int64_t* value;
  std::int64_t plain;
  const Part* part;

  /// Its values are letters or kinds, of which none is nearer to plain than another.
  bool is_kind() const {
    const auto* grid = part->as<Grid>();
    return grid != nullptr && (!grid->values || grid->route || grid->regions);
  }
};

/// The values that one field or element of the description has, over all rounds.
using Column = std::vector<Entry>;

/// In the order of the input. Sizes are left out: cuts lower those.
std::vector<Column> columns_of(Parts& parts) {
  std::set<Dimension> sizes;
  for_each_part(parts, [&](const Part& part) { sizes.insert(part.axes.begin(), part.axes.end()); });
  sizes.erase(no_dimension);
  std::map<std::pair<Part::Form, std::size_t>, std::size_t> places;
  std::vector<Column> columns;
  for_each_part(parts, [&](Part& part) {
    const auto* graph = part.as<Graph>();
    if (part.as<Choice>() != nullptr || sizes.contains(part.announces)) return;
    const auto column = [&](std::size_t weight) -> Column& {
      const auto [place, is_new] = places.emplace(std::pair(part.form, weight), columns.size());
      if (is_new) columns.emplace_back();
      return columns[place->second];
    };
    const std::int64_t plain = plain_value(part);
    Column& first = column(0);
    for (std::int64_t& value : part.values) {
      if (graph == nullptr) first.push_back({&value, plain, &part});
    }
    for (WrittenEdge& edge : part.edges) {
      if (graph->weights) first.push_back({&edge.weight, plain, &part});
    }
    for (std::size_t i = 0; i < part.more_spans.size(); ++i) {
      Column& own = column(i + 1);
      for (WrittenEdge& edge : part.edges)
        own.push_back({&edge.more[i], within(part.more_spans[i], 0), &part});
    }
  });
  std::erase_if(columns, [](const Column& column) { return column.empty(); });
  return columns;
}

/// Keeps the order, the ties and the sides of plain, and closes every gap.
void close_gaps(const Column& column) {
  const std::int64_t plain = column.front().plain;
  std::map<std::int64_t, std::int64_t> ranks;
  for (const Entry& entry : column) ranks[*entry.value] = 0;
  std::int64_t next = plain - std::distance(ranks.begin(), ranks.lower_bound(plain));
  for (auto& [value, rank] : ranks) {
    if (value > plain && next == plain && plain == 0) ++next;
    rank = next;
    if (next < INT64_MAX) ++next;
  }
  for (const Entry& entry : column) *entry.value = ranks[*entry.value];
}

/// Keeps the differences.
void shift_down(const Column& column) {
  std::int64_t least = INT64_MAX;
  for (const Entry& entry : column) least = std::min(least, *entry.value);
  const std::int64_t plain = column.front().plain;
  if (plain < 0 || least <= plain) return;
  for (const Entry& entry : column) *entry.value -= least - plain;
}

void divide(const Column& column, std::int64_t divisor) {
  for (const Entry& entry : column) *entry.value /= divisor;
}

void flatten(const Column& column, Stretch stretch) {
  for (std::int64_t i = stretch.first; i < stretch.last; ++i) *column[i].value = column[i].plain;
}

void add_lowerings(const Column& column, std::size_t index, Changes& changes) {
  const auto add = [&](const std::function<void(const Column&)>& change) {
    changes.emplace_back([=](Parts& parts) { change(columns_of(parts)[index]); });
  };
  const std::int64_t length = std::ssize(column);
  add([=](const Column& own) { flatten(own, {0, length}); });
  if (length > 1 && !column.front().is_kind()) {
    add(close_gaps);
    add(shift_down);
    for (const std::int64_t divisor : {1000, 10, 2})
      add(std::bind(divide, std::placeholders::_1, divisor));
  }
  for (const std::vector<Stretch>& level : stretches_of(length)) {
    for (const Stretch stretch : level) add([=](const Column& own) { flatten(own, stretch); });
  }
  for (std::int64_t i = 0; i < length && length <= most_taken_singly; ++i) {
    if (column[i].is_kind()) continue;
    const std::int64_t value = *column[i].value;
    for (const std::int64_t step : steps_towards(column[i].plain, value)) {
      add([=](const Column& own) { *own[i].value = step; });
      add([=](const Column& own) {
        for (const Entry& entry : own) *entry.value = *entry.value == value ? step : *entry.value;
      });
    }
  }
}

void swap_vertices(Parts& parts, Dimension vertices, std::int64_t lower, std::int64_t higher) {
  const auto swapped = [&](std::int64_t& label, std::int64_t first) {
    if (label == lower + first || label == higher + first)
      label = lower + higher + 2 * first - label;
  };
  for_each_part(parts, [&](Part& part) {
    const auto* graph = part.as<Graph>();
    if (graph != nullptr && part.axes[0] == vertices && std::max(lower, higher) < part.width) {
      for (WrittenEdge& edge : part.edges) {
        swapped(edge.from, 0);
        swapped(edge.to, 0);
      }
      for (std::int64_t& line : part.values) {
        if (graph->mark) swapped(line, 0);
      }
    } else if (part.points_into == vertices) {
      for (std::int64_t& value : part.values)
        swapped(value, std::min<std::int64_t>(part.span.low, 1));
    }
  });
}

/// Each edge from its lower end, and edges, lines and neighbours in rising order.
void sort_graphs(Parts& parts) {
  for_each_part(parts, [](Part& part) {
    const auto* graph = part.as<Graph>();
    if (graph == nullptr || graph->format == Graph::Format::parents) return;
    for (WrittenEdge& edge : part.edges) {
      if (!graph->directed && edge.to < edge.from) std::swap(edge.from, edge.to);
      edge.offset = edge.back_offset = 0;
    }
    std::stable_sort(part.edges.begin(), part.edges.end(), [](const auto& a, const auto& b) {
      return std::pair(a.from, a.to) < std::pair(b.from, b.to);
    });
    std::sort(part.values.begin(), part.values.end());
  });
}

void rewire_at_random(Part& graph, gen::Random& random) {
  WrittenEdge& edge = graph.edges[random.below(graph.edges.size())];
  std::int64_t& end = random.chance(50) ? edge.from : edge.to;
  end = random.below(graph.width);
}

}  // namespace

Changes lowerings_of(const Parts& parts) {
  Parts copy = parts;
  Changes changes = pattern_lowerings_of(parts);
  const std::vector<Column> columns = columns_of(copy);
  for (std::size_t i = 0; i < columns.size(); ++i) add_lowerings(columns[i], i, changes);
  return changes;
}

Changes relabellings_of(const Parts& parts) {
  Changes changes{sort_graphs};
  for_each_part(parts, [&](const Part& part) {
    if (part.as<Graph>() == nullptr || part.width > most_relabelled) return;
    for (std::int64_t lower = 0; lower < part.width && std::ssize(changes) < 4 * most_taken_singly;
         ++lower) {
      for (std::int64_t higher = lower + 1; higher < part.width; ++higher) {
        changes.emplace_back([=, vertices = part.axes[0]](Parts& own) {
          swap_vertices(own, vertices, lower, higher);
          sort_graphs(own);
        });
      }
    }
  });
  return changes;
}

void change_at_random(Parts& parts, gen::Random& random) {
  std::vector<Part*> graphs;
  for_each_part(parts, [&](Part& part) {
    if (!part.edges.empty()) graphs.push_back(&part);
  });
  const std::vector<Column> columns = columns_of(parts);
  if (!graphs.empty() && (columns.empty() || random.chance(50))) {
    rewire_at_random(*random.pick(graphs), random);
  } else if (!columns.empty()) {
    const Column& column = columns[random.below(columns.size())];
    const Entry entry = random.pick(column);
    const Span span = entry.part->span;
    const Quantity near = Quantity{entry.plain} + random.between(-2, 4);
    const bool copies = entry.is_kind() || random.chance(40);
    *entry.value = copies ? *random.pick(column).value
                          : static_cast<std::int64_t>(
                                std::max<Quantity>(span.low, std::min<Quantity>(near, span.high)));
  }
}

Quantity weight_of(Parts& parts) {
  Quantity weight = 0;
  for (const Column& column : columns_of(parts)) {
    for (const Entry& entry : column) {
      const Quantity gap = Quantity{*entry.value} - entry.plain;
      weight += std::min(std::max(gap, -gap), entry.is_kind() ? 1 : huge);
    }
  }
  return weight;
}

}  // namespace grader::input
