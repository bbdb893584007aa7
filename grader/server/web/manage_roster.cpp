// Importing a roster.

#include "server/web/sheet_preview.hpp"

namespace grader::server {
namespace {

Response preview_or_import(Call& call, const Sheet& sheet, const Form::Field& file) {
  const std::string& kind = call.form["login_kind"];
  SheetPreview preview(call, sheet, file, {kind});
  preview.pair(call.read(
      [&](Sql& sql) { return pair_for_enrolment(sql, preview.rows(), named<IdKind>(kind)); }));
  if (preview.is_accepted()) {
    return invitations_page(
        call, call.write([&](Sql& sql) { return enrol(sql, preview.rows(), preview.logins()); }));
  }
  if (call.error.en.empty()) require_distinct(preview.rows(), preview.logins());
  std::vector<std::pair<std::string, Message>> kinds{
      {"", tr("the best that a row has", "행에 있는 것 중 가장 알맞은 것")}};
  for (const IdKind one : {IdKind::number, IdKind::login, IdKind::email, IdKind::github})
    kinds.emplace_back(name_in_store(one), describe(one));
  Fields fields = preview.fields([](std::size_t /*row*/, Fields& /*own*/) {});
  fields.set("login_choices", choices(call, kinds, kind));
  return page(call, "roster", tr("Check the roster", "명단 확인"), fields, "people");
}

Response import_roster(Call& call) {
  return with_sheet(call, "roster", std::bind_front(preview_or_import, std::ref(call)));
}

}  // namespace

Routes roster_routes() {
  return {{"POST", "/manage/roster", Access::instructor, import_roster, show_people, Lane::slow,
           Load::sheet}};
}

}  // namespace grader::server
