#include "server/web/request_context.hpp"

#include "server/course/credentials.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"
#include "support/base/names.hpp"

namespace grader::server {

RequestContext::RequestContext(Site& own_site, const Request& own_request)
    : site(own_site), request(own_request), locale(locale_of(own_request)) {
  session = cookie("grader_frame");
  if (session.empty()) session = cookie("grader_session");
}

const CourseContent& RequestContext::content() {
  if (!content_) content_ = site.course.content();
  return *content_;
}

std::string RequestContext::address() const {
  const Strings hops = split_at(request.header("x-forwarded-for"), ',');
  const Strings& proxies = site.options.limits.proxies;
  const bool is_trusted =
      is_loopback(request.peer) ||
      std::any_of(proxies.begin(), proxies.end(), std::bind_front(is_within, request.peer));
  const bool is_proxied = !site.options.url.empty() && is_trusted && !hops.empty();
  return client_network(is_proxied ? std::string(trim(hops.back())) : request.peer);
}

std::string RequestContext::absolute(const std::string& path) const {
  return (site.options.url.empty() ? "http://" + request.header("host") : site.options.url) + path;
}

std::string RequestContext::csrf_token() {
  if (session.empty()) set_session(new_token());
  return Hasher().add("csrf").add(session).digest();
}

std::string RequestContext::receipt_digest() const {
  return Hasher().add("receipt").add(receipt_secret).digest();
}

void RequestContext::require_version(const std::string& state) const {
  if (!form.has("version") || form["version"] == version_of(state)) return;
  throw HttpError(409,
                  tr("it was changed elsewhere after you opened this page, so nothing was saved. "
                     "Open the page again, and make your change there"));
}

std::string version_of(const std::string& state) {
  return Hasher().add(state).digest().substr(0, 16);
}

std::string RequestContext::full_cookie_name(const std::string& name) const {
  // With that prefix a browser lets no other host, and no plain HTTP, set it.
  return site.options.is_secure() ? "__Host-" + name : name;
}

std::string RequestContext::cookie(const std::string& name) const {
  return request.cookie(full_cookie_name(name));
}

bool RequestContext::is_framed() const {
  return request.header("sec-fetch-dest") == "iframe" || !cookie("grader_frame").empty();
}

void RequestContext::set_cross_site_cookie(const std::string& name, const std::string& value,
                                           std::optional<Seconds> life) {
  if (value.empty()) life = Seconds(0);
  // A browser that blocks third-party cookies still keeps a partitioned one, for that frame alone.
  cookies.push_back(fmt::format(
      "{}={}; Path=/; HttpOnly{}{}{}", full_cookie_name(name), value,
      site.options.is_secure() || is_framed() ? "; SameSite=None; Secure" : "",
      is_framed() ? "; Partitioned" : "", life ? fmt::format("; Max-Age={}", life->count()) : ""));
}

void RequestContext::set_session(const std::string& token) {
  session = token;
  // It stays, so that no other session shows through.
  if (is_framed())
    return set_cross_site_cookie("grader_frame", token.empty() ? new_token() : token, {});
  cookies.push_back(fmt::format(
      "{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", full_cookie_name("grader_session"), token,
      site.options.is_secure() ? "; Secure" : "", token.empty() ? "; Max-Age=0" : ""));
}

Id RequestContext::id(std::size_t parameter) const {
  if (const std::optional<Id> number = number_in(parameters.at(parameter))) return *number;
  throw not_found();
}

const PublishedProblem& RequestContext::problem(const std::string& name) {
  if (const PublishedProblem* found =
          content().find_visible(composed(shorten(name, 400)), *user, request.arrived))
    return *found;
  throw HttpError(404, tr("there is no problem '{}'", printable_line(shorten(name, 100))));
}

SubmissionRecord RequestContext::submission(Sql& sql, Id id) const {
  std::optional<SubmissionRecord> found = find_submission(sql, id);
  const auto may_see = [&] {
    if (user->teaches() || found->user == user->id) return true;
    if (user->marks()) return find_user(sql, found->user).value().role == Role::student;
    return std::ranges::count(members_behind(sql, id), user->id) > 0;
  };
  if (found && may_see()) return std::move(*found);
  throw HttpError(404, tr("there is no such submission"));
}

const CourseAssignment& RequestContext::assignment(const std::string& name) {
  if (name == "all" && user->teaches()) return content().everything();
  const CourseAssignment* found = content().assignment(number_in(name));
  if (found != nullptr && found->rules && found->is_for(*user) &&
      (user->teaches() || found->has_opened(request.arrived)))
    return *found;
  throw HttpError(404, tr("there is no such assignment"));
}

Locale locale_of(const Request& request) {
  const std::string wishes =
      request.cookie("grader_locale") + "," + request.header("accept-language");
  for (const std::string& wish : split_at(lower_case(wishes), ',')) {
    const std::string_view tag = trim(wish);
    if (tag.substr(0, tag.find_first_of("-;")) == "ko") return Locale::ko;
    if (tag.substr(0, tag.find_first_of("-;")) == "en") break;
  }
  return Locale::en;
}

std::optional<Id> number_in(std::string_view text) {
  constexpr std::size_t most_digits = 15;
  const Id number =
      is_digits(text) && text.size() <= most_digits ? std::stoll(std::string(text)) : 0;
  return number > 0 ? std::optional(number) : std::nullopt;
}

std::optional<Id> optional_number(const Form& form, const std::string& name) {
  const std::string_view text = trim(form[name]);
  if (const auto number = number_in(text); number || text.empty()) return number;
  throw InputError(tr("'{}' must be a whole number, from 1", name));
}

Response redirect(const std::string& path) {
  return Response{303}.with("Location", path);
}

Response download(const std::string& filename, const std::string& type, std::string bytes) {
  Response response{200, type, std::move(bytes)};
  response.with("Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(filename));
  return response;
}

std::string path_of(const PublishedProblem& published) {
  return "/problems/" + percent_encoded(published.record.id);
}

}  // namespace grader::server
