#pragma once

#include "problems/input/generation/style.hpp"

namespace grader::input {

/// Part of a cache key. Raise it whenever any style gives other bytes than before.
constexpr int generator_version = 2;

/// Says why a valid input is unfit after all, or nothing if it will do.
using Objection = std::function<std::optional<Message>(const std::string&)>;

/// A valid input to which `objection`, if there is one, does not object. Where the style allows
/// none, it is of the nearest style that does. Throws InputError, saying why, if none is found.
std::string generate(const Description& description, const Style& style,
                     const Objection& objection = {});

}  // namespace grader::input
