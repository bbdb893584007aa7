#include "languages/family.hpp"

#include "languages/cpp/cpp.hpp"
#include "support/base/error.hpp"

namespace grader {

const Family& family_of(const Language& language) {
  for (const Family* family : families()) {
    if (family->name == language.family) return *family;
  }
  for (const Family* family : families()) {
    // As in `go1.22` and `rustc-1.80`.
    const std::string command =
        language.command.substr(0, language.command.find_first_of("-0123456789"));
    if (!family->compiler.empty() && family->compiler == command) return *family;
  }
  static const Family plain;
  return plain;
}

const Family& family_of(const fs::path& file, const Config& config) {
  if (const Language* language = config.language_of(file)) return family_of(*language);
  return is_header(file) ? header_family() : family_of(Language{});
}

const Family& header_family() {
  return cpp::family();
}

const Functions& functions_of(const Language& language) {
  if (const auto& functions = family_of(language).functions) return *functions;
  Strings titles;
  for (const Family* family : families()) {
    if (family->functions) titles.push_back(family->title);
  }
  const std::string last = titles.back();
  titles.pop_back();
  throw InputError(tr("this is a function problem, which takes {} or {}, not {}",
                      join(titles, ", "), last, language.name));
}

}  // namespace grader
