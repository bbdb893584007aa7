#include "problems/inference/constraints/reading.hpp"

namespace grader::constraints {
namespace {

/// What stands between two signs. It has no terms if it is unknown.
struct Link {
  std::string sign{};  ///< before it
  Terms terms{};
  std::string free_name{};
  bool is_position = false;  ///< `1 <= i < n` also holds where there is no such i
  Trust trust = Trust::stated;
};

bool is_constant(const Terms& terms) {
  return terms.size() == 1 && variables_of(terms[0].expression).empty();
}

std::optional<Link> read_link(Reading& reading, std::size_t& at, bool may_be_list) {
  const std::size_t start = at;
  const std::optional<Terms> single = reading.terms.terms(at);
  if (!single) return std::nullopt;
  Link link{
      "", *single,
      at == start + 1 && reading.terms.is_free_name(start) ? reading.sentence[start].text : ""};
  link.is_position = single->empty() && is_one_of(reading.sentence[start].text, {"i", "j"});
  std::size_t end = start;
  const auto listed = may_be_list ? reading.terms.mentions(end, true) : reading.terms.mention(end);
  if (!listed || end < at) return link;
  if (!listed->empty()) reading.last_named = *listed;
  if (std::exchange(at, end) != end) link = {"", terms_of(reading.outline, *listed)};
  return link;
}

/// Words may stand within a chain, as in `2 <= n = 친구의 수 <= 50`.
void skip_to_sign(const Sentence& sentence, std::size_t& at) {
  constexpr std::size_t reach = 6;
  for (std::size_t next = at; next < at + reach; ++next) {
    if (sentence[next].is({Tag::comma, Tag::close, Tag::open, Tag::number, Tag::sign, Tag::end}))
      return;
    if (sentence[next].tag == Tag::comparison) at = next;
    if (sentence[next].tag == Tag::comparison) return;
  }
}

/// In `1 <= a, b <= n, a != b`, only the first comma lists names.
std::vector<Link> read_links(Reading& reading, std::size_t& at) {
  const Sentence& sentence = reading.sentence;
  std::optional<Link> first = read_link(reading, at, true);
  if (!first && sentence[at - 1].tag == Tag::open && sentence[at].text != "=" &&
      sentence[at - 2].is_latin)
    first = {"", terms_of(reading.outline, reading.last_named)};
  if (!first) return {};
  std::vector<Link> links{*first};
  while (sentence[at].tag == Tag::comparison) {
    const std::string& sign = sentence[at++].meaning;
    const std::size_t start = at;
    Link link =
        read_link(reading, at, links.size() == 1 && is_constant(links[0].terms)).value_or(Link{});
    // `s 안의 자연수` is not the length of s.
    if (!link.terms.empty() && link.terms[0].is_loose && sentence[at].tag == Tag::word)
      link.terms.clear();
    if (link.terms.empty()) skip_to_sign(sentence, at);
    const bool is_between =
        sign != "=" && sentence[at].tag == Tag::comparison && sentence[at].meaning != "=";
    if (link.terms.empty() && is_between && at > start && !sentence[at - 1].is_latin) {
      Subject subject = subject_of_nouns(reading, {start, at});
      if (subject.references.empty()) subject = reading.unknown_subject();
      link = {.terms = terms_of(reading.outline, subject.references), .trust = subject.trust};
    }
    link.sign = sign;
    links.push_back(link);
  }
  return links;
}

void note_alias(Reading& reading, const Link& name, const Link& length) {
  if (name.free_name.empty() || length.terms.size() != 1) return;
  const Expression& expression = length.terms[0].expression;
  if (is_variable(expression) && !reading.outline.is(expression.slot, Value::Kind::number))
    reading.outline.aliases.emplace(name.free_name, expression.slot);
}

/// What `a first b second c` says of a and c. Empty if nothing.
std::string joined_sign(const std::string& first, const std::string& second) {
  if (first == "=" || second == "=") return first == "=" ? second : first;
  if (first.empty() || first == "!=" || first[0] != second[0]) return "";
  return first.size() == 1 ? first : second;
}

/// As the last of `(1 <= a <= n, a + b = n)`.
bool follows_bounds_in_brackets(const Sentence& sentence, std::size_t at) {
  for (std::size_t open = 0; open < at && sentence[at - 1].tag == Tag::comma; ++open) {
    if (sentence[open].tag == Tag::open && sentence.after_brackets(open) > at)
      return sentence.has({Tag::comparison}, open, at);
  }
  return false;
}

}  // namespace

bool read_chain(Reading& reading, std::size_t& at) {
  const Sentence& sentence = reading.sentence;
  if (!sentence.has({Tag::comparison}, at) || sentence[at - 1].is({Tag::sign, Tag::of}) ||
      sentence[at - 1].text == ".")
    return false;
  std::size_t end = at;
  const std::vector<Link> links = read_links(reading, end);
  if (links.size() < 2) return false;
  // `if n = 0` and a story's `x < y` tell of one case.
  const bool is_case =
      links.size() == 2 && sentence[at - 1].tag != Tag::open &&
      (sentence.has({Tag::condition, Tag::result}) || reading.best_trust != Trust::stated ||
       (links[1].sign == "=" && sentence.section != Sentence::Section::constraints &&
        !follows_bounds_in_brackets(sentence, at)));
  const bool is_of_all_pairs = sentence[end].text == "if" && sentence[end + 1].text == "i" &&
                               sentence[end + 2].text == "!=" && sentence[end + 3].text == "j";
  reading.use(std::exchange(at, end), end);
  if (!is_of_all_pairs && (is_case || sentence[end].tag == Tag::condition)) return true;
  const Link* known = links.data();
  std::string sign = "=";
  for (std::size_t i = 1; i < links.size(); ++i) {
    if (links[i].sign == "=") {
      note_alias(reading, links[i - 1], links[i]);
      note_alias(reading, links[i], links[i - 1]);
    }
    sign = joined_sign(sign, links[i].sign);
    const bool is_remark = links[i].sign == "=" && i > 1 && i + 1 < links.size();
    if (links[i].terms.empty() && !is_remark && !sentence.has({Tag::ellipsis}))
      reading.has_gap = true;
    if (links[i].is_position) sign.clear();
    if (links[i].terms.empty()) continue;
    if (!sign.empty())
      reading.compare(known->terms, sign, links[i].terms, std::max(known->trust, links[i].trust));
    known = &links[i];
    sign = "=";
  }
  if (reading.outline.is_call && !reading.last_named.empty()) reading.recent = reading.last_named;
  return true;
}

void read_dimensions(Reading& reading, Clause clause) {
  const Sentence& sentence = reading.sentence;
  Outline& outline = reading.outline;
  ValueIds tables;
  for (const ValueId id : outline[0].parts) {
    const bool is_table = outline.is_call && outline.is(id, Value::Kind::list) &&
                          (outline.has_length(id + 1) || outline.is(id + 1, Value::Kind::row)) &&
                          !outline[id + 1].is_ragged;
    if (is_table && std::ranges::count(sentence.tokens, outline[id].name, &Token::text) > 0)
      tables.push_back(id);
  }
  for (std::size_t at = clause.from; at + 2 < clause.to && tables.size() == 1; ++at) {
    const bool has_width =
        (sentence[at + 2].tag == Tag::name && outline.has_length(tables[0] + 1)) ||
        (sentence[at + 2].tag == Tag::number && reading.best_trust == Trust::stated);
    if (sentence[at].tag != Tag::name || !has_width ||
        !is_one_of(sentence[at + 1].text, {"x", "*"}) ||
        sentence[at + 3].is({Tag::comparison, Tag::sign}) ||
        sentence[at - 1].is({Tag::comparison, Tag::sign}))
      continue;
    for (const ValueId side : {tables[0], tables[0] + 1}) {
      std::size_t name = side == tables[0] ? at : at + 2;
      if (reading.terms.is_free_name(name)) outline.aliases.emplace(sentence[name].text, side);
      Sentence alone{sentence.section, "", {sentence[name]}};
      name = 0;
      reading.compare(terms_of(outline, {{side, true}}), "=",
                      TermReader(alone, outline).terms(name).value_or(Terms{}), Trust::linked);
    }
    reading.add({Rule::Kind::rectangle, Trust::linked, {}, {}, tables[0]});
    reading.use(at, at + 3);
  }
}

}  // namespace grader::constraints
