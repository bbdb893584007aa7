#pragma once

#include "support/base/text.hpp"

namespace grader::kotlin {

/// Where a function stands.
struct Owner {
  enum class Kind { file, instance, object, companion };

  Kind kind = Kind::file;
  std::string name{};  ///< of the class or the object
};

/// What must be known of a Kotlin file to start it or to call into it.
struct Outline {
  std::string package;
  std::string jvm_name;       ///< from `@file:JvmName`
  std::vector<Owner> owners;  ///< of the function sought, where code outside can reach it
};

Outline outline_of(std::string_view source, std::string_view function);

}  // namespace grader::kotlin
