#include "sandbox/bundle.hpp"

#include "sandbox/protocol.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

void start_entry(const Blob& packed, const std::string& name, std::uint64_t size) {
  const BundleEntry entry{name.size(), size};
  packed.append({reinterpret_cast<const char*>(&entry), sizeof entry});
  packed.append(name);
}

}  // namespace

Bundle with_files(const Bundle& bundle, const std::map<std::string, Blob>& files) {
  const Blob packed = Blob::writable();
  const auto append = [&](std::string_view piece) { packed.append(piece); };
  bundle.packed.for_each_piece(append);
  for (const auto& [name, content] : files) {
    start_entry(packed, name, content.size());
    content.for_each_piece(append);
  }
  packed.seal();
  return {random_name(), packed};
}

Bundle pack(const Files& files) {
  const Blob packed = Blob::writable();
  for (const auto& [name, content] : files) {
    start_entry(packed, name, content.size());
    packed.append(content);
  }
  packed.seal();
  return {random_name(), packed};
}

Files unpack(const Blob& packed) {
  Files files;
  BundleEntry entry;
  std::int64_t at = 0;
  const auto take = [&](std::uint64_t size) {
    std::string bytes = packed.read(at, static_cast<std::int64_t>(size));
    at += std::ssize(bytes);
    return bytes;
  };
  while (packed.read_into(reinterpret_cast<char*>(&entry), sizeof entry, at) == sizeof entry) {
    at += sizeof entry;
    const std::string name = take(entry.name_size);
    files[name] = take(entry.content_size);
  }
  return files;
}

std::optional<Blob> extract(const Blob& packed, const std::string& name) {
  BundleEntry entry;
  std::int64_t at = 0;
  while (packed.read_into(reinterpret_cast<char*>(&entry), sizeof entry, at) == sizeof entry) {
    at += sizeof entry;
    const std::string found = packed.read(at, static_cast<std::int64_t>(entry.name_size));
    at += std::ssize(found);
    const std::int64_t end = at + static_cast<std::int64_t>(entry.content_size);
    if (found == name) {
      const Blob copy = Blob::writable();
      for (constexpr std::int64_t piece = 1 << 20; at < end; at += piece) {
        copy.append(packed.read(at, std::min(piece, end - at)));
      }
      return copy;
    }
    at = end;
  }
  return std::nullopt;
}

}  // namespace grader
