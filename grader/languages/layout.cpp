#include "languages/layout.hpp"

#include <algorithm>

#include "languages/binding.hpp"
#include "languages/family.hpp"
#include "sandbox/protocol.hpp"

namespace grader {

void Layout::add_source(const std::string& name, const SourceFile& file) {
  files[name] = file.text;
  if (!file.support) sources.push_back(name);
  if (name != file.name) original_names[name] = file.name;
}

std::string Layout::with_original_names(std::string text) const {
  for (const auto& [name, original] : original_names) text = replace_all(text, name, original);
  return text;
}

int mention_of(const std::string& name, const SourceFile& file, const Syntax& syntax) {
  int strength = 0;
  int depth = 0;
  bool in_declaration = false;
  for (const Token& token : tokenize(file.text, syntax)) {
    if (token.text == name) {
      strength = 1;
      in_declaration = depth == 0;
    }
    if (token.text == ";") in_declaration = false;
    if (in_declaration && (token.text == "{" || token.text == ":")) return 2;
    depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
  }
  return strength;
}

Message missing_function(const Signature& signature, const Language& language) {
  return tr("This problem asks for a function, and the source does not define it: {}",
            functions_of(language).declaration(signature));
}

Layout lay_out_files(const Submission& submission, const std::optional<Signature>& signature) {
  const Language& language = *submission.language;
  const bool alone = submission.files.size() == 1 && !language.is_script && !submission.make;
  Layout layout;
  std::optional<FunctionBinding> binding;
  if (signature) binding = bind_function(submission, *signature);
  int strongest = 0;
  for (const SourceFile& file : submission.files) {
    std::string name = file.name;
    if (alone) {
      // The author's name could hide a library (`heapq.py`) or mean something to a tool.
      const std::string own = fs::path(name).extension();
      name = "main" + (is_one_of(own, language.extensions) ? own : language.extensions.front());
    }
    layout.add_source(name, file);
    constexpr int defines = 3;
    int strength = binding && binding->file == file.name ? defines : 0;
    if (binding && strength == 0)
      strength = mention_of(binding->landmark(), file, syntax_of(language));
    if (layout.main.empty() || (strength > strongest && !file.support)) layout.main = name;
    strongest = std::max(strongest, strength);
  }
  layout.entry = program_folder + ("/" + layout.main);
  if (!signature) return layout;
  if (strongest == 0 || (signature->is_class() && binding->file.empty()))
    binding->defect = missing_function(*signature, language);
  binding->apply_to(layout);
  functions_of(language).add_driver(layout, *binding);
  return layout;
}

Layout lay_out(const Submission& submission, const std::optional<Signature>& signature) {
  if (signature) functions_of(*submission.language);
  Layout layout = family_of(*submission.language).building.lay_out(submission, signature);
  layout.libraries = submission.libraries;
  layout.make = submission.make;
  layout.checks_leaks = submission.checks_leaks;
  for (const SourceFile& file : submission.files) {
    if (!file.provided) layout.handed_in[file.name] = file.own_name();
  }
  layout.data = submission.data;
  layout.files.insert(submission.data.begin(), submission.data.end());
  return layout;
}

}  // namespace grader
