// The only use of pugixml.

#include <pugixml.hpp>
#include <sstream>

#include "reports/ci.hpp"
#include "reports/text.hpp"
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

void add_properties(pugi::xml_node node, const ScoredTest& row) {
  pugi::xml_node properties = node.append_child("properties");
  for (const auto& [name, value] : {std::pair{"points", to_string(row.points)},
                                    {"max_points", to_string(row.full)},
                                    {"visibility", row.test->is_hidden ? "hidden" : "visible"}}) {
    const pugi::xml_node property = properties.append_child("property");
    set_attribute(property, "name", name);
    set_attribute(property, "value", value);
  }
}

void add_suite(pugi::xml_node root, const ScoredProblem& problem, const Scorecard& card,
               Locale locale, Counts& all) {
  pugi::xml_node suite = root.append_child("testsuite");
  set_attribute(suite, "name", problem.id);
  Counts own;
  std::string details = card.text_of(problem, locale);
  const auto add_case = [&](const TestResult& test, bool has_details,
                            const ScoredTest* row = nullptr) {
    const std::size_t slash = test.worth ? std::string::npos : test.name.find('/');
    pugi::xml_node node = suite.append_child("testcase");
    set_attribute(
        node, "classname",
        problem.id + (slash == std::string::npos ? "" : "." + test.name.substr(0, slash)));
    set_attribute(node, "name", test.name.substr(slash + 1));
    set_attribute(node, "time", seconds_text(test.time));
    if (test.line > 0 && problem.paths.contains(test.file)) {
      set_attribute(node, "file", problem.paths.at(test.file));
      node.append_attribute("line") = test.line;
    } else if (problem.result && problem.paths.contains(problem.result->file)) {
      set_attribute(node, "file", problem.paths.at(problem.result->file));
    }
    if (row != nullptr) add_properties(node, *row);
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
  for (const ScoredTest& row : scored_tests(problem)) add_case(*row.test, false, &row);
  for (auto test = tests.begin(); test != tests.end() && !problem.has_rows(); ++test)
    add_case(*test, test == decisive);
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
  Page notes({locale});
  add_notes(notes, card.notes);
  if (const pugi::xml_node last = root.last_child().child("system-out"); !card.notes.empty())
    last.text() = xml_safe(last.text().get() + notes.text()).c_str();
  all.write_to(root);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace grader
