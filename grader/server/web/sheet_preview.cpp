#include "server/web/sheet_preview.hpp"

#include <numeric>

#include "server/course/credentials.hpp"

namespace grader::server {
namespace {

/// A form can have only so many fields.
constexpr std::size_t most_shown_rows = 5000;
constexpr std::size_t most_shown_columns = 12;

/// 3 for a field named `row:3`, and 0 if the name has another start.
std::size_t number_after(const std::string& start, const Form::Field& field) {
  if (!field.name.starts_with(start)) return 0;
  return static_cast<std::size_t>(number_in(field.name.substr(start.size())).value_or(0));
}

std::string use_at(const StudentColumns& columns, std::size_t position) {
  const auto found = std::ranges::find(columns, position, &StudentColumn::position);
  return found == columns.end() ? "" : to_string(found->use);
}

StudentColumns columns_chosen(const Form& form, const Sheet& sheet) {
  StudentColumns columns = student_columns(sheet);
  for (const Form::Field& field : form.fields()) {
    const std::size_t number = number_after("use:", field);
    if (number == 0 || number > sheet.headings().cells.size()) continue;
    const std::size_t position = number - 1;
    if (field.value == use_at(columns, position)) continue;
    std::erase_if(columns, [&](const StudentColumn& one) { return one.position == position; });
    if (const auto use = named<ColumnUse>(field.value)) columns.push_back({position, *use});
  }
  return columns;
}

}  // namespace

SheetPreview::SheetPreview(RequestContext& context, const Sheet& sheet, const Form::Field& file,
                           const Strings& choices)
    : context_(context), sheet_(sheet), file_(file), columns_(columns_chosen(context.form, sheet)) {
  std::map<std::size_t, std::string> uses;
  for (const StudentColumn& column : columns_) uses[column.position] = to_string(column.use);
  std::string state = join(choices, "\n");
  for (const auto& [position, use] : uses) state += fmt::format("\n{} {}", position, use);
  basis_ = version_of(state);
  if (!context.error.en.empty() && context.form.has("unreadable")) return;
  try {
    rows_ = people_in(sheet, columns_, "");
  } catch (const InputError&) {
    context.form.add({"unreadable", ""});
    throw;
  }
}

void SheetPreview::pair(std::vector<AccountMatch> proposals) {
  proposals_ = std::move(proposals);
  // An account may have been made or changed since the instructor saw the proposals.
  std::string state = basis_;
  for (const AccountMatch& proposal : proposals_) {
    logins_.push_back(proposal.login);
    proposed_.push_back(version_of(proposal.login).substr(0, 8));
    state += proposal.login + "\n" + proposal.reason.en + "\n";
  }
  basis_ = version_of(state);
  const Strings proposed_before = split_words(context_.form["proposed"]);
  if (proposed_before.size() != logins_.size()) return;
  for (const Form::Field& field : context_.form.fields()) {
    const std::size_t number = number_after("row:", field);
    const std::string typed(trim(field.value));
    if (number == 0 || number > logins_.size()) continue;
    const std::size_t row = number - 1;
    if (version_of(typed).starts_with(proposed_before[row]) || typed == logins_[row]) continue;
    logins_[row] = typed;
    proposals_[row].reason = tr("as you typed");
  }
}

bool SheetPreview::is_accepted() const {
  return context_.error.en.empty() && is_same() && context_.form["action"] == "apply";
}

Fields SheetPreview::fields(const std::function<void(std::size_t, Fields&)>& more) const {
  std::vector<std::pair<std::string, Message>> uses(1);
  for (const auto& use : table_of<ColumnUse>()) uses.emplace_back(use.name, describe(use.value));
  std::vector<Fields> columns;
  for (std::size_t i = 0; i < sheet_.headings().cells.size(); ++i) {
    const std::string use = use_at(columns_, i);
    const bool gets_totals = i == totals_column_;
    if (sheet_.headings()[i].empty() || (use.empty() && !gets_totals && i >= most_shown_columns))
      continue;
    uses.front().second = gets_totals ? tr("gets the totals") : tr("not used");
    columns.emplace_back(context_.locale)
        .set("number", i + 1)
        .set("heading", sheet_.headings()[i])
        .set("use_choices", choices(context_, uses, use));
  }
  std::vector<std::size_t> order(rows_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t row) { return proposals_[row].attention; });
  const auto needs_look = [&](std::size_t row) {
    return proposals_[row].attention != ReviewPriority::none;
  };
  const auto doubts = std::ranges::count_if(order, needs_look);
  order.resize(std::min(order.size(), most_shown_rows));
  std::vector<Fields> rows;
  for (const std::size_t row : order) {
    Strings ids;
    for (const Identifier& id : rows_[row].ids) ids.push_back(id.value);
    Fields& own = rows.emplace_back(context_.locale);
    own.set("number", row + 1)
        .set("line", std::to_string(sheet_.rows()[*rows_[row].row].line))
        .set("name", rows_[row].shown_name())
        .set("ids", join(ids, " · "))
        .set("login", logins_[row])
        .set("reason", proposals_[row].reason)
        .flag("needs_look", needs_look(row));
    more(row, own);
  }
  Fields fields(context_.locale);
  fields.set("filename", file_.filename)
      .exact("content", to_base64(file_.value))
      .set("encoding", context_.form["encoding"])
      .set("basis", basis_)
      .set("proposed", join(proposed_, " "))
      .flag("is_anew", context_.form["action"] == "apply" && !is_same())
      .set("columns", columns)
      .set("rows", rows)
      .set("count", rows_.size())
      .set("doubts", doubts == 0 ? "" : std::to_string(doubts))
      .set("unshown",
           rows.size() == rows_.size() ? "" : std::to_string(rows_.size() - rows.size()));
  return fields;
}

Response with_sheet(RequestContext& context, const std::string& field,
                    const std::function<Response(const Sheet&, const Form::Field&)>& use) {
  constexpr std::size_t most_rows = 20'000;
  if (context.form.has("content"))
    context.form.add({field, from_base64(context.form["content"]).value_or(""),
                      fs::path(context.form["filename"]).filename()});
  Response response;
  with_upload(context, field, [&](const fs::path& path) {
    Sheet sheet = read_student_sheet(path, encoding_in(context));
    sheet.rename(path.filename());
    if (sheet.rows().size() > most_rows) {
      throw InputError(tr("a sheet may have {} rows; send it in parts", most_rows));
    }
    const Form::Field file = *context.form.file(field);
    try {
      response = use(sheet, file);
    } catch (const InputError& error) {
      context.error = error.message();
      response = use(sheet, file);
      response.status = 400;
    }
  });
  return response;
}

Response invitations_page(RequestContext& context, const Enrolment& enrolment) {
  auto identifiers = context.read([](Sql& sql) { return identifiers_of(sql, std::nullopt); });
  std::vector<Fields> rows;
  std::string csv = "\ufeff" + csv_line({"id", "name", "email", "link"});
  for (const auto& [user, token] : enrolment.invited) {
    const std::string link = context.absolute("/welcome/" + token);
    const std::string email = Identity{"", identifiers[user.id]}.id_of(IdKind::email);
    rows.emplace_back(context.locale)
        .set("id", static_cast<std::size_t>(user.id))
        .set("login", user.login)
        .set("name", user.name)
        .set("link", link);
    csv += csv_line({user.login, user.name, email, link});
  }
  Fields fields(context.locale);
  fields.set("people", rows)
      .set("count", rows.size())
      .set("known", enrolment.known == 0 ? "" : std::to_string(enrolment.known))
      .set("csv", percent_encoded(csv));
  context.site.course.events.class_changed();
  return page(context, "invitations", tr("Links for choosing a password"), fields, "people");
}

}  // namespace grader::server
