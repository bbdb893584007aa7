#include "problems/inference/constraints/program_outline.hpp"

#include "problems/inference/constraints/alignment.hpp"

namespace grader::constraints {
namespace {

class OutlineBuilder {
 public:
  OutlineBuilder(Layout layout, Alignment alignment)
      : layout_(std::move(layout)), alignment_(std::move(alignment)) {}

  /// Empty if an input does not fit.
  std::optional<Outline> build(const Strings& inputs, std::span<const Announcement> announcements) {
    for (const std::string& input : inputs) {
      if (!walk(layout_, input, {})) return std::nullopt;
    }
    const ValueId body = add_loop();
    for (std::size_t i = 0; i < layout_.pieces.size(); ++i)
      add_piece(body, layout_.pieces[i], alignment_.pieces[i]);
    // A value is a text if one sample of it is no number, which only a first reading shows.
    Outline blank = outline_;
    see_all(inputs);
    if (!texts_.empty()) {
      outline_ = std::move(blank);
      for (const ValueId id : texts_) outline_[id].kind = Kind::text;
      see_all(inputs);
    }
    for (const Announcement& said : announcements) {
      if (!said.entries.empty() || !said.items.empty())
        outline_.introductions.push_back({said.sentence, said.token, introduced_[&said]});
    }
    return std::move(outline_);
  }

 private:
  using Kind = Value::Kind;

  ValueId add_leaf(ValueId parent, Kind kind, const Announcement* said,
                   const Announcement::Entry& entry) {
    const ValueId id = outline_.add(parent, kind);
    outline_[id].name = entry.name;
    outline_[id].gloss = entry.gloss;
    introduced_[said].push_back(id);
    if (entry.is_text && outline_.is(parent, Kind::row) && outline_[parent].parts.size() == 1)
      maybe_texts_.insert(id);
    return id;
  }

  ValueIds add_fields(ValueId row, std::size_t count, const Announcement* said) {
    ValueIds ids;
    for (const auto& entry : entries_for(said, count))
      ids.push_back(add_leaf(row, Kind::number, said, entry));
    return ids;
  }

  ValueId add_list(ValueId parent, std::optional<Expression> size, bool is_array) {
    const ValueId id = outline_.add(parent, Kind::list);
    outline_[id].size = std::move(size);
    outline_[id].is_array = is_array;
    return id;
  }

  ValueId add_loop() {
    if (layout_.loop == Layout::Loop::once) return 0;
    std::optional<Expression> count;
    if (layout_.loop == Layout::Loop::first_line)
      count = variable(add_fields(outline_.add(0, Kind::row), 1, alignment_.cases)[0]);
    loop_ = add_list(0, count, false);
    outline_[loop_].until = layout_.last_line;
    return outline_.add(loop_, Kind::lines);
  }

  std::optional<Expression> size_of(const std::optional<Announced>& size) {
    if (!size) return std::nullopt;
    maybe_texts_.erase(fields_[size->field]);
    const Expression field = variable(fields_[size->field]);
    return shifted(size->times == 1 ? field : Expression::of(size->times) * field,
                   size->plus * one);
  }

  void add_variants(ValueId parent, const Piece& piece) {
    const ValueId choice = outline_.add(parent, Kind::choice);
    for (const auto& [keyword, width] : piece.variants) {
      const ValueId row = outline_.add(choice, Kind::row);
      outline_[outline_.add(row, Kind::keyword)].words = {keyword};
      add_fields(row, width - 1, nullptr);
    }
  }

  void add_piece(ValueId body, const Piece& piece, const Announcement* said) {
    pieces_.push_back(outline_.values.size());
    const ValueId parent = piece.is_run ? add_list(body, size_of(piece.count), false) : body;
    const Announcement::Entry entry = entries_for(said, 1)[0];
    if (piece.form == Piece::Form::variants) return add_variants(parent, piece);
    if (piece.form == Piece::Form::array) {
      add_leaf(add_list(parent, size_of(piece.length), true), Kind::number, said, entry);
    } else if (piece.form == Piece::Form::counted) {
      const ValueId row = outline_.add(parent, Kind::row);
      const auto entries = entries_for(said, 2);
      const ValueId count = add_leaf(row, Kind::number, said, entries[0]);
      add_leaf(add_list(row, variable(count), true), Kind::number, said, entries[1]);
      maybe_texts_.erase(count);
    } else if (piece.form != Piece::Form::fields || piece.width == 0) {
      const std::optional<Expression> length = size_of(piece.length);
      outline_[add_leaf(parent, Kind::text, said, entry)].size = length;
    } else if (piece.is_run && piece.width == 1) {
      add_leaf(parent, entry.is_text ? Kind::text : Kind::number, said, entry);
    } else {
      const ValueIds ids = add_fields(outline_.add(parent, Kind::row), piece.width, said);
      if (!piece.is_run) fields_.insert(fields_.end(), ids.begin(), ids.end());
    }
  }

  void see(ValueId id, std::string_view text) {
    Value& value = outline_[id];
    if (value.kind == Kind::number && !value.see_number(text)) texts_.insert(id);
    if (value.kind == Kind::text) value.see_text(text);
    if (value.parts.empty()) return;
    const std::vector<std::string_view> words = words_of(text);
    if (value.kind == Kind::list) {
      value.seen.add(std::ssize(words) * one);
      for (const std::string_view word : words) see(value.parts[0], word);
    }
    for (std::size_t i = 0; i < value.parts.size() && value.kind != Kind::list; ++i) {
      const ValueId part = value.parts[i];
      if (value.kind == Kind::choice) {
        if (*outline_[part + 1].words.begin() == words[0]) see(part, text);
      } else {
        see(part, outline_.is(part, Kind::list) ? trim(text.substr(words[0].size())) : words[i]);
      }
    }
  }

  void see_all(const Strings& inputs) {
    texts_ = maybe_texts_;
    for (const std::string& input : inputs) {
      const std::size_t cases = *walk(layout_, input, [&](std::size_t piece, const auto& lines) {
        const bool is_run = layout_.pieces[piece].is_run;
        if (is_run) outline_[pieces_[piece]].seen.add(std::ssize(lines) * one);
        for (const std::string_view line : lines) see(pieces_[piece] + (is_run ? 1 : 0), line);
      });
      if (loop_ != 0) outline_[loop_].seen.add(cases * one);
      if (layout_.loop == Layout::Loop::first_line) outline_[loop_ - 1].seen.add(cases * one);
    }
    for (Value& value : outline_.values)
      value.is_ragged = !value.size && value.seen.low != value.seen.high;
  }

  Layout layout_;
  Alignment alignment_;
  Outline outline_;
  ValueId loop_ = 0;
  ValueIds pieces_;
  ValueIds fields_;
  std::set<ValueId> maybe_texts_;  ///< the statement calls them strings, and they count nothing
  std::set<ValueId> texts_;
  std::map<const Announcement*, ValueIds> introduced_;
};

/// Lines of numbers whose lengths vary for no known reason follow some rule that was missed.
bool is_unexplained(const Outline& outline, bool has_cases) {
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    const Value& value = outline[id];
    if (value.is_array && value.is_ragged && outline.is(value.parent, Value::Kind::list) &&
        !has_cases)
      return true;
  }
  return false;
}

/// A story may name a few plain values without a word about their lines: `a와 b가 주어질 때`.
/// Only the names that the constraints use count.
void name_in_order(Outline& outline, Sentences sentences) {
  ValueIds leaves;
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    if (!outline[id].name.empty() || outline.is(id, Value::Kind::list)) return;
    if (outline[id].parts.empty()) leaves.push_back(id);
  }
  std::set<std::string> bounded;
  for (const Sentence& sentence : sentences) {
    if (sentence.section != Sentence::Section::story) {
      for (const Token& token : sentence.tokens) bounded.insert(token.text);
      continue;
    }
    Strings names;
    for (std::size_t at = 0; sentence.has({Tag::given}, at); ++at) {
      if (sentence[at].tag == Tag::name && bounded.contains(sentence[at].text) &&
          !is_one_of(sentence[at].text, names))
        names.push_back(sentence[at].text);
    }
    if (names.size() != leaves.size()) continue;
    for (std::size_t i = 0; i < names.size(); ++i) outline[leaves[i]].name = names[i];
    return;
  }
}

/// Two runs of lines often pass for one of `n + 1` or `2 * n`. A statement that means that says so.
int cost_of_odd_counts(const Layout& layout) {
  constexpr int each = 35;
  const auto is_odd = [](const Piece& piece) {
    return piece.count && (piece.count->times != 1 || piece.count->plus > 0);
  };
  return each * static_cast<int>(std::ranges::count_if(layout.pieces, is_odd));
}

/// What the statement says of cases, in the units of a layout's cost.
int bias_of(const Layout& layout, Sentences sentences) {
  constexpr int hint = 30;
  const auto names_last_line = [&](const Sentence& sentence) {
    return sentence.section == Sentence::Section::input &&
           contains(sentence.text, layout.last_line) &&
           contains_any(sentence.text,
                        {"마지막", "종료", "끝", " end", "terminat", "last", "final"});
  };
  if (layout.loop == Layout::Loop::last_line)
    return std::ranges::any_of(sentences, names_last_line) ? -5 * hint : 0;
  const bool is_loop = layout.loop != Layout::Loop::once;
  const bool is_run =
      layout.pieces.size() == 2 && layout.pieces[0].width == 1 && layout.pieces[1].is_run;
  if (mentions(sentences, Tag::cases)) return is_loop || is_run ? -hint : 0;
  return is_loop && !sentences.empty() ? hint : 0;
}

}  // namespace

std::optional<Outline> outline_of_program(const Strings& inputs, Sentences sentences) {
  constexpr std::size_t most_tries = 6;
  const std::vector<Announcement> announcements = read_announcements(sentences);
  const bool has_cases = mentions(sentences, Tag::cases);
  std::multimap<int, std::pair<Layout, Alignment>> ranked;
  for (const Layout& layout : find_layouts(inputs)) {
    const Alignment alignment = align(layout, announcements);
    ranked.emplace(layout.cost - alignment.agreement + bias_of(layout, sentences) +
                       (sentences.empty() ? 0 : cost_of_odd_counts(layout)),
                   std::pair(layout, alignment));
  }
  for (std::size_t tries = 0; tries < most_tries && !ranked.empty(); ++tries) {
    auto [layout, alignment] = ranked.extract(ranked.begin()).mapped();
    auto outline =
        OutlineBuilder(std::move(layout), std::move(alignment)).build(inputs, announcements);
    if (!outline) continue;
    if (is_unexplained(*outline, has_cases)) break;
    name_in_order(*outline, sentences);
    outline->choose_labels();
    return outline;
  }
  return std::nullopt;
}

}  // namespace grader::constraints
