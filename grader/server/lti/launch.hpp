#pragma once

// LTI 1.3's messages: a platform's launch, and the answer to a request for deep links.

#include "server/course/course_content.hpp"
#include "server/identity/oidc.hpp"
#include "server/store/platform_courses.hpp"

namespace grader::server::lti {

/// A person's part in one course. It gives no right on this server.
struct CourseRoles {
  bool learns = false;
  bool teaches = false;
};

CourseRoles roles_among(const Strings& roles);

/// A teacher is choosing what a link of their course is to open.
struct LinkRequest {
  Id course = 0;
  std::string return_url;
  std::string data;  ///< JSON that the platform wants back, if any
  bool takes_many = false;
};

void map_fields(Of<LinkRequest> auto& v, auto map) {
  map(v, Field{"course", v.course}, Field{"return_url", v.return_url}, Field{"data", v.data},
      Field{"takes_many", v.takes_many});
}

struct Launch {
  Outsider person;
  CourseRoles roles;
  PlatformCourse course;        ///< without its id
  std::string assignment{};     ///< as the link names it, if it does
  std::string line_item_url{};  ///< of the link's column
  std::optional<LinkRequest> link_request{};
};

/// Where to send a browser that the platform has sent to log in.
std::string authentication_address(const Provider& platform, const LoginAttempt& attempt,
                                   const std::string& state, const std::string& launch_url,
                                   const Parameters& hints);

/// From verified claims. Throws a HttpError unless they are a launch from a course.
Launch launch_in(const Json& claims, const Provider& platform);

/// The signed answer to `request`.
std::string link_response(const Provider& platform, const PlatformCourse& course,
                          const LinkRequest& request,
                          const std::vector<const CourseAssignment*>& chosen,
                          const std::string& launch_url, const std::string& key, Locale locale);

}  // namespace grader::server::lti
