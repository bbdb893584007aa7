#include "cli/invocation.hpp"
#include "embedded/bash_completion.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

struct CompletionFlags {
  std::string topic = "bash";

  void declare(Parser& parser) {
    parser.choice("WHAT", {"bash", "problems", "languages"}, topic,
                  tr("bash, or the problems or languages that it offers"));
  }
};

Strings problem_names(const Invocation& invocation) {
  Strings names;
  std::vector<Message> faults;  // a broken problem is no reason to offer nothing
  for (const auto& [found, tests] : invocation.catalog().listing(faults)) {
    names.push_back(found.problem.id);
    for (const std::string& alias : found.problem.aliases) {
      names.push_back(alias);
      const std::string number = alias.substr(alias.find(':') + 1);
      if (number != alias && number != found.problem.id) names.push_back(number);
    }
  }
  return names;
}

Strings language_names(const Invocation& invocation) {
  Strings names;
  const Config config = invocation.config(invocation.catalog().sets().front());
  for (const Language& language : config.languages) names.push_back(language.id);
  return names;
}

ExitStatus run_completion(const CompletionFlags& flags, const Invocation& invocation) {
  if (flags.topic == "bash") {
    print(embedded::bash_completion);
    return ExitStatus::done;
  }
  for (const std::string& name :
       flags.topic == "problems" ? problem_names(invocation) : language_names(invocation)) {
    if (printable(name) == name && !contains(name, "\n")) print(name + "\n");
  }
  return ExitStatus::done;
}

}  // namespace

Command completion_command() {
  return {"completion", tr("Print bash's completion script"), run_completion};
}

}  // namespace grader
