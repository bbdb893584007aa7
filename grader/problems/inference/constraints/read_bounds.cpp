#include "problems/inference/constraints/reading.hpp"

namespace grader::constraints {
namespace {

/// What a phrase such as `1 이상` or `between 1 and n` says of its subject.
struct WordedBound {
  std::vector<std::pair<std::string, Terms>> limits{};
  Tag unit = Tag::end;  ///< `unit` or `letter_unit`, if it counts something
  Trust trust = Trust::stated;
  bool counts_things = false;  ///< its unit is one such as `개`, and no measure such as `kg`
};

class BoundReader {
 public:
  BoundReader(Reading& reading, Clause clause)
      : reading_(reading),
        sentence_(reading.sentence),
        clause_(clause),
        phrase_start_(clause.from) {}

  void read() {
    const std::size_t last = clause_.to - 1;
    const bool is_denied = sentence_.is_korean ? sentence_[last].tag == Tag::denial
                                               : reading_.has(clause_, {Tag::denial});
    is_muted_ = is_denied || reading_.has(clause_, {Tag::condition}) ||
                sentence_.has({Tag::result}, 0, clause_.from);
    // In `k는 배달이 되는 시간을 나타내며, 9 이하`, the bound is on k again.
    if (sentence_.is_korean && reading_.subject && reading_.subject->references.empty() &&
        !reading_.has_gap && !sentence_.has({Tag::number, Tag::length}, 0, clause_.from))
      reading_.subject = reading_.topic;
    for (std::size_t at = clause_.from; at < clause_.to;) {
      const std::size_t start = at;
      if (reading_.used.contains(at)) {
        ++at;
      } else if (read_chain(reading_, at) || (!is_muted_ && (read_total(at) || read_bound(at))) ||
                 read_mention(at)) {
        reading_.use(start, at);
      } else {
        read_word(at++);
      }
    }
    if (reading_.has(clause_, {Tag::given, Tag::line})) bound_the_introduced();
  }

 private:
  void set_subject(const Subject& subject, std::size_t end, bool is_topic) {
    reading_.subject = subject;
    if (is_topic || !reading_.topic) reading_.topic = subject;
    subject_end_ = phrase_start_ = end;
    pending_.clear();
    strays_ = 0;
  }

  /// In `n, at most 100` an English subject has no verb.
  bool has_bound_next(std::size_t at) const {
    while (sentence_[at].is({Tag::comma, Tag::open, Tag::each, Tag::filler})) ++at;
    return !sentence_.is_korean && sentence_[at].is({Tag::bound_before, Tag::between, Tag::sorted});
  }

  bool read_mention(std::size_t& at) {
    const std::size_t start = at;
    const std::optional<References> found = reading_.terms.mentions(at, false);
    if (!found) return false;
    if (!found->empty()) reading_.last_named = *found;
    if (sentence_[at].is({Tag::unit, Tag::line, Tag::integer, Tag::letter_unit})) return true;
    // In `m분`, as in `m개`, the name is an amount of something else.
    if (sentence_[at].tag == Tag::word && sentence_[at].is_glued) pending_.clear();
    for (const WordedBound& bound : std::exchange(pending_, {})) apply(bound, {*found});
    // As in `상자의 수(a의 길이)는`.
    if (sentence_.is_korean && !found->empty() && sentence_[start - 1].text == "(" &&
        sentence_[at].text == ")" && sentence_[at + 1].tag == Tag::topic)
      ++at;
    if (sentence_[at - 2].tag == Tag::bound_before && sentence_[at - 1].tag == Tag::length)
      waiting_sign_ = sentence_[at - 2].meaning;
    const bool is_head = sentence_.is_korean || sentence_[start - 1].tag != Tag::of;
    const bool has_verb = sentence_[at].is({Tag::topic, Tag::subject});
    const bool has_other = sentence_[at].tag == Tag::consists && !sentence_.is_korean;
    if (!is_head || !(has_verb || has_other || has_bound_next(at))) {
      // An unknown name may be a letter of an alphabet, or a word to choose.
      if (found->empty()) at = start;
      return !found->empty();
    }
    const bool is_topic = sentence_[at].tag != Tag::subject;
    if (has_verb) ++at;
    if (found->empty() && sentence_.is_korean) {
      set_subject(subject_of_nouns(reading_, {phrase_start_, start}), at, is_topic);
      return true;
    }
    set_subject({*found}, at, is_topic);
    if (!found->empty() && (is_topic || reading_.outline.is_call)) reading_.recent = *found;
    return true;
  }

  void read_word(std::size_t at) {
    constexpr int most_strays = 3;
    const Token& token = sentence_[at];
    if (token.tag == Tag::result) is_muted_ = true;
    if (token.tag == Tag::bound_after && !is_muted_ &&
        !sentence_.has({Tag::result, Tag::explanation}, at))
      reading_.has_gap = true;
    if (token.tag == Tag::given) bound_the_introduced();
    if (token.is({Tag::word, Tag::count, Tag::line, Tag::graph})) pending_.clear();
    if (token.tag == Tag::word && !sentence_.is_korean && ++strays_ == most_strays)
      reading_.subject = Subject{};
    const bool ends_phrase =
        token.is({Tag::comma, Tag::close, Tag::given, Tag::consists, Tag::explanation}) ||
        is_one_of(token.text, {"로", "으로"});
    if (ends_phrase && sentence_.is_korean) phrase_start_ = at + 1;
    const bool is_linked =
        reading_.outline.is_call && reading_.subject && reading_.subject->trust != Trust::stated;
    if (is_linked && token.is({Tag::word, Tag::square, Tag::graph})) reading_.subject = Subject{};
    if (token.tag == Tag::bound_before) waiting_sign_ = token.meaning;
    if (token.is({Tag::topic, Tag::subject})) {
      if (sentence_[at - 1].tag == Tag::line ||
          (!sentence_.is_korean && reading_.has({phrase_start_, at}, {Tag::line}))) {
        reading_.subject.reset();
        reading_.topic.reset();
        phrase_start_ = at + 1;
      } else if (at > phrase_start_ && !sentence_[at - 1].is({Tag::natural, Tag::promise})) {
        const bool is_kept = token.tag == Tag::subject &&
                             sentence_[at - 1].is({Tag::integer, Tag::text, Tag::figure}) &&
                             !pending_.empty();
        const Subject subject = subject_of_nouns(reading_, {phrase_start_, at});
        const bool is_attribute = sentence_[at - 1].tag == Tag::length && reading_.topic;
        if (!is_kept) set_subject(subject, at + 1, token.tag == Tag::topic && !is_attribute);
      }
    } else if (token.tag == Tag::length &&
               sentence_[at + 1].is(
                   {Tag::number, Tag::name, Tag::bound_before, Tag::between, Tag::open})) {
      const Subject owner = reading_.topic.value_or(
          Subject{sentence_[at - 2].is_latin ? reading_.last_named : References{}});
      if (!owner.references.empty())
        set_subject({lengths_of(owner.references), owner.trust}, at + 1, false);
    }
  }

  /// `100 이하의 자연수가 주어진다` speaks of what the line holds.
  void bound_the_introduced() {
    References values = reading_.recent;
    if (values.size() > 1)
      std::erase_if(values, [&](const Reference& each) {
        return !reading_.outline[each.value].name.empty();
      });
    for (const WordedBound& bound : std::exchange(pending_, {})) {
      if (!reading_.outline.is_call) apply(bound, {values, Trust::linked});
    }
  }

  bool take_term(std::size_t& at, WordedBound& bound, const std::string& sign) {
    const std::optional<Terms> terms = reading_.terms.terms(at);
    if (!terms) return false;
    bound.limits.emplace_back(sign, terms->size() == 1 ? *terms : Terms{});
    const Token& next = sentence_[at];
    const bool is_word = next.is({Tag::word, Tag::name}) &&
                         (next.is_glued || sentence_[at + 1].tag == Tag::bound_after);
    if (next.tag == Tag::letter_unit || (!sentence_.is_korean && next.tag == Tag::letters)) {
      bound.unit = Tag::letter_unit;
    } else if (next.tag == Tag::unit ||
               (sentence_.is_korean
                    ? is_word
                    : next.is({Tag::word, Tag::element, Tag::integer, Tag::graph}))) {
      bound.unit = Tag::unit;
      bound.counts_things = is_one_of(next.text, {"개", "명", "종류"});
    } else {
      return true;
    }
    at += sentence_.is_korean ? 1 : 0;
    return true;
  }

  /// `between 1 and n`, `in the range [1, n)`.
  bool take_interval(std::size_t& at, WordedBound& bound) {
    const bool has_brackets = sentence_[at].tag == Tag::open_index;
    if (has_brackets) ++at;
    if (!take_term(at, bound, ">=") ||
        !sentence_[at].is({Tag::also, Tag::to, Tag::comma, Tag::ellipsis}))
      return false;
    ++at;
    if (!take_term(at, bound, "<=")) return false;
    if (has_brackets && sentence_[at++].tag == Tag::close) bound.limits.back().first = "<";
    return true;
  }

  /// What follows a term: `이하`, `부터 9까지`, `의 배수`, or the `이다` of `길이는 3이다`.
  bool take_ending(std::size_t& at, WordedBound& bound, bool follows_subject) {
    std::string& sign = bound.limits[0].first;
    if (sentence_[at].tag == Tag::particle && sentence_[at + 1].tag == Tag::bound_after) ++at;
    const Token& token = sentence_[at];
    if (token.tag == Tag::bound_after ||
        (token.tag == Tag::of && sentence_[at + 1].is({Tag::multiple, Tag::divisor}))) {
      sign = token.tag == Tag::of ? (sentence_[++at].tag == Tag::multiple ? "%" : "divides")
                                  : token.meaning;
      ++at;
      return true;
    }
    if (std::size_t next = at + 1;
        token.is({Tag::from, Tag::to, Tag::also}) || token.text == "에서") {
      WordedBound range = bound;
      range.limits[0].first = ">=";
      if (take_term(next, range, "<=") &&
          (sentence_[next].tag == Tag::to || token.text == "~" || token.tag == Tag::from) &&
          !sentence_[next].is({Tag::ordinal, Tag::line})) {
        std::tie(at, bound) = std::pair(next, range);
        return true;
      }
    }
    sign = waiting_sign_.empty() ? "=" : waiting_sign_;
    if (bound.unit == Tag::letter_unit && token.tag == Tag::particle &&
        sentence_[at + 1].tag == Tag::consists)
      return true;
    if (follows_subject && token.tag == Tag::length && sentence_.has({Tag::square}) &&
        reading_.subject) {
      reading_.subject->references = lengths_of(reading_.subject->references);
      return true;
    }
    const bool is_length = reading_.subject && !reading_.subject->references.empty() &&
                           reading_.subject->references[0].is_length;
    return follows_subject && (is_length || !waiting_sign_.empty()) &&
           (token.is({Tag::copula, Tag::pause, Tag::end}) || token.text == "로" ||
            sentence_[at + 1].tag == Tag::same ||
            (token.tag == Tag::comma && !waiting_sign_.empty()) ||
            (!sentence_.is_korean && token.is({Tag::also, Tag::comma, Tag::consists})));
  }

  /// `the sum of n * m over all test cases does not exceed 10^6`, whose subject is no mere name.
  bool read_total(std::size_t& at) {
    if (sentence_.is_korean || reading_.best_trust != Trust::stated ||
        !sentence_.has({Tag::sum}, at))
      return false;
    std::size_t end = at;
    const Terms summed = reading_.terms.terms(end).value_or(Terms{});
    if (summed.size() != 1 || !summed[0].is_sum || summed[0].expression.operands.empty())
      return false;
    while (sentence_[end].is({Tag::filler, Tag::topic})) ++end;
    const Token& bound = sentence_[end++];
    if (bound.tag != Tag::bound_before) return false;
    reading_.compare(summed, bound.meaning, reading_.terms.terms(end).value_or(Terms{}),
                     Trust::stated);
    at = phrase_start_ = end;
    return true;
  }

  bool read_bound(std::size_t& at) {
    const Token& token = sentence_[at];
    std::size_t end = at + 1;
    WordedBound bound;
    bool is_read = true;
    if (token.tag == Tag::natural) {
      bound = {
          {{">=", {{Expression::of(token.meaning == "1" ? 1 : 0)}}}}, Tag::end, Trust::implied};
    } else if (token.tag == Tag::parity) {
      bound.limits = {{token.meaning == "1" ? "odd" : "%", {{Expression::of(2)}}}};
      is_read = reading_.subject && (sentence_[end].is({Tag::copula, Tag::pause, Tag::end}) ||
                                     is_one_of(sentence_[end].text, {"로", ")", "integer"}));
    } else if (token.tag == Tag::bound_before) {
      is_read = take_term(end, bound, token.meaning);
      if (sentence_[end].tag == Tag::bound_after) ++end;
    } else if (token.tag == Tag::between) {
      is_read = take_interval(end, bound);
    } else {
      end = at;
      is_read = take_term(end, bound, "") && take_ending(end, bound, at == subject_end_);
      if (is_read && end == at + 1 && bound.limits[0].first == "=" &&
          reading_.terms.is_free_name(at) && bound.unit == Tag::end &&
          !reading_.subject->references.empty())
        reading_.outline.aliases.emplace(token.text, reading_.subject->references[0].value);
    }
    if (!is_read) return false;
    waiting_sign_.clear();
    at = phrase_start_ = end;
    if (reading_.subject) {
      apply(bound, *reading_.subject);
    } else if (bound.unit == Tag::letter_unit && reading_.best_trust == Trust::stated) {
      apply(bound, {reading_.recent, Trust::linked});
    } else {
      pending_.push_back(bound);
    }
    return true;
  }

  /// `3개 이상` counts a list's items, and `3글자 이상` a text's letters.
  Subject measured(const WordedBound& bound, Subject subject) const {
    References& references = subject.references;
    if (references.empty() || references[0].is_length) return subject;
    if (bound.unit == Tag::letter_unit)
      return {lengths_of(all_within(reading_.outline, references, Value::Kind::text)),
              subject.trust};
    const Value& value = reading_.outline[references[0].value];
    // `집은 3개 이상` counts the list that was introduced with that noun. `각 집은` does not.
    if (bound.counts_things && value.kind == Value::Kind::list && value.parent == 0 &&
        subject.trust == Trust::linked && !sentence_.has({Tag::each}))
      return {lengths_of(references), Trust::linked};
    if (bound.unit != Tag::unit || references[0].is_part || value.kind != Value::Kind::list)
      return subject;
    return {bound.limits.size() == 2 || sentence_.is_korean ? lengths_of(references) : References{},
            Trust::linked};
  }

  void apply(const WordedBound& bound, const Subject& given) {
    const bool is_unknown = given.references.empty() && bound.trust == Trust::stated &&
                            !bound.counts_things && bound.unit != Tag::letter_unit;
    const Subject subject = is_unknown ? reading_.unknown_subject() : measured(bound, given);
    Terms terms = terms_of(reading_.outline, subject.references);
    std::erase_if(terms, [](const Term& term) { return term.is_loose; });
    if (terms.empty() && bound.limits.size() == 2 && note_digits(bound)) return;
    // A story's nouns, and what it compares, are too seldom the input's.
    const auto is_constant = [](const auto& limit) {
      return is_one_of(limit.first, {"<", "<=", ">", ">=", "="}) && limit.second.size() == 1 &&
             variables_of(limit.second[0].expression).empty();
    };
    if (reading_.best_trust != Trust::stated &&
        (subject.trust != Trust::stated || !std::ranges::all_of(bound.limits, is_constant)))
      return;
    const Trust trust = std::max(bound.trust, subject.trust);
    for (const auto& [sign, limit] : bound.limits) {
      if (!is_one_of(sign, {"%", "odd", "divides"})) {
        reading_.compare(terms, sign, limit, trust);
        continue;
      }
      reading_.has_gap = reading_.has_gap || terms.empty() || limit.empty();
      for (const Term& term : limit.empty() ? Terms{} : terms) {
        const auto& [whole, part] =
            sign == "divides" ? std::pair(limit[0], term) : std::pair(term, limit[0]);
        reading_.add(
            {Rule::Kind::equal, trust,
             Expression::combine(Expression::Kind::remainder, whole.expression, part.expression),
             Expression::of(sign == "odd" ? 1 : 0)});
      }
    }
  }

  /// Of a text, `1부터 9까지` gives its digits.
  bool note_digits(const WordedBound& bound) {
    Strings ends;
    for (const auto& [sign, limit] : bound.limits) {
      if (!limit.empty() && limit[0].expression.kind == Expression::Kind::number)
        ends.push_back(limit[0].expression.text());
    }
    if (join(ends, "-").size() != 3 || ends.size() != 2 || !sentence_.has({Tag::consists}))
      return false;
    reading_.digits = join(ends, "-");
    return true;
  }

  Reading& reading_;
  const Sentence& sentence_;
  Clause clause_;
  std::size_t phrase_start_;
  std::size_t subject_end_ = SIZE_MAX;
  std::vector<WordedBound> pending_;  ///< they came before their subject
  std::string waiting_sign_;          ///< of `최대 길이는 100`
  bool is_muted_ = false;             ///< it tells of one case, of the answer, or of what is not so
  int strays_ = 0;                    ///< unknown words since the subject
};

}  // namespace

void read_bounds(Reading& reading, Clause clause) {
  BoundReader(reading, clause).read();
}

}  // namespace grader::constraints
