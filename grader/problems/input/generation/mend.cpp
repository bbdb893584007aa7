// The validator reads the text and reports what is broken, which gives edits. Since one edit can
// break another rule, this is repeated until there are none.

#include "problems/input/generation/mend.hpp"

#include "problems/input/generation/condition_mender.hpp"
#include "problems/input/generation/writer.hpp"
#include "problems/input/validation/reading.hpp"

namespace grader::input {
namespace {

std::string spelling_of(const Datum& datum, bool json) {
  Printer printer(json);
  if (datum.kind == Datum::Kind::word) {
    const bool bare = datum.word != nullptr && std::ranges::all_of(datum.word->choices, is_bare);
    printer.word(text_of(datum.values), !bare);
    return printer.text;
  }
  for (const std::int64_t value : datum.values) {
    if (datum.kind == Datum::Kind::letters) {
      printer.word(text_of({value}), true);
    } else {
      printer.number(value, datum.decimals);
    }
    if (datum.column) printer.end_line();
  }
  return printer.text;
}

class MendingPass : public Mender {
 public:
  MendingPass(const Description& description, const std::string& text, Effort& effort)
      : text_(text), json_(description.arguments), effort_(effort) {
    Reading reading(description, text);
    reading.mender = this;
    read_all(description, reading);
  }

  std::size_t edited_bytes() const {
    std::size_t bytes = 0;
    for (const auto& [offset, edit] : edits_) bytes += edit.length + 1;
    return bytes;
  }

  /// An edit that lies within another is left out.
  std::string result() const {
    std::string edited;
    std::size_t done = 0;
    for (const auto& [offset, edit] : edits_) {
      if (offset < done) continue;
      edited.append(text_, done, offset - done).append(edit.text);
      done = offset + edit.length;
    }
    return edited.append(text_, done);
  }

  void meet(const Walk& condition, Reading& reading) override {
    if (awaits_order_) return;
    for (const Datum* datum : meet_condition(condition, reading, effort_)) rewrite(*datum);
  }

  void arrange(const Array& array, Datum& datum) override {
    const Numbers before = datum.values;
    if (array.distinct) spread(datum);
    if (array.order != Array::Order::any) std::sort(datum.values.begin(), datum.values.end());
    if (array.order == Array::Order::descending)
      std::reverse(datum.values.begin(), datum.values.end());
    if (datum.values != before) rewrite(datum);
  }

  void rewrite(const Datum& datum) override {
    Replacement& edit = edits_[datum.place.offset];
    if (edit.length > datum.place.length) return;
    edit = {datum.place.length, datum.round ? text_.substr(datum.round->offset, datum.round->length)
                                            : spelling_of(datum, json_)};
  }

  /// Later conditions would see the old order, so they wait for the next pass.
  void reorder(const std::vector<Excerpt>& places, const std::vector<std::size_t>& order) override {
    awaits_order_ = true;
    if (edits_.lower_bound(places.front().offset) != edits_.end()) return;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Excerpt source = places[order[i]];
      edits_[places[i].offset] = {places[i].length, text_.substr(source.offset, source.length)};
    }
  }

 private:
  struct Replacement {
    std::size_t length = 0;
    std::string text;
  };

  /// Each value that came before moves to a free one, which is looked for ever further away.
  void spread(Datum& datum) {
    std::unordered_set<std::int64_t> taken;
    std::vector<std::int64_t*> again;
    for (std::int64_t& value : datum.values) {
      if (!taken.insert(value).second) again.push_back(&value);
    }
    for (std::int64_t* value : again) {
      const Quantity centre = *value;
      for (Quantity reach = 1; !taken.insert(*value).second; reach = std::min(2 * reach, huge)) {
        if (--effort_.steps_left < 0) return;
        *value = effort_.random.between(within(datum.span, centre - reach),
                                        within(datum.span, centre + reach));
      }
    }
  }

  const std::string& text_;
  bool json_;
  Effort& effort_;
  std::map<std::size_t, Replacement> edits_;  ///< by offset
  bool awaits_order_ = false;
};

}  // namespace

std::string mended(const Description& description, std::string text, std::uint64_t seed) {
  if (description.watched.empty()) return text;
  // Past this many bytes of edits, another attempt is the better hope.
  std::int64_t bytes_left = 2000 + 8 * std::ssize(text);
  constexpr int most_passes = 20;
  Effort effort{gen::Random(seed), 20'000 + 20 * std::ssize(text), description.outer_bounds()};
  for (; effort.pass < most_passes && effort.steps_left > 0 && bytes_left > 0; ++effort.pass) {
    const MendingPass pass(description, text, effort);
    if (pass.edited_bytes() == 0) break;
    bytes_left -= static_cast<std::int64_t>(pass.edited_bytes());
    text = pass.result();
  }
  return text;
}

}  // namespace grader::input
