// Text for `strengthen`, `validate`, and the commands that write files.

#include "reports/text.hpp"

namespace grader {
namespace {

void add_diff(Page& page, const MutantReport& mutant, const Message& remark) {
  page.add(fmt::format("  {}:{}  ", mutant.file, mutant.line)).line(remark, Tone::faint);
  page.line("    - " + mutant.before, Tone::bad).line("    + " + mutant.after, Tone::good);
}

Message rate_of(int killed, int tried) {
  return tr("{} of {} ({}%)", killed, tried, 100 * killed / std::max(tried, 1));
}

void add_killers(Page& page, const Strengthening& result) {
  constexpr std::size_t lines_shown = 8;
  for (std::size_t i = 0; i < result.killers.size(); ++i) {
    const Killer& killer = result.killers[i];
    page.block(killer.file.empty() ? tr("New test {}", i + 1) : tr("Wrote {}", killer.file),
               killer.input, lines_shown);
    for (const MutantReport& mutant : result.survivors) {
      if (mutant.killer == i) add_diff(page, mutant, tr("is killed by it"));
    }
  }
}

}  // namespace

std::string to_text(const Strengthening& result, TextStyle style) {
  Page page(style);
  page.line(result.problem, Tone::strong);
  add_killers(page, result);
  if (result.killed_after() < result.tried()) {
    page.add("\n").line(tr("Survivors, which may be correct programs"), Tone::strong);
  }
  for (const MutantReport& mutant : result.survivors) {
    if (!mutant.killer)
      add_diff(page, mutant,
               result.has_inputs ? tr("passed {} more inputs", mutant.inputs_tried)
                                 : tr("passes every test"));
  }
  const Message before = rate_of(result.killed, result.tried());
  page.add("\n").line(result.has_inputs ? tr("Mutants killed before: {}", before)
                                        : tr("Mutants killed: {}", before),
                      Tone::strong);
  if (result.has_inputs)
    page.line(tr("Mutants killed after:  {}", rate_of(result.killed_after(), result.tried())),
              Tone::strong);
  page.line(tr("{} more did not compile, or compiled to the same program.", result.discarded),
            Tone::faint);
  if (result.not_tried > 0) {
    page.line(tr(
        "Time ran out before {} more were tried. Run it again to go on, or pass a longer --time.",
        result.not_tried));
  }
  if (!result.searched && result.has_inputs) {
    page.line(tr("Nothing was searched: that takes an 'input', or a generator with {{seed}}."));
  }
  if (!result.killers.empty() && result.killers.front().file.empty()) {
    page.line(tr("To add the new tests, pass --write."));
  }
  for (const Message& fault : result.faults) page.add("✗ ", Tone::bad).line(fault);
  return page.text();
}

std::string to_text(const Written& written, TextStyle style) {
  constexpr std::size_t most_listed = 20;
  Page page(style);
  page.line(
      tr("Wrote {0} in {1}", counted(written.created.size(), "file"), written.folder.string()));
  for (const std::string& name :
       written.created.size() <= most_listed ? written.created : Strings{})
    page.line("  " + name);
  if (!written.kept.empty()) {
    page.line(tr("Left {} that were there already", written.kept.size()));
  }
  if (!written.next.empty()) page.line(written.next);
  return page.text();
}

std::string to_text(const std::vector<InputView>& inputs, TextStyle style) {
  Page page(style);
  for (const InputView& view : inputs) {
    page.add(view.valid() ? "✓ " : "✗ ", view.valid() ? Tone::good : Tone::bad)
        .add(view.file + ": ");
    page.line(view.violation ? view.violation->message() : view.objection.value_or(tr("valid")));
  }
  return page.text();
}

}  // namespace grader
