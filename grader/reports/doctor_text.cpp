// Text for `doctor` and `cache`.

#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

Page& add_row(Page& page, const char* mark, Tone tone, const std::string& name) {
  return page.add("  ").add(mark, tone).add(" " + pad(name, 12));
}

void add_mode(Page& page, const ModeCheck& check, bool chosen) {
  add_row(page, check.works() ? "✓" : "✗", check.works() ? Tone::good : Tone::bad,
          to_string(check.mode));
  if (!check.failure.empty()) {
    page.line(check.failure);
    return;
  }
  Strings layers{"seccomp"};
  if (check.details.landlock_abi > 0)
    layers.push_back(fmt::format("Landlock ABI {}", check.details.landlock_abi));
  if (check.details.changed_user) layers.push_back(tr("unused user id").in(page.locale()));
  if (check.details.checks_opens) layers.push_back(tr("each open checked").in(page.locale()));
  if (check.details.cgroup_version > 0)
    layers.push_back("cgroup " + cgroup_name(check.details.cgroup_version));
  page.add(join(layers, ", ")).line(chosen ? tr(" (in use)") : Message{}, Tone::strong);
  page.add("   ");
  for (const ProtectionCheck& protection : check.protections) {
    page.add(protection.holds ? " ✓" : " ✗", protection.holds ? Tone::good : Tone::bad)
        .add(protection.label);
  }
  page.add("\n");
  for (const Message& gap : check.gaps) {
    page.line(tr("    not protected: {}", gap), Tone::faint);
  }
}

void add_language(Page& page, const LanguageCheck& check) {
  if (check.status == LanguageCheck::Status::works) {
    add_row(page, "✓", Tone::good, check.name)
        .line(check.version.empty() ? check.program : check.version);
  } else if (check.status == LanguageCheck::Status::missing) {
    add_row(page, "-", Tone::caution, check.name).line(check.problem);
  } else {
    add_row(page, "✗", Tone::bad, check.name).line(check.problem);
  }
}

Message describe(const CacheView& cache) {
  if (!cache.problem.empty()) return cache.problem;
  return tr("{}: {} entries, {} of {}", cache.folder, cache.contents.entries,
            to_string(cache.contents.size), to_string(cache.capacity));
}

}  // namespace

std::string to_text(const CacheView& cache, TextStyle style) {
  return Page(style).line(describe(cache)).text();
}

std::string to_text(const DoctorView& doctor, TextStyle style) {
  Page page(style);
  page.line(tr("Sandbox"), Tone::strong);
  for (const ModeCheck& check : doctor.modes)
    add_mode(page, check, to_string(check.mode) == doctor.chosen_mode);
  page.add("\n").line(tr("Languages"), Tone::strong);
  for (const LanguageCheck& check : doctor.languages) add_language(page, check);
  page.block(tr("Cache"), describe(doctor.cache).in(style.locale));
  page.add("\n");
  for (const Message& advice : doctor.advice) page.line(advice, Tone::caution);
  if (doctor.healthy) return page.line(tr("Ready to judge."), Tone::good).text();
  return page.line(tr("Something above needs fixing."), Tone::bad).text();
}

}  // namespace grader
