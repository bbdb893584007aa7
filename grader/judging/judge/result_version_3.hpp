#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// The record of a Result, from the CBOR that release 0.1.0 stored. Empty if that is damaged.
std::optional<std::string> version_3_to_record(std::string_view cbor);

}  // namespace grader
