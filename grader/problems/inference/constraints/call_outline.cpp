#include "problems/inference/constraints/call_outline.hpp"

#include "problems/inference/constraints/terms.hpp"
#include "support/base/json_value.hpp"

namespace grader::constraints {
namespace {

/// Notes a value that a sample passes. False if it is of another type.
bool see_argument(Outline& outline, ValueId id, const JsonValue& json) {
  Value& value = outline[id];
  if (value.kind == Value::Kind::keyword) return json.kind == JsonValue::Kind::boolean;
  if (value.kind == Value::Kind::number) return value.see_number(json.text);
  if (value.kind == Value::Kind::text) {
    value.see_text(json.text);
    return json.kind == JsonValue::Kind::string;
  }
  value.seen.add(std::ssize(json.items) * one);
  const auto length = [](const JsonValue& item) { return item.items.size() + item.text.size(); };
  for (std::size_t i = 0; i < json.items.size(); ++i) {
    const ValueId part = value.parts[value.kind == Value::Kind::row ? i : 0];
    if (!see_argument(outline, part, json.items[i])) return false;
    if (length(json.items[i]) != length(json.items[0])) outline[part].is_ragged = true;
  }
  return json.kind == JsonValue::Kind::array;
}

/// The width of the rows, if it is small and the same in every sample. Otherwise 0.
std::size_t fixed_width(const std::vector<JsonValue>& arguments, int depth) {
  constexpr std::size_t widest = 8;
  std::set<std::size_t> widths;
  for (const JsonValue& argument : arguments) {
    for (const JsonValue& row : depth == 2 ? std::span(argument.items) : std::span(&argument, 1))
      widths.insert(row.items.size());
  }
  return widths.size() == 1 && *widths.begin() > 1 && *widths.begin() <= widest ? *widths.begin()
                                                                                : 0;
}

/// The entries of `[a, b, c]`. Numbers in brackets are an example or a range, and give none.
std::vector<Value> bracketed_columns(const Sentence& sentence, std::size_t open) {
  std::vector<Value> columns(1);
  for (std::size_t at = open + 1; at + 1 < sentence.after_brackets(open); ++at) {
    const Token& token = sentence[at];
    const bool is_alone = sentence[at - 1].is({Tag::comma, Tag::open_index, Tag::open}) &&
                          sentence[at + 1].is({Tag::comma, Tag::close_index, Tag::close});
    const bool is_korean_name = is_alone && token.is({Tag::word, Tag::quote}) && token.text >= "가";
    if (token.is({Tag::number, Tag::quote, Tag::open_index, Tag::ellipsis}) && !is_korean_name)
      return {};
    if (token.tag == Tag::comma) {
      columns.emplace_back();
    } else if (is_korean_name ||
               (token.is_latin && sentence[at - 1].is({Tag::comma, Tag::open_index, Tag::open}))) {
      columns.back().name =
          token.text.substr(0, token.text.size() - (token.text.ends_with("_i") ? 2 : 0));
    } else {
      columns.back().gloss.push_back(token.text);
    }
  }
  return columns;
}

/// A statement speaks of columns by naming them after the parameter, or by an index.
std::vector<Value> columns_of(const Signature& signature, const std::string& name,
                              std::size_t width, Sentences sentences) {
  const auto is_table = [](const Parameter& each) { return each.type.depth == 2; };
  const bool is_only = std::ranges::count_if(signature.parameters, is_table) == 1;
  bool is_meant = is_only;
  bool is_indexed = false;
  for (const Sentence& sentence : sentences) {
    for (std::size_t at = 0; at < sentence.tokens.size(); ++at) {
      for (const Parameter& parameter : signature.parameters) {
        if (is_table(parameter) && parameter.name == sentence[at].text)
          is_meant = parameter.name == name;
      }
      is_indexed = is_indexed ||
                   (sentence[at].text == name && sentence[at + 2].tag == Tag::name &&
                    sentence[at + 4].tag == Tag::open_index && sentence[at + 5].tag == Tag::number);
      // Elsewhere, round brackets more often hold a place on a board.
      const bool is_tuple =
          sentence[at].text == "(" && sentence.section != Sentence::Section::story &&
          ((sentence.has({Tag::row, Tag::element}, 0, at) && sentence[at + 1].tag == Tag::name) ||
           (width > 2 && std::ranges::count(sentence.tokens, name, &Token::text) > 0));
      if ((sentence[at].tag != Tag::open_index && !is_tuple) || !is_meant ||
          sentence[at - 1].tag == Tag::between)
        continue;
      std::vector<Value> columns = bracketed_columns(sentence, at);
      if (columns.size() == width) return columns;
    }
  }
  return std::vector<Value>(is_indexed ? width : 0);
}

/// An array is one row if the statement says `a와 b는 [w, h] 형태`, or bounds its last item alone.
std::vector<Value> fields_of(const std::string& name, std::size_t width, Sentences sentences) {
  bool is_indexed = false;
  for (const Sentence& sentence : sentences) {
    for (std::size_t at = 0; at < sentence.tokens.size(); ++at) {
      if (sentence[at].text != name) continue;
      std::size_t open = at + 2;
      while (!sentence[open].is({Tag::open_index, Tag::end})) ++open;
      if (sentence[at + 1].is({Tag::topic, Tag::also}) && !sentence[open].is_glued &&
          sentence[open - 1].tag != Tag::between) {
        std::vector<Value> fields = bracketed_columns(sentence, open);
        if (fields.size() == width) return fields;
      }
      is_indexed = is_indexed || (sentence[at + 1].tag == Tag::open_index &&
                                  sentence[at + 2].text == std::to_string(width - 1) &&
                                  sentence.section == Sentence::Section::constraints &&
                                  sentence.has({Tag::number}, at + 3));
    }
  }
  return std::vector<Value>(is_indexed ? width : 0);
}

/// After `a[i][0]은 상자의 무게입니다`, the statement may call that column by those nouns.
void gloss_columns(Outline& outline, const Sentence& sentence) {
  TermReader terms(sentence, outline);
  for (std::size_t at = 0; at < sentence.tokens.size(); ++at) {
    std::size_t end = at;
    const References found = terms.mention(end).value_or(References{});
    if (found.size() != 1 || sentence[end].tag != Tag::topic) continue;
    Value& column = outline[found[0].value];
    if (!outline.is(column.parent, Value::Kind::row) || !outline[column.parent].is_array) continue;
    for (; !sentence[end].is({Tag::comma, Tag::pause, Tag::end}); ++end) {
      if (sentence[end].tag == Tag::word) column.gloss.push_back(sentence[end].text);
    }
  }
}

/// The words before the name where the story hands it over: `트럭의 무게 weights가 주어집니다`.
Strings gloss_of(const std::string& name, Sentences sentences) {
  for (const Sentence& sentence : sentences) {
    if (sentence.section != Sentence::Section::story || !sentence.has({Tag::given})) continue;
    Strings words;
    for (const Token& token : sentence.tokens) {
      if (token.text == name && !words.empty()) return words;
      if (token.is_latin || token.tag == Tag::comma) {
        words.clear();
      } else if (!token.is({Tag::of, Tag::particle, Tag::subject, Tag::topic, Tag::also})) {
        words.push_back(token.text);
      }
    }
  }
  return {};
}

/// The constraints may call a function's only parameter by another name than its examples do.
std::string name_in_constraints(const std::string& name, Sentences sentences) {
  std::string other;
  for (const Sentence& sentence : sentences) {
    for (std::size_t at = 0;
         sentence.section == Sentence::Section::constraints && at < sentence.tokens.size(); ++at) {
      if (sentence[at].text == name) return name;
      if (other.empty() && sentence[at].tag == Tag::name && sentence[at + 1].tag == Tag::topic)
        other = sentence[at].text;
    }
  }
  return other.empty() ? name : other;
}

std::optional<Value::Kind> kind_of_scalar(Type::Scalar scalar) {
  using enum Type::Scalar;
  if (scalar == int32 || scalar == int64 || scalar == real) return Value::Kind::number;
  if (scalar == boolean) return Value::Kind::keyword;
  return scalar == string ? std::optional(Value::Kind::text) : std::nullopt;
}

/// Returns the parameter's value.
ValueId add_parameter(Outline& outline, Type type, const std::vector<Value>& columns) {
  constexpr int usual_decimals = 2;
  const Value::Kind kind = *kind_of_scalar(type.scalar);
  ValueId parent = 0;
  // Numbers that follow each other share a line of the description.
  if (type.depth == 0 && kind != Value::Kind::text) {
    const ValueIds& before = outline[0].parts;
    const bool has_row = !before.empty() && outline.is(before.back(), Value::Kind::row) &&
                         !outline.is_tuple(before.back());
    parent = has_row ? before.back() : outline.add(0, Value::Kind::row);
  }
  const ValueId first = outline.values.size();
  for (int level = 1; level <= type.depth; ++level) {
    const bool is_last = level == type.depth;
    parent =
        outline.add(parent, is_last && !columns.empty() ? Value::Kind::row : Value::Kind::list);
    outline[parent].is_array = is_last;
  }
  for (const Value& column : columns.empty() ? std::vector<Value>(1) : columns) {
    Value& leaf = outline[outline.add(parent, kind)];
    leaf.name = column.name;
    leaf.gloss = column.gloss;
    if (kind == Value::Kind::keyword) leaf.words = {"true", "false"};
    if (type.scalar == Type::Scalar::int32) leaf.bits = 32;
    if (type.scalar == Type::Scalar::real) leaf.decimals = usual_decimals;
  }
  return first;
}

/// For each parameter, what the samples pass.
std::optional<std::vector<std::vector<JsonValue>>> arguments_of(const Strings& inputs,
                                                                std::size_t count) {
  std::vector<std::vector<JsonValue>> arguments(count);
  for (const std::string& input : inputs) {
    const std::vector<std::string_view> lines = split_lines(input);
    if (lines.size() != count) return std::nullopt;
    for (std::size_t i = 0; i < count; ++i) {
      std::optional<JsonValue> json = parse_json_value(lines[i]);
      if (!json) return std::nullopt;
      arguments[i].push_back(std::move(*json));
    }
  }
  return arguments;
}

}  // namespace

std::optional<Outline> outline_of_call(const Signature& signature, const Strings& inputs,
                                       Sentences sentences) {
  constexpr std::size_t most_parameters = 20;
  const auto arguments = arguments_of(inputs, signature.parameters.size());
  if (!arguments || arguments->size() > most_parameters) return std::nullopt;
  Outline outline{.is_call = true};
  for (std::size_t i = 0; i < arguments->size(); ++i) {
    const auto& [name, declared] = signature.parameters[i];
    const bool is_linked = declared.scalar == Type::Scalar::list_node;
    const Type type = is_linked ? Type{Type::Scalar::int32, declared.written_depth()} : declared;
    if (!kind_of_scalar(type.scalar)) return std::nullopt;
    const std::size_t width = fixed_width((*arguments)[i], type.depth);
    std::vector<Value> columns;
    if (width > 0 && type.depth == 2) columns = columns_of(signature, name, width, sentences);
    if (width > 0 && declared.depth == 1 &&
        (declared.scalar == Type::Scalar::int32 || declared.scalar == Type::Scalar::int64))
      columns = fields_of(name, width, sentences);
    const ValueId id = add_parameter(outline, type, columns);
    outline[id].name = name;
    if (is_linked && declared.depth == 0) outline.linked_lists.push_back(id);
    for (const ValueId number : outline.find(id, Value::Kind::number))
      outline[number].may_be_wider = signature.is_inferred && !is_linked;
    outline[id].gloss = gloss_of(name, sentences);
    for (const JsonValue& json : (*arguments)[i]) {
      if (!see_argument(outline, id, json)) return std::nullopt;
    }
  }
  for (const Sentence& sentence : sentences) {
    if (sentence.section == Sentence::Section::constraints) gloss_columns(outline, sentence);
  }
  outline.choose_labels();
  if (arguments->size() == 1 && signature.parameters[0].type.depth == 0 &&
      outline.values.back().kind == Value::Kind::number)
    outline.values.back().name = name_in_constraints(outline.values.back().name, sentences);
  return outline;
}

}  // namespace grader::constraints
