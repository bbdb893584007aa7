#pragma once

#include "server/http/form.hpp"
#include "server/store/receipts.hpp"
#include "server/web/site.hpp"

namespace grader::server {

constexpr const char* plain_type = "text/plain; charset=utf-8";

inline HttpError done_already() {
  return {409, tr("this has been done already")};
}

/// One request, and all that is known of who made it.
struct RequestContext {
  RequestContext(Site& own_site, const Request& own_request);

  Site& site;
  const Request& request;
  Locale locale;
  Strings parameters;  ///< the decoded parts of the path that the route leaves open
  Form query;
  Form form;
  std::optional<User> user;
  std::string session;         ///< the cookie, which need not be a user's
  Message error;               ///< with the form, which is being shown again
  Strings cookies;             ///< to set
  bool needs_user = false;     ///< its route does
  std::string receipt_secret;  ///< the same for each copy of the request; empty if it has no key
  std::string frame_ancestors = "'none'";  ///< as the reply's security policy names them
  std::string form_targets = "'self'";     ///< likewise
  bool has_receipt = false;                ///< it has made its change

  const CourseContent& content();

  template <typename Query>
  auto read(Query query_of) {
    return site.course.database.read(query_of);
  }

  /// The first change of a request also stores its receipt, and throws if a copy has done so.
  template <typename Change>
  auto write(Change change, Durability durability = Durability::full,
             Locking locking = Locking::everything) {
    const bool claims = !receipt_secret.empty() && !has_receipt;
    try {
      has_receipt |= claims;
      return site.course.database.write(
          [&](Sql& sql) {
            if (claims && !add_receipt(sql, receipt_digest())) throw done_already();
            return change(sql);
          },
          durability, locking);
    } catch (...) {
      has_receipt &= !claims;
      throw;
    }
  }
  std::string receipt_digest() const;

  /// Throws a HttpError if the form has a `version` that is not that of `state`.
  void require_version(const std::string& state) const;

  /// The client's, as the proxy tells it if there is one.
  std::string address() const;

  /// For a link that is handed to someone.
  std::string absolute(const std::string& path) const;

  /// What a request that changes anything must carry, unless it has a bearer token. It starts an
  /// anonymous session if there is none.
  std::string csrf_token();

  /// An empty token ends it.
  void set_session(const std::string& token);

  /// Whether it is for a page inside another site's. Such pages have a session of their own.
  bool is_framed() const;

  /// As this site names it for the browser.
  std::string cookie(const std::string& name) const;

  /// One that the browser also sends with another site's form, and inside a frame. An empty value
  /// removes it.
  void set_cross_site_cookie(const std::string& name, const std::string& value,
                             std::optional<Seconds> life);

  // These throw not_found for what is not there, or is not the user's to see.
  Id id(std::size_t parameter) const;
  const PublishedProblem& problem(const std::string& name);
  SubmissionRecord submission(Sql& sql, Id id) const;

  /// An instructor may also name `all`.
  const CourseAssignment& assignment(const std::string& name);

 private:
  std::string full_cookie_name(const std::string& name) const;

  std::shared_ptr<const CourseContent> content_;
};

/// For a form's `version`: it differs if `state`, all that the form can change, does.
std::string version_of(const std::string& state);

Locale locale_of(const Request& request);

/// Empty unless it is a positive whole number.
std::optional<Id> number_in(std::string_view text);

/// Empty for no text. Throws InputError, naming the field, for any other but such a number.
std::optional<Id> optional_number(const Form& form, const std::string& name);

Response redirect(const std::string& path);
Response download(const std::string& filename, const std::string& type, std::string bytes);

std::string path_of(const PublishedProblem& published);

}  // namespace grader::server
