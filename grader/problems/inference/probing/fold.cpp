#include "problems/inference/probing/fold.hpp"

#include <bitset>
#include <numeric>
#include <set>
#include <span>

namespace grader::probing {
namespace {

constexpr std::size_t most_fields = 128;

/// The reads of one line.
struct Row {
  std::size_t trace = 0;
  std::size_t position = 0;
  std::span<Read> reads;
  Site head = 0;  ///< the site of its first read, or of that read's array
};

using Rows = std::span<const Row>;

/// Some lines in a row, and where they are even if there are none.
struct Stretch {
  Rows rows;
  std::size_t trace = 0;
  std::size_t position = 0;
};

std::vector<Row> rows_of(Trace& trace, std::size_t index) {
  std::vector<Row> rows;
  for (std::size_t start = 0, end = 1; end <= trace.reads.size(); ++end) {
    if (end < trace.reads.size() && !trace.reads[end].starts_line) continue;
    rows.push_back({index, start, std::span(trace.reads).subspan(start, end - start)});
    start = end;
  }
  return rows;
}

/// Lines that can each follow the other, by their first sites.
struct Component {
  std::set<Site> heads;
  bool is_loop = false;
};

/// In the order in which they come.
std::vector<Component> components_of(const std::vector<Stretch>& stretches) {
  std::map<Site, std::size_t> indexes;
  std::vector<Site> heads;
  std::vector<std::bitset<most_fields>> reach(most_fields);
  for (const Stretch& stretch : stretches) {
    for (std::size_t i = 0; i < stretch.rows.size(); ++i) {
      const Site head = stretch.rows[i].head;
      if (indexes.emplace(head, heads.size()).second) heads.push_back(head);
      if (heads.size() > most_fields) throw Stuck();
      if (i > 0) reach[indexes[stretch.rows[i - 1].head]].set(indexes[head]);
    }
  }
  for (std::size_t via = 0; via < heads.size(); ++via) {
    for (std::size_t from = 0; from < heads.size(); ++from) {
      if (reach[from][via]) reach[from] |= reach[via];
    }
  }
  std::vector<std::size_t> order(heads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return std::bitset(reach[i]).set(i).count(); });
  std::vector<Component> components;
  std::set<std::size_t> placed;
  for (const std::size_t i : order) {
    if (placed.contains(i)) continue;
    components.push_back({{heads[i]}, reach[i][i]});
    for (const std::size_t j : order) {
      if (reach[i][j] && reach[j][i] && placed.insert(j).second)
        components.back().heads.insert(heads[j]);
    }
  }
  return components;
}

Stretch take_front(Stretch& stretch, std::size_t count) {
  const Stretch front{stretch.rows.first(count), stretch.trace, stretch.position};
  if (count > 0) stretch.position = front.rows.back().position + front.rows.back().reads.size();
  stretch.rows = stretch.rows.subspan(count);
  return front;
}

/// Whether the rounds of a loop mostly start with an inner loop of that line.
bool comes_in_runs(Site head, const std::vector<Stretch>& stretches) {
  int balance = 0;
  for (const Stretch& stretch : stretches) {
    for (std::size_t i = 1; i < stretch.rows.size(); ++i) {
      const bool starts = i == 1 || stretch.rows[i - 2].head != head;
      if (starts && stretch.rows[i - 1].head == head)
        balance += stretch.rows[i].head == head ? 1 : -1;
    }
  }
  return balance > 0;
}

class Folder {
 public:
  explicit Folder(Exploration& exploration) : exploration_(exploration) {}

  Folding fold() {
    std::vector<Stretch> stretches;
    for (Trace& trace : exploration_.traces) {
      const std::size_t index = rows_.size();
      rows_.push_back(rows_of(trace, index));
      for (const Row& row : rows_.back()) note_arrays(row);
      closings_.insert(trace.closings.begin(), trace.closings.end());
      if (index < exploration_.whole) stretches.push_back({rows_.back(), index});
    }
    for (std::vector<Row>& rows : rows_) {
      for (Row& row : rows) row.head = array_of(row.reads.front().site);
    }
    draft_.top = block(stretches, std::nullopt);
    for (const std::vector<Row>& rows : rows_) {
      for (const Row& row : rows) assign_fields(row);
    }
    return std::move(folding_);
  }

 private:
  using Shape = std::vector<Site>;

  /// The reads between two of one site belong to the same array, as in `x y x y`.
  void note_arrays(const Row& row) {
    std::map<Site, std::size_t> last;
    for (std::size_t i = 0; i < row.reads.size(); ++i) last[row.reads[i].site] = i;
    for (std::size_t i = 0; i < row.reads.size(); i = last[row.reads[i].site] + 1) {
      const Read& read = row.reads[i];
      if (last[read.site] == i && read.items < 0) continue;
      const Site array = array_of(read.site);
      for (std::size_t j = i; j <= last[read.site]; ++j) arrays_.emplace(row.reads[j].site, array);
    }
  }

  Site array_of(Site site) const { return arrays_.contains(site) ? arrays_.at(site) : site; }

  /// An array may be empty, so only single values tell one kind of line from another.
  Shape shape_of(const Row& row) const {
    Shape shape{row.head};
    for (const Read& read : row.reads.subspan(1)) {
      if (!arrays_.contains(read.site)) shape.push_back(read.site);
    }
    return shape;
  }

  void assign_fields(const Row& row) const {
    const Shape shape = shape_of(row);
    const auto found = fields_.find(shape);
    if (found == fields_.end()) return;
    for (Read& read : row.reads) {
      const auto field = found->second.find(array_of(read.site));
      if (field != found->second.end()) read.field = field->second;
    }
  }

  std::size_t add_part(Part::Kind kind, std::optional<std::size_t> parent) {
    draft_.parts.push_back({kind, parent});
    return draft_.parts.size() - 1;
  }

  std::vector<std::size_t> block(std::vector<Stretch> stretches,
                                 std::optional<std::size_t> parent) {
    std::vector<std::size_t> parts;
    for (const Component& component : components_of(stretches)) {
      std::vector<Stretch> own;
      std::vector<Row> rows;
      for (Stretch& stretch : stretches) {
        const auto end = std::ranges::find_if_not(
            stretch.rows, [&](const Row& row) { return component.heads.contains(row.head); });
        own.push_back(take_front(stretch, end - stretch.rows.begin()));
        if (!own.back().rows.empty()) rows.push_back(own.back().rows.front());
      }
      if (component.is_loop && !rows.empty()) {
        parts.push_back(repeat(own, rows.front().head, component.heads.size() > 1, parent));
      } else if (rows.size() * 2 >= stretches.size()) {  // a rarer line is left out
        parts.push_back(line_or_choice(rows, parent));
      }
    }
    return parts;
  }

  std::size_t repeat(const std::vector<Stretch>& stretches, Site head, bool has_others,
                     std::optional<std::size_t> parent) {
    const std::size_t part = add_part(Part::Kind::repeat, parent);
    const bool in_runs = has_others && comes_in_runs(head, stretches);
    std::vector<Stretch> rounds;
    for (Stretch rest : stretches) {
      Sighting count{rest.trace, rest.position};
      for (; !rest.rows.empty(); ++count.value) {
        std::size_t end = 1;
        while (end < rest.rows.size() &&
               (rest.rows[end].head != head || (in_runs && rest.rows[end - 1].head == head)))
          ++end;
        rounds.push_back(take_front(rest, end));
      }
      folding_.rounds[part].push_back(count);
    }
    if (!in_runs && closings_.contains(head)) draft_.parts[part].until = closings_[head];
    std::vector<std::size_t> body = block(rounds, part);
    if (body.empty()) throw Stuck();
    draft_.parts[part].body = std::move(body);
    return part;
  }

  std::size_t line_or_choice(const std::vector<Row>& rows, std::optional<std::size_t> parent) {
    std::map<Shape, std::vector<Row>> by_shape;
    for (const Row& row : rows) by_shape[shape_of(row)].push_back(row);
    if (by_shape.size() == 1) return line(rows, parent);
    std::multimap<std::string, const std::vector<Row>*> options;
    for (const auto& [shape, own] : by_shape) options.emplace(own[0].reads[0].text, &own);
    const std::size_t choice = add_part(Part::Kind::choice, parent);
    for (const auto& [first_word, own] : options) {
      const std::size_t option = line(*own, choice);
      draft_.parts[choice].body.push_back(option);
    }
    return choice;
  }

  std::size_t line(const std::vector<Row>& rows, std::optional<std::size_t> parent) {
    const std::size_t part = add_part(Part::Kind::line, parent);
    const Row& fullest =
        *std::ranges::max_element(rows, {}, [](const Row& row) { return row.reads.size(); });
    std::map<Site, std::size_t>& fields = fields_[shape_of(fullest)];
    for (const Read& read : fullest.reads) {
      const std::size_t field = draft_.fields.size();
      if (!fields.emplace(array_of(read.site), field).second) continue;
      if (field == most_fields) throw Stuck();
      draft_.fields.push_back({part});
      draft_.parts[part].fields.push_back(field);
      if (!arrays_.contains(read.site)) continue;
      for (const Row& row : rows)
        folding_.items[field].push_back(items_in(row, array_of(read.site)));
    }
    if (draft_.parts[part].fields.empty()) throw Stuck();
    return part;
  }

  Sighting items_in(const Row& row, Site array) const {
    Sighting items{row.trace, row.position + row.reads.size()};
    for (const Read& read : row.reads) {
      if (array_of(read.site) == array) items.value += read.items < 0 ? 1 : read.items;
    }
    return items;
  }

  Exploration& exploration_;
  Folding folding_;
  Draft& draft_ = folding_.draft;
  std::vector<std::vector<Row>> rows_;
  std::map<Site, Site> arrays_;  ///< to the first site of that array
  std::map<Site, std::string> closings_;
  std::map<Shape, std::map<Site, std::size_t>> fields_;
};

}  // namespace

Folding fold(Exploration& exploration) {
  return Folder(exploration).fold();
}

}  // namespace grader::probing
