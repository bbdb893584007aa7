#include "languages/cpp/calls.hpp"

#include <set>

#include "embedded/cpp_grader_driver_blocks_c.hpp"
#include "embedded/cpp_grader_driver_bridge_hpp.hpp"
#include "embedded/cpp_grader_driver_runtime_c.hpp"
#include "embedded/cpp_grader_driver_runtime_h.hpp"
#include "languages/cpp/c_forms.hpp"
#include "languages/cpp/cpp.hpp"
#include "languages/cpp/functions.hpp"
#include "languages/cpp/precompiled.hpp"
#include "languages/driver.hpp"

namespace grader::cpp {
namespace {

/// Lifts the author's macros, so that none of them rewrites the driver's code.
std::string undefine_macros(const Layout& layout, const std::string& function) {
  std::set<std::string> names;
  for (const auto& [file, text] : layout.files) {
    const std::vector<Token> tokens = tokenize(text, family().syntax);
    for (std::size_t i = 2; i < tokens.size(); ++i) {
      if (tokens[i - 2].text == "#" && tokens[i - 1].text == "define")
        names.emplace(tokens[i].text);
    }
  }
  std::string lines;
  for (const std::string& name : names) {
    if (name != function && !name.starts_with('_')) lines += "#undef " + name + "\n";
  }
  return lines;
}

int kind_of(Type type) {
  return static_cast<int>(type.scalar);
}

std::string class_name(const FunctionBinding& binding, const std::string& name) {
  const std::string own = binding.definitions.type_named(name);
  return own.empty() ? name : replace_all(own, ".", "::");
}

/// `types` come before the macros are lifted, so `#define int long long` reaches them too.
class CppCalls : public CallWriter {
 public:
  explicit CppCalls(const FunctionBinding& binding)
      : CallWriter(
            {receiver_of(binding), "auto", "->", "grader_write_raw", "grader_read_integer()"}),
        binding_(binding) {}

  std::string types;

 private:
  static std::string receiver_of(const FunctionBinding& binding) {
    const std::string made = "new " + class_name(binding, binding.owner);
    if (binding.signature.is_class()) return made;
    return binding.owner.empty() ? "" : "(" + made + "())->";
  }

  std::string read(const DeclaredType& declared, const std::string& id) override {
    const Type type = declared.type;
    std::string spelt = declared.is_known() && type.is_number() ? declared.scalar
                                                                : type_name({type.scalar}, "std::");
    if (type.is_node()) spelt = class_name(binding_, to_string({type.scalar})) + "*";
    for (int level = 0; level < type.depth; ++level) spelt = "std::vector<" + spelt + ">";
    types += fmt::format("typedef {} {}_type;\n", spelt, id);
    return fmt::format("{0}_type {0}{{}};\ngrader_driver::read({0});\n", id);
  }

  std::string write(const DeclaredType& declared, const std::string& value) override {
    return fmt::format("grader_driver::Result<{}, {}>::write({});\n", kind_of(declared.type),
                       declared.type.depth, value);
  }

  const FunctionBinding& binding_;
};

class CCalls : public CallWriter {
 public:
  explicit CCalls(const FunctionBinding& binding)
      : CallWriter({binding.signature.is_class() ? c_prefix(binding.owner) : "", "__auto_type", "",
                    "grader_write_raw", "grader_read_integer()"}) {}

  std::string types;

 private:
  static bool is_pointer(Type type) {
    return type.written_depth() > 0 || type.scalar == Type::Scalar::string;
  }

  static std::string holder(Type type) {
    return is_pointer(type) ? "void*" : replace_all(c_type_name(type), "bool", "_Bool");
  }

  /// The compiler says how wide the integers of an array are, since a macro may decide it.
  std::string kind(const DeclaredType& declared) {
    if (!declared.is_known() || !declared.type.is_integer() || declared.type.depth == 0)
      return std::to_string(kind_of(declared.type));
    const std::string name = fmt::format("grader_item_{}", items_++);
    types += fmt::format("typedef {} {};\n", declared.scalar, name);
    return fmt::format("sizeof({}) == 8", name);
  }

  std::string read(const DeclaredType& declared, const std::string& id) override {
    return fmt::format(
        "{0} {1};\nstruct grader_shape {1}_shape = {{{{0}}, 0}};\n"
        "grader_read(&{1}, {2}, {3}, &{1}_shape);\n",
        holder(declared.type), id, kind(declared), declared.type.depth);
  }

  std::string write_argument(const DeclaredType& declared, const std::string& id) override {
    return fmt::format("grader_write(&{0}, {1}, {2}, &{0}_shape);\n", id, kind(declared),
                       declared.type.depth);
  }

  std::string write(const DeclaredType& declared, const std::string& value) override {
    DeclaredType answer = declared;
    if (answer.type == Type{}) answer.type.scalar = Type::Scalar::int64;
    std::string before;
    std::string after;
    for (std::size_t i = 0, level = 0; i < result_sizes_.size(); ++i) {
      const std::string& type = result_sizes_[i];
      before += fmt::format("{} grader_size_{} = 0;\n", type.substr(0, type.size() - 1), i);
      after += type.ends_with("**")
                   ? fmt::format("grader_result_shape.columns = grader_size_{};\n", i)
                   : fmt::format("grader_result_shape.sizes[{}] = grader_size_{};\n", level++, i);
    }
    after += answer.lacks_length ? fmt::format("grader_write_unsized(grader_result, {}, {});\n",
                                               kind(answer), answer.type.depth)
                                 : write_argument(answer, "grader_result");
    return fmt::format(
        "{{\n{}{}{} grader_result = {};\n{}{}}}\n", before, is_pointer(answer.type) ? "const " : "",
        holder(answer.type), value,
        answer.lacks_length ? "" : "struct grader_shape grader_result_shape = {{0}, 0};\n", after);
  }

  std::string invocation(const BoundCall& call, const Strings& ids) override {
    const auto sizes_of = [&](const DeclaredType& declared, const char* usual) {
      return call.is_declared ? declared.sizes : Strings(declared.type.depth, usual);
    };
    Strings list;
    if (call.role == BoundCall::Role::method) list.emplace_back(object);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      list.push_back(ids[i]);
      for (int level = 0; const std::string& size : sizes_of(call.parameters[i], "grader_size")) {
        list.push_back(size.ends_with('*') ? ids[i] + "_shape.columns"
                                           : fmt::format("{}_shape.sizes[{}]", ids[i], level++));
      }
    }
    const bool returns =
        call.gives == Signature::Gives::result && call.role != BoundCall::Role::constructor;
    result_sizes_ = returns ? sizes_of(call.answer, "grader_size*") : Strings{};
    for (std::size_t i = 0; i < result_sizes_.size(); ++i)
      list.push_back(fmt::format("&grader_size_{}", i));
    std::string name = call.role == BoundCall::Role::constructor ? "Create" : call.name;
    if (call.role == BoundCall::Role::method) name[0] = static_cast<char>(std::toupper(name[0]));
    return words().receiver + name + "(" + join(list, ", ") + ")";
  }

  Strings result_sizes_;  ///< of the latest invocation
  int items_ = 0;
};

std::string node_definition(const std::string& name, bool is_cpp) {
  const bool is_list = name == "ListNode";
  const std::string links = is_list ? "*next" : "*left, *right";
  const std::string constructor =
      is_list ? "ListNode(int value = 0, ListNode* rest = nullptr) : val(value), next(rest) {}"
              : "TreeNode(int value = 0, TreeNode* first = nullptr, TreeNode* second = nullptr)\n"
                ": val(value), left(first), right(second) {}";
  return fmt::format("struct {0} {{\nint val;\nstruct {0} {1};\n{2}\n}};\n", name, links,
                     is_cpp ? constructor : "");
}

/// The runtime builds and walks nodes through these, since their types may be the author's.
std::string node_functions(const FunctionBinding& binding, bool is_cpp, std::string& statements) {
  std::string text;
  for (const Type type : {Type{Type::Scalar::list_node}, Type{Type::Scalar::tree_node}}) {
    if (!binding.uses(type.scalar)) continue;
    const std::string name = to_string(type);
    const bool is_tagged = is_one_of("struct " + name, binding.definitions.types) ||
                           is_one_of(name, binding.missing_nodes);
    const std::string node =
        is_cpp ? class_name(binding, name) : (is_tagged ? "struct " : "") + name;
    const bool is_list = type.scalar == Type::Scalar::list_node;
    text += fmt::format(
        "static void* grader_make_{0}(long long value) {{\n{1}* node = {2};\n"
        "node->val = value;\nreturn node;\n}}\n"
        "static long long grader_value_{0}(void* node) {{ return (({1}*)node)->val; }}\n"
        "static void** grader_link_{0}(void* node, int side) {{\n"
        "return (void**)(side ? &(({1}*)node)->{4} : &(({1}*)node)->{3});\n}}\n",
        name, node,
        is_cpp ? "grader_driver::make<" + node + ">(0)" : "grader_allocate(sizeof *node)",
        is_list ? "next" : "left", is_list ? "next" : "right");
    statements.insert(
        0,
        fmt::format("grader_use_nodes({1}, grader_make_{0}, grader_value_{0}, grader_link_{0});\n",
                    name, kind_of(type)));
  }
  return text;
}

/// The call shares the author's translation unit, so it sees the function exactly as declared and
/// follows every line of theirs. Whatever needs a library header is in a unit of its own.
void add_call(Layout& layout, const FunctionBinding& binding, const std::string& extension,
              std::string before, const std::string& after) {
  for (const std::string& name : binding.missing_nodes)
    before += node_definition(name, extension != ".c");
  layout.files["grader_driver" + extension] =
      before + "#include \"" + layout.main + "\"\n" + (binding.defect ? "" : after);
  std::erase(layout.sources, layout.main);
  layout.sources.push_back("grader_driver" + extension);
  if (binding.defect) return layout.flags.push_back("-fsyntax-only");
  layout.files["grader_driver_runtime" + extension] = embedded::cpp_grader_driver_runtime_c;
  layout.files["grader_driver_runtime.h"] = embedded::cpp_grader_driver_runtime_h;
  layout.files["grader_driver_bridge.hpp"] = embedded::cpp_grader_driver_bridge_hpp;
  layout.sources.push_back("grader_driver_runtime" + extension);
  layout.flags.emplace_back("-Wl,--wrap=main");  // the author's own main is left alone, and unused
}

}  // namespace

void add_c_driver(Layout& layout, const FunctionBinding& binding) {
  CCalls calls(binding);
  std::string statements = calls.statements(binding.calls);
  const std::string nodes = node_functions(binding, false, statements);
  const DeclaredType& answer = binding.calls.front().answer;
  if (answer.lacks_length)
    statements.insert(0, fmt::format("grader_watch_blocks({});\n", kind_of(answer.type)));
  add_call(layout, binding, ".c", implicit_c_includes(layout.files.at(layout.main), binding),
           calls.types + undefine_macros(layout, binding.landmark()) +
               "#include \"grader_driver_runtime.h\"\n" + nodes + "void grader_call(void) {\n" +
               statements + "}\n");
  if (!answer.lacks_length || binding.defect) return;
  layout.files["grader_driver_blocks.c"] = embedded::cpp_grader_driver_blocks_c;
  layout.sources.emplace_back("grader_driver_blocks.c");
  layout.flags.emplace_back("-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc");
}

void add_cpp_driver(Layout& layout, const FunctionBinding& binding) {
  CppCalls calls(binding);
  std::string statements = calls.statements(binding.calls);
  const std::string nodes = node_functions(binding, true, statements);
  const auto include_if_used = [&](const std::string& header) {
    return contains(calls.types, "std::" + header) ? "#include <" + header + ">\n" : "";
  };
  const bool has_library = binding.has_implicit_imports && !binding.owner.empty();
  add_call(layout, binding, ".cpp",
           has_library ? source_including({whole_library}) + "using namespace std;\n" : "",
           include_if_used("string") + include_if_used("vector") + calls.types +
               undefine_macros(layout, binding.landmark()) +
               "#include \"grader_driver_bridge.hpp\"\n" + nodes +
               "extern \"C\" void grader_call(void) {\n" + statements + "}\n");
}

}  // namespace grader::cpp
