#include "languages/binding.hpp"

#include "languages/bound_types.hpp"

namespace grader {
namespace {

using Candidates = std::vector<const DefinedFunction*>;
using CallRole = BoundCall::Role;

constexpr const char* site_class = "Solution";

Definitions definitions_in(const Submission& submission) {
  const Family& family = family_of(*submission.language);
  Definitions all;
  for (const SourceFile& file : submission.files) {
    Definitions own = functions_of(*submission.language).definitions(file.text, family.syntax);
    for (DefinedFunction& function : own.functions) {
      function.file = file.name;
      all.functions.push_back(std::move(function));
    }
    all.types.insert(all.types.end(), own.types.begin(), own.types.end());
    all.uses.merge(own.uses);
  }
  return all;
}

Candidates functions_where(const Definitions& definitions, const auto& holds) {
  Candidates found;
  for (const DefinedFunction& function : definitions.functions) {
    if (holds(function)) found.push_back(&function);
  }
  return found;
}

/// Keeps those for which it holds, unless there are none.
void prefer(Candidates& candidates, const auto& holds) {
  const auto fails = [&](const DefinedFunction* function) { return !holds(*function); };
  if (!std::ranges::all_of(candidates, fails)) std::erase_if(candidates, fails);
}

/// The functions that a site could call: those of its class, if there is one, that are no helpers.
Candidates entry_points(const Definitions& definitions) {
  std::set<std::string> helpers;
  Candidates found = functions_where(definitions, [&](const DefinedFunction& function) {
    if (lower_case(function.name) == "main") return false;
    for (const std::string& used : function.uses) {
      if (used != function.name) helpers.insert(used);
    }
    return function.is_public && function.name != function.owner && !function.name.starts_with('_');
  });
  prefer(found, [](const DefinedFunction& function) { return function.owner == site_class; });
  prefer(found, [](const DefinedFunction& function) { return function.owner.empty(); });
  prefer(found, [&](const DefinedFunction& function) { return !helpers.contains(function.name); });
  return found;
}

bool takes_count(const DefinedFunction& function, std::size_t count) {
  const std::size_t most = function.parameters.size();
  return function.takes_any || (count <= most && count + function.defaults >= most);
}

class FunctionFinder {
 public:
  FunctionFinder(const Submission& submission, FunctionBinding& binding)
      : functions_(functions_of(*submission.language)),
        binding_(binding),
        asked_(binding.signature),
        types_{functions_, binding.definitions, asked_.is_inferred} {}

  void bind_function() {
    Candidates found = by_name();
    const bool has_name = !found.empty();
    if (!has_name) found = by_place();
    narrow(found, asked_);
    const DefinedFunction* function = found.empty() ? nullptr : found.front();
    binding_.calls = {types_.bind(asked_, function, CallRole::function)};
    if (function == nullptr) return doubt_other_class();
    binding_.owner = function->owner;
    binding_.file = function->file;
    check(*function, asked_, binding_.calls[0]);
    doubt_defaults(*function);
    if (!has_name) remark_on_name(found);
  }

  void bind_class() {
    binding_.owner = asked_.name;
    bind_member(asked_, CallRole::constructor);
    for (const Signature& method : asked_.methods) bind_member(method, CallRole::method);
  }

 private:
  Candidates by_name() const {
    // C# starts a method's name with a capital.
    Candidates found = functions_where(binding_.definitions, [&](const DefinedFunction& function) {
      const bool is_alike = function.owner == site_class && asked_.name != "solution" &&
                            lower_case(function.name) == lower_case(asked_.name);
      return (function.name == asked_.name || is_alike) &&
             (functions_.prefers_class || function.owner.empty() || function.owner == site_class);
    });
    prefer(found, [&](const DefinedFunction& function) {
      return function.owner == (functions_.prefers_class ? site_class : "");
    });
    prefer(found, [](const DefinedFunction& function) { return function.owner.empty(); });
    return found;
  }

  /// Programmers calls `solution` and nothing else, so that name is never replaced.
  Candidates by_place() const {
    if (asked_.is_named && asked_.name == "solution") return {};
    Candidates found = entry_points(binding_.definitions);
    std::erase_if(found, [&](const DefinedFunction* function) {
      const bool is_free = function->owner.empty() || functions_.prefers_class;
      return function->owner != site_class && !(is_free && asked_.is_inferred && !asked_.is_named);
    });
    return found;
  }

  void narrow(Candidates& found, const Signature& asked) const {
    const std::size_t count = asked.parameters.size();
    const auto each = [&](const auto& holds) {
      prefer(found, [&](const DefinedFunction& function) {
        return std::ranges::equal(function.parameters, asked.parameters, holds);
      });
    };
    prefer(found, [&](const DefinedFunction& function) { return takes_count(function, count); });
    // Of a script's functions with one name, only the last is left to be called.
    if (functions_.typing == Typing::none && !found.empty() && found.front()->name == asked.name)
      return;
    each([](const DefinedParameter& /*own*/, const Parameter& /*given*/) { return true; });
    each([&](const DefinedParameter& own, const Parameter& given) {
      return !types_.is_usable(own.type) || types_.can_hold(own.type, given.type);
    });
    if (std::ranges::all_of(found, [&](auto* one) { return one->name == found[0]->name; })) {
      each([](const DefinedParameter& own, const Parameter& given) {
        return !own.type.is_known() || own.type.type == given.type;
      });
    } else {
      each([](const DefinedParameter& own, const Parameter& given) {
        return own.name == given.name;
      });
    }
  }

  void bind_member(const Signature& asked, CallRole role) {
    Candidates found = functions_where(binding_.definitions, [&](const DefinedFunction& function) {
      // In JavaScript a plain function may be a constructor.
      return lower_case(function.name) == lower_case(asked.name) &&
             (function.owner == asked_.name || function.name == asked_.name);
    });
    prefer(found, [&](const DefinedFunction& function) { return function.name == asked.name; });
    narrow(found, asked);
    binding_.calls.push_back(types_.bind(asked, found.empty() ? nullptr : found.front(), role));
    if (found.empty()) return;
    binding_.file = found.front()->file;
    check(*found.front(), asked, binding_.calls.back());
  }

  void check(const DefinedFunction& function, Signature asked, const BoundCall& call) {
    const std::size_t count = asked.parameters.size();
    if (call.role == CallRole::function) asked.name = function.name;
    if (!takes_count(function, count)) {
      binding_.defect =
          tr("`{}` takes {}, which does not fit. This problem asks for: {}", function.name,
             counted(function.parameters.size(), "parameter"), functions_.declaration(asked));
    }
    if (function.parameters.size() < count) {
      binding_.doubt = tr("its examples give {}, and `{}` takes {}", counted(count, "value"),
                          function.name, function.parameters.size());
    }
    for (std::size_t i = 0; i < count && call.is_declared; ++i)
      note_doubt(function.parameters[i].type, asked.parameters[i].type, call.parameters[i]);
    if (call.gives == Signature::Gives::result && call.role != CallRole::constructor)
      note_doubt(function.returns, asked.returns, call.answer);
  }

  void note_doubt(const DeclaredType& declared, Type given, const DeclaredType& taken) {
    const bool are_numbers = declared.type.is_number() && given.is_number();
    const bool is_foreign =
        declared.is_known()
            ? types_.is_usable(declared) && !types_.can_hold(declared, given) && !are_numbers
            : contains_any(declared.written, {"Node", "Nested", "Function"});
    if (!is_foreign || taken.is_known()) return;
    binding_.doubt =
        tr("its examples have {} where the source has {}", to_string(given), declared.written);
  }

  /// An example's last value may only tell LeetCode how to build the others. It must not land in a
  /// parameter that the author added, which has a default and a name of its own.
  void doubt_defaults(const DefinedFunction& function) {
    const std::size_t count = asked_.parameters.size();
    const std::size_t most = function.parameters.size();
    if (count < 2 || count > most || count + function.defaults <= most) return;
    const std::string& given = asked_.parameters.back().name;
    const std::string& own = function.parameters[count - 1].name;
    if (given == own || given == fmt::format("argument{}", count)) return;
    binding_.doubt = tr("its examples give `{}` where `{}` has the optional parameter `{}`", given,
                        function.name, own);
  }

  /// LeetCode may ask for another class, and put its methods together in a way of its own.
  void doubt_other_class() {
    for (const DefinedFunction* function : entry_points(binding_.definitions)) {
      if (function->owner.empty()) continue;
      binding_.doubt = tr("its examples do not say how to call the class {}", function->owner);
    }
  }

  void remark_on_name(const Candidates& found) {
    std::set<std::string> names;
    for (const DefinedFunction* function : found) names.insert(function->name);
    if (names.size() > 1) {
      binding_.doubt = tr("any of {} could be the function to call; leave one of them public",
                          join({names.begin(), names.end()}, ", "));
      binding_.defect = tr("The source cannot be judged: {}.", *binding_.doubt);
    } else if (asked_.is_named || !asked_.is_inferred) {
      binding_.departure =
          tr("The function is named {}. This problem asks for {}.", *names.begin(), asked_.name);
    }
  }

  const Functions& functions_;
  FunctionBinding& binding_;
  const Signature& asked_;
  TypeBinder types_;
};

void add_missing_nodes(FunctionBinding& binding, const Submission& submission) {
  for (const Type::Scalar scalar : {Type::Scalar::list_node, Type::Scalar::tree_node}) {
    const std::string name = to_string({scalar});
    const auto mentions = [&](const SourceFile& file) {
      return contains(file.text, name) &&
             mention_of(name, file, syntax_of(*submission.language)) > 0;
    };
    const bool is_wanted =
        binding.uses(scalar) ||
        (binding.has_implicit_imports && std::ranges::any_of(submission.files, mentions));
    if (is_wanted && binding.definitions.type_named(name).empty())
      binding.missing_nodes.push_back(name);
  }
}

bool prints(const std::set<std::string>& uses) {
  return std::ranges::any_of(std::array{"print", "log", "write", "writelines", "writeSync"},
                             [&](const char* name) { return uses.contains(name); });
}

bool has_main(const Submission& submission) {
  const Family& family = family_of(*submission.language);
  return std::ranges::any_of(submission.files, [&](const SourceFile& file) {
    const std::vector<Token> tokens = tokenize(file.text, family.syntax);
    if (family.modules.starts_program != nullptr) return family.modules.starts_program(tokens);
    return std::ranges::find(tokens, "main", &Token::text) != tokens.end();
  });
}

/// Whether a script calls `name`, or may print something as it is loaded.
bool runs_by_itself(const Definitions& definitions, const std::string& name) {
  bool calls_own = false;
  bool may_print = false;
  for (const DefinedFunction& function : definitions.functions) {
    if (function.name != name && function.uses.contains(name)) return true;
    calls_own = calls_own || definitions.uses.contains(function.name);
    may_print = may_print || prints(function.uses);
  }
  return definitions.uses.contains(name) || prints(definitions.uses) || (calls_own && may_print);
}

}  // namespace

bool FunctionBinding::uses(Type::Scalar scalar) const {
  const auto is_of_it = [&](const DeclaredType& type) { return type.type.scalar == scalar; };
  return std::ranges::any_of(calls, [&](const BoundCall& call) {
    return is_of_it(call.answer) || std::ranges::any_of(call.parameters, is_of_it);
  });
}

bool FunctionBinding::apply_to(Layout& layout) const {
  layout.calls = calls;
  if (departure) layout.departures.push_back(*departure);
  if (defect) layout.defect = defect;
  return !defect;
}

bool has_leetcodes_form(const Signature& signature) {
  return signature.is_inferred && (!signature.is_named || signature.is_class());
}

FunctionBinding bind_function(const Submission& submission, const Signature& signature) {
  const Functions& functions = functions_of(*submission.language);
  FunctionBinding binding{signature, definitions_in(submission)};
  if (functions.adapt != nullptr) functions.adapt(binding.definitions, signature);
  FunctionFinder finder(submission, binding);
  signature.is_class() ? finder.bind_class() : finder.bind_function();
  // Programmers has a class Solution in some languages, and there it imports nothing.
  const bool is_programmers = functions.prefers_class && binding.landmark() == "solution";
  binding.may_import = submission.may_gain_imports;
  binding.has_implicit_imports = binding.may_import && !is_programmers &&
                                 (signature.is_class() || binding.owner == site_class ||
                                  (signature.is_inferred && !signature.is_named));
  add_missing_nodes(binding, submission);
  return binding;
}

std::optional<DefinedFunction> lone_function(const Submission& submission) {
  const Family& family = family_of(*submission.language);
  if (!family.functions || has_main(submission)) return std::nullopt;
  const Definitions definitions = definitions_in(submission);
  Candidates found = functions_where(
      definitions, [](const DefinedFunction& function) { return function.name == "solution"; });
  if (found.empty()) found = entry_points(definitions);
  std::erase_if(found,
                [](const DefinedFunction* function) { return function->parameters.empty(); });
  if (found.empty() || (family.modules.are_scripts && runs_by_itself(definitions, found[0]->name)))
    return std::nullopt;
  return *found.front();
}

bool only_defines_function(const Submission& submission) {
  const std::optional<DefinedFunction> function = lone_function(submission);
  return function && (function->name == "solution" || function->owner == site_class);
}

}  // namespace grader
