#pragma once

// What says who a student is, for `grade` and the server alike.

#include "support/base/record_names.hpp"
#include "support/base/text.hpp"

namespace grader {

/// Two identifiers of different kinds may be equal and yet be two students'.
enum class IdKind {
  unstated,  ///< from a column that is just called `id`
  number,    ///< the school's student number
  login,
  email,
  github,
  canvas,       ///< Canvas's own number for a user
  participant,  ///< Moodle's number for a user in one assignment
  mailbox,      ///< an e-mail address before its `@`
};

/// Only the kinds that a sheet can state. An instructor writes `number:812`.
inline NameTable<IdKind> name_table(IdKind) {
  using enum IdKind;
  return {{unstated, "id"},
          {number, "number"},
          {login, "login"},
          {email, "email"},
          {github, "github"},
          {canvas, "canvas"},
          {participant, "participant"}};
}

/// Such as `student number`.
Message describe(IdKind kind);

struct Identifier {
  IdKind kind = IdKind::unstated;
  std::string value;

  /// Equal for values that differ only in case or leading zeros. `j.kim` and `jkim` are two.
  std::string key() const;

  /// Whether a learning system made it up, so that its student hardly knows it.
  bool is_internal() const { return kind == IdKind::canvas || kind == IdKind::participant; }

  bool operator==(const Identifier&) const = default;
};

struct Identity {
  std::string name;  ///< empty if it is unknown
  std::vector<Identifier> ids{};

  /// The first of that kind, or nothing.
  std::string id_of(IdKind kind) const;

  /// `Mina Park (812)`.
  std::string name_and_id() const;

  /// With the mailbox of each address.
  std::vector<Identifier> all_ids() const;

  /// Whether both have an identifier of that kind, and none in common.
  bool differs_in(IdKind kind, const Identity& other) const;
};

enum class NameFit {
  different,
  unknown,  ///< one is missing, or they are in different scripts
  near,     ///< one lacks some words of the other
  same,     ///< apart from order, case, accents and punctuation
};

NameFit compare_names(const std::string& one, const std::string& other);

}  // namespace grader
