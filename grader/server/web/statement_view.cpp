#include "server/web/statement_view.hpp"

#include "problems/formats/package.hpp"
#include "problems/model/statement.hpp"
#include "server/web/assets.hpp"
#include "server/web/markdown.hpp"

namespace grader::server {
namespace {

/// LaTeX lets the extension go unsaid.
std::optional<fs::path> picture_at(const fs::path& named, const fs::path& folder) {
  for (const char* extension : {"", ".png", ".jpg", ".jpeg", ".svg"}) {
    const fs::path file = fs::path(named.string() + extension).lexically_normal();
    const std::string type = media_type_of(file);
    if ((type.starts_with("image/") || type == "application/pdf") && is_beneath(file, folder) &&
        is_file(file))
      return file;
  }
  return std::nullopt;
}

}  // namespace

std::string path_of(const PublishedProblem& published, const std::string& file) {
  return path_of(published) + "/files/" + replace_all(percent_encoded(file), "%2F", "/");
}

StatementView statement_view(const PublishedProblem& published, Locale locale) {
  const Problem& problem = published.problem();
  StatementView view;
  const auto offer_file = [&](const fs::path& file) {
    return view.files.emplace(file.lexically_relative(problem.folder), file).first->first;
  };
  const auto& texts = problem.statements;
  const fs::path own = texts.empty()
                           ? problem.folder / "statement"
                           : (texts.contains(locale) ? texts.at(locale) : texts.begin()->second);
  if (is_readable_statement(own)) {
    view.markdown = statement_of(problem, locale);
  } else {
    view.attachments.push_back(offer_file(own));
  }
  view.html = markdown_as_html(view.markdown, [&](const std::string& path) {
    const auto file = picture_at(own.parent_path() / path, problem.folder);
    return file ? path_of(published, offer_file(*file)) : "";
  });
  if (!problem.origin.attachments.empty()) {
    for (const auto& [name, file] :
         Package(problem.folder, problem.folder).files_under(problem.origin.attachments))
      view.attachments.push_back(offer_file(file));
  }
  return view;
}

}  // namespace grader::server
