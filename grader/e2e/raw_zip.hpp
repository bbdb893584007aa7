#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace grader::e2e {

struct RawEntry {
  std::string name;  ///< its bytes as they are, with no mark of their encoding
  std::string content;
  std::uint32_t mode = 0100644;
  std::optional<std::uint32_t> claimed_size{};
  std::uint16_t flags = 0;
};

/// Uncompressed, and written without libarchive, which would mend or refuse what tests put in it.
std::string raw_zip(const std::vector<RawEntry>& entries);

}  // namespace grader::e2e
