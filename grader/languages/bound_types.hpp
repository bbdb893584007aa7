#pragma once

#include "languages/definitions.hpp"
#include "languages/family.hpp"

namespace grader {

/// Decides between the types that a source declares and those that a problem gives.
struct TypeBinder {
  const Functions& functions;
  const Definitions& definitions;
  bool is_inferred = false;

  /// `function` is null if the source has none that was understood.
  BoundCall bind(const Signature& asked, const DefinedFunction* function,
                 BoundCall::Role role) const;

  /// Whether a driver can make values of that type.
  bool is_usable(const DeclaredType& declared) const;

  /// Whether `declared` may hold values of the problem's type. Each test checks its own.
  bool can_hold(const DeclaredType& declared, Type given) const;

 private:
  DeclaredType chosen(DeclaredType declared, Type given, bool is_taken) const;
  DeclaredType parameter(const DeclaredType& declared, Type given, bool follows_tree) const;
  DeclaredType result(const DeclaredType& declared, Type given, const BoundCall& call) const;
  void settle_giving(const DeclaredType& declared, const Signature& asked, BoundCall& call) const;
};

}  // namespace grader
