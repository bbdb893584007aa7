#include "server/course/news.hpp"

#include "base/names.hpp"
#include "server/store/submissions.hpp"

namespace grader::server {
namespace {

/// The end of a job may have been missed.
constexpr std::chrono::minutes oldest_progress(30);

bool are_verdicts(const Strings& words) {
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return named<Verdict>(word) || word == to_string(Verdict::skipped);
  });
}

}  // namespace

void News::of_submission(Id user, Id submission) {
  spread({"submission", user, submission});
}

void News::of_tests(Id user, Id submission, const Strings& verdicts) {
  if (are_verdicts(verdicts)) spread({"progress", user, submission, verdicts});
}

void News::of_run(Id user, Id run) {
  spread({"run", user, run});
}

void News::of_class() {
  spread({"change"});
}

void News::of_course(Id user) {
  spread({"course", user});
}

void News::of_sign_out(Id user) {
  spread({"sign-out", user});
}

void News::of_gap() {
  spread({"gap"});
}

void News::relay_by(Relay relay) {
  const std::lock_guard lock(mutex_);
  relay_ = std::move(relay);
}

void News::spread(const Item& item) {
  const std::lock_guard lock(mutex_);
  if (tell(item) && relay_)
    relay_(
        fmt::format("{} {} {} {}", item.kind, item.user, item.subject, join(item.verdicts, " ")));
}

void News::hear(const std::string& line) {
  const Strings words = split_words(line);
  const auto is_id = [](const std::string& word) { return is_digits(word) && word.size() <= 18; };
  if (words.size() < 3 || !is_id(words[1]) || !is_id(words[2])) return;
  const Item item{
      words[0], std::stoll(words[1]), std::stoll(words[2]), {words.begin() + 3, words.end()}};
  const std::lock_guard lock(mutex_);
  if (are_verdicts(item.verdicts)) tell(item);
}

bool News::tell(const Item& item) {
  const auto& [kind, user, subject, verdicts] = item;
  if (kind == "submission") progress_.erase(subject);
  if (is_one_of(kind, {"submission", "change", "course"})) has_changed_ = true;
  if (kind == "course") audience_.publish(user == 0 ? everyone_topic : topic_of(user), kind, "{}");
  if (kind == "submission" || kind == "run")
    audience_.publish(topic_of(user), kind, fmt::format(R"({{"id":{}}})", subject));
  if (kind == "sign-out") audience_.hang_up(topic_of(user));
  if (kind == "gap") audience_.hang_up("");
  if (kind != "progress") return true;
  Progress& progress = progress_[subject];
  progress.verdicts = verdicts;
  if (Clock::now() - progress.told < std::chrono::milliseconds(50 + verdicts.size() / 10))
    return false;
  progress.told = Clock::now();
  audience_.publish(
      topic_of(user), kind,
      fmt::format(R"({{"id":{},"progress":["{}"]}})", subject, join(verdicts, R"(",")")));
  return true;
}

void News::flush() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(has_changed_, false)) audience_.publish(class_topic, "change", "{}");
  std::erase_if(progress_,
                [](const auto& one) { return Clock::now() - one.second.told > oldest_progress; });
}

Strings News::progress_of(Id submission) const {
  const std::lock_guard lock(mutex_);
  const auto found = progress_.find(submission);
  return found == progress_.end() ? Strings{} : found->second.verdicts;
}

}  // namespace grader::server
