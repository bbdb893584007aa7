#include "server/versions/stored_encodings.hpp"

#include <algorithm>

#include "support/config/config.hpp"

namespace grader::server {
namespace {

/// Release 0.1.0 converted a test only from UTF-16, or from CP949 with an everyday syllable.
std::string encoding_as_test(const std::string& bytes) {
  if (bytes.substr(0, 2).find('\0') != std::string::npos)
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  const auto is_syllable = [](unsigned char lead, unsigned char trail) {
    return lead >= 0xb0 && lead <= 0xc8 && trail >= 0xa1;
  };
  const std::string start = bytes.substr(0, 1 << 16);
  const bool is_korean = !is_utf8(start) && convert(bytes, "CP949") &&
                         std::adjacent_find(start.begin(), start.end(), is_syllable) != start.end();
  return is_korean ? "CP949" : Encoding::raw;
}

}  // namespace

StoredEncodings stored_encodings(const fs::path& root) {
  if (const auto listed = listed_encoding(root / "config.yaml")) return {*listed};
  StoredEncodings found;
  bool any_is_korean = false;
  bool all_fit = true;
  for (const fs::path& file : fs::recursive_directory_iterator(resolve(root))) {
    if (!is_file(file) || !has_odd_bytes(open_file(file))) continue;
    const std::string bytes = open_file(file).text();
    any_is_korean |= (found.tests_judged[file].name = encoding_as_test(bytes)) == "CP949";
    all_fit = all_fit && convert(bytes, "CP949");
  }
  found.usual.name = any_is_korean || all_fit ? "CP949" : "ISO-8859-1";
  return found;
}

}  // namespace grader::server
