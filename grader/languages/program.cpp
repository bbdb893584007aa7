#include "languages/program.hpp"

#include <elf.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

namespace grader {
namespace {

/// The size in memory of an ELF file's largest segment, or 0 for any other file.
std::uint64_t largest_segment(std::string_view file) {
  Elf64_Ehdr header{};
  if (file.size() < sizeof header || !file.starts_with(ELFMAG)) return 0;
  std::memcpy(&header, file.data(), sizeof header);
  std::string_view table = file.substr(std::min<std::uint64_t>(header.e_phoff, file.size()));
  std::uint64_t largest = 0;
  Elf64_Phdr segment{};
  for (int i = 0; i < header.e_phnum && table.size() >= sizeof segment; ++i) {
    std::memcpy(&segment, table.data(), sizeof segment);
    table.remove_prefix(sizeof segment);
    if (segment.p_type == PT_LOAD) largest = std::max(largest, segment.p_memsz);
  }
  return largest;
}

}  // namespace

void Linking::use(const fs::path& path, Toolchain& toolchain) {
  version += identity_of(resolve(path)) + "\n";
  for (const fs::path& folder : {path.parent_path(), resolve(path).parent_path()}) {
    const auto holds = [&](const std::string& seen) { return is_beneath(folder, seen); };
    if (!holds("/usr/lib") && std::ranges::none_of(toolchain.visible, holds))
      toolchain.visible.push_back(folder);
  }
}

Strings Recipe::expand(const Strings& pattern, Bytes memory_limit) const {
  // A runtime's heap and stack leave room for the runtime itself, so that it collects its garbage,
  // or reports a full stack, before the limit is reached.
  const std::int64_t limit = std::max<std::int64_t>(memory_limit.mib(), 16);
  const std::int64_t heap = std::max(limit - 48, limit / 2);
  const std::int64_t stack = std::min<std::int64_t>(limit / 2 - 4, 1024);
  const std::string folder = std::string(program_folder) + "/";
  const std::pair<const char*, std::string> values[] = {
      {"{heap}", std::to_string(heap)},
      {"{heap_hex}", fmt::format("{:x}", mebibytes(heap).count)},
      {"{half_heap}", std::to_string(heap / 2)},
      {"{stack}", std::to_string(stack)},
      {"{stack_kib}", std::to_string(stack * 1024)},
      {"{standard}", language->standard},
      {"{folder}", program_folder},
      {"{tool}", toolchain.program},
      {"{home}", toolchain.home()},
      {"{main}", folder + layout.main},
      {"{entry}", layout.entry}};
  Strings words;
  for (std::string word : pattern) {
    if (word == "{sources}") {
      for (const std::string& source : layout.sources) words.push_back(folder + source);
      continue;
    }
    for (const auto& [placeholder, value] : values) word = replace_all(word, placeholder, value);
    words.push_back(toolchain.with_folders(std::move(word)));
  }
  return words;
}

bool Program::too_large_to_load(Bytes limit) const {
  std::uint64_t size = 0;
  for (const auto& [name, content] : unpack(bundle.packed)) {
    size = std::max(size, largest_segment(content));
  }
  return is_refused({static_cast<std::int64_t>(std::min<std::uint64_t>(size, INT64_MAX))}, limit);
}

bool is_refused(Bytes request, Bytes limit) {
  if (request <= limit) return false;
  const auto size = static_cast<std::size_t>(request.count);
  void* trial = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (trial != MAP_FAILED) munmap(trial, size);
  return trial == MAP_FAILED;
}

}  // namespace grader
