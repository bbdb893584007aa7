#include "server/lti/services.hpp"

#include "server/course/credentials.hpp"
#include "server/identity/jwt.hpp"
#include "server/store/settings.hpp"

namespace grader::server::lti {

std::string Services::access_token(const Provider& platform, const std::string& scope,
                                   const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (const AccessToken& kept = tokens_[{platform.id, scope}]; Clock::now() < kept.expires)
    return kept.text;
  lock.unlock();
  const std::int64_t time = now().time_since_epoch().count();
  const std::string assertion = signed_token(
      {{"iss", platform.client_id},
       {"sub", platform.client_id},
       {"aud", Json::array({platform.token_audience.empty() ? platform.token_url
                                                            : platform.token_audience})},
       {"iat", time - 5},
       {"exp", time + 60},
       {"jti", new_token()}},
      database_.look_up([](Sql& sql) { return setting(sql, "signing key"); }));
  const Parameters form{
      {"grant_type", "client_credentials"},
      {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
      {"client_assertion", assertion},
      {"scope", scope}};
  Json reply;
  try {
    reply = client_.ask(platform, {"POST", platform.token_url, {}, form_encoded(form)}, stop);
  } catch (const ProviderFault& fault) {
    throw ProviderFault(tr("cannot get an access token: {}", fault.message()), fault.reply_status(),
                        fault.retry_after());
  }
  const double seconds =
      std::clamp(parse_number(text_at(reply, "expires_in")).value_or(300), 0.0, 3600.0);
  const AccessToken token{text_at(reply, "access_token"),
                          Clock::now() + Seconds(std::lround(seconds * 0.9))};
  lock.lock();
  return (tokens_[{platform.id, scope}] = token).text;
}

HttpReply Services::call(const Provider& platform, const std::string& token, HttpCall call,
                         const std::stop_token& stop) {
  call.headers.push_back("Authorization: Bearer " + token);
  try {
    return client_.call(platform, call, stop);
  } catch (const ProviderFault& fault) {
    const std::lock_guard lock(mutex_);
    if (fault.reply_status() == 401)
      std::erase_if(tokens_, [&](const auto& kept) { return kept.second.text == token; });
    throw;
  }
}

std::vector<RosterEntry> Services::roster(const Provider& platform, const PlatformCourse& course) {
  constexpr std::size_t most_pages = 1000;
  constexpr std::size_t most_members = 50'000;
  const Clock::time_point deadline = Clock::now() + std::chrono::minutes(5);
  const auto faulty = [&](const Message& why) {
    return ProviderFault(tr("{} gave a faulty answer: {}", platform.name, why), 502);
  };
  std::vector<RosterEntry> roster;
  std::set<std::string> seen;
  for (std::string url = course.roster_url; !url.empty();) {
    if (!seen.insert(url).second || seen.size() > most_pages || roster.size() > most_members ||
        Clock::now() > deadline)
      throw faulty(tr("its roster does not end"));
    const HttpReply reply = call(
        platform, access_token(platform, roster_scope, {}),
        {"GET", url, {"Accept: application/vnd.ims.lti-nrps.v2.membershipcontainer+json"}}, {});
    const Json page = json_from(platform, reply, 1'000'000);
    if (!member_of(page, "members").is_array() ||
        !is_one_of(text_at(member_of(page, "context"), "id"), {"", course.context}))
      throw faulty(tr("it is not the roster of this course"));
    for (const Json& member : page["members"]) {
      const auto person = outsider_in(
          member, text_at(member, "user_id"), platform,
          {text_at(member, "lis_person_sourcedid"), text_at(member, "ext_user_username")});
      if (person && is_one_of(text_at(member, "status"), {"", "Active"}))
        roster.push_back({*person, roles_among(texts_at(member, "roles")).learns});
    }
    url = next_link(reply.links);
  }
  return roster;
}

void Services::send_score(const Provider& platform, const std::string& token,
                          const ScoreDelivery& delivery, const std::stop_token& stop) {
  const CellValue& value = delivery.score.value;
  Json score{{"userId", delivery.score.subject},
             {"timestamp", to_iso(delivery.score.marked, "").substr(0, 19) + ".000+00:00"},
             {"activityProgress", value.hundredths ? "Completed" : "Initialized"},
             {"gradingProgress", value.hundredths ? "FullyGraded" : "NotReady"}};
  // Canvas would otherwise take each mark for a new attempt, and perhaps a late one.
  score["https://canvas.instructure.com/lti/submission"] = {{"new_submission", false}};
  if (value.hundredths) {
    score["scoreGiven"] = Points{*value.hundredths}.value();
    score["scoreMaximum"] = Points{value.maximum}.value();
  }
  std::string url = delivery.url;
  url.insert(std::min(url.find('?'), url.size()), "/scores");
  call(platform, token,
       {"POST", url, {"Content-Type: application/vnd.ims.lis.v1.score+json"}, json_text(score)},
       stop);
}

RosterChanges apply_roster(Sql& sql, Id course, const std::vector<RosterEntry>& roster) {
  RosterChanges changes;
  std::set<Id> listed;
  for (const auto& [person, learns] : roster) {
    const std::optional<User> user =
        learns ? account_for(sql, person, true) : user_known_as(sql, person.issuer, person.subject);
    if (!user && learns)
      changes.unsettled.push_back(person.name.empty() ? person.subject : person.name);
    if (!user || !listed.insert(user->id).second) continue;
    set_course_member(sql, course, {user->id, person.subject, learns});
  }
  for (const CourseMember& member : course_members(sql, course)) {
    if (listed.contains(member.user)) continue;
    remove_course_member(sql, course, member);
    changes.dropped += member.is_learner ? 1 : 0;
  }
  return changes;
}

}  // namespace grader::server::lti
