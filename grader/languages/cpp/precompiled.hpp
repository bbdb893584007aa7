#pragma once

#include "languages/shortcut.hpp"

namespace grader::cpp {

constexpr const char* whole_library = "bits/stdc++.h";

std::vector<Shortcut> precompiled_headers(const Recipe& recipe, Bytes compiler_memory);

/// Sources for which the best shortcuts are those worth making ahead of time: all, or those that
/// the author of `like` may soon need.
Strings common_sources(const Language& language, std::string_view like = "");

/// A source whose best shortcut holds these headers.
std::string source_including(const Strings& headers);

}  // namespace grader::cpp
