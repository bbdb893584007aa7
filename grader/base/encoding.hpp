#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

struct DecodedText {
  std::string text;      ///< UTF-8 with LF line ends and no byte order mark
  std::string encoding;  ///< what it was saved as, such as `CP949`
};

/// Reads a text file as editors save it: UTF-8, UTF-16 or UTF-32 with or without a byte order mark,
/// CP949 or Latin-1, with any line ends. Lines keep their numbers. Empty if it is not text.
std::optional<DecodedText> decode_text(std::string_view bytes);

/// The Unicode encoding that the first bytes of a file betray, or nothing if they are plain.
std::optional<std::string> marked_encoding(std::string_view start);

/// Between encodings as iconv names them. Empty if `bytes` is not valid in the first.
std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to = "UTF-8");

bool is_utf8(std::string_view bytes);

}  // namespace grader
