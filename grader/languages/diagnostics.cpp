#include "languages/diagnostics.hpp"

#include <charconv>

#include "languages/family.hpp"

namespace grader {

std::vector<Diagnostic> diagnostics_in(const std::string& output, const Submission& submission) {
  std::vector<Diagnostic> found;
  for (const std::string_view line : split_lines(output)) {
    for (std::size_t i = 0; i < submission.files.size(); ++i) {
      const std::string start = submission.files[i].name + ":";
      const std::size_t words = line.find(": ", start.size());
      if (!line.starts_with(start) || words == std::string_view::npos) continue;
      Diagnostic diagnostic{i, 0, without_quotes(std::string(line.substr(words + 2)))};
      std::from_chars(line.data() + start.size(), line.data() + words, diagnostic.line);
      if (diagnostic.line > 0) found.push_back(std::move(diagnostic));
    }
  }
  return found;
}

std::string without_quotes(std::string output) {
  for (const char* quote : {"'", "‘", "’"}) output = replace_all(output, quote, "");
  return output;
}

Strings CompileError::names_after(std::string_view start) const {
  Strings names;
  for (std::size_t at = 0; (at = output.find(start, at)) != std::string::npos;) {
    at += start.size();
    names.push_back(output.substr(at, output.find_first_of(" (\n", at) - at));
  }
  return names;
}

int CompileError::count_tokens(const std::function<bool(const Token&)>& fits) const {
  int count = 0;
  for (const SourceFile& file : submission.files)
    count += static_cast<int>(
        std::ranges::count_if(tokenize(file.text, syntax_of(*submission.language)), fits));
  return count;
}

}  // namespace grader
