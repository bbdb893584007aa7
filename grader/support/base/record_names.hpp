#pragma once

// The names of an enumeration's values, in files, flags, reports and the database. Each enumeration
// has one table, right after it:
//
//   enum class Colour { red, dark_blue };
//   inline NameTable<Colour> name_table(Colour) {
//     using enum Colour;
//     return {{red, "red"}, {dark_blue, "dark-blue"}};
//   }
//
// Users and stored data depend on the names. Nothing depends on the values' numbers.

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

template <typename Enum>
struct NamedValue {
  Enum value;
  const char* name;
};

template <typename Enum>
using NameTable = std::vector<NamedValue<Enum>>;

template <typename Enum>
concept NamedEnum = requires(Enum value) { name_table(value); };

template <NamedEnum Enum>
const NameTable<Enum>& table_of() {
  static const NameTable<Enum> table = name_table(Enum{});
  return table;
}

/// The text lasts as long as the program.
template <NamedEnum Enum>
const char* enum_name(Enum value) {
  for (const auto& entry : table_of<Enum>()) {
    if (entry.value == value) return entry.name;
  }
  throw std::logic_error("a value is missing from its name table");
}

template <NamedEnum Enum>
std::string to_string(Enum value) {
  return enum_name(value);
}

/// Empty if no value has that name.
template <NamedEnum Enum>
std::optional<Enum> named(std::string_view name) {
  for (const auto& entry : table_of<Enum>()) {
    if (entry.name == name) return entry.value;
  }
  return std::nullopt;
}

/// In the order of the table.
template <NamedEnum Enum>
std::vector<std::string> names_of() {
  std::vector<std::string> names;
  for (const auto& entry : table_of<Enum>()) names.emplace_back(entry.name);
  return names;
}

}  // namespace grader
