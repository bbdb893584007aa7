#include "problems/inference/probing/candidates.hpp"

#include "problems/inference/probing/text_form.hpp"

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
  add([](Edges& edges) { edges.directed = true, edges.repeats = false; });
  add([](Edges& edges) { edges.directed = edges.repeats = edges.acyclic = false; });
  add([](Edges& edges) { edges.connected = "true"; });
  add([](Edges& edges) { edges.directed = edges.acyclic = true, edges.loops = false; });
  add([](Edges& edges) { edges.directed = true, edges.connected = "from-first"; });
  add([](Edges& edges) {
    edges.directed = true, edges.acyclic = false, edges.connected = "strongly";
  });
  add([](Edges& edges) { edges.distinct = true; });
}

/// On the values of the line that a round starts with.
void add_column_rules(const Draft& draft, std::size_t repeat, Changes& changes) {
  constexpr std::size_t most = 6;
  Strings names;
  for (const std::size_t index : draft.parts[repeat + 1].fields) {
    if (!draft.fields[index].items && names.size() < most)
      names.push_back(draft.fields[index].name);
  }
  changes.emplace_back([=](Draft& changed) { changed.parts[repeat].distinct = true; });
  Strings keys;
  for (std::size_t i = 1; i < names.size(); ++i)
    keys.push_back(fmt::format("[{}, {}]", names[i - 1], names[i]));
  keys.insert(keys.end(), names.begin(), names.end());
  for (const std::string& key : keys) {
    changes.emplace_back([=](Draft& changed) {
      Strings& columns = changed.parts[repeat].distinct_columns;
      if (!is_one_of(key, columns)) columns.push_back(key);
    });
  }
  for (const std::string& name : names) {
    for (const std::string& key : {name, "-" + name})
      changes.emplace_back([=](Draft& changed) { changed.parts[repeat].sorted = key; });
  }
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

void add_cell_counts(const Draft& draft, std::size_t part, std::set<Limit> limits,
                     Changes& changes) {
  limits.insert({"==", 1});
  for (const Limit& limit : limits) {
    if (limit.sign == "!=" || limit.bound < 0) continue;
    for (const std::string& cell : draft.cells_of(*draft.grid_row(draft.parts[part]))) {
      changes.emplace_back([=](Draft& changed) {
        Range& count = changed.parts[part].cell_counts.try_emplace(cell, Range{"0"}).first->second;
        const Strings signs = limit.sign == "==" ? Strings{">=", "<="} : Strings{limit.sign};
        for (const std::string& sign : signs) changed.tighten(count, sign, spelled(limit.bound));
      });
    }
  }
}

/// Over all kinds of cell but one. It joins the two cells that occur once, or else the corners.
void add_routes(const Draft& draft, std::size_t part, Changes& changes) {
  const Strings cells = draft.cells_of(*draft.grid_row(draft.parts[part]));
  for (const std::string& wall : cells) {
    changes.emplace_back([=](Draft& changed) {
      Strings through;
      Strings ends;
      for (const std::string& cell : cells) {
        if (cell != wall) through.push_back(scalar(cell));
      }
      for (const auto& [cell, count] : changed.parts[part].cell_counts) {
        if (count.low == "1" && count.is_fixed()) ends.push_back(scalar(cell));
      }
      changed.parts[part].route =
          fmt::format("{{through: [{}]{}}}", join(through, ", "),
                      ends.size() == 2 ? ", from: " + ends[0] + ", to: " + ends[1] : "");
    });
  }
}

/// The validator's own pattern, which also undoes the choice of a number, or else single spaces.
void add_patterns(const Field& field, std::size_t index, Changes& changes) {
  const auto add = [&](bool long_words) {
    changes.emplace_back([=](Draft& changed) {
      Field& own = changed.fields[index];
      if (own.pattern.empty()) own.pattern = single_spaced(own.first, own.letters, long_words);
      own.kind = Field::Kind::text;
      own.patterned = true;
    });
  };
  const bool has_words = field.kind == Field::Kind::text && field.letters.starts_with(' ');
  if (has_words || !field.pattern.empty()) add(true);
  if (has_words && field.pattern.empty()) add(false);
  if (field.length.low == "0")
    changes.emplace_back([=](Draft& changed) { changed.fields[index].length.low = "1"; });
}

/// A read may allow a word or a letter only for the sake of the closing line.
void add_without_closing(const Draft& draft, std::size_t repeat, Changes& changes) {
  const Strings closing = split_words(*draft.parts[repeat].until);
  const std::vector<std::size_t>& fields = draft.parts[repeat + 1].fields;
  for (std::size_t i = 0; i < std::min(closing.size(), fields.size()); ++i) {
    changes.emplace_back([index = fields[i], word = closing[i]](Draft& changed) {
      Field& field = changed.fields[index];
      if (field.words.size() > 1) std::erase(field.words, word);
      if (word.size() > 1 || field.first.size() < 2) return;
      std::erase(field.letters, word[0]);
      std::erase(field.first, word[0]);
    });
  }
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

/// A usual format, or only one class of its letters.
void add_formats(const Field& field, std::size_t index, Changes& changes) {
  if (field.kind != Field::Kind::text) return;
  for (const Format& format : usual_formats(field.letters)) {
    changes.emplace_back([=](Draft& changed) {
      Field& own = changed.fields[index];
      own.pattern = format.pattern;
      own.rule = format.rule;
      own.patterned = true;
      changed.guess(narrowed(own));
    });
  }
  for (const char* kept : {"[0-9A-Za-z]", "[A-Za-z]", "[a-z]", "[A-Z]", "[0-9]", "[1-9]"}) {
    changes.emplace_back([=, letters = form_of(kept).letters](Draft& changed) {
      Field& own = changed.fields[index];
      const auto is_other = [&](char c) { return !contains(letters, {&c, 1}); };
      if (own.patterned || std::ranges::all_of(own.first, is_other)) return;
      std::erase_if(own.letters, is_other);
      std::erase_if(own.first, is_other);
      changed.guess(narrowed(own));
    });
  }
}

}  // namespace

std::vector<Change> candidates_for(const Draft& draft, const std::set<Limit>& limits) {
  Changes changes;
  for (std::size_t index = 0; index < draft.parts.size(); ++index) {
    const Part& part = draft.parts[index];
    if (part.kind != Part::Kind::repeat) continue;
    const Field* only = draft.only_field(part);
    if (part.until) add_without_closing(draft, index, changes);
    if (draft.vertices(part)) add_graph_rules(index, changes);
    if (draft.grid_row(part) != nullptr) {
      add_cell_counts(draft, index, limits, changes);
      add_routes(draft, index, changes);
    }
    if (only != nullptr && !only->items && only->kind <= Field::Kind::real) {
      add_array_rules(draft, only - draft.fields.data(), part.count, changes);
    } else {
      add_column_rules(draft, index, changes);
    }
  }
  for (std::size_t index = 0; index < draft.fields.size(); ++index) {
    const Field& field = draft.fields[index];
    if (field.items && field.kind <= Field::Kind::real)
      add_array_rules(draft, index, *field.items, changes);
    add_first_letters(field, index, changes);
    add_patterns(field, index, changes);
  }
  for (std::size_t index = 0; index < draft.fields.size(); ++index) {
    add_limits(draft, index, limits, changes);
    add_formats(draft.fields[index], index, changes);
  }
  return changes;
}

}  // namespace grader::probing
