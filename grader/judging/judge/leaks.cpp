#include "judging/judge/leaks.hpp"

#include "languages/cpp/leak_finder.hpp"
#include "languages/trace.hpp"
#include "problems/testset/runs.hpp"
#include "support/base/display.hpp"

namespace grader {

Message leak_heading() {
  return tr("memory leak");
}

bool tells_of_leak(const Message& message) {
  return message.en.starts_with(leak_heading().en);
}

std::string LeakCheck::own_place(const Program& program, const Strings& addresses,
                                 const std::stop_token& stop) const {
  constexpr const char* tool = "/usr/bin/addr2line";
  if (addresses.empty() || !is_file(tool)) return "";
  Workshop& workshop = tests_.workshop();
  RunRequest request = workshop.compiler().request_for(recipe_);
  request.bundle = program.bundle;
  request.command = {tool, "-e", program_folder + std::string("/program")};
  request.input = Blob::of(join(addresses, "\n") + "\n");
  request.returns = Returns::nothing;
  const std::string places =
      recipe_.layout.with_original_names(workshop.sandbox().run(request, stop).output.text());
  for (const std::string_view place : split_lines(places)) {
    for (const auto& [name, own_name] : recipe_.layout.handed_in) {
      const std::string sign = "/" + name + ":";
      const std::size_t at = place.rfind(sign);
      if (at == std::string_view::npos || place.starts_with("/usr/")) continue;
      if (const int line = leading_number(place.substr(at + sign.size())); line > 0)
        return fmt::format("{}:{}", printable_line(own_name), line);
    }
  }
  return "";
}

std::optional<Message> LeakCheck::leak_on(const TestData& data, RunLimits limits,
                                          const std::stop_token& stop) {
  if (!recipe_.layout.checks_leaks) return std::nullopt;
  Workshop& workshop = tests_.workshop();
  const Program& program =
      program_.get("", [&] { return cpp::with_leak_finder(recipe_, language_, workshop, stop); });
  // It is not optimised, and each block has a header.
  limits.cpu = 10 * limits.cpu;
  limits.wall = apply(workshop.config().wall, limits.cpu);
  limits.memory = Bytes{4 * limits.memory.count} + mebibytes(256);
  const RunResult run = run_on(tests_, program, data, limits, {}, stop);
  const std::size_t at = run.errors.rfind(cpp::leak_mark);
  if (run.outcome != Outcome::finished || at == std::string::npos) return std::nullopt;
  const std::string rest = run.errors.substr(at + cpp::leak_mark.size());
  const Strings words = split_words(rest.substr(0, rest.find('\n')));
  const auto is_count = [](const std::string& word) {
    return word.size() < 19 && longest_digit_run(word) == word.size();
  };
  if (words.size() < 2 || !is_count(words[0]) || !is_count(words[1])) return std::nullopt;
  const std::string place = own_place(program, {words.begin() + 2, words.end()}, stop);
  return leak_heading() +
         tr(": the program never frees {} in {}", counted(std::stoll(words[0]), "byte"),
            counted(std::stoll(words[1]), "block")) +
         (place.empty() ? Message{} : tr(", first allocated at {}", place));
}

}  // namespace grader
