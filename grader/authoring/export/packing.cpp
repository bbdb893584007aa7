#include "authoring/export/packing.hpp"

namespace grader {

InputError Packing::refusal(const Message& feature) const {
  return InputError(
      tr("{} cannot be exported: an ICPC package has no way to hold {}", problem.id, feature));
}

std::string packed_validator_name(std::size_t index) {
  return index == 0 ? "validator" : fmt::format("validator{}", index + 1);
}

std::string allowed_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string allowed;
  for (const char c : name.substr(name.size() - std::min(name.size(), longest))) {
    const bool is_plain = is_digit(c) || (c | 0x20) - 'a' + 0U < 26 || c == '_';
    if (is_plain || ((c == '.' || c == '-') && !allowed.empty())) {
      allowed += c;
    } else if (!allowed.ends_with('_')) {
      allowed += '_';
    }
  }
  return allowed.empty() ? "_" : allowed;
}

Submission with_needed_files(Submission program) {
  std::vector<SourceFile>& files = program.files;
  auto end = std::stable_partition(files.begin(), files.end(),
                                   [](const SourceFile& file) { return !file.support; });
  for (auto file = files.begin(); file != end; ++file) {
    end = std::stable_partition(end, files.end(), [&](const SourceFile& header) {
      return contains(file->text, fs::path(header.name).filename().string());
    });
  }
  files.erase(end, files.end());
  return program;
}

}  // namespace grader
