#include "cli/remote_status.hpp"

#include <ctime>

#include "support/base/display.hpp"
#include "support/sheet/moment.hpp"

namespace grader {
namespace {

std::string local_time(const Json& iso) {
  const std::time_t time =
      parse_moment(iso.get<std::string>(), "UTC").moment.time_since_epoch().count();
  std::tm parts{};
  std::array<char, 64> text{};
  std::strftime(text.data(), text.size(), "%F %R %Z", localtime_r(&time, &parts));
  return text.data();
}

std::string out_of(const Json& points, const Json& most) {
  return fmt::format("{} / {}", points.is_null() ? "–" : points.dump(), most.dump());
}

Message summary_line(const Json& assignment) {
  const std::string title = printable_line(assignment.at("title").get<std::string>());
  if (assignment.at("points").is_null())
    return tr("{} · opens {}", title, local_time(assignment.at("opens")));
  Message line =
      verbatim(title + " · " + out_of(assignment.at("points"), assignment.at("max_points")));
  if (!assignment.at("deadline").is_null())
    line = line + tr(" · due {}", local_time(assignment.at("deadline")));
  return line + (assignment.at("takes_work") == true ? Message{} : tr(" · closed"));
}

}  // namespace

std::string assignment_line(const ServerClient& client, const Json& id, Locale locale) {
  if (id.is_null()) return "";
  const Json reply = client.get_patiently("/assignments");
  for (const Json& assignment : reply.at("assignments")) {
    if (assignment.at("id") == id) return summary_line(assignment).in(locale) + "\n";
  }
  return "";
}

void print_status(const ServerClient& client, const Invocation& invocation) {
  Json all = client.get("/me");
  for (const char* list : {"assignments", "problems"})
    all[list] = client.get(std::string("/") + list).at(list);
  all["submissions"] = client.get("/submissions?limit=10").at("submissions");
  if (invocation.wants_json()) {
    print(document(all));
    return;
  }
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  std::size_t width = 0;
  for (const Json& problem : all["problems"])
    width = std::max(width, display_width(problem.at("id").get<std::string>()));
  const auto column = [&](const Json& text) {
    return "  " + pad(text.get<std::string>(), width) + "  ";
  };
  page.line(all.at("name").get<std::string>() + " · " + client.url(), Tone::faint);
  for (const Json& assignment : all["assignments"]) {
    page.add("\n")
        .add(assignment.at("id").dump() + ". ", Tone::faint)
        .line(summary_line(assignment), Tone::strong);
    for (const Json& problem : assignment.at("problems"))
      page.line(column(problem.at("id")) + out_of(problem.at("points"), problem.at("max_points")));
  }
  page.add("\n").line(tr("Problems"), Tone::strong);
  for (const Json& problem : all["problems"]) {
    page.line(column(problem.at("id")) +
              pad(out_of(problem.at("score"), problem.at("max_score")), 12) +
              problem.at("title").get<std::string>());
  }
  if (!all["submissions"].empty()) page.add("\n").line(tr("Latest submissions"), Tone::strong);
  for (const Json& entry : all["submissions"]) {
    const Json& state = entry.at("verdict").is_null() ? entry.at("status") : entry.at("verdict");
    page.add(column(entry.at("problem")))
        .add(pad(state.get<std::string>(), 9), state == "AC" ? Tone::good : Tone::plain)
        .line(fmt::format("{}  #{}", local_time(entry.at("submitted")), entry.at("id").dump()),
              Tone::faint);
  }
  print_text(page.text());
}

}  // namespace grader
