#include "problems/testset/written.hpp"

#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view heading_start = "\n==> ";
constexpr std::string_view heading_end = " <==\n";

std::string with_arrows_escaped(const std::string& content) {
  return replace_all("\n" + content, "\n==>", "\n==>\\").substr(1);
}

std::string with_arrows_restored(std::string_view content) {
  return replace_all("\n" + std::string(content), "\n==>\\", "\n==>").substr(1);
}

}  // namespace

ProgramOutput ProgramOutput::of(std::string_view text) {
  std::size_t at = text.find(heading_start);
  ProgramOutput output{with_arrows_restored(text.substr(0, at)), {}};
  while (at != std::string_view::npos) {
    text.remove_prefix(at + heading_start.size());
    const std::size_t end = text.find(heading_end);
    if (end == std::string_view::npos) break;
    const std::string name(text.substr(0, end));
    text.remove_prefix(end + heading_end.size());
    at = text.find(heading_start);
    output.files[name] = with_arrows_restored(text.substr(0, at));
  }
  return output;
}

std::string ProgramOutput::text() const {
  std::string all = with_arrows_escaped(printed);
  for (const auto& [name, content] : files)
    all.append(heading_start).append(name).append(heading_end).append(with_arrows_escaped(content));
  return all;
}

}  // namespace grader
