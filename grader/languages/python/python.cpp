#include "languages/python/python.hpp"

#include "embedded/python_grader_driver_py.hpp"
#include "embedded/python_starter_txt.hpp"
#include "languages/driver.hpp"
#include "languages/python/definitions.hpp"
#include "languages/python/hints.hpp"
#include "languages/python/libraries.hpp"
#include "languages/python/repairing.hpp"
#include "languages/python/syntax.hpp"

namespace grader::python {
namespace {

/// In `math.gcd`, only a folder `math` could make the second name a file's.
Strings stems_in(const std::string& import, const std::set<std::string>& folders) {
  Strings stems = split_at(import, '.');
  const auto module =
      std::ranges::find_if(stems, [&](const std::string& stem) { return !folders.contains(stem); });
  if (module != stems.end()) stems.erase(module + 1, stems.end());
  return stems;
}

/// The text is UTF-8 by now, so a declaration of the encoding that it was saved in must not stand.
void disarm_coding_line(std::string& python) {
  const auto lines = split_lines(python);
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 2); ++i) {
    if (!trim(lines[i]).starts_with('#')) continue;
    const auto start = static_cast<std::size_t>(lines[i].data() - python.data());
    for (std::size_t at = 0; (at = lines[i].find("coding", at)) != std::string_view::npos; ++at) {
      python[start + at] = 'C';
    }
  }
}

Layout lay_out_as_utf8(const Submission& submission, const std::optional<Signature>& signature) {
  Submission disarmed = submission;
  for (SourceFile& file : disarmed.files) disarm_coding_line(file.text);
  return lay_out_files(disarmed, signature);
}

std::string type_name(Type type) {
  return spell(type, {"int", "int", "float", "bool", "str", "str", "ListNode", "TreeNode", "None"},
               "list[", "]");
}

std::string declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, declaration);
  const std::string call = signature.with_list(
      [](const Parameter& parameter) { return parameter.name + ": " + type_name(parameter.type); });
  return "def " + call + " -> " + type_name(signature.return_type()) + ":";
}

std::string plain_function(const Signature& signature) {
  return fmt::format("{}\n    {}\n", declaration(signature),
                     replace_all(blank_return(signature, "[]", "None"), "false", "False"));
}

std::string method(const Signature& signature) {
  std::string text = plain_function(signature);
  return text.insert(text.find('(') + 1, signature.parameters.empty() ? "self" : "self, ");
}

std::string function_starter(const Signature& signature) {
  if (!signature.is_class()) return plain_function(signature);
  return "class " + signature.name + ":\n" +
         indented(method({"__init__", signature.parameters, {}, Signature::Gives::nothing})) +
         starter_methods(signature, method);
}

void add_driver(Layout& layout, const FunctionBinding& binding) {
  add_script_driver(layout, binding, "grader_driver.py", embedded::python_grader_driver_py);
}

std::optional<Message> excuse(std::string_view errors, bool is_of_leetcode) {
  const auto lacks = [&](const std::string& package) {
    return contains(errors, "No module named '" + package + "'");
  };
  const auto advice = [](const std::string& package) {
    return lacks_library(package,
                         tr("`sudo apt install python3-{0}`. For a Python from pyenv or conda, run "
                            "`pip install {0}` outside any venv",
                            package));
  };
  const bool lacks_sorted =
      lacks("sortedcontainers") ||
      contains_any(errors, {"name 'SortedList' is not defined", "name 'SortedDict' is not defined",
                            "name 'SortedSet' is not defined"});
  if (is_of_leetcode && lacks_sorted) return advice("sortedcontainers");
  for (const char* package : {"numpy", "pandas", "scipy"}) {
    if (lacks(package)) return advice(package);
  }
  return std::nullopt;
}

}  // namespace

const Family& family() {
  static const Family made{.name = "python",
                           .title = "Python",
                           .extensions = {".py", ".py3"},
                           .icpc_code = "python3",
                           .editor_mode = "text/x-python",
                           .starter = embedded::python_starter_txt,
                           .syntax = syntax(),
                           .modules = {.are_scripts = true,
                                       .folder_file = "__init__.py",
                                       .folder_file_runs = false,
                                       .stems_in = stems_in},
                           .building = {.lay_out = lay_out_as_utf8, .link = link_libraries},
                           .functions = Functions{.declaration = declaration,
                                                  .starter = function_starter,
                                                  .definitions = definitions,
                                                  .add_driver = add_driver,
                                                  .arguments = ArgumentFormat::json,
                                                  .typing = Typing::none,
                                                  .containers = {"List", "list", "Sequence"},
                                                  .excuse = excuse},
                           .hints = hints(),
                           .repairing = &repairing()};
  return made;
}

}  // namespace grader::python
