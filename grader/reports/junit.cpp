// The only use of pugixml.

#include <pugixml.hpp>
#include <sstream>

#include "reports/ci.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// XML 1.0 has no way to write some characters, even escaped.
std::string xml_safe(std::string_view text) {
  constexpr std::size_t longest = 100'000;
  return replace_all(replace_all(printable(shorten(text, longest)), "\xef\xbf\xbe", "\\ufffe"),
                     "\xef\xbf\xbf", "\\uffff");
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_safe(value).c_str();
}

std::string seconds_text(Duration time) {
  return fmt::format("{:.3f}", std::chrono::duration<double>(time).count());
}

struct Counts {
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
  Duration time{};

  void add(Verdict verdict, Duration taken) {
    ++tests;
    time += taken;
    if (verdict == Verdict::ac) return;
    ++(verdict == Verdict::skipped ? skipped : (verdict == Verdict::je ? errors : failures));
  }

  void write_to(pugi::xml_node node) const {
    for (const auto& [name, count] : {std::pair{"tests", tests},
                                      {"failures", failures},
                                      {"errors", errors},
                                      {"skipped", skipped}})
      node.append_attribute(name) = count;
    set_attribute(node, "time", seconds_text(time));
  }
};

void add_suite(pugi::xml_node root, const ScoredProblem& problem, const Scorecard& card,
               Locale locale, Counts& all) {
  pugi::xml_node suite = root.append_child("testsuite");
  set_attribute(suite, "name", problem.id);
  Counts own;
  std::string details = card.text_of(problem, locale);
  const auto add_case = [&](const TestResult& test, bool has_details) {
    const std::size_t slash = test.name.find('/');
    pugi::xml_node node = suite.append_child("testcase");
    set_attribute(
        node, "classname",
        problem.id + (slash == std::string::npos ? "" : "." + test.name.substr(0, slash)));
    set_attribute(node, "name", test.name.substr(slash + 1));
    set_attribute(node, "time", seconds_text(test.time));
    if (problem.result && problem.paths.contains(problem.result->file))
      set_attribute(node, "file", problem.paths.at(problem.result->file));
    own.add(test.verdict, test.time);
    all.add(test.verdict, test.time);
    if (test.verdict == Verdict::skipped) node.append_child("skipped");
    if (test.verdict == Verdict::ac || test.verdict == Verdict::skipped) return;
    pugi::xml_node fault = node.append_child(test.verdict == Verdict::je ? "error" : "failure");
    set_attribute(fault, "message", problem.result ? to_string(test.verdict) : "missing");
    const Message brief = test.message.empty() ? name_of(test.verdict) : test.message;
    fault.text() = xml_safe(has_details ? details : brief.in(locale)).c_str();
  };
  const Verdict verdict = problem.result ? problem.result->verdict : Verdict::ce;
  const std::vector<TestResult> tests =
      problem.result ? problem.result->tests : std::vector<TestResult>{};
  const auto decisive = std::find_if(
      tests.begin(), tests.end(), [&](const TestResult& test) { return test.verdict == verdict; });
  // Readers count the cases themselves, so a rejection that no test has must be a case of its own.
  if (decisive == tests.end())
    add_case({problem.result ? (verdict == Verdict::ce ? "compile" : "judge") : "submission",
              verdict,
              {},
              {},
              {}},
             true);
  for (auto test = tests.begin(); test != tests.end(); ++test) add_case(*test, test == decisive);
  // `stress` can reject a program that passes every test.
  if (verdict == Verdict::ac && problem.result->counterexample() != nullptr)
    add_case({"stress", problem.result->counterexample()->verdict, {}, {}, {}}, true);
  own.write_to(suite);
  suite.append_child("system-out").text() = xml_safe(details).c_str();
}

}  // namespace

std::string to_junit(const Scorecard& card, Locale locale) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  const pugi::xml_node root = document.append_child("testsuites");
  Counts all;
  for (const ScoredProblem& problem : card.problems) add_suite(root, problem, card, locale, all);
  all.write_to(root);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace grader
