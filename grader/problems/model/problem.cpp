#include "problems/model/problem.hpp"

#include "languages/toolchain.hpp"
#include "problems/compare/icpc.hpp"
#include "support/base/hash.hpp"

namespace grader {

bool GeneratedInput::is_seeded() const {
  return contains(join(arguments, " "), "{seed}");
}

Strings GeneratedInput::expanded() const {
  Strings words;
  for (const std::string& word : arguments)
    words.push_back(replace_all(word, "{seed}", std::to_string(seed)));
  return words;
}

std::string TestRules::digest() const {
  Hasher hasher;
  hasher.add(arguments).add(checker_arguments);
  for (const auto& [name, file] : files) hasher.add(name).add(digest_of(open_file(file)));
  if (!written.empty()) hasher.add(written);
  if (award == Award::share) hasher.add(fmt::format("{}", full_marks));
  if (comparison) hasher.add(icpc_words(comparison->flags));
  return hasher.add(fmt::format("{} {} {}", points, points_if_rejected, static_cast<int>(award)))
      .digest();
}

std::string TestRules::run_digest() const {
  return is_plain()
             ? ""
             : TestRules{.arguments = arguments, .files = files, .written = written}.digest();
}

Strings split_arguments(std::string_view text) {
  Strings words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
      continue;
    }
    const bool escapes = c == '\\' && quote != '\'' && i + 1 < text.size() &&
                         (quote == 0 || contains("\"\\$`", text.substr(i + 1, 1)));
    words.back() += escapes ? text[++i] : c;
  }
  if (quote != 0) throw InputError(tr("a quotation mark in the arguments is never closed"));
  return words;
}

std::string shell_words(const Strings& words) {
  const auto is_plain = [](char c) {
    return is_name_letter(c) || (c & 0x80) != 0 || contains("-+./:=,", {&c, 1});
  };
  Strings typed;
  for (const std::string& word : words) {
    const bool needs_quotes = word.empty() || !std::ranges::all_of(word, is_plain);
    typed.push_back(needs_quotes ? "'" + replace_all(word, "'", "'\\''") + "'" : word);
  }
  return join(typed, " ");
}

const TestRules& Test::rules() const {
  static const TestRules none;
  return own_rules ? *own_rules : none;
}

void Conventions::use_files(const std::string& input, const std::string& output) {
  input_file = input;
  output_file = output;
  if (!input.empty() && policy == Policy::program) policy = Policy::reader;
  if (!output.empty()) policy = Policy::writer;
}

void Conventions::ToolLimits::apply_to(Limits& limits) const {
  limits.time = time.value_or(limits.time);
  limits.memory = memory.value_or(limits.memory);
  limits.output = output.value_or(limits.output);
  limits.disk = std::max(limits.disk, disk);
}

std::optional<Signature> Problem::signature() const {
  const auto* function = std::get_if<FunctionProblem>(&kind);
  return function != nullptr ? std::optional(function->signature) : std::nullopt;
}

const FrameworkSettings* Problem::framework() const {
  if (const auto* own = std::get_if<UnitTestProblem>(&kind)) return &own->settings;
  const auto* own = std::get_if<TestWritingProblem>(&kind);
  return own != nullptr ? &own->settings : nullptr;
}

bool Problem::answers_are_logs() const {
  return is_interactive() && std::get<InteractiveProblem>(kind).answers_are_logs;
}

std::vector<const Checker*> Problem::checkers() const {
  std::vector<const Checker*> all;
  if (checker) all.push_back(&*checker);
  if (is_interactive()) all.push_back(&interactor());
  for (const Checker& further : further_checkers) all.push_back(&further);
  return all;
}

Limits Problem::limits(const Config& config) const {
  Limits result = config.limits;
  result.time = time_limit.value_or(result.time);
  result.memory = memory_limit.value_or(result.memory);
  result.output = output_limit.value_or(result.output);
  return result;
}

Config Problem::settings(Config config) const {
  conventions.compiler.apply_to(config.compiler_limits);
  conventions.checker.apply_to(config.checker_limits);
  config.source_limit = std::max(config.source_limit, conventions.source_limit.value_or(Bytes{}));
  config.limits.disk = conventions.disk_limit.value_or(config.limits.disk);
  config.limits.processes = conventions.processes.value_or(config.limits.processes);
  config.encoding = encoding;
  config.keeps_data_files = conventions.keeps_data_files;
  std::vector<Language>& languages = config.languages;
  for (Language& language : languages) {
    if (conventions.allowances) break;
    language.time = {};
    language.memory.factor = 1;  // what a runtime needs for itself still comes on top
  }
  for (const auto& [name, own] : conventions.own_allowances) {
    Language& language = languages[&config.language(name) - languages.data()];
    language.time = own.time.value_or(language.time);
    language.memory = own.memory.value_or(language.memory);
  }
  const auto pypy = std::find_if(languages.begin(), languages.end(),
                                 [](const Language& language) { return language.id == "pypy"; });
  if (conventions.prefers_pypy && pypy != languages.end() &&
      is_installed(config.toolchains.at(pypy->toolchain))) {
    pypy->fallback = "python";  // whose syntax may be newer
    std::rotate(languages.begin(), pypy, pypy + 1);
  }
  return config;
}

bool Problem::is_scored() const {
  return std::any_of(subtasks.begin(), subtasks.end(), std::mem_fn(&Subtask::listed));
}

const Comparison& Problem::comparison_under(const TestRules& rules) const {
  return comparison.kind == Comparison::Kind::icpc && rules.comparison ? *rules.comparison
                                                                       : comparison;
}

Message Problem::as_known(const Message& message) const {
  if (!archive) return message;
  return {replace_all(message.en, folder.string(), archive->string()),
          replace_all(message.ko, folder.string(), archive->string())};
}

std::string Problem::kind_name() const {
  if (conventions.passes > 1) return "multi-pass";
  if (is_interactive()) return "interactive";
  if (is_function()) return "function";
  if (std::holds_alternative<UnitTestProblem>(kind)) return "unit-tests";
  if (std::holds_alternative<TestWritingProblem>(kind)) return "student-tests";
  return checker ? "checker" : "standard";
}

void Problem::compare_by(Comparison chosen) {
  comparison = chosen;
  if (!is_function()) return;
  comparison.kind = Comparison::Kind::json;
  comparison.integers_are_exact = signature()->is_class();
  if (chosen.kind == Comparison::Kind::floats) return;
  comparison.tolerance = signature()->gives_reals() ? default_tolerance : 0;
}

}  // namespace grader
