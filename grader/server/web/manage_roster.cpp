// Importing a roster.

#include "server/course/teaming.hpp"
#include "server/web/sheet_preview.hpp"

namespace grader::server {
namespace {

Response preview_or_import(RequestContext& context, const Sheet& sheet, const Form::Field& file) {
  const std::string& kind = context.form["login_kind"];
  SheetPreview preview(context, sheet, file, {kind});
  preview.pair(context.read(
      [&](Sql& sql) { return pair_for_enrolment(sql, preview.rows(), named<IdKind>(kind)); }));
  if (preview.is_accepted()) {
    const CourseContent& content = context.content();
    return invitations_page(context, context.write([&](Sql& sql) {
      Enrolment enrolment = enrol(sql, preview.rows(), preview.logins());
      import_teams(sql, preview.rows(), preview.logins(), content);
      return enrolment;
    }));
  }
  if (context.error.en.empty()) require_distinct(preview.rows(), preview.logins());
  std::vector<std::pair<std::string, Message>> kinds{{"", tr("the best that a row has")}};
  for (const IdKind one : {IdKind::number, IdKind::login, IdKind::email, IdKind::github})
    kinds.emplace_back(to_string(one), describe(one));
  Fields fields = preview.fields([](std::size_t /*row*/, Fields& /*own*/) {});
  fields.set("login_choices", choices(context, kinds, kind));
  return page(context, "roster_preview", tr("Check the roster"), fields, "people");
}

Response import_roster(RequestContext& context) {
  return with_sheet(context, "roster", std::bind_front(preview_or_import, std::ref(context)));
}

}  // namespace

Routes roster_routes() {
  return {{"POST", "/manage/roster", Access::instructor, import_roster, show_people,
           RequestPool::slow, BodyLimit::sheet}};
}

}  // namespace grader::server
