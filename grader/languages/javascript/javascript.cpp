#include "languages/javascript/javascript.hpp"

#include "embedded/javascript_grader_driver_cjs.hpp"
#include "embedded/javascript_starter_txt.hpp"
#include "languages/compiler.hpp"
#include "languages/driver.hpp"
#include "languages/javascript/definitions.hpp"
#include "languages/javascript/mistakes.hpp"
#include "languages/javascript/repairing.hpp"

namespace grader::javascript {
namespace {

bool is_template(std::string_view /*prefix*/, std::string_view string) {
  return string.starts_with('`');
}

std::size_t read_import(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "import" && at[i] != "require" && at[i] != "from") return i;
  const std::size_t known = imports.size();
  add_quoted_imports(at, i, imports);
  for (Import& import : std::span(imports).subspan(known)) {
    if (import.name.starts_with("node:")) import.name.erase(0, 5);
  }
  return i;
}

Strings stems_in(const std::string& import, const std::set<std::string>& /*folders*/) {
  return import.starts_with('.') ? Strings{fs::path(import).stem()} : Strings{};
}

/// Node checks one file at a time.
RunResult compile(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  RunResult result = compiler.run(compiler.request_for(recipe), *recipe.language, stop);
  for (const std::string& source : recipe.layout.sources) {
    if (result.outcome != Outcome::finished) break;
    if (source == recipe.layout.main) continue;
    Recipe other = recipe;
    other.layout.main = source;
    result = compiler.run(compiler.request_for(other), *recipe.language, stop);
  }
  return result;
}

std::string type_name(Type type) {
  return spell(
      type,
      {"number", "number", "number", "boolean", "string", "string", "ListNode", "TreeNode", "void"},
      "", "[]");
}

std::string declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, declaration);
  return "function " + signature.with_list(&Parameter::name);
}

std::string documented(const Signature& signature, const std::string& keyword) {
  std::string comment;
  for (const auto& [name, type] : signature.parameters)
    comment += fmt::format(" * @param {{{}}} {}\n", type_name(type), name);
  return fmt::format("/**\n{} * @returns {{{}}}\n */\n{}{} {{\n    {};\n}}\n", comment,
                     type_name(signature.return_type()), keyword,
                     signature.with_list(&Parameter::name), blank_return(signature, "[]"));
}

std::string function_starter(const Signature& signature) {
  if (!signature.is_class()) return documented(signature, "function ");
  const auto method = [](const Signature& own) { return documented(own, ""); };
  return "class " + signature.name + " {\n" +
         indented(method({"constructor", signature.parameters, {}, Signature::Gives::nothing})) +
         starter_methods(signature, method) + "}\n";
}

/// LeetCode has these, and their names need no import there.
constexpr std::pair<const char*, const char*> site_packages[] = {
    {"lodash", "_"},
    {"@datastructures-js/priority-queue", "PriorityQueue MinPriorityQueue MaxPriorityQueue"},
    {"@datastructures-js/queue", "Queue"},
    {"@datastructures-js/deque", "Deque"}};

void add_driver(Layout& layout, const FunctionBinding& binding) {
  Strings packages;
  for (const auto& [package, names] : site_packages)
    packages.push_back(fmt::format(R"("{}":"{}")", package, names));
  add_script_driver(layout, binding, "grader_driver.cjs", embedded::javascript_grader_driver_cjs);
  std::string& plan = layout.files.at("grader_driver.json");  // the packages become its last item
  plan.insert(plan.rfind(']'), fmt::format(",{{{}}}", join(packages, ",")));
  // Nothing outside an ES module sees a function that it does not export. So a copy exports it, and
  // lies beside the original, whose imports are relative to its folder.
  layout.files[fs::path(layout.main).replace_filename("grader_driver_module.mjs")] = fmt::format(
      "{0}\n;export const grader_driver = typeof {1} === 'function' ? {1} : null;\n"
      "//# sourceURL={2}\n",
      layout.files.at(layout.main), binding.owner.empty() ? binding.calls[0].name : binding.owner,
      layout.main);
}

std::optional<Message> excuse(std::string_view errors, bool is_of_leetcode) {
  if (!is_of_leetcode) return std::nullopt;
  for (const auto& [package, names] : site_packages) {
    Strings signs{fmt::format("Cannot find module '{}", package)};
    for (const std::string& name : split_words(names))
      signs.push_back("ReferenceError: " + name + " is not defined");
    if (!contains_any(errors, signs)) continue;
    return lacks_library(
        package,
        tr("`npm install -g {}`, in the version that the source was written for", package));
  }
  if (contains(errors, "[the source uses the package priority-queue]")) {
    return tr(
        "The source fails with the installed version of @datastructures-js/priority-queue. Its "
        "versions are called in different ways, so the grader cannot tell whether the source is "
        "wrong.");
  }
  if (!contains(errors, "[the function returned code, not data]")) return std::nullopt;
  return tr(
      "The function returns a function, a generator, a promise or an object with methods. LeetCode "
      "tests such a result with code of its own, which the examples do not show, so the grader "
      "cannot judge it.");
}

/// Node quotes the line that threw, marks it, and then gives the error and its stack if it has one.
Trace read_trace(Lines lines, const Submission& submission) {
  const auto is_marker = [](auto line) {
    return contains(line, "^") && trim(replace_all(line, "^", "")).empty();
  };
  Lines rest = from_last(lines, is_marker);
  if (rest.empty()) rest = lines;
  const Lines quoting = lines.first(lines.size() - rest.size());
  const auto heading = std::find_if(rest.begin(), rest.end(), [&](std::string_view line) {
    return !trim(line).empty() && !is_marker(line);
  });
  if (heading == rest.end()) return {};
  Trace trace{*heading, places_in({heading + 1, rest.end()}, submission)};
  if (trace.stack.empty() && quoting.size() >= 2)
    trace.stack = places_in(quoting.last(2).first(1), submission);
  return trace;
}

}  // namespace

const Family& family() {
  static const Family made{
      .name = "javascript",
      .title = "JavaScript",
      .extensions = {".js"},
      .icpc_code = "javascript",
      .editor_mode = "text/javascript",
      .starter = embedded::javascript_starter_txt,
      .syntax = {.holds_code = is_template,
                 .has_generics = false,
                 .type_words = {"class", "interface", "enum"},
                 .function_words = {"function"},
                 .body_starts = {"{"},
                 .read_import = read_import,
                 .narrower = {{"Int32Array", "Int16Array"}, {"Float64Array", "Float32Array"}}},
      .modules = {.are_scripts = true, .folder_file = "index.js", .stems_in = stems_in},
      .building = {.compile = compile},
      .functions = Functions{.declaration = declaration,
                             .starter = function_starter,
                             .definitions = definitions,
                             .add_driver = add_driver,
                             .arguments = ArgumentFormat::json,
                             .typing = Typing::none,
                             .containers = {"[]", "Array"},
                             .excuse = excuse},
      .hints = {.read_trace = read_trace, .rules = mistakes::javascript_rules, .most_changes = 20},
      .repairing = &repairing()};
  return made;
}

}  // namespace grader::javascript
