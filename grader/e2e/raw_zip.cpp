#include "e2e/raw_zip.hpp"

#include <boost/crc.hpp>

namespace grader::e2e {
namespace {

std::string field(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

/// What an entry's own header and the directory both say.
std::string described(const RawEntry& entry) {
  constexpr int first_of_march_2027 = ((2027 - 1980) << 9) | (3 << 5) | 1;
  boost::crc_32_type sum;
  sum.process_bytes(entry.content.data(), entry.content.size());
  return field(20, 2) + field(entry.flags, 2) + field(0, 4) + field(first_of_march_2027, 2) +
         field(sum.checksum(), 4) + field(entry.content.size(), 4) +
         field(entry.claimed_size.value_or(entry.content.size()), 4) + field(entry.name.size(), 2) +
         field(0, 2);
}

}  // namespace

std::string raw_zip(const std::vector<RawEntry>& entries) {
  constexpr int made_on_unix = 0x314;
  std::string data;
  std::string directory;
  for (const RawEntry& entry : entries) {
    directory += "PK\1\2" + field(made_on_unix, 2) + described(entry) + field(0, 8) +
                 field(entry.mode, 2) + field(data.size(), 4) + entry.name;
    data += "PK\3\4" + described(entry) + entry.name + entry.content;
  }
  return data + directory + "PK\5\6" + field(0, 4) + field(entries.size(), 2) +
         field(entries.size(), 2) + field(directory.size(), 4) + field(data.size(), 4) +
         field(0, 2);
}

}  // namespace grader::e2e
