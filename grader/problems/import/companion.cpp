#include "problems/import/companion.hpp"

#include <nlohmann/json.hpp>

#include "problems/formats/site.hpp"

namespace grader {
namespace {

using nlohmann::json;

constexpr std::size_t most_companion_tests = 1000;

/// Null if it is absent.
const json& member(const json& object, const char* key) {
  static const json none;
  return object.is_object() && object.contains(key) ? object.at(key) : none;
}

std::string text_member(const json& object, const char* key) {
  const json& value = member(object, key);
  if (!value.is_null() && !value.is_string()) throw InputError(tr("its '{}' is not a text", key));
  return value.is_null() ? "" : replace_all(value.get<std::string>(), "\r\n", "\n");
}

/// A site that states no limit sends 0, or nothing.
std::optional<double> limit_member(const json& object, const char* key) {
  constexpr double most = 1e6;
  const json& value = member(object, key);
  if (value.is_null() || value == 0) return std::nullopt;
  if (!value.is_number() || value < 1 || value > most)
    throw InputError(tr("{} is not a number from 0 to {}", key, most));
  return value.get<double>();
}

/// Empty for a standard stream.
std::string file_of(const json& stream) {
  if (text_member(stream, "type") != "file") return "";
  const std::string name = text_member(stream, "fileName");
  if (name.empty() || contains(name, "/") || name.starts_with('.'))
    throw InputError(tr("'{}' is not the plain name of a file", name));
  return name;
}

ImportedProblem companion_problem(const json& sent) {
  const json& tests = member(sent, "tests");
  if (!tests.is_array()) {
    throw InputError(
        tr("it has no list of 'tests', so it is not a problem from Competitive Companion or cph"));
  }
  if (tests.size() > most_companion_tests)
    throw InputError(tr("a problem can list at most {} tests", most_companion_tests));
  ImportedProblem problem{.title = text_member(sent, "name"),
                          .is_interactive = member(sent, "interactive") == true};
  // For a problem that was typed in, cph keeps the source's path here.
  if (const std::string link = text_member(sent, "url"); is_link(link)) {
    problem.link = link;
    problem.aliases = {alias_of_link(link)};
  }
  if (const auto millis = limit_member(sent, "timeLimit"))
    problem.time_limit = std::chrono::milliseconds(std::llround(*millis));
  if (const auto megabytes = limit_member(sent, "memoryLimit"))
    problem.memory_limit = kibibytes(std::llround(*megabytes * 1024));
  // Where the input's name is a pattern, people run their programs themselves, on standard input.
  if (text_member(member(sent, "input"), "type") != "regex") {
    problem.input_file = file_of(member(sent, "input"));
    problem.output_file = file_of(member(sent, "output"));
  }
  for (const json& test : tests) {
    const ImportedSample sample{text_member(test, "input"), text_member(test, "output")};
    // cph adds a test with both boxes empty, and its user often fills in only the input.
    const bool is_unfilled = test.contains("id") && trim(sample.answer).empty();
    if (!is_unfilled) problem.samples.push_back(sample);
  }
  return problem;
}

}  // namespace

std::vector<ImportedProblem> read_companion_json(std::string_view text) {
  constexpr int deepest = 16;
  json sent;
  try {
    sent = json::parse(text, [](int depth, json::parse_event_t /*event*/, json& /*value*/) {
      if (depth > deepest) throw InputError(tr("its values are nested too deeply"));
      return true;
    });
  } catch (const json::exception& error) {
    const std::string_view words = error.what();
    throw InputError(tr("it is not valid JSON: {}", words.substr(words.find(' ') + 1)));
  }
  if (!sent.is_array()) return {companion_problem(sent)};
  if (sent.empty()) throw InputError(tr("it lists no problem"));
  std::vector<ImportedProblem> problems;
  for (const json& each : sent) problems.push_back(companion_problem(each));
  return problems;
}

}  // namespace grader
