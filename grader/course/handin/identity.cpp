#include "course/handin/identity.hpp"

#include "support/base/names.hpp"

namespace grader {
namespace {

Strings words_of(const std::string& name) {
  constexpr std::size_t most_words = 12;
  Strings words;
  for (const NamePart& part : parts_of_name(unaccented(name), false)) {
    if (!is_digits(part.folded) && words.size() < most_words) words.push_back(part.folded);
  }
  return words;
}

/// Canvas runs a name's words together, and a Korean name is written with or without a space.
bool is_made_of(std::string_view whole, Strings words) {
  while (!words.empty()) {
    const auto length = [&](const std::string& word) {
      return whole.starts_with(word) ? word.size() : 0;
    };
    const auto longest = std::ranges::max_element(words, {}, length);
    if (length(*longest) == 0) return false;
    whole.remove_prefix(longest->size());
    words.erase(longest);
  }
  return whole.empty();
}

/// An initial stands for a word.
bool is_within(const Strings& some, const Strings& all) {
  return std::ranges::all_of(some, [&](const std::string& word) {
    return std::ranges::any_of(all, [&](const std::string& other) {
      return other == word || (word.size() == 1 && some.size() > 1 && other.starts_with(word));
    });
  });
}

bool has_latin(const Strings& words) {
  return std::ranges::any_of(words, [](const std::string& word) { return (word[0] & 0x80) == 0; });
}

}  // namespace

Message describe(IdKind kind) {
  switch (kind) {
    case IdKind::number:
      return tr("student number");
    case IdKind::login:
      return tr("login");
    case IdKind::email:
    case IdKind::mailbox:
      return tr("e-mail");
    case IdKind::github:
      return tr("GitHub login");
    case IdKind::canvas:
      return tr("Canvas id");
    case IdKind::participant:
      return tr("Moodle participant");
    case IdKind::unstated:
      break;
  }
  return tr("id");
}

std::string Identifier::key() const {
  return std::string(without_leading_zeros(lower_case(value)));
}

std::string Identity::id_of(IdKind kind) const {
  const auto found = std::ranges::find(ids, kind, &Identifier::kind);
  return found == ids.end() ? "" : found->value;
}

std::string Identity::name_and_id() const {
  if (ids.empty() || ids.front().value == name) return name;
  return name.empty() ? ids.front().value : fmt::format("{} ({})", name, ids.front().value);
}

std::vector<Identifier> Identity::all_ids() const {
  std::vector<Identifier> all = ids;
  for (const Identifier& id : ids) {
    const std::size_t at = id.value.find('@');
    if (at != std::string::npos && at > 0) all.push_back({IdKind::mailbox, id.value.substr(0, at)});
  }
  return all;
}

bool Identity::differs_in(IdKind kind, const Identity& other) const {
  const auto is_shared = [&](const Identifier& own) {
    return own.kind == kind && std::ranges::any_of(other.ids, [&](const Identifier& id) {
             return id.kind == kind && id.key() == own.key();
           });
  };
  return !id_of(kind).empty() && !other.id_of(kind).empty() && std::ranges::none_of(ids, is_shared);
}

NameFit compare_names(const std::string& one, const std::string& other) {
  const Strings first = words_of(one);
  const Strings second = words_of(other);
  if (first.empty() || second.empty()) return NameFit::unknown;
  if (is_made_of(join(first, ""), second) || is_made_of(join(second, ""), first))
    return NameFit::same;
  if (is_within(first, second) || is_within(second, first)) return NameFit::near;
  return has_latin(first) == has_latin(second) ? NameFit::different : NameFit::unknown;
}

}  // namespace grader
