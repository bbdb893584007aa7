#include "problems/inference/constraints/terms.hpp"

#include <ranges>

namespace grader::constraints {

References items_of(const Outline& outline, const References& references) {
  References items;
  for (Reference reference : references) {
    reference.is_part = true;
    const ValueIds& parts = outline[reference.value].parts;
    for (const ValueId part : parts.empty() ? ValueIds{reference.value} : parts) {
      reference.value = part;
      items.push_back(reference);
    }
  }
  return items;
}

References lengths_of(References references) {
  for (Reference& reference : references) reference.is_length = true;
  return references;
}

References all_within(const Outline& outline, const References& references, Value::Kind kind) {
  References found;
  for (const Reference& reference : references) {
    for (const ValueId id : outline.find(reference.value, kind))
      found.push_back({.value = id, .is_part = true});
  }
  return found;
}

References TermReader::named(const std::string& name) const {
  References found;
  for (ValueId id = 1; id < outline_.values.size(); ++id) {
    if (outline_[id].name == name) found.push_back({id});
  }
  if (const auto alias = outline_.aliases.find(name); alias != outline_.aliases.end())
    found.push_back({alias->second, true});
  return found;
}

/// Whether it stands for any position, and not for one such as the first.
bool TermReader::is_index(std::string_view text) const {
  if (sentence_.has({Tag::ellipsis})) return true;
  const std::string first(text.substr(0, 1));
  return !text.empty() && !is_digit(text[0]) && (contains("ij", first) || named(first).empty()) &&
         (text.size() == 1 || contains("+-,j", text.substr(1, 1)));
}

/// Of `a_`, the values `a_1`, `a_2` and so on.
References TermReader::numbered(const std::string& stem) const {
  References found;
  for (ValueId id = 1; id < outline_.values.size(); ++id) {
    const std::string& name = outline_[id].name;
    if (name.starts_with(stem) && is_digit(name[stem.size()])) found.push_back({id});
  }
  return found;
}

/// `a_i` and `Ai` are the items of `a` and `A`. A function's `N` may be its parameter `n`.
References TermReader::subscripted(const std::string& name) const {
  if (References found = named(name); !found.empty()) return found;
  const std::size_t mark = name.rfind('_');
  if (mark != std::string::npos && is_index(name.substr(mark + 1))) {
    const References found = named(name.substr(0, mark));
    return found.empty() ? numbered(name.substr(0, mark + 1)) : items_of(outline_, found);
  }
  if (name.size() == 2 && name[1] == 'i') return items_of(outline_, named(name.substr(0, 1)));
  return outline_.is_call && name == "N" ? named("n") : References{};
}

bool TermReader::is_free_name(std::size_t at) const {
  const Token& token = sentence_[at];
  return token.tag == Tag::name && !is_one_of(token.text, {"i", "j"}) &&
         subscripted(token.text).empty() && !sentence_[at + 1].is({Tag::open_index, Tag::of});
}

void TermReader::read_indexes(std::size_t& at, References& found) const {
  std::string last_index;
  while (sentence_[at].tag == Tag::open_index && (sentence_[at].is_glued || !last_index.empty())) {
    const Token& index = sentence_[at + 1];
    at = sentence_.after_brackets(at);
    References next;
    for (const Reference& reference : found) {
      const Value& value = outline_[reference.value];
      if (value.kind == Value::Kind::row && index.tag == Tag::number && index.text.size() == 1) {
        const std::size_t column = index.text[0] - '0';
        if (column < value.parts.size())
          next.push_back({.value = value.parts[column], .is_part = true});
      } else if ((is_index(index.text) && index.text != last_index) || sentence_[at].text == ".") {
        // `grid[0].length` is the length of every row.
        std::ranges::copy(items_of(outline_, {reference}), std::back_inserter(next));
      }
    }
    found = next;
    last_index = index.text;
  }
  if (sentence_[at].text == "." && is_one_of(sentence_[at + 1].text, {"length", "size"})) {
    found = lengths_of(found);
    at += sentence_[at + 2].tag == Tag::open && sentence_[at + 3].tag == Tag::close ? 4 : 2;
  }
}

/// Passes `(자릿수)`, `(= n)` or `(i)`, but no arithmetic and no bounds.
bool TermReader::skip_remark(std::size_t& at, const References& found) {
  if (sentence_[at].text != "(") return false;
  const std::size_t end = sentence_.after_brackets(at);
  const std::size_t first = at + (sentence_[at + 1].text == "=" ? 2 : 1);
  if (sentence_.has({Tag::comparison, Tag::number, Tag::sign, Tag::bound_before}, first, end) ||
      sentence_.has({Tag::comma}, first + (sentence_[first].tag == Tag::filler ? 2 : 0), end))
    return false;
  if (end == first + 2 && is_free_name(first) && found.size() == 1 && found[0].is_length)
    outline_.aliases.emplace(sentence_[first].text, found[0].value);
  at = end;
  return true;
}

std::optional<Tag> TermReader::korean_step(std::size_t& at) {
  std::size_t next = at;
  while (sentence_[next].is({Tag::of, Tag::list, Tag::each, Tag::filler}) ||
         sentence_[next].text == "에" ||
         (sentence_[next].tag == Tag::bound_before && sentence_[next + 1].tag == Tag::length))
    ++next;
  const bool is_each = sentence_.has({Tag::each}, at, next);
  const Token& noun = sentence_[next++];
  std::size_t after = next;
  skip_remark(after, {});
  if (sentence_[after].tag == Tag::of) ++after;
  const bool is_counted = sentence_[after].is({Tag::count, Tag::figure});
  const bool is_measured = is_counted || sentence_[after].tag == Tag::length;
  std::optional<Tag> step;
  if ((noun.tag == Tag::element && is_counted) ||
      (noun.is({Tag::row, Tag::column}) && is_measured && !is_each)) {
    at = after + 1;
    return noun.tag == Tag::column ? Tag::column : Tag::length;
  }
  if (noun.tag == Tag::row && sentence_[next].tag == Tag::also &&
      sentence_[next + 1].tag == Tag::column && sentence_[next + 3].is({Tag::length, Tag::count})) {
    at = next + 4;
    return Tag::square;
  }
  if (noun.is({Tag::length, Tag::value, Tag::sum, Tag::absolute, Tag::element})) step = noun.tag;
  if (noun.tag == Tag::text && next > at + 1) step = Tag::text;
  if (noun.is({Tag::count, Tag::figure})) step = Tag::length;
  // `a에 있는 수` is no count.
  if (noun.tag == Tag::row || (noun.tag == Tag::figure && sentence_[next - 2].tag == Tag::filler) ||
      (is_each && noun.is({Tag::figure, Tag::letters, Tag::word, Tag::integer}) &&
       sentence_[next].is({Tag::topic, Tag::comparison})))
    step = Tag::element;
  if (step) at = next;
  return step;
}

/// Of `the length of each element of a`, from the outermost. It leaves `at` on the name.
std::vector<Tag> TermReader::english_steps(std::size_t& at) const {
  std::vector<Tag> steps;
  for (; !sentence_[at].is_latin || subscripted(sentence_[at].text).empty(); ++at) {
    const Token& token = sentence_[at];
    const bool has_of = sentence_[at + 1].tag == Tag::of;
    if (token.text == "∑") {
      steps.push_back(Tag::sum);
    } else if (token.text == "number" && has_of) {
      if (!sentence_[at + 2].is({Tag::element, Tag::letter_unit, Tag::text}) ||
          sentence_[at + 3].tag != Tag::of)
        break;
      steps.push_back(Tag::length);
      at += 3;
    } else if (has_of && token.is({Tag::length, Tag::sum, Tag::absolute, Tag::value, Tag::element,
                                   Tag::integer, Tag::text})) {
      steps.push_back(token.is({Tag::integer, Tag::text}) ? Tag::element : token.tag);
      ++at;
    } else if (sentence_.is_korean || !token.is({Tag::filler, Tag::each, Tag::list, Tag::text,
                                                 Tag::integer, Tag::value})) {
      break;
    }
  }
  return steps;
}

References TermReader::after_step(const References& references, Tag step) const {
  if (step == Tag::element) return items_of(outline_, references);
  if (step == Tag::text) return all_within(outline_, references, Value::Kind::text);
  if (step == Tag::square) {
    References sides = references;
    std::ranges::copy(items_of(outline_, references), std::back_inserter(sides));
    return lengths_of(sides);
  }
  // The size of a list's number is its value.
  const bool are_items = !references.empty() && references[0].is_part &&
                         outline_.is(references[0].value, Value::Kind::number);
  if (step == Tag::length && !(are_items && contains(sentence_.text, "원소의 크기")))
    return lengths_of(references);
  if (step == Tag::column) return lengths_of(items_of(outline_, references));
  References next = references;
  for (Reference& reference : next) {
    reference.is_sum = reference.is_sum || step == Tag::sum;
    reference.is_absolute = reference.is_absolute || step == Tag::absolute;
  }
  return next;
}

/// `|x|` or `len(x)`.
std::optional<References> TermReader::enclosed(std::size_t& at) {
  const bool has_bars = sentence_[at].tag == Tag::bar;
  std::size_t next = at + (has_bars ? 1 : 2);
  std::optional<References> found = sentence_[next].tag == Tag::bar ? std::nullopt : mention(next);
  if (!found || sentence_[next].tag != (has_bars ? Tag::bar : Tag::close)) return std::nullopt;
  for (Reference& reference : *found)
    (outline_.is(reference.value, Value::Kind::number) ? reference.is_absolute
                                                       : reference.is_length) = true;
  at = next + 1;
  return found;
}

/// `Node.val`, or `number of nodes in the list`.
std::optional<References> TermReader::nodes(std::size_t& at) const {
  References lists;
  for (const ValueId id : outline_.linked_lists) lists.push_back({id});
  if (lists.empty()) return std::nullopt;
  if (sentence_[at].tag == Tag::graph && sentence_[at + 1].text == "." &&
      sentence_[at + 2].text == "val") {
    at += 3;
    return items_of(outline_, lists);
  }
  std::size_t next = at + (sentence_[at + 2].text == "the" ? 3 : 2);
  if (sentence_[at].text != "number" || sentence_[next++].text != "nodes") return std::nullopt;
  while (sentence_[next].is({Tag::of, Tag::filler, Tag::each}) || sentence_[next].text == "linked")
    ++next;
  if (!is_one_of(sentence_[next].text, {"list", "lists"})) return std::nullopt;
  at = next + 1;
  return lengths_of(lists);
}

std::optional<References> TermReader::mention(std::size_t& at) {
  std::size_t next = at;
  const std::vector<Tag> outer_steps = english_steps(next);
  if (auto found = outer_steps.empty() ? nodes(next) : std::nullopt) {
    at = next;
    return found;
  }
  const bool is_of_words = !outer_steps.empty() && sentence_[next - 1].text == "in" &&
                           is_one_of(sentence_[next - 2].text, {"word", "words"});
  const Token& name = sentence_[next];
  const bool is_enclosed = name.tag == Tag::bar || (is_one_of(name.text, {"len", "abs"}) &&
                                                    sentence_[next + 1].text == "(");
  std::optional<References> found = is_enclosed ? enclosed(next) : subscripted(name.text);
  if (!found || (!is_enclosed && name.tag != Tag::name &&
                 (found->empty() || !(name.is_latin || name.is({Tag::quote, Tag::word})))))
    return std::nullopt;
  if (!is_enclosed) read_indexes(++next, *found);
  // As in `표(board)의 크기`.
  if (sentence_.is_korean && sentence_[next - 2].text == "(" && sentence_[next].text == ")" &&
      sentence_[next + 1].tag == Tag::of)
    ++next;
  steps_.clear();
  for (;;) {
    if (skip_remark(next, *found)) continue;
    const std::optional<Tag> step = sentence_.is_korean ? korean_step(next) : std::nullopt;
    if (!step) break;
    found = after_step(*found, *step);
    steps_.push_back(*step);
  }
  for (const auto& step : std::views::reverse(outer_steps)) found = after_step(*found, step);
  while (sentence_.is_korean ? sentence_[next].is({Tag::list, Tag::each})
                             : !outer_steps.empty() && sentence_[next].tag == Tag::filler)
    ++next;
  // A word in a sentence is no value of its own.
  if (is_of_words && !found->empty() && outline_[found->front().value].parent == 0 &&
      outline_.is(found->front().value, Value::Kind::text))
    found->clear();
  // `a의 짝수` is not `a`.
  if (sentence_.is_korean && sentence_[next].tag == Tag::of &&
      !sentence_[next + 1].is({Tag::multiple, Tag::divisor}))
    found->clear();
  at = next;
  return found;
}

std::optional<References> TermReader::mentions(std::size_t& at, bool by_commas_only) {
  std::optional<References> all = mention(at);
  bool are_bare = steps_.empty();
  while (all &&
         (sentence_[at].tag == Tag::comma || (sentence_[at].tag == Tag::also && !by_commas_only))) {
    std::size_t next = at + 1;
    while (sentence_[next].is({Tag::comma, Tag::ellipsis}) ||
           (sentence_[next].tag == Tag::also && !by_commas_only))
      ++next;
    const std::optional<References> more = mention(next);
    if (!more || sentence_[next].tag == Tag::sign) break;
    if (!steps_.empty() && are_bare) {
      References earlier = *all;
      for (const Tag step : steps_) earlier = after_step(earlier, step);
      const bool are_numbers =
          !all->empty() && outline_.is(all->front().value, Value::Kind::number);
      if (!are_numbers || !terms_of(outline_, earlier).empty()) all = earlier;
      are_bare = false;
    }
    for (const Reference& reference : *more) {
      if (std::ranges::count(*all, reference) == 0) all->push_back(reference);
    }
    at = next;
  }
  return all;
}

}  // namespace grader::constraints
