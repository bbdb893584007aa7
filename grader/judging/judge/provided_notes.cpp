#include "judging/judge/provided_notes.hpp"

#include "languages/family.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

enum class Whose { students, provided };

/// The first of those files that has the word, or null.
const SourceFile* file_with(const std::string& word, Whose whose, const Submission& program) {
  const auto file = std::ranges::find_if(program.files, [&](const SourceFile& each) {
    return each.provided == (whose == Whose::provided) &&
           mention_of(word, each, syntax_of(*program.language)) > 0;
  });
  return file == program.files.end() ? nullptr : &*file;
}

Message lacks_names(const Strings& names) {
  return tr(
      "The problem's own code uses `{}`, which yours does not define. Check the spelling and the "
      "parameters.",
      printable_line(shorten(join(names, "`, `"), 300)));
}

/// What was said of provided files, and by the linker. A name that is unknown in the student's own
/// file is an ordinary mistake.
std::string said_of_provided(const Submission& program, const std::string& output) {
  std::string kept;
  bool is_of_provided = false;
  for (const std::string_view line : split_lines(output)) {
    for (const SourceFile& file : program.files) {
      if (line.starts_with(file.name + ":")) is_of_provided = file.provided;
    }
    if (is_of_provided || contains(line, "undefined reference to ")) kept.append(line).append("\n");
  }
  return kept;
}

std::optional<Message> second_main(const Submission& program, const std::string& output) {
  const bool is_class = contains(output, "duplicate class: Main\n");
  if (!is_class &&
      !contains_any(output, {"multiple definition of `main\n", "multiple definition of `main;",
                             "redefinition of main\n", "redefinition of int main("}))
    return std::nullopt;
  const std::string name = is_class ? "Main" : "main";
  const SourceFile* own = file_with(name, Whose::students, program);
  const SourceFile* driver = file_with(name, Whose::provided, program);
  if (own == nullptr || driver == nullptr) return std::nullopt;
  return tr("Remove `{}` from {}. The problem's own {} starts the program, and calls your code.",
            name, own->own_name(), driver->name);
}

/// The word that ends `text`.
std::string last_name_in(std::string_view text) {
  return {std::find_if_not(text.rbegin(), text.rend(), is_name_letter).base(), text.end()};
}

}  // namespace

std::vector<Message> misfits_in_build(const Submission& program, const std::string& output) {
  const CompileError error{program, without_quotes(output)};
  Strings names = missing_names(said_of_provided(program, output));
  for (const std::string& name : error.names_after("does not override abstract method ")) {
    if (!is_one_of(name, names)) names.push_back(name);
  }
  std::erase_if(names, [&](const std::string& name) {
    return name == "main" || file_with(name, Whose::provided, program) == nullptr;
  });
  std::vector<Message> notes;
  if (const auto clash = second_main(program, error.output)) notes.push_back(*clash);
  if (!names.empty()) notes.push_back(lacks_names(names));
  return notes;
}

std::optional<Message> misfit_in_run(const Submission& program, const std::string& errors) {
  const std::string plain = without_quotes(errors);
  for (const std::string_view line : split_lines(plain)) {
    if (!line.substr(0, line.find(' ')).ends_with("Error:")) continue;
    std::string name;
    for (const std::string_view sign :
         {"cannot import name ", "has no attribute ", "NameError: name ", "an export named "}) {
      if (!contains(line, sign)) continue;
      const std::string_view rest = line.substr(line.find(sign) + sign.size());
      name.assign(rest.begin(), std::ranges::find_if_not(rest, is_name_letter));
    }
    for (const std::string_view sign : {" is not a function", " is not a constructor"}) {
      if (line.ends_with(sign)) name = last_name_in(line.substr(0, line.size() - sign.size()));
    }
    // A value of the wrong type lacks attributes too.
    const bool is_of_value = contains(line, " object has no attribute ") &&
                             file_with(last_name_in(line.substr(0, line.find(" object has"))),
                                       Whose::students, program) == nullptr;
    if (name.empty() || is_of_value || file_with(name, Whose::provided, program) == nullptr)
      continue;
    const SourceFile* own = file_with(name, Whose::students, program);
    if (own == nullptr || contains(line, "cannot import name ")) return lacks_names({name});
    if (family_of(*program.language).name == "javascript" && !contains(own->text, "export"))
      return tr("{} exports nothing, so the problem's own code cannot use `{}`.", own->own_name(),
                name);
  }
  return std::nullopt;
}

}  // namespace grader
