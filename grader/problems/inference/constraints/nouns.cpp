#include "problems/inference/constraints/reading.hpp"

namespace grader::constraints {
namespace {

bool is_count_noun(const std::string& word) {
  return is_one_of(word, {"수", "개수", "갯수", "대수"});
}

bool is_time_noun(const std::string& word) {
  return is_one_of(word, {"시간", "시각", "시점"});
}

/// `좌표값` is `좌표`, and `논문별` is `논문`.
bool has_noun(const Strings& gloss, const std::string& noun) {
  constexpr std::size_t two_syllables = 6;
  return std::ranges::any_of(gloss, [&](const std::string& word) {
    const bool is_long = std::min(word.size(), noun.size()) >= two_syllables;
    return word == noun || (is_count_noun(word) && is_count_noun(noun)) ||
           (is_time_noun(word) && is_time_noun(noun)) ||
           (is_long && (word.starts_with(noun) || noun.starts_with(word) || noun.ends_with(word) ||
                        word.ends_with(noun)));
  });
}

/// How well a value's gloss answers to the nouns, of which the last is the head. 0 for not at all.
int match_of(const Value& value, const Strings& nouns, bool is_call) {
  const auto shared = static_cast<int>(std::ranges::count_if(
      nouns, [&](const std::string& noun) { return has_noun(value.gloss, noun); }));
  const bool has_head = has_noun(value.gloss, nouns.back());
  // What has a name is mostly called by it, so other words around its nouns mean something else.
  if (!value.name.empty() && value.kind == Value::Kind::number && shared + 1 < std::ssize(nouns))
    return 0;
  const bool is_enough =
      nouns.size() == 1 || shared > 1 ||
      (is_call && !is_one_of(nouns.back(), {"값", "길이", "크기", "숫자", "번호"}));
  if (!is_count_noun(nouns.back())) return has_head && is_enough ? 2 * shared : 0;
  if (nouns.size() == 1 || !has_noun(value.gloss, nouns[nouns.size() - 2])) return 0;
  return has_head || value.kind == Value::Kind::list ? 2 * shared : 0;
}

/// The values that were introduced with these nouns. Of a function's parameters only one can be.
References glossed(const Outline& outline, const Strings& nouns) {
  References best;
  int best_match = 1;
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    const int match = match_of(outline[id], nouns, outline.is_call);
    if (match > best_match) best.clear();
    if (match < best_match) continue;
    best_match = match;
    const bool is_count =
        is_count_noun(nouns.back()) && !std::ranges::any_of(outline[id].gloss, is_count_noun);
    best.push_back({.value = id, .is_length = is_count, .is_part = true});
  }
  // A column says more than the list that holds it.
  if (outline.is_call && best.size() > 1 && outline.list_around(best[1].value) == best[0].value)
    best.erase(best.begin());
  const bool are_columns = !best.empty() && outline.list_around(best[0].value) != 0;
  if (outline.is_call && are_columns)
    std::erase_if(best,
                  [&](const Reference& each) { return outline.list_around(each.value) == 0; });
  return outline.is_call && best.size() > 1 && !are_columns ? References{} : best;
}

/// `이 값`, `각 문자열`, `the array`: what was last spoken of.
References generic(const Reading& reading, Clause phrase) {
  const Outline& outline = reading.outline;
  const References& near = reading.topic ? reading.topic->references : reading.recent;
  if (reading.has(phrase, {Tag::text})) {
    const bool is_all = outline.is_call
                            ? !reading.topic && (!reading.has(phrase, {Tag::length}) ||
                                                 std::ranges::count(reading.sentence.tokens, "모든",
                                                                    &Token::text) > 0)
                            : false;
    References texts = all_within(outline, near, Value::Kind::text);
    for (const ValueId id : outline.find(0, Value::Kind::text)) {
      const bool is_unintroduced =
          !outline.is_call && outline[id].name.empty() && outline[id].gloss.empty();
      if (is_unintroduced && !reading.topic) texts.push_back({.value = id, .is_part = true});
    }
    return is_all || texts.empty() ? all_within(outline, {{0}}, Value::Kind::text) : texts;
  }
  References plain;
  for (const Reference& reference : near)
    plain.push_back({.value = reference.value, .is_part = reference.is_part});
  const bool is_of_items =
      reading.has(phrase, {Tag::element, Tag::value, Tag::figure, Tag::integer, Tag::letters});
  return is_of_items ? all_within(outline, plain,
                                  reading.has(phrase, {Tag::length}) ? Value::Kind::text
                                                                     : Value::Kind::number)
                     : plain;
}

Subject subject_of_phrase(const Reading& reading, Clause phrase) {
  const Sentence& sentence = reading.sentence;
  const bool sums_lengths = reading.has(phrase, {Tag::sum}) && reading.has(phrase, {Tag::length});
  // `길이의 합` is read as `길이`.
  if (sums_lengths && sentence.is_korean && sentence[phrase.to - 3].tag == Tag::length &&
      phrase.to - phrase.from >= 3)
    phrase.to -= 2;
  Strings nouns;
  bool is_generic = true;
  for (std::size_t at = phrase.from; at < phrase.to; ++at) {
    const Token& token = sentence[at];
    if (token.is({Tag::of, Tag::particle, Tag::filler, Tag::each, Tag::bound_before, Tag::copula,
                  Tag::promise, Tag::open, Tag::comma}) ||
        (sums_lengths && token.tag == Tag::sum))
      continue;
    nouns.push_back(token.text);
    const bool counts = (token.tag == Tag::figure && sentence[at - 1].tag == Tag::of) ||
                        (token.text == "number" && sentence[at + 1].tag == Tag::of);
    is_generic = is_generic && !counts &&
                 token.is({Tag::length, Tag::absolute, Tag::element, Tag::value, Tag::figure,
                           Tag::integer, Tag::list, Tag::text, Tag::letters}) &&
                 (token.tag != Tag::letters || token.text == "숫자");
  }
  if (nouns.empty()) return reading.topic.value_or(Subject{});
  if (!is_generic && nouns.size() > 1 && nouns.back() == "값") nouns.pop_back();
  References found =
      sentence.is_korean && !(is_generic && (nouns.size() == 1 || reading.outline.is_call))
          ? glossed(reading.outline, nouns)
          : References{};
  if (!found.empty() && !sums_lengths) return {found, Trust::linked};
  found.clear();
  const bool is_attribute = sentence[phrase.to - 1].is({Tag::length, Tag::absolute});
  if (is_generic) {
    found = generic(reading, phrase);
  } else if (is_attribute && nouns.size() > 1) {
    nouns.pop_back();
    found = glossed(reading.outline, nouns);
    if (reading.has(phrase, {Tag::length}))
      found = all_within(reading.outline, found, Value::Kind::text);
  }
  for (Reference& reference : found) {
    reference.is_length =
        reference.is_length || (is_generic ? reading.has(phrase, {Tag::length})
                                           : sentence[phrase.to - 1].tag == Tag::length);
    reference.is_sum = sums_lengths;
    reference.is_absolute = reading.has(phrase, {Tag::absolute});
  }
  return {found, is_generic && reading.topic ? reading.topic->trust : Trust::linked};
}

}  // namespace

Subject subject_of_nouns(const Reading& reading, Clause phrase) {
  Subject all{{}, Trust::stated};
  for (std::size_t at = phrase.from; at <= phrase.to; ++at) {
    if (at < phrase.to && reading.sentence[at].tag != Tag::also) continue;
    const Subject part = subject_of_phrase(reading, {std::exchange(phrase.from, at + 1), at});
    all.references.insert(all.references.end(), part.references.begin(), part.references.end());
    all.trust = std::max(all.trust, part.trust);
  }
  return all;
}

}  // namespace grader::constraints
