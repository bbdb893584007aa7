#pragma once

// Fills the templates in pages/, which are written as reports/template_text.hpp says.

#include "reports/html.hpp"
#include "server/web/routes.hpp"

namespace grader::server {

/// A template within the site's frame. `section` is the item of the menu that it lies under.
Response page(RequestContext& context, const std::string& name, const Message& title,
              Fields& fields, const char* section = "none");

/// A template whose name ends in `_row`, which gets no frame.
std::string row_html(const RowHtmlCache::Key& key, Fields fields);

Response error_page(RequestContext& context, int status);

/// A `<time>`, which the browser shows in its own zone. Empty for none.
std::string time_element(const std::optional<Moment>& moment);

/// The items of a `<select>`: each has `value`, `label` and `selected`.
std::vector<Fields> choices(const RequestContext& context,
                            const std::vector<std::pair<std::string, Message>>& options,
                            const std::string& chosen);

/// With a first one that has no value.
std::vector<Fields> feedback_choices(const RequestContext& context, const Message& usual,
                                     const std::string& chosen);
std::vector<Fields> problem_choices(RequestContext& context, const std::string& chosen);
std::vector<Fields> assignment_choices(RequestContext& context, const std::string& chosen);
std::vector<Fields> verdict_choices(const RequestContext& context, const std::string& chosen);

/// The part of a long list that `?page=` asks for.
struct ListPage {
  static constexpr std::size_t length = 100;

  ListPage(const RequestContext& context, std::size_t size);

  /// For the template `pager`. Its links keep `?q=`.
  void describe(const RequestContext& context, Fields& fields) const;

  std::size_t total;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Whether `?q=` is empty, or part of their login or name.
bool is_sought(const RequestContext& context, const User& user);

/// A page may have a thousand, which a template would take milliseconds over. It holds no user's
/// text.
std::string cell_html(const RequestContext& context, const GradebookCell& cell, Points full);

/// The title of its problem as that user may know it.
Message problem_title(RequestContext& context, const std::string& problem);

/// A, B, … Z, AA.
std::string letter_for(std::size_t position);

/// What the form's field `encoding` names, or else the server's setting.
Encoding encoding_in(const RequestContext& context);

/// Runs `read` on an uploaded file, and keeps the place where it lay out of any InputError.
void with_upload(RequestContext& context, const std::string& field,
                 const std::function<void(const fs::path&)>& read);

}  // namespace grader::server
