#include "problems/inference/constraints/reading.hpp"

namespace grader::constraints {
namespace {

/// What a clause lists: kinds of letter, single characters, words and numbers.
struct Listing {
  Strings classes{};
  bool has_any_case = false;
  bool narrows_class = false;  ///< as in `대문자 'A', 'B'`
  Strings words{};
  std::set<std::int64_t> numbers{};

  std::string alphabet() const {
    const bool has_case = contains_any(join(classes, ""), {"a-z", "A-Z"});
    std::string text =
        narrows_class ? "" : (has_any_case && !has_case ? "a-zA-Z" : "") + join(classes, "");
    const auto add = [&](const std::string& word) {
      if (word.size() == 1 && word != "-" && !contains(text, word)) text += word;
    };
    for (const std::int64_t number : numbers) add(number >= 0 ? std::to_string(number) : "");
    for (const std::string& word : words) add(word);
    return is_one_of("-", words) ? text + "-" : text;
  }
};

class TraitReader {
 public:
  TraitReader(Reading& reading, Clause clause)
      : reading_(reading),
        sentence_(reading.sentence),
        outline_(reading.outline),
        clause_(clause) {}

  void read() {
    if (has({Tag::start}) && has({Tag::denial})) {
      for (const Reference& text : texts(target()))
        add(Rule::Kind::no_leading_zero, text.value, target().trust);
    }
    if (sentence_.is_korean && outline_.is_call) read_attributes();
    if (has({Tag::may}) || sentence_.has({Tag::result}, 0, clause_.to)) return;
    const bool is_denied =
        sentence_.is_korean ? sentence_[clause_.to - 1].tag == Tag::denial : has({Tag::denial});
    if (is_denied ? has({Tag::repeated, Tag::same})
                  : has({Tag::different}) || (has({Tag::repeated}) && has({Tag::denial})))
      read_distinct();
    if (has({Tag::condition})) return;
    read_listing(is_denied);
    if (is_denied) return;
    read_order();
    read_sameness();
  }

 private:
  bool has(std::initializer_list<Tag> tags) const { return reading_.has(clause_, tags); }

  void add(Rule::Kind kind, ValueId value, Trust trust, Strings words = {}) {
    reading_.add({kind, trust, {}, {}, value, std::move(words)});
  }

  Subject target() const {
    if (reading_.topic && !reading_.topic->references.empty()) return *reading_.topic;
    if (!reading_.last_named.empty() && outline_.is_call)
      return {reading_.last_named, Trust::linked};
    return {reading_.best_trust == Trust::stated ? reading_.recent : References{}, Trust::linked};
  }

  References texts(const Subject& subject) const {
    const References found = all_within(outline_, subject.references, Value::Kind::text);
    const References all = all_within(outline_, {{0}}, Value::Kind::text);
    return found.empty() && subject.trust != Trust::stated && all.size() == 1 &&
                   reading_.best_trust == Trust::stated
               ? all
               : found;
  }

  /// The lists whose items the subject is, or speaks of.
  std::set<ValueId> lists(const Subject& subject) const {
    std::set<ValueId> found;
    for (const Reference& reference : subject.references) {
      const bool is_list = outline_.is(reference.value, Value::Kind::list) &&
                           outline_.list_around(reference.value) == 0;
      const ValueId list = is_list ? reference.value : outline_.list_around(reference.value);
      if (list != 0 && !outline_.is(list + 1, Value::Kind::lines)) found.insert(list);
    }
    return found;
  }

  void read_distinct() {
    const Subject subject = target();
    const Terms terms = terms_of(outline_, subject.references);
    const bool is_pair =
        subject.references.size() == 2 && terms.size() == 2 &&
        outline_.is(subject.references[0].value, Value::Kind::number) &&
        !outline_.is(outline_[subject.references[0].value].parent, Value::Kind::list);
    if (is_pair && reading_.topic && reading_.topic->trust == Trust::stated)
      return reading_.compare({terms[0]}, "!=", {terms[1]}, subject.trust);
    const bool is_within_each = !subject.references.empty() && subject.references[0].is_part &&
                                has({Tag::subject}) && !has({Tag::value, Tag::text});
    for (const ValueId list : lists(subject)) {
      add(Rule::Kind::distinct, list, subject.trust);
      // It may be about a column, or the letters of each text. Different items are then not enough.
      const bool is_sure =
          outline_.is(list + 1, Value::Kind::number) ||
          ((subject.trust == Trust::stated || has({Tag::text, Tag::element})) && !is_within_each &&
           !has({Tag::letters, Tag::letter_unit}) && !outline_.is(list + 1, Value::Kind::row));
      reading_.has_gap = reading_.has_gap || !is_sure;
    }
  }

  void read_order() {
    const Token* order = nullptr;
    for (std::size_t at = clause_.from; at < clause_.to; ++at) {
      if (sentence_[at].tag == Tag::sorted) order = &sentence_[at];
    }
    const Subject subject = target();
    for (const ValueId list : lists(subject)) {
      if (order != nullptr)
        add(order->meaning == "<" ? Rule::Kind::ascending : Rule::Kind::descending, list,
            subject.trust);
      const bool permutes = has({Tag::permutation}) && outline_.is(list + 1, Value::Kind::number);
      if (permutes || (order != nullptr && contains(sentence_.text, "strictly")))
        add(Rule::Kind::distinct, list, subject.trust);
      if (!permutes || outline_[list + 1].seen.low > one) continue;
      const Quantity first = outline_[list + 1].seen.low;
      reading_.compare({{constant(first)}}, "<=", {{variable(list + 1)}}, Trust::linked);
      reading_.compare({{variable(list + 1)}},
                       "<=", {{shifted(outline_.quantity(list), first - one)}}, Trust::linked);
    }
  }

  void read_sameness() {
    read_equal_lengths();
    const Subject subject = target();
    const bool has_even_rows = has({Tag::same}) && !reading_.is_understood &&
                               (has({Tag::length}) || contains(sentence_.text, "직사각형"));
    const bool has_both_sides = has({Tag::row}) && has({Tag::column}) && has({Tag::same});
    for (const ValueId list : lists(subject)) {
      if (!outline_.has_length(list + 1)) continue;
      if (has({Tag::square}) || has_both_sides)
        reading_.compare({{outline_.quantity(list + 1)}}, "=", {{outline_.quantity(list)}},
                         subject.trust);
      if (has({Tag::square}) || has_even_rows) add(Rule::Kind::rectangle, list, Trust::linked);
    }
  }

  void read_equal_lengths() {
    const Subject measured = reading_.subject.value_or(Subject{});
    const Terms terms = terms_of(outline_, measured.references);
    if (sentence_[clause_.to - 1].tag != Tag::same || terms.size() < 2 ||
        !measured.references[0].is_length ||
        !sentence_[clause_.to - 2].is({Tag::topic, Tag::subject, Tag::each, Tag::filler}))
      return;
    reading_.compare({terms[0]}, "=", {terms.begin() + 1, terms.end()}, measured.trust);
  }

  void list_token(std::size_t at, Listing& listing) const {
    const Token& token = sentence_[at];
    const bool is_bare = sentence_.is_korean && token.is({Tag::name, Tag::sign}) &&
                         sentence_[at + 1].tag != Tag::number &&
                         (sentence_[at + 1].is({Tag::comma, Tag::also, Tag::either, Tag::consists,
                                                Tag::one_of, Tag::particle}) ||
                          sentence_[at - 1].tag == Tag::comma);
    if (token.tag == Tag::letters && token.meaning == "letters") {
      listing.has_any_case = true;
    } else if (token.tag == Tag::letters) {
      const std::string letters =
          token.meaning == "0-9" && !reading_.digits.empty() ? reading_.digits : token.meaning;
      if (!is_one_of(letters, listing.classes)) listing.classes.push_back(letters);
    } else if (token.tag == Tag::quote || is_bare) {
      listing.narrows_class =
          listing.narrows_class ||
          (sentence_[at - 1].tag == Tag::letters && listing.classes.size() <= 1 &&
           listing.words.empty() && token.text != " " &&
           sentence_[at + 1].is({Tag::comma, Tag::also, Tag::either}));
      // `'()[]'` lists its characters.
      const bool are_signs =
          std::ranges::all_of(token.text, [](char c) { return contains("()[]{}<>+*/", {&c, 1}); });
      for (const char sign : are_signs ? token.text : "") listing.words.emplace_back(1, sign);
      if (!are_signs) listing.words.push_back(token.text);
    } else if (token.tag == Tag::number && token.text.size() < 4 &&
               !contains_any(token.text, {".", "e"}) &&
               !(sentence_[at - 1].text == "{" && sentence_[at - 2].text == "/") &&
               !sentence_[at + 1].is({Tag::unit, Tag::letter_unit, Tag::word, Tag::ordinal})) {
      listing.narrows_class =
          listing.narrows_class || (sentence_[at - 1].meaning == "0-9" &&
                                    listing.classes.size() == 1 && !listing.has_any_case);
      listing.numbers.insert(std::stoll(token.text) * (sentence_[at - 1].text == "-" ? -1 : 1));
    }
  }

  /// Korean lists before its verb, and English after it.
  Listing listing() const {
    Listing listing;
    for (std::size_t at = clause_.from; at < clause_.to; ++at) {
      const Token& token = sentence_[at];
      const bool has_any = !listing.alphabet().empty() || !listing.words.empty();
      if (sentence_.is_korean ? token.is({Tag::consists, Tag::one_of}) && has_any
                              : token.is({Tag::denial, Tag::explanation}))
        break;
      if (token.tag == Tag::denial) listing = {.numbers = listing.numbers};
      if (token.tag == Tag::topic && sentence_.is_korean) listing = {};
      const bool is_listed =
          sentence_.is_korean && sentence_[at + 1].is({Tag::particle, Tag::consists});
      const bool names_digits =
          token.tag == Tag::natural ||
          (token.tag == Tag::integer && (is_listed || !reading_.digits.empty()));
      if (names_digits && !is_one_of(reading_.digits, listing.classes))
        listing.classes.push_back(reading_.digits.empty() ? "0-9" : reading_.digits);
      if (!reading_.used.contains(at)) list_token(at, listing);
      // `'.' (empty space)` tells what the character means.
      if (!sentence_.is_korean && token.tag == Tag::quote && sentence_[at + 1].text == "(")
        at = sentence_.after_brackets(at + 1) - 1;
    }
    return listing;
  }

  void read_numbers(const Listing& listing, const Subject& subject) {
    const std::set<std::int64_t>& numbers = listing.numbers;
    Terms terms = terms_of(outline_, subject.references);
    std::erase_if(terms, [](const Term& term) { return term.is_loose; });
    if (numbers.size() < 2 || terms.empty() ||
        *numbers.rbegin() - *numbers.begin() + 1 != std::ssize(numbers))
      return;
    reading_.compare(terms, ">=", {{Expression::of(*numbers.begin())}}, Trust::linked);
    reading_.compare(terms, "<=", {{Expression::of(*numbers.rbegin())}}, Trust::linked);
  }

  /// `소문자로 이루어진 문자열 s` and `정수 s` hold, whatever their sentence goes on to say.
  void read_attributes() {
    for (std::size_t from = clause_.from, at = from; at < clause_.to; ++at) {
      if (sentence_[at].is({Tag::topic, Tag::subject, Tag::given, Tag::result})) from = at + 1;
      if (!sentence_[at].is_latin) continue;
      std::size_t end = at;
      const References named = reading_.terms.mentions(end, false).value_or(References{});
      if (named.empty()) continue;
      const TraitReader before(reading_, {std::exchange(from, end), at});
      const bool is_listed = sentence_[at - 1].is({Tag::text, Tag::list}) &&
                             before.has({Tag::consists}) && !before.has({Tag::denial});
      const std::string alphabet = sentence_[at - 1].is({Tag::integer, Tag::natural}) ? "0-9"
                                   : is_listed ? before.listing().alphabet()
                                               : "";
      for (const Reference& text : all_within(outline_, named, Value::Kind::text)) {
        if (!trim(alphabet).empty())
          add(Rule::Kind::letters, text.value, Trust::linked, {alphabet});
      }
      at = end - 1;
    }
  }

  void read_listing(bool is_denied) {
    const bool excepts = std::ranges::count(sentence_.tokens, "이외", &Token::text) > 0;
    const bool is_choice = has({Tag::consists, Tag::one_of, Tag::either});
    const bool names_letters = sentence_[clause_.to - 1].tag == Tag::letters ||
                               (sentence_[clause_.to - 1].tag == Tag::copula &&
                                sentence_[clause_.to - 2].tag == Tag::letters);
    if ((is_denied && sentence_.is_korean && !excepts) ||
        !(is_choice || names_letters ||
          (has({Tag::given}) && contains_any(sentence_.text, {"소문자", "대문자"})) ||
          (has({Tag::letters}) && has({Tag::text}) && !sentence_.is_korean)) ||
        contains(sentence_.text, "at least one"))
      return;
    const Listing found = listing();
    const Subject subject = target();
    if (is_choice && reading_.topic) read_numbers(found, *reading_.topic);
    const bool are_words = found.classes.empty() && found.words.size() > 1 &&
                           join(found.words, "").size() > found.words.size();
    for (const Reference& text : texts(subject)) {
      if (are_words) {
        add(Rule::Kind::words, text.value, subject.trust, found.words);
      } else if (!trim(found.alphabet()).empty()) {
        add(Rule::Kind::letters, text.value, subject.trust, {found.alphabet()});
        // Where every sample is one of the quoted characters, they are the choices.
        const Seen& seen = outline_[text.value].seen;
        const bool is_one_character = found.classes.empty() && found.words.size() > 1 &&
                                      seen.count > 1 && seen.low == one && seen.high == one;
        for (const char* sign : {"<=", ">="}) {
          if (is_one_character && !outline_[text.value].size)
            reading_.compare({{variable(text.value)}}, sign, {{constant(one)}}, Trust::implied);
        }
      }
    }
    if (!all_within(outline_, subject.references, Value::Kind::keyword).empty())
      reading_.is_understood = true;
  }

  Reading& reading_;
  const Sentence& sentence_;
  const Outline& outline_;
  Clause clause_;
};

}  // namespace

void read_traits(Reading& reading, Clause clause) {
  TraitReader(reading, clause).read();
}

}  // namespace grader::constraints
