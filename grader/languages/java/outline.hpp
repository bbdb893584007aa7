#pragma once

#include <string>
#include <string_view>

#include "support/base/text.hpp"

namespace grader::java {

/// What must be known of a Java file to name it and to start it.
struct JavaOutline {
  std::string package;
  std::string public_type;  ///< javac insists that the file be named after it
  Strings owners;           ///< the classes that declare the method sought, as `Outer$Inner`
  Strings classic_owners;   ///< those where it is public and static, and takes an argument
  bool is_compact = false;  ///< `main` stands outside any class, so the file itself is one
};

/// `method` is `main`, which must then return void, or a function problem's function.
JavaOutline outline_java(std::string_view source, std::string_view method);

}  // namespace grader::java
