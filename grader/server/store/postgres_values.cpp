#include "server/store/postgres_values.hpp"

#include <libpq-fe.h>

#include <bit>
#include <charconv>

#include "support/base/encoding.hpp"

namespace grader::server {
namespace {

// From the catalogue `pg_type`, where they never change.
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr Oid double_type = 701;

/// PostgreSQL's text holds no NUL and nothing but UTF-8, while a program's source or a URL may.
/// Each such byte is kept as this noncharacter, U+FDD0, and two hexadecimal digits.
constexpr std::string_view escape_mark = "\xef\xb7\x90";

bool is_plain_text(std::string_view text) {
  return text.find('\0') == std::string_view::npos && !contains(text, escape_mark) && is_utf8(text);
}

std::string escaped_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::string_view character = text.substr(0, std::max(std::countl_one(lead), 1));
    const bool is_plain = is_plain_text(character);
    escaped += is_plain ? std::string(character) : fmt::format("{}{:02x}", escape_mark, lead);
    text.remove_prefix(is_plain ? character.size() : 1);
  }
  return escaped;
}

std::string restored_text(std::string_view text) {
  std::string restored;
  for (std::size_t mark = 0; (mark = text.find(escape_mark)) != std::string_view::npos;) {
    const std::string_view digits = text.substr(mark + escape_mark.size(), 2);
    unsigned char byte = '?';
    std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
    restored.append(text.substr(0, mark)).push_back(static_cast<char>(byte));
    text.remove_prefix(mark + escape_mark.size() + digits.size());
  }
  return restored.append(text);
}

std::string big_endian(std::uint64_t bits) {
  std::string bytes;
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(bits >> shift);
  return bytes;
}

std::size_t highest_parameter(const std::string& statement) {
  std::size_t highest = 0;
  for (std::size_t at = 0; (at = statement.find('$', at)) != std::string::npos;)
    highest = std::max<std::size_t>(highest, std::strtoul(&statement[++at], nullptr, 10));
  return highest;
}

}  // namespace

Parameters::Parameters(const std::string& statement, const Values& values)
    : encoded_(highest_parameter(statement)) {
  const auto add = [&](Oid type, std::string_view bytes) {
    types.push_back(type);
    data.push_back(type == 0 ? nullptr : (bytes.empty() ? "" : bytes.data()));
    sizes.push_back(static_cast<int>(bytes.size()));
    formats.push_back(1);
  };
  for (std::string& own : encoded_) {
    const auto& held = values.at(types.size()).held;
    if (const auto* whole = std::get_if<std::int64_t>(&held)) {
      add(bigint_type, own = big_endian(static_cast<std::uint64_t>(*whole)));
    } else if (const auto* real = std::get_if<double>(&held)) {
      add(double_type, own = big_endian(std::bit_cast<std::uint64_t>(*real)));
    } else if (const auto* text = std::get_if<std::string_view>(&held)) {
      add(text_type, is_plain_text(*text) ? *text : (own = escaped_text(*text)));
    } else if (const auto* binary = std::get_if<SqlBlob>(&held)) {
      add(bytea_type, binary->bytes);
    } else {
      add(0, "");
    }
  }
}

std::string_view PostgresRow::raw(int column) const {
  return {PQgetvalue(result_, 0, column),
          static_cast<std::size_t>(PQgetlength(result_, 0, column))};
}

bool PostgresRow::is_null(int column) const {
  return PQgetisnull(result_, 0, column) != 0;
}

/// Of any width, and so a truth value too.
std::int64_t PostgresRow::integer(int column) const {
  const std::string_view digits = raw(column);
  std::uint64_t bits = !digits.empty() && (digits.front() & 0x80) != 0 ? UINT64_MAX : 0;
  for (const char digit : digits) bits = bits << 8 | static_cast<unsigned char>(digit);
  return static_cast<std::int64_t>(bits);
}

double PostgresRow::real(int column) const {
  return PQftype(result_, column) == double_type ? std::bit_cast<double>(integer(column))
                                                 : static_cast<double>(integer(column));
}

std::string_view PostgresRow::bytes(int column) const {
  const std::string_view stored = raw(column);
  if (PQftype(result_, column) == bytea_type || !contains(stored, escape_mark)) return stored;
  return restored_ = restored_text(stored);
}

}  // namespace grader::server
