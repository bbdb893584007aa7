#include "base/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>

#include "base/text.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// For a file pasted together from others: each line in the first encoding that fits it.
std::string convert_by_line(std::string_view bytes) {
  std::string text;
  for (const std::string_view line : split_lines(bytes)) {
    auto decoded = is_utf8(line) ? std::optional<std::string>(line) : convert(line, "CP949");
    text += decoded ? *decoded : convert(line, "ISO-8859-1").value_or("");
    text += '\n';
  }
  return text;
}

std::optional<DecodedText> to_utf8(std::string_view bytes) {
  const auto marked = marked_encoding(bytes);
  if (marked && *marked != "UTF-8") {
    const auto text = convert(bytes, *marked);
    if (!text) return std::nullopt;
    return DecodedText{*text, *marked};
  }
  if (marked) bytes.remove_prefix(utf8_mark.size());
  if (is_utf8(bytes)) return DecodedText{std::string(bytes), "UTF-8"};
  if (const auto text = convert(bytes, "CP949")) return DecodedText{*text, "CP949"};
  return DecodedText{convert_by_line(bytes), "mixed"};
}

bool looks_binary(std::string_view text) {
  const auto controls = std::count_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != '\x1b';
  });
  return contains(text, "\0"sv) || (controls > 2 && controls * 20 > std::ssize(text));
}

/// `\r\r\n`, left by converting line ends twice, is one line end.
std::string with_line_feeds(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

}  // namespace

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string result(bytes.size() * (to == "UTF-8" ? 3 : 4), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = result.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  result.resize(result.size() - out_left);
  return result;
}

bool is_utf8(std::string_view bytes) {
  const auto* at = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  for (const auto* end = at + bytes.size(); at < end;) {
    utf8proc_int32_t code = 0;
    const auto length = *at < 0x80 ? 1 : utf8proc_iterate(at, end - at, &code);
    if (length <= 0) return false;
    at += length;
  }
  return true;
}

std::optional<std::string> marked_encoding(std::string_view start) {
  if (start.starts_with(utf8_mark)) return "UTF-8";
  if (start.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (start.starts_with("\xff\xfe")) return "UTF-16LE";
  if (start.starts_with("\xfe\xff")) return "UTF-16BE";
  // Without a mark, UTF-16 shows in its two opening ASCII characters, and UTF-32 in its first.
  if (start.size() < 4) return std::nullopt;
  const auto ascii = [&](std::size_t i) {
    return is_space(start[i]) || (start[i] > ' ' && start[i] <= '~');
  };
  if (ascii(0) && start[1] == 0 && ascii(2) && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && ascii(1) && start[2] == 0 && ascii(3)) return "UTF-16BE";
  if (ascii(0) && start.substr(1, 3) == "\0\0\0"sv) return "UTF-32LE";
  if (start.starts_with("\0\0\0"sv) && ascii(3)) return "UTF-32BE";
  return std::nullopt;
}

std::optional<DecodedText> decode_text(std::string_view bytes) {
  auto decoded = to_utf8(bytes);
  if (!decoded) return std::nullopt;
  std::string_view text = decoded->text;
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // the end-of-file mark of DOS
  if (looks_binary(text)) return std::nullopt;
  return DecodedText{with_line_feeds(text), decoded->encoding};
}

}  // namespace grader
