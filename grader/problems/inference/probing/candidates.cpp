#include "problems/inference/probing/candidates.hpp"

namespace grader::probing {
namespace {

using Changes = std::vector<Change>;

void add_graph_rules(std::size_t part, Changes& changes) {
  const auto add = [&](void (*rule)(Edges&)) {
    changes.emplace_back([=](Draft& draft) {
      std::optional<Edges>& edges = draft.parts[part].edges;
      if (!edges) edges = Edges{};
      rule(*edges);
    });
  };
  add([](Edges& edges) { edges.loops = false; });
  add([](Edges& edges) { edges = {true, edges.loops, false, edges.acyclic, edges.connected}; });
  add([](Edges& edges) { edges = {false, edges.loops, false, false, edges.connected}; });
  add([](Edges& edges) { edges.connected = "true"; });
  add([](Edges& edges) { edges = {true, false, edges.repeats, true, edges.connected}; });
  add([](Edges& edges) {
    edges = {true, edges.loops, edges.repeats, edges.acyclic, "from-first"};
  });
  add([](Edges& edges) { edges = {true, edges.loops, edges.repeats, false, "strongly"}; });
}

void add_array_rules(const Draft& draft, std::size_t index, const Range& length, Changes& changes) {
  const Field& field = draft.fields[index];
  const auto add = [&](bool distinct, const char* sorted) {
    changes.emplace_back([=](Draft& changed) {
      changed.fields[index].distinct |= distinct;
      if (*sorted != 0) changed.fields[index].sorted = sorted;
    });
  };
  // Otherwise `distinct` would please the validator only by keeping the array short.
  const bool has_room =
      field.kind == Field::Kind::real ||
      draft.most(field.values) - draft.extent(field.values.low).first + 1 >= draft.most(length);
  if (has_room) add(true, "");
  for (const char* sorted : {"true", "descending"}) {
    add(false, sorted);
    if (has_room) add(true, sorted);
  }
  if (field.items && length.is_fixed() && length.low.ends_with("-1") &&
      draft.parts[field.line].fields.size() == 1 && is_one_of(field.values.low, {"0", "1"}))
    changes.emplace_back([=](Draft& changed) { changed.fields[index].parents = true; });
}

Strings cells_of(const Draft& draft, const Field& row) {
  constexpr Wide most = 12;
  Strings cells = row.words;
  if (row.kind == Field::Kind::text) {
    for (const char letter : row.letters) cells.emplace_back(1, letter);
  } else if (row.kind == Field::Kind::integer) {
    const Wide high = draft.most(row.values);
    for (Wide cell = draft.extent(row.values.low).first; cell <= high && cells.size() <= most;
         ++cell)
      cells.push_back(spelled(cell));
  }
  return cells.size() > most ? Strings{} : cells;
}

void add_cell_counts(const Draft& draft, std::size_t part, std::set<Limit> limits,
                     Changes& changes) {
  limits.insert({"==", 1});
  for (const Limit& limit : limits) {
    if (limit.sign == "!=" || limit.bound < 0) continue;
    for (const std::string& cell : cells_of(draft, *draft.grid_row(draft.parts[part]))) {
      changes.emplace_back([=](Draft& changed) {
        Range& count = changed.parts[part].cell_counts.try_emplace(cell, Range{"0"}).first->second;
        const Strings signs = limit.sign == "==" ? Strings{">=", "<="} : Strings{limit.sign};
        for (const std::string& sign : signs) changed.tighten(count, sign, spelled(limit.bound));
      });
    }
  }
}

Message narrowed(const Field& field) {
  return tr("The validator may allow more values of {} than this range holds.", field.name);
}

void add_limits(const Draft& draft, std::size_t index, const std::set<Limit>& limits,
                Changes& changes) {
  const Field& field = draft.fields[index];
  const bool is_text = field.kind == Field::Kind::text;
  if (field.is_size || (is_text ? !field.length.high.empty() : field.kind != Field::Kind::integer))
    return;
  for (const Limit& limit : limits) {
    if (limit.sign == "==") continue;
    changes.emplace_back([=](Draft& changed) {
      Field& own = changed.fields[index];
      changed.tighten(is_text ? own.length : own.values, limit.sign == "!=" ? ">" : limit.sign,
                      spelled(limit.bound));
      changed.guess(narrowed(own));
    });
  }
}

void add_first_letters(const Field& field, std::size_t index, Changes& changes) {
  if (field.kind != Field::Kind::text || field.first.size() < 2) return;
  const auto add = [&](bool (*is_left_out)(char)) {
    std::string first = field.first;
    std::erase_if(first, [&](char c) { return c == ' ' || is_left_out(c); });
    if (first.empty() || first == field.first) return;
    changes.emplace_back([=](Draft& changed) { changed.fields[index].first = first; });
  };
  add([](char c) { return c == '0'; });
  add([](char c) { return std::isalpha(static_cast<unsigned char>(c)) == 0; });
}

}  // namespace

std::vector<Change> candidates_for(const Draft& draft, const std::set<Limit>& limits) {
  Changes changes;
  for (std::size_t index = 0; index < draft.parts.size(); ++index) {
    const Part& part = draft.parts[index];
    if (part.kind != Part::Kind::repeat) continue;
    const Field* only = draft.only_field(part);
    if (draft.vertices(part)) add_graph_rules(index, changes);
    if (draft.grid_row(part) != nullptr) add_cell_counts(draft, index, limits, changes);
    if (only != nullptr && !only->items && only->kind <= Field::Kind::real) {
      add_array_rules(draft, only - draft.fields.data(), part.count, changes);
    } else {
      changes.emplace_back([=](Draft& changed) { changed.parts[index].distinct = true; });
    }
  }
  for (std::size_t index = 0; index < draft.fields.size(); ++index) {
    const Field& field = draft.fields[index];
    if (field.items && field.kind <= Field::Kind::real)
      add_array_rules(draft, index, *field.items, changes);
    add_first_letters(field, index, changes);
  }
  for (std::size_t index = 0; index < draft.fields.size(); ++index)
    add_limits(draft, index, limits, changes);
  return changes;
}

}  // namespace grader::probing
