#include "problems/inference/constraints/guesses.hpp"
#include "problems/inference/constraints/reading.hpp"

namespace grader::constraints {
namespace {

/// `a[i] < a[i+1]` and `a[i] != a[j]`.
void compare_neighbours(Reading& reading, ValueId id, const std::string& sign, Trust trust) {
  const ValueId list = reading.outline[id].parent;
  if (!reading.outline.is(id, Value::Kind::number) ||
      (sign == "=" && is_size(reading.outline, id))) {
    reading.is_understood = true;
  } else if (!reading.outline.is(list, Value::Kind::list) || sign == "=") {
    reading.has_gap = true;
  } else {
    if (sign != "!=")
      reading.add(
          {sign[0] == '<' ? Rule::Kind::ascending : Rule::Kind::descending, trust, {}, {}, list});
    if (sign != "<=" && sign != ">=") reading.add({Rule::Kind::distinct, trust, {}, {}, list});
  }
}

void compare_pair(Reading& reading, const Term& left, const std::string& sign, const Term& right,
                  Trust trust) {
  const ValueIds ids = variables_of(left.expression);
  if (is_variable(left.expression) && are_alike(left.expression, right.expression))
    return compare_neighbours(reading, ids[0], sign, trust);
  if (sign[0] == '>') return compare_pair(reading, right, "<" + sign.substr(1), left, trust);
  if (left.is_loose || right.is_loose) trust = std::max(trust, Trust::linked);
  using enum Rule::Kind;
  const Rule::Kind kind = sign == "<"    ? below
                          : sign == "<=" ? at_most
                          : sign == "="  ? equal
                                         : differs;
  const bool is_plain_zero =
      ids.empty() && right.is_absolute && kind == at_most && left.expression.number == 0;
  if ((ids.empty() && variables_of(right.expression).empty()) || is_plain_zero) {
    reading.is_understood = true;
    // The statement lets the width vary, so the columns are not what they seemed.
    if ((left.is_width || right.is_width) && !are_alike(left.expression, right.expression))
      reading.has_gap = reading.lacks_bound = true;
  } else if (right.is_sum || right.is_absolute ||
             ((left.is_sum || left.is_absolute) && sign[0] != '<')) {
    reading.has_gap = true;
    reading.lacks_bound = reading.lacks_bound || left.is_absolute || right.is_absolute;
  } else if (left.is_sum) {
    reading.add({total, trust, left.expression, shifted(right.expression, kind == below ? -one : 0),
                 reading.outline.list_around(ids.at(0))});
  } else {
    reading.add({kind, trust, left.expression, right.expression});
    const bool is_number = right.expression.kind == Expression::Kind::number;
    if (left.is_absolute)
      reading.add(
          {kind, trust,
           is_number ? constant(-right.expression.number) : Expression::of(0) - right.expression,
           left.expression});
  }
}

/// `a는 배열로 주어지며` and `k는 상자의 번호이고` only say what a value is.
bool is_definition(const Sentence& sentence, Clause clause) {
  // `k는 a에 있는 수` ties it to another.
  for (std::size_t at = clause.from; sentence.is_korean && at < clause.to; ++at) {
    if (sentence[at].is_latin && is_one_of(sentence[at + 1].text, {"에", "의"}) &&
        sentence.has({Tag::topic}, clause.from, at))
      return false;
  }
  std::size_t last = clause.to - 1;
  while (last > clause.from && (sentence[last].is({Tag::copula, Tag::given, Tag::particle}) ||
                                is_one_of(sentence[last].text, {"형태", "형"})))
    --last;
  if (sentence[last - 1].tag == Tag::consists && sentence[last].tag != Tag::denial &&
      sentence[last - 3].tag == Tag::integer)
    last -= 3;
  const bool is_of_thing = sentence[last - 1].tag == Tag::of &&
                           sentence[last - 2].tag == Tag::word && sentence[last].tag == Tag::word &&
                           sentence[clause.to].text.starts_with("이");
  const bool is_kind =
      is_of_thing ||
      sentence[last].is(
          {Tag::list, Tag::text, Tag::integer, Tag::natural, Tag::count, Tag::figure}) ||
      is_one_of(sentence[last].text, {"string", "숫자", "번호", "좌표", "위치", "시간", "이름"});
  return is_kind && !sentence.has({Tag::promise, Tag::bound_after, Tag::bound_before,
                                   Tag::comparison, Tag::different},
                                  clause.from, last);
}

/// Whether a clause that gave no rule seems to hold one.
bool seems_a_rule(const Sentence& sentence, Clause clause) {
  const auto has = [&](std::initializer_list<Tag> tags) {
    return sentence.has(tags, clause.from, clause.to);
  };
  const std::size_t last = clause.to - (sentence[clause.to - 1].tag == Tag::copula ? 2 : 1);
  const bool names_columns = has({Tag::open_index}) && has({Tag::comma}) &&
                             !has({Tag::denial, Tag::quote, Tag::comparison});
  // `…만 주어집니다` and `…도록 주어집니다` restrict the input, even by its answer.
  const bool selects =
      sentence[last].tag == Tag::given &&
      contains_any(sentence.text, {"만 주어", "만 입력", "도록 주어", "도록 입력"});
  const bool restricts = sentence[last].tag == Tag::denial || has({Tag::promise}) ||
                         (has({Tag::consists}) && has({Tag::given}));
  if (selects) return true;
  if (names_columns || clause.to - clause.from < 2 || is_definition(sentence, clause)) return false;
  if (has({Tag::may})) return has({Tag::promise});
  if (restricts) return sentence[sentence.is_korean ? last : clause.from].tag != Tag::result;
  if (sentence.has({Tag::condition, Tag::result})) return false;
  return has({Tag::bound_after, Tag::bound_before, Tag::comparison, Tag::different}) ||
         (sentence.section == Sentence::Section::constraints &&
          !sentence.has({Tag::explanation}, clause.from));
}

/// Returns whether it seems to hold a rule that was not understood.
bool read_sentence(Reading& reading, const std::vector<Outline::Introduction>& introductions) {
  const Sentence& sentence = reading.sentence;
  bool is_unread = false;
  for (Clause clause; clause.from < sentence.tokens.size(); clause.from = clause.to + 1) {
    for (clause.to = clause.from; !sentence[clause.to].is({Tag::pause, Tag::end});) ++clause.to;
    for (const Outline::Introduction& introduction : introductions) {
      if (introduction.token > clause.to || introduction.token < clause.from) continue;
      reading.recent.clear();
      for (const ValueId id : introduction.values) reading.recent.push_back({id});
    }
    reading.is_understood = false;
    read_dimensions(reading, clause);
    read_bounds(reading, clause);
    read_traits(reading, clause);
    is_unread = is_unread || (!reading.is_understood && seems_a_rule(sentence, clause));
  }
  return is_unread || reading.has_gap || sentence.has({Tag::intricate});
}

/// Before any is named, "the values" are those of a function's only list, or its plain numbers.
References evident_subject(const Outline& outline) {
  References lists;
  References numbers;
  for (const ValueId id : outline.is_call ? outline[0].parts : ValueIds{}) {
    const bool are_numbers = outline.is(id, Value::Kind::row) && !outline.is_tuple(id);
    for (const ValueId part : are_numbers ? outline[id].parts : ValueIds{id})
      (part == id ? lists : numbers).push_back({part});
  }
  return lists.empty() ? numbers : lists.size() == 1 ? lists : References{};
}

/// The one number or length that no rule speaks of, if it is a number. The items of short rows may
/// each mean something else, so they are never that one.
References spare_number(const Outline& outline, const Rules& rules) {
  std::set<ValueId> bounded;
  for (const Rule& rule : rules) {
    if (rule.kind == Rule::Kind::words) bounded.insert(rule.value);
    if (rule.kind > Rule::Kind::equal || rule.trust == Trust::implied) continue;
    for (const ValueId id : variables_of(rule.left - rule.right)) bounded.insert(id);
  }
  ValueIds rest;
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    const bool varies = outline.is(id, Value::Kind::number) || outline.has_length(id);
    if (varies && !bounded.contains(id)) rest.push_back(id);
  }
  if (rest.size() != 1 || !outline.is(rest[0], Value::Kind::number)) return {};
  const ValueId list = outline.list_around(rest[0]);
  const bool is_in_short_rows = outline[list].is_array && outline[list].parent != 0 &&
                                outline[list].seen.low == outline[list].seen.high;
  return is_in_short_rows ? References{} : References{{.value = rest[0], .is_part = true}};
}

StatedRules read_once(Sentences sentences, Outline& outline, const References& spare = {}) {
  StatedRules stated;
  References recent = evident_subject(outline);
  for (std::size_t index = 0; index < sentences.size(); ++index) {
    const Sentence& sentence = sentences[index];
    const bool is_story = sentence.section == Sentence::Section::story;
    if (index > 0 && sentence.section != sentences[index - 1].section) recent.clear();
    const Trust trust =
        is_story && sentences[0].section != sentence.section ? Trust::linked : Trust::stated;
    Reading reading{sentence, outline, stated.rules, trust, recent, spare};
    std::vector<Outline::Introduction> introductions = outline.introductions;
    std::erase_if(introductions, [&](const auto& each) { return each.sentence != index; });
    const bool is_unread = read_sentence(reading, introductions);
    if (is_story ? sentence.has({Tag::promise}) &&
                       contains_any(sentence.text, {"보장", "guaranteed", "assume"})
                 : is_unread)
      stated.unread.push_back(sentence.text);
    stated.lacks_bound = stated.lacks_bound || (reading.lacks_bound && !is_story);
    if (reading.is_unclaimed) stated.unclaimed.push_back(sentence.text);
    recent = reading.recent;
  }
  return stated;
}

}  // namespace

bool Rule::is_constant_bound() const {
  return (kind == Kind::at_most || kind == Kind::below) &&
         ((is_variable(left) && variables_of(right).empty()) ||
          (is_variable(right) && variables_of(left).empty()));
}

const Rule* find_rule(const Rules& rules, Rule::Kind kind, ValueId value) {
  const auto found = std::ranges::find_if(
      rules, [&](const Rule& rule) { return rule.kind == kind && rule.value == value; });
  return found == rules.end() ? nullptr : &*found;
}

void Reading::use(std::size_t from, std::size_t to) {
  for (; from < to; ++from) used.insert(from);
}

void Reading::add(Rule rule) {
  constexpr std::size_t most_rules = 300;
  rule.trust = std::max(rule.trust, best_trust);
  rule.source = sentence.text;
  is_understood = true;
  has_gap = has_gap || rules.size() == most_rules;
  if (rules.size() < most_rules) rules.push_back(std::move(rule));
}

Subject Reading::unknown_subject() {
  // A count, a sum or a single item is something else than the number itself.
  if (!outline.is_call || sentence.section == Sentence::Section::story ||
      sentence.has({Tag::result, Tag::condition, Tag::promise, Tag::sum, Tag::length, Tag::count,
                    Tag::figure, Tag::absolute, Tag::open_index}))
    return {};
  is_unclaimed = true;
  return {spare, Trust::spare};
}

void Reading::compare(const Terms& left, const std::string& sign, const Terms& right, Trust trust) {
  has_gap = has_gap || ((left.empty() || right.empty()) && trust != Trust::implied);
  for (const Term& first : left) {
    for (const Term& second : right) compare_pair(*this, first, sign, second, trust);
  }
}

StatedRules read_rules(Sentences sentences, Outline& outline) {
  // An alias may be used before the sentence that gives it.
  StatedRules stated = read_once(sentences, outline);
  if (!outline.aliases.empty()) stated = read_once(sentences, outline);
  // One bound without a value and one value without a bound belong together.
  const References spare = spare_number(outline, stated.rules);
  return stated.unclaimed.size() == 1 && !spare.empty() ? read_once(sentences, outline, spare)
                                                        : stated;
}

}  // namespace grader::constraints
