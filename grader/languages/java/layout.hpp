#pragma once

#include "languages/binding.hpp"

namespace grader::java {

/// Names each file as javac insists, and finds the class to start or to call.
Layout lay_out_classes(const Submission& submission, const std::optional<Signature>& signature);

/// Other judges take a program's class from its file's name.
std::string name_after_class(const SourceFile& file);

Definitions definitions(std::string_view source, const Syntax& syntax);
std::string declaration(const Signature& signature);
std::string function_starter(const Signature& signature);

}  // namespace grader::java
