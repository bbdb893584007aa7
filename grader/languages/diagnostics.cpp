#include "languages/diagnostics.hpp"

#include <charconv>

#include "languages/family.hpp"

namespace grader {
namespace {

/// An interpreter gives the place of one error, quotes its line, and then names it.
std::vector<Diagnostic> syntax_error_in(const std::string& output, const Submission& submission) {
  const std::vector<std::string_view> lines = split_lines(output);
  const auto heading = std::ranges::find_if(
      lines.rbegin(), lines.rend(),
      [](std::string_view line) { return line.substr(0, line.find(' ')).ends_with("Error:"); });
  for (const std::string_view line : lines) {
    for (std::size_t i = 0; heading != lines.rend() && i < submission.files.size(); ++i) {
      for (const char* separator : {"\", line ", ":"}) {
        const std::string start = submission.files[i].name + separator;
        if (!contains(line, start) || submission.files[i].provided) continue;
        const int number = leading_number(line.substr(line.find(start) + start.size()));
        if (number > 0) return {{i, number, "error: " + without_quotes(std::string(*heading))}};
      }
    }
  }
  return {};
}

}  // namespace

std::vector<Diagnostic> diagnostics_in(const std::string& output, const Submission& submission) {
  if (family_of(*submission.language).modules.are_scripts)
    return syntax_error_in(output, submission);
  std::vector<Diagnostic> found;
  for (const std::string_view line : split_lines(output)) {
    // javac names what it cannot find on a later line.
    if (line.starts_with("  symbol: ") && !found.empty())
      found.back().text += " " + join(split_words(line), " ");
    for (std::size_t i = 0; i < submission.files.size(); ++i) {
      const std::string start = submission.files[i].name + ":";
      const std::size_t words = line.find(": ", start.size());
      if (!line.starts_with(start) || words == std::string_view::npos) continue;
      Diagnostic diagnostic{i, 0, without_quotes(std::string(line.substr(words + 2)))};
      std::from_chars(line.data() + start.size(), line.data() + words, diagnostic.line);
      if (diagnostic.line > 0) found.push_back(std::move(diagnostic));
    }
  }
  std::erase_if(found,
                [&](const Diagnostic& each) { return submission.files[each.file].provided; });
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

Message CompileError::placed(std::string_view sign, const Message& advice) const {
  for (const Diagnostic& each : diagnostics_in(output, submission)) {
    if (each.is_error() && contains(each.text, sign))
      return verbatim(submission.files[each.file].place_of(each.line) + ": ") + advice;
  }
  return advice;
}

int CompileError::count_tokens(const std::function<bool(const Token&)>& fits) const {
  int count = 0;
  for (const SourceFile& file : submission.files) {
    if (file.provided) continue;
    count += static_cast<int>(
        std::ranges::count_if(tokenize(file.text, syntax_of(*submission.language)), fits));
  }
  return count;
}

Strings missing_names(const std::string& output) {
  Strings names;
  const auto add = [&](std::string_view text) {
    text.remove_prefix(text.starts_with('`') ? 1 : 0);
    text = text.substr(0, text.find_first_of("([<"));
    text.remove_prefix(contains(text, "::") ? text.rfind("::") + 2 : 0);
    const std::string name(text.begin(), std::ranges::find_if_not(text, is_name_letter));
    if (!name.empty() && !is_one_of(name, names)) names.push_back(name);
  };
  const std::string plain = without_quotes(output);
  for (const std::string_view line : split_lines(plain)) {
    for (const std::string_view sign :
         {"undefined reference to ", "has no member named ", "symbol:   method ",
          "symbol:   class ", "symbol: class ", "cannot import name "}) {
      if (!contains(line, sign)) continue;
      const std::string_view rest = line.substr(line.find(sign) + sign.size());
      add(rest.substr(0, rest.find(' ')));
    }
    constexpr std::string_view error = "error: ";
    if (contains(line, error) &&
        contains_any(line, {" was not declared in this scope", " is not a member of ",
                            " does not name a type", " has not been declared"})) {
      const std::string_view rest = line.substr(line.find(error) + error.size());
      add(rest.substr(0, rest.find(' ')));
    }
  }
  return names;
}

}  // namespace grader
