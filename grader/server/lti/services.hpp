#pragma once

#include "server/lti/launch.hpp"
#include "server/store/database.hpp"
#include "server/store/scores.hpp"

namespace grader::server::lti {

inline constexpr const char* score_scope = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
inline constexpr const char* roster_scope =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";

struct RosterEntry {
  Outsider person;
  bool learns = false;
};

/// A platform's services for rosters and grades. Its members throw ProviderFault. Safe to share
/// between threads.
class Services {
 public:
  Services(Database& database, ProviderClient& client) : database_(database), client_(client) {}

  /// The course's active members, from all of its pages.
  std::vector<RosterEntry> roster(const Provider& platform, const PlatformCourse& course);

  /// It is kept until shortly before it expires.
  std::string access_token(const Provider& platform, const std::string& scope,
                           const std::stop_token& stop);

  void send_score(const Provider& platform, const std::string& token, const ScoreDelivery& delivery,
                  const std::stop_token& stop);

 private:
  struct AccessToken {
    std::string text;
    Clock::time_point expires;
  };

  /// Forgets the token if the platform no longer takes it.
  HttpReply call(const Provider& platform, const std::string& token, HttpCall call,
                 const std::stop_token& stop);

  Database& database_;
  ProviderClient& client_;
  std::mutex mutex_;
  std::map<std::pair<Id, std::string>, AccessToken> tokens_;  ///< by platform and scope
};

struct RosterChanges {
  std::size_t dropped = 0;
  Strings unsettled;  ///< the names of learners who may have an account already
};

/// Gives the learners accounts, and makes the course's members those of the roster.
RosterChanges apply_roster(Sql& sql, Id course, const std::vector<RosterEntry>& roster);

}  // namespace grader::server::lti
