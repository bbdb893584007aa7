#pragma once

// Bytes to text. Nothing is ever detected: a short text fits many encodings, so any guess would
// sometimes be wrong without a word.

#include <optional>
#include <string>
#include <string_view>

#include "support/base/blob.hpp"
#include "support/base/error.hpp"

namespace grader {

/// How to read odd bytes: those that are neither UTF-8 nor Unicode with a byte order mark.
struct Encoding {
  std::string name{};              ///< as iconv knows it; empty to refuse them
  bool is_chosen_on_page = false;  ///< so a refusal does not speak of a flag

  /// Only for tests, which are then passed on as they are.
  static constexpr const char* raw = "bytes";

  /// From any usual spelling, such as `latin_1` or `Shift-JIS`. Empty if it is unknown.
  static std::optional<Encoding> find(std::string_view spelling);

  /// As `find`, but throws InputError.
  static Encoding named(std::string_view spelling);
};

/// Text whose encoding was not named, or was named wrongly.
class EncodingError : public InputError {
 public:
  using InputError::InputError;
};

struct DecodedText {
  std::string text;
  std::string encoding;  ///< what it was saved as, such as `CP949`
};

/// To UTF-8, with any byte order mark and the line ends as they were. `subject` is what a refusal
/// calls it. Throws EncodingError, or InputError if it is not text.
DecodedText to_utf8(std::string_view bytes, const Encoding& encoding, const Message& subject);

/// Likewise, with LF line ends and no byte order mark. Lines keep their numbers.
std::string decode_text(std::string_view bytes, const Encoding& encoding, const Message& subject);

/// The name of a file, in composed UTF-8. Throws EncodingError.
std::string decode_name(std::string_view bytes, const Encoding& encoding);

/// As text in which each run of bytes beyond ASCII is `unknown_character`.
std::string decode_ascii(std::string_view bytes, const Message& subject);
constexpr std::string_view unknown_character = "\ufffd";

/// The encoding that a byte order mark at the start declares.
std::optional<std::string> marked_encoding(std::string_view start);

/// Whether it needs an encoding named. Binary data, told by a NUL near its start, does not.
bool has_odd_bytes(const Blob& data);

/// Between encodings as iconv names them. Empty if `bytes` is not valid in the first.
std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to = "UTF-8");

bool is_utf8(std::string_view bytes);

}  // namespace grader
