#include "support/config/document.hpp"

#include <algorithm>
#include <cmath>

#include "support/base/display.hpp"

namespace grader {
namespace {

template <typename Entries>
auto find_entry(Entries& entries, const std::string& key) {
  return std::find_if(entries.begin(), entries.end(),
                      [&](const Node::Entry& entry) { return entry.key.text() == key; });
}

template <typename Parse>
auto parsed(const Node& node, Parse parse) {
  const std::string& text = node.text();
  try {
    return parse(text);
  } catch (const InputError& error) {
    throw node.error(error.message());
  }
}

bool has_unknown_character(const Node& node) {
  if (node.kind() == Node::Kind::list)
    return std::any_of(node.items().begin(), node.items().end(), has_unknown_character);
  if (node.kind() == Node::Kind::map) {
    return std::any_of(node.entries().begin(), node.entries().end(), [](const Node::Entry& entry) {
      return has_unknown_character(entry.key) || has_unknown_character(entry.value);
    });
  }
  return node.kind() == Node::Kind::scalar && contains(node.text(), unknown_character);
}

}  // namespace

Node Node::load(const fs::path& file, const Encoding& encoding) {
  const std::string bytes = read_file(file, mebibytes(4));
  try {
    return parse(decode_text(bytes, encoding, verbatim(file)), file);
  } catch (const EncodingError&) {
    if (contains(bytes, {"\0", 1})) throw;
    Node document = parse(decode_ascii(bytes, verbatim(file)), file);
    if (has_unknown_character(document)) throw;
    return document;
  }
}

std::string Node::place() const {
  return fmt::format("{}:{}", *file_, line_);
}

InputError Node::error(const Message& cause, const Message& remedy) const {
  return {{*file_, line_}, cause, remedy};
}

void Node::require(Kind kind) const {
  if (kind_ == kind || (kind_ == Kind::null && kind != Kind::scalar)) return;
  if (kind == Kind::scalar) throw error(tr("expected a single value"));
  throw error(kind == Kind::list ? tr("expected a list, such as [a, b]")
                                 : tr("expected `key: value` pairs"));
}

const std::string& Node::text() const {
  require(Kind::scalar);
  return text_;
}

const std::vector<Node>& Node::items() const {
  require(Kind::list);
  return items_;
}

const std::vector<Node::Entry>& Node::entries() const {
  require(Kind::map);
  return entries_;
}

Strings Node::texts() const {
  Strings result;
  for (const Node& item : items()) result.push_back(item.text());
  return result;
}

double Node::number(double least, double most) const {
  const auto value = parse_number(text());
  if (value && *value >= least && *value <= most) return *value;
  throw error(tr("'{}' is not a number from {} to {}", shorten(text(), 60), least, most));
}

int Node::integer(int least, int most) const {
  const double value = number(least, most);
  if (value == std::floor(value)) return static_cast<int>(value);
  throw error(tr("'{}' is not a whole number", text()));
}

Duration Node::duration() const {
  return parsed(*this, parse_duration);
}

Bytes Node::bytes() const {
  return parsed(*this, parse_bytes);
}

std::size_t Node::choice(const Strings& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw error(tr("unknown value '{}'{}", shorten(text(), 60), suggestion(text(), choices)));
}

void Node::allow_only(const Strings& keys) const {
  for (const auto& [key, value] : entries()) {
    if (is_one_of(key.text(), keys)) continue;
    throw key.error(tr("unknown key '{}'", shorten(key.text(), 60)), suggestion(key.text(), keys));
  }
}

const Node* Node::find(const std::string& key) const {
  const auto found = find_entry(entries(), key);
  return found == entries_.end() || found->value.kind_ == Kind::null ? nullptr : &found->value;
}

const Node& Node::at(const std::string& key) const {
  if (const Node* value = find(key)) return *value;
  throw error(tr("'{}' is missing", key));
}

void Node::check_schema() const {
  const Node* schema = find("schema");
  if (schema == nullptr || schema->text() == "1") return;
  throw schema->error(
      tr("this grader reads schema 1, not '{}'; a newer grader may read it", schema->text()));
}

void Node::overlay(const Node& upper) {
  if (upper.kind_ == Kind::null) return;
  if (kind_ != Kind::map || upper.kind_ != Kind::map) {
    *this = upper;
    return;
  }
  for (const Entry& entry : upper.entries_) {
    const auto found = find_entry(entries_, entry.key.text());
    if (found == entries_.end()) {
      entries_.push_back(entry);
    } else {
      found->value.overlay(entry.value);
    }
  }
}

void Node::erase(const std::string& key) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.key.text() == key; });
}

bool Node::includes(const Node& upper) const {
  if (upper.kind_ == Kind::null) return true;
  const auto has = [&](const Entry& entry) {
    const Node* own = find(entry.key.text());
    return own != nullptr && own->includes(entry.value);
  };
  return kind_ == upper.kind_ && text_ == upper.text_ &&
         std::equal(items_.begin(), items_.end(), upper.items_.begin(), upper.items_.end(),
                    [](const Node& own, const Node& other) { return own.includes(other); }) &&
         std::all_of(upper.entries_.begin(), upper.entries_.end(), has);
}

}  // namespace grader
