#include "support/base/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <map>

#include "support/base/display.hpp"
#include "support/base/names.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// How many of the first bytes are UTF-8.
std::size_t utf8_length(std::string_view bytes) {
  const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  const auto* at = start;
  for (const auto* end = at + bytes.size(); at < end;) {
    std::array<std::uint64_t, 4> words{};
    for (; end - at > 32; at += 32) {
      std::memcpy(words.data(), at, 32);
      if (((words[0] | words[1] | words[2] | words[3]) & 0x8080'8080'8080'8080) != 0) break;
    }
    utf8proc_int32_t code = 0;
    const auto length = *at < 0x80 ? 1 : utf8proc_iterate(at, end - at, &code);
    if (length <= 0) break;
    at += length;
  }
  return static_cast<std::size_t>(at - start);
}

bool looks_binary(std::string_view text) {
  const auto controls = std::count_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != '\x1b' && c != '\x1a';
  });
  return contains(text, "\0"sv) || (controls > 2 && controls * 20 > std::ssize(text));
}

/// Two ASCII characters of UTF-16 with no byte order mark, which is to be asked about like any
/// other encoding, and not taken for binary data.
bool starts_wide(std::string_view bytes) {
  if (bytes.size() < 4) return false;
  const std::size_t zero = bytes[0] == 0 ? 0 : 1;
  const auto is_letter = [](char c) { return is_space(c) || (c > ' ' && c <= '~'); };
  return bytes[zero] == 0 && bytes[zero + 2] == 0 && is_letter(bytes[1 - zero]) &&
         is_letter(bytes[3 - zero]);
}

InputError not_text(const Message& subject) {
  return InputError(tr("{} is a binary file, not text", subject));
}

EncodingError not_named(std::string_view bytes, const Encoding& encoding, const Message& subject) {
  const bool is_wide = starts_wide(bytes);
  const std::string_view before = bytes.substr(0, is_wide ? 0 : utf8_length(bytes));
  const Message where = contains(bytes, "\n")
                            ? tr(" (line {})", 1 + std::count(before.begin(), before.end(), '\n'))
                            : Message{};
  const Message cause = is_one_of(encoding.name, {"", Encoding::raw})
                            ? tr("{} is not UTF-8{}", subject, where)
                            : tr("{} is neither UTF-8{} nor {}", subject, where, encoding.name);
  if (encoding.is_chosen_on_page) {
    return EncodingError(cause + tr("; choose the encoding that it was saved in"));
  }
  const Message examples =
      is_wide ? verbatim("utf-16le") : tr("windows-1252 (or cp949, shift_jis, gbk)");
  return EncodingError(
      cause + tr("; save it as UTF-8, or name its encoding, as in --encoding {}", examples));
}

}  // namespace

std::optional<Encoding> Encoding::find(std::string_view spelling) {
  // What Windows saves under these names is its own superset. iconv's strict Shift-JIS would also
  // turn every backslash into a yen sign.
  static const std::map<std::string, std::string> meant{
      {"utf8", ""},       {"utf8sig", ""},          {"bytes", raw},           {"euckr", "CP949"},
      {"ms949", "CP949"}, {"shiftjis", "CP932"},    {"ksc56011987", "CP949"}, {"sjis", "CP932"},
      {"gb2312", "GBK"},  {"macroman", "MACINTOSH"}};
  std::string name(spelling);
  for (char& c : name) c = c == '_' ? '-' : static_cast<char>(c >= 'a' && c <= 'z' ? c - 32 : c);
  if (name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") != std::string::npos)
    return std::nullopt;
  const std::string joined = replace_all(name, "-", "");
  if (const auto found = meant.find(lower_case(joined)); found != meant.end())
    return Encoding{found->second};
  for (const std::string& known : {name, joined}) {
    if (!joined.empty() && convert("", known)) return Encoding{known};
  }
  return std::nullopt;
}

Encoding Encoding::named(std::string_view spelling) {
  if (std::optional<Encoding> found = find(spelling)) return std::move(*found);
  throw InputError(
      tr("unknown encoding '{}'; usual ones are cp949, windows-1252, shift_jis and gbk",
         printable_line(shorten(spelling, 60))));
}

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string result((bytes.size() + 2) * 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = result.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv(converter, nullptr, nullptr, &out, &out_left);  // some hold the last character back
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  result.resize(result.size() - out_left);
  return result;
}

bool is_utf8(std::string_view bytes) {
  return utf8_length(bytes) == bytes.size();
}

std::optional<std::string> marked_encoding(std::string_view start) {
  if (start.starts_with(utf8_mark)) return "UTF-8";
  if (start.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (start.starts_with("\xff\xfe")) return "UTF-16LE";
  if (start.starts_with("\xfe\xff")) return "UTF-16BE";
  return std::nullopt;
}

bool has_odd_bytes(const Blob& data) {
  const std::string start = data.read(0, 1 << 16);
  if (marked_encoding(start).value_or("UTF-8") != "UTF-8") return false;
  if (contains(start, "\0"sv)) return starts_wide(start);
  constexpr std::size_t longest_character = 4;
  std::string rest;  // a character may lie across two pieces
  data.for_each_piece([&](std::string_view piece) {
    if (rest.size() >= longest_character) return;
    if (rest.empty()) piece.remove_prefix(utf8_length(piece));
    rest += piece;
    rest.erase(0, utf8_length(rest));
  });
  return !rest.empty();
}

DecodedText to_utf8(std::string_view bytes, const Encoding& encoding, const Message& subject) {
  const std::optional<std::string> marked = marked_encoding(bytes);
  if (marked && *marked != "UTF-8") {
    const std::optional<std::string> text = convert(bytes, *marked);
    if (!text || looks_binary(*text)) throw not_text(subject);
    return {*text, *marked};
  }
  const bool is_binary = looks_binary(bytes);
  if (!is_binary && is_utf8(bytes)) return {std::string(bytes), "UTF-8"};
  // A mark for UTF-8 rules out any other encoding.
  const auto text = marked || encoding.name.empty() ? std::nullopt : convert(bytes, encoding.name);
  if (text && !looks_binary(*text)) return {*text, encoding.name};
  if (is_binary && !starts_wide(bytes)) throw not_text(subject);
  if (!marked) throw not_named(bytes, encoding, subject);
  throw EncodingError(tr("{} is marked as UTF-8, but is not; save it again", subject));
}

std::string decode_text(std::string_view bytes, const Encoding& encoding, const Message& subject) {
  const std::string decoded = to_utf8(bytes, encoding, subject).text;
  std::string_view text = decoded;
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // the end-of-file mark of DOS
  // `\r\r\n`, left by converting line ends twice, is one line end.
  return replace_all(replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

std::string decode_name(std::string_view bytes, const Encoding& encoding) {
  if (is_utf8(bytes)) return composed(bytes);
  if (const auto name = encoding.name.empty() ? std::nullopt : convert(bytes, encoding.name))
    return composed(*name);
  throw not_named(bytes, encoding, tr("the name {}", printable_line(shorten(bytes, 200))));
}

std::string decode_ascii(std::string_view bytes, const Message& subject) {
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  std::string text;
  bool after_odd = false;
  for (const char c : bytes) {
    // The second byte of a character may look like a backslash.
    const bool is_odd = (c & 0x80) != 0 || (after_odd && c == '\\');
    if (!is_odd) text += c;
    if (is_odd && !after_odd) text += unknown_character;
    after_odd = is_odd;
  }
  return decode_text(text, {}, subject);
}

}  // namespace grader
