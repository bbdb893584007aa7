#pragma once

// A roster or a gradebook, as the instructor sees and corrects it before anything is done with it.

#include "server/course/enrolment.hpp"
#include "server/web/view.hpp"

namespace grader::server {

/// Its page sends the file again, with what the instructor chose. See the template `sheet_columns`.
class SheetPreview {
 public:
  /// `choices` are the form's other fields that decide what is proposed.
  SheetPreview(RequestContext& context, const Sheet& sheet, const Form::Field& file,
               const Strings& choices);

  const std::vector<Person>& rows() const { return rows_; }

  /// Takes the proposals, and any login that the instructor has typed over one.
  void pair(std::vector<AccountMatch> proposals);
  const Strings& logins() const { return logins_; }

  /// Shows that column as the one that gets the totals.
  void set_totals_column(std::optional<std::size_t> position) { totals_column_ = position; }

  /// Whether the instructor agreed to this very preview.
  bool is_accepted() const;

  /// Those that need a look come first. `more` adds to the fields of a row.
  Fields fields(const std::function<void(std::size_t, Fields&)>& more) const;

 private:
  bool is_same() const { return context_.form["basis"] == basis_; }

  RequestContext& context_;
  const Sheet& sheet_;
  const Form::Field& file_;
  StudentColumns columns_;
  std::optional<std::size_t> totals_column_;
  std::string basis_;
  std::vector<Person> rows_;
  std::vector<AccountMatch> proposals_;
  Strings logins_;
  Strings proposed_;  ///< a digest of each proposal, to tell later what was typed over it
};

/// Runs `use` on the sheet that the form brings, as a file in `field` or from a preview. An
/// InputError that it throws is the page's error, and it is run again to show that.
Response with_sheet(RequestContext& context, const std::string& field,
                    const std::function<Response(const Sheet&, const Form::Field&)>& use);

/// The page that shows new links, the one time that they are known.
Response invitations_page(RequestContext& context, const Enrolment& enrolment);

}  // namespace grader::server
