// Text for `strengthen`, `validate`, and the commands that write files.

#include "report/text.hpp"

namespace grader {
namespace {

void add_diff(Page& page, const MutantReport& mutant, const Message& remark) {
  page.add(fmt::format("  {}:{}  ", mutant.file, mutant.line)).line(remark, Tone::faint);
  page.line("    - " + mutant.before, Tone::bad).line("    + " + mutant.after, Tone::good);
}

Message rate_of(int killed, int tried) {
  return tr("{} of {} ({}%)", "{1}개 중 {0}개 ({2}%)", killed, tried,
            100 * killed / std::max(tried, 1));
}

void add_killers(Page& page, const Strengthening& result) {
  constexpr std::size_t lines_shown = 8;
  for (std::size_t i = 0; i < result.killers.size(); ++i) {
    const Killer& killer = result.killers[i];
    page.block(killer.file.empty() ? tr("New test {}", "새 테스트 {}", i + 1)
                                   : tr("Wrote {}", "{}에 저장했습니다", killer.file),
               killer.input, lines_shown);
    for (const MutantReport& mutant : result.survivors) {
      if (mutant.killer == i) add_diff(page, mutant, tr("is killed by it", "이 테스트에 잡힙니다"));
    }
  }
}

}  // namespace

std::string to_text(const Strengthening& result, TextStyle style) {
  Page page(style);
  page.line(result.problem, Tone::strong);
  add_killers(page, result);
  if (result.killed_after() < result.tried()) {
    page.add("\n").line(tr("Survivors, which may be correct programs",
                           "살아남은 변이 (올바른 프로그램일 수 있습니다)"),
                        Tone::strong);
  }
  for (const MutantReport& mutant : result.survivors) {
    if (!mutant.killer)
      add_diff(page, mutant,
               tr("passed {} more inputs", "입력 {}개를 더 통과했습니다", mutant.inputs_tried));
  }
  page.add("\n").line(tr("Mutants killed before: {}", "기존 테스트가 잡은 변이: {}",
                         rate_of(result.killed, result.tried())),
                      Tone::strong);
  page.line(tr("Mutants killed after:  {}", "새 테스트까지 잡은 변이: {}",
               rate_of(result.killed_after(), result.tried())),
            Tone::strong);
  page.line(tr("{} more did not compile, or compiled to the same program.",
               "그 밖의 {}개는 컴파일되지 않거나 원래와 같은 프로그램이 됩니다.", result.discarded),
            Tone::faint);
  if (result.not_tried > 0) {
    page.line(tr(
        "Time ran out before {} more were tried. Run it again to go on, or pass a longer --time.",
        "시간이 모자라 {}개는 시도하지 못했습니다. 다시 실행하면 이어서 하며, --time을 늘려도 "
        "됩니다.",
        result.not_tried));
  }
  if (!result.searched) {
    page.line(tr("Nothing was searched: that takes an 'input', or a generator with {{seed}}.",
                 "'input'도 {{seed}}를 쓰는 생성기도 없어 새 입력을 찾지 않았습니다."));
  }
  if (!result.killers.empty() && result.killers.front().file.empty()) {
    page.line(
        tr("To add the new tests, pass --write.", "새 테스트를 추가하려면 --write를 주세요."));
  }
  for (const Message& fault : result.faults) page.add("✗ ", Tone::bad).line(fault);
  return page.text();
}

std::string to_text(const Written& written, TextStyle style) {
  constexpr std::size_t most_listed = 20;
  Page page(style);
  page.line(tr("Wrote {0} in {1}", "{1}에 파일 {0}개를 썼습니다",
               counted(written.created.size(), "file"), written.folder.string()));
  for (const std::string& name :
       written.created.size() <= most_listed ? written.created : Strings{})
    page.line("  " + name);
  if (!written.kept.empty()) {
    page.line(tr("Left {} that were there already", "이미 있던 {}개는 그대로 두었습니다",
                 written.kept.size()));
  }
  if (!written.next.empty()) page.line(written.next);
  return page.text();
}

std::string to_text(const std::vector<InputView>& inputs, TextStyle style) {
  Page page(style);
  for (const InputView& view : inputs) {
    page.add(view.valid() ? "✓ " : "✗ ", view.valid() ? Tone::good : Tone::bad)
        .add(view.file + ": ");
    page.line(view.violation ? view.violation->message()
                             : view.objection.value_or(tr("valid", "올바른 입력입니다")));
  }
  return page.text();
}

}  // namespace grader
