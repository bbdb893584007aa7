#include "problems/inference/constraints/lexicon.hpp"

#include <map>

namespace grader::constraints {
namespace {

struct Entry {
  Tag tag;
  const char* spellings;  ///< parted by `|`
  const char* meaning = "";
};

using Lexicon = std::map<std::string, Entry, std::less<>>;

Lexicon lexicon_of(std::initializer_list<Entry> entries) {
  Lexicon lexicon;
  for (const Entry& entry : entries) {
    for (const std::string& spelling : split_at(entry.spellings, '|')) {
      lexicon.emplace(spelling, entry);
      // Korean writers leave out spaces freely.
      if (spelling.back() < 'a' || spelling.back() > 'z')
        lexicon.emplace(replace_all(spelling, " ", ""), entry);
    }
  }
  return lexicon;
}

const Lexicon& korean_phrases() {
  static const Lexicon lexicon = lexicon_of({
      {Tag::bound_after, "이상|보다 크거나 같|보다 같거나 크|보다 같거나 큰|보다 작지 않", ">="},
      {Tag::bound_after, "보다 길거나 같|보다 많거나 같|보다크거나 같", ">="},
      {Tag::bound_after, "이하|이내|보다 작거나 같|보다 같거나 작|보다 크지 않", "<="},
      {Tag::bound_after, "보다 짧거나 같|보다 적거나 같|보다작거나 같|보다 길지 않", "<="},
      {Tag::bound_after, "넘지 않|넘지는 않|넘기지 않|넘어가지 않|초과하지 않", "<="},
      {Tag::bound_after, "미만|보다 작|보다는 작|보다 짧|보다 적", "<"},
      {Tag::bound_after, "초과|보다 크|보다 큰|보다 큽|보다는 크|보다 길|보다 깁|보다 많", ">"},
      {Tag::bound_before, "최대", "<="},
      {Tag::bound_before, "최소", ">="},
      {Tag::from, "부터"},
      {Tag::to, "까지|사이"},
      {Tag::natural, "양의 정수", "1"},
      {Tag::natural, "음이 아닌 정수|음수가 아닌 정수|자연수 또는 0|양의 정수 또는 0", "0"},
      {Tag::consists, "이루어|이뤄|구성|조합되"},
      {Tag::one_of, "중 하나|중의 하나|중에 하나"},
      {Tag::start, "시작하지"},
      {Tag::same, "같|동일|직사각형 형태|직사각형 모양"},
      {Tag::different, "서로 다|모두 다르|모두 다른|모두 다릅|다르다|다릅니다|유일|고유"},
      {Tag::repeated, "중복|겹치|겹칠"},
      {Tag::sorted, "오름차순|비내림차순|증가하는 순|감소하지 않는 순", "<"},
      {Tag::sorted, "내림차순|비오름차순|감소하는 순|증가하지 않는 순", ">"},
      {Tag::square, "정사각"},
      {Tag::denial, "없|않|아닙|아니|아닌|안 된|안 됩"},
      {Tag::may, "수 있|수도"},
      {Tag::condition, "만약|만일|경우|이면|라면|다면|으면|되면|예를 들|제외|일 때|범위 밖"},
      {Tag::promise, "항상|보장|반드시|적어도|형식|형태|가정"},
      {Tag::intricate,
       "제곱|나누어 떨어|지수 승|올바른|유효한|소수이|소수입|한 번씩|개씩만|개씩 들어|한 종류"},
      {Tag::explanation, "의미|나타|뜻|구분합|구별|취급|간주"},
      {Tag::result, "정답|반환|리턴|출력|결과값|결괏값"},
      {Tag::given, "주어|입력된|입력됩|입력받|입력 받|들어온|나온다"},
      {Tag::ordinal, "첫째|둘째|셋째|넷째|다섯째|번째|마지막"},
      {Tag::cases, "테스트|데이터 세트|데이터 셋"},
      {Tag::graph, "그래프|간선|정점|노드|도로|연결|양방향"},
      {Tag::tree, "트리"},
      {Tag::acyclic, "사이클|싸이클|위상 정렬"},
  });
  return lexicon;
}

const Lexicon& korean_nouns() {
  static const Lexicon lexicon = lexicon_of({
      {Tag::length, "길이|크기|자릿수|사이즈"},
      {Tag::count, "개수|갯수|대수"},
      {Tag::figure, "수"},
      {Tag::element, "원소|요소|성분|칸"},
      {Tag::row, "행|세로|로우"},
      {Tag::column, "열|가로|컬럼|칼럼"},
      {Tag::value, "값|범위|둘"},
      {Tag::sum, "합|총합"},
      {Tag::absolute, "절댓값|절대값"},
      {Tag::each, "각|각각|모든|모두|전부"},
      {Tag::list, "배열|리스트|수열|정수배열"},
      {Tag::text, "문자열|단어|스트링|문장|이진수"},
      {Tag::integer, "정수|실수|정수형"},
      {Tag::natural, "자연수|양수", "1"},
      {Tag::parity, "짝수", "0"},
      {Tag::parity, "홀수", "1"},
      {Tag::multiple, "배수"},
      {Tag::divisor, "약수"},
      {Tag::permutation, "순열"},
      {Tag::unit, "개|명|번|가지|마리"},
      {Tag::letter_unit, "글자|자|자리|문자"},
      {Tag::line, "줄|라인|줄마다"},
      {Tag::ordinal, "첫|다음|이후|이어|이어서|이어지는|첫줄"},
      {Tag::letters, "소문자|영소문자|영어소문자|알파벳소문자", "a-z"},
      {Tag::letters, "대문자|영대문자|영어대문자|알파벳대문자", "A-Z"},
      {Tag::letters, "대소문자|영대소문자", "a-zA-Z"},
      {Tag::letters, "알파벳|영문자|영문|영어", "letters"},
      {Tag::letters, "숫자", "0-9"},
      {Tag::letters, "공백|공백문자|띄어쓰기", " "},
      {Tag::letters, "소괄호", "()"},
      {Tag::letters, "중괄호", "{}"},
      {Tag::letters, "대괄호", "[]"},
      {Tag::also, "그리고|및"},
      {Tag::either, "또는|혹은"},
      {Tag::consists, "된|되어|이외"},
      {Tag::filler, "이|그|두|세|단|즉|또|또한|총|전체|입력|담긴|있는|들어있는|들어가는|이루는"},
      {Tag::filler, "이루고|적힌|쓰인|임의|어떤|하나|이때|여기서|오직|중"},
  });
  return lexicon;
}

const Lexicon& korean_particles() {
  static const Lexicon lexicon = lexicon_of({
      {Tag::topic, "은|는|에는|엔|도"},
      {Tag::subject, "이|가"},
      {Tag::of, "의"},
      {Tag::also, "과|와"},
      {Tag::either, "이나|이거나"},
      {Tag::pause, "이며|이고|며|이지만|지만"},
      {Tag::copula, "입니다|이다|인|다|여야|이어야"},
      {Tag::consists, "로만|으로만|만으로|로만으로|만|만을|만이"},
      {Tag::particle, "을|를|에|에서|로|으로|로서|로써|마다"},
  });
  return lexicon;
}

const Lexicon& english_phrases() {
  static const Lexicon lexicon = lexicon_of({
      {Tag::bound_before, "at most|up to|no more than|not more than|not exceed|not exceeding",
       "<="},
      {Tag::bound_before, "less than or equal to|no greater than|not greater than", "<="},
      {Tag::bound_before, "no larger than|not larger than|no longer than|not longer than", "<="},
      {Tag::bound_before, "less than|smaller than|fewer than|shorter than", "<"},
      {Tag::bound_before, "at least|no less than|not less than|greater than or equal to", ">="},
      {Tag::bound_before, "greater than|more than|larger than|longer than", ">"},
      {Tag::between, "between|from|in the range|in range|within the range|in the inclusive range"},
      {Tag::to, "to|through"},
      {Tag::topic, "is|are|will be|will|does|do|must be|can be|has|have|lies|ranges"},
      {Tag::of, "of|in"},
      {Tag::also, "and"},
      {Tag::either, "or"},
      {Tag::pause, "where|and it"},
      {Tag::filler, "the|an|given|it|its|they|their|these|this|that|both|only|two|three|four"},
      {Tag::filler, "total|over all test cases|over all testcases|across all test cases|input"},
      {Tag::filler, "for all test cases|in all test cases|among all test cases|over all tests"},
      {Tag::filler, "across all testcases|for all testcases|in all testcases|across all tests"},
      {Tag::filler, "space-separated|single|one|inclusive|english|latin|strictly|also"},
      {Tag::length, "length|lengths|size|sizes"},
      {Tag::element, "element|elements|entry|entries|item|items"},
      {Tag::value, "value|values"},
      {Tag::sum, "sum"},
      {Tag::absolute, "absolute value|absolute values"},
      {Tag::each, "each|every|all"},
      {Tag::list, "array|arrays|list|sequence|matrix|grid"},
      {Tag::text, "string|strings|word|words"},
      {Tag::integer, "integer|integers|number|numbers"},
      {Tag::natural, "positive|natural", "1"},
      {Tag::natural, "non-negative|nonnegative", "0"},
      {Tag::parity, "even", "0"},
      {Tag::parity, "odd", "1"},
      {Tag::permutation, "permutation"},
      {Tag::letter_unit, "character|characters"},
      {Tag::line, "line|lines"},
      {Tag::ordinal, "first|second|third|fourth|next|following|last|then|only line|single line"},
      {Tag::letters, "lowercase|lower-case|lower case|small english|small latin", "a-z"},
      {Tag::letters, "uppercase|upper-case|upper case|capital", "A-Z"},
      {Tag::letters, "letter|letters", "letters"},
      {Tag::letters, "digit|digits", "0-9"},
      {Tag::letters, "binary string|binary strings", "01"},
      {Tag::letters, "space|spaces", " "},
      {Tag::letters, "printable ascii", " -~"},
      {Tag::consists, "consist|consists|consisting|contain|contains|containing|composed|made up"},
      {Tag::one_of, "either|one of"},
      {Tag::start, "leading zero|leading zeros|leading zeroes"},
      {Tag::same, "same|equal"},
      {Tag::different, "distinct|unique|different"},
      {Tag::repeated, "duplicate|duplicates|repeated"},
      {Tag::sorted, "sorted|ascending|increasing|non-decreasing|nondecreasing", "<"},
      {Tag::sorted, "descending|decreasing|non-increasing|nonincreasing", ">"},
      {Tag::square, "square"},
      {Tag::denial, "no|not|never|without|cannot"},
      {Tag::may, "may|might|possibly|not necessarily"},
      {Tag::condition, "if|when|unless|except|for example|otherwise"},
      {Tag::promise, "guaranteed|always|exactly|assume"},
      {Tag::intricate, "valid|prime|power of|balanced|rotated|well-formed"},
      {Tag::explanation, "denoting|denotes|denote|representing|represents|describing|indicating"},
      {Tag::result, "return|returns|output|print|answer"},
      {Tag::cases, "test case|test cases|testcases|testcase|data sets|datasets|scenarios"},
      {Tag::graph, "graph|edge|edges|vertex|vertices|node|nodes|road|roads|connected"},
      {Tag::tree, "tree"},
      {Tag::acyclic, "acyclic|cycle|cycles|dag"},
  });
  return lexicon;
}

Token token_of(const Entry& entry, std::string_view text) {
  return {entry.tag, std::string(text), entry.meaning};
}

std::optional<Token> longest_phrase(const Lexicon& lexicon, std::string_view text) {
  constexpr std::size_t longest = 32;
  const std::string start = lower_case(text.substr(0, longest));
  const auto is_letter = [&](std::size_t at) {
    return at < start.size() &&
           (std::isalnum(static_cast<unsigned char>(start[at])) != 0 || start[at] == '_');
  };
  std::optional<Token> found;
  // The phrases that start the text come in order of length.
  const std::string_view key = std::string_view(start).substr(0, is_letter(0) ? 2 : 3);
  for (auto entry = lexicon.lower_bound(key); entry != lexicon.end() && entry->first <= start;
       ++entry) {
    const std::size_t size = entry->first.size();
    if (start.starts_with(entry->first) && !(is_letter(size - 1) && is_letter(size)))
      found = token_of(entry->second, text.substr(0, size));
  }
  return found;
}

constexpr std::size_t syllable = 3;

std::optional<Token> korean_noun(std::string_view stem) {
  if (stem.size() > syllable && stem.ends_with("들")) stem.remove_suffix(syllable);
  const auto entry = korean_nouns().find(stem);
  if (entry == korean_nouns().end()) return std::nullopt;
  return token_of(entry->second, stem);
}

/// After these, `은` and `는` make a verb describe the next noun.
bool is_verb_stem(std::string_view stem) {
  return contains("있하되지내오가드우작많높낮받얻놓찾", stem.substr(stem.size() - syllable));
}

}  // namespace

std::optional<Token> korean_phrase(std::string_view text) {
  return longest_phrase(korean_phrases(), text);
}

std::optional<Token> english_phrase(std::string_view text) {
  return longest_phrase(english_phrases(), text);
}

std::vector<Token> korean_word(std::string_view word, bool follows_symbol) {
  const Lexicon& particles = korean_particles();
  if (const auto whole = particles.find(word); follows_symbol && whole != particles.end())
    return {token_of(whole->second, word)};
  if (const auto noun = korean_noun(word)) return {*noun};
  std::vector<Token> unknown;
  for (std::size_t cut = syllable; cut < word.size(); cut += syllable) {
    const auto entry = particles.find(word.substr(cut));
    if (entry == particles.end()) continue;
    const Token particle = token_of(entry->second, entry->first);
    std::string_view stem = word.substr(0, cut);
    if (const auto noun = korean_noun(stem)) return {*noun, particle};
    if (!unknown.empty() || particle.text == "도" ||
        (particle.tag == Tag::topic && is_verb_stem(stem)))
      continue;
    if (stem.size() > syllable && stem.ends_with("들")) stem.remove_suffix(syllable);
    unknown = {{Tag::word, std::string(stem)}, particle};
  }
  return unknown.empty() ? std::vector<Token>{{Tag::word, std::string(word)}} : unknown;
}

}  // namespace grader::constraints
