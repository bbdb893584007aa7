#include "server/course/event_hub.hpp"

#include "server/store/submissions.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

/// The end of a job may have been missed.
constexpr std::chrono::minutes oldest_progress(30);

bool are_verdicts(const Strings& words) {
  return std::all_of(words.begin(), words.end(),
                     [](const std::string& word) { return named<Verdict>(word).has_value(); });
}

}  // namespace

void EventHub::submission_changed(Id user, Id submission) {
  broadcast({"submission", user, submission});
}

void EventHub::tests_judged(Id user, Id submission, const Strings& verdicts) {
  if (are_verdicts(verdicts)) broadcast({"progress", user, submission, verdicts});
}

void EventHub::run_finished(Id user, Id run) {
  broadcast({"run", user, run});
}

void EventHub::execution_changed() {
  broadcast({"execution"});
}

void EventHub::await_execution(std::uint64_t& seen, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  execution_news_.wait_for(lock, stop, Seconds(1), [&] { return execution_changes_ != seen; });
  seen = execution_changes_;
}

void EventHub::class_changed() {
  broadcast({"change"});
}

void EventHub::course_changed(Id user) {
  broadcast({"course", user});
}

void EventHub::signed_out(Id user) {
  broadcast({"sign-out", user});
}

void EventHub::events_missed() {
  broadcast({"gap"});
}

void EventHub::set_relay(Relay relay) {
  const std::lock_guard lock(mutex_);
  relay_ = std::move(relay);
}

void EventHub::broadcast(const Item& item) {
  const std::lock_guard lock(mutex_);
  if (tell(item) && relay_)
    relay_(
        fmt::format("{} {} {} {}", item.kind, item.user, item.subject, join(item.verdicts, " ")));
}

void EventHub::receive(const std::string& line) {
  const Strings words = split_words(line);
  const auto is_id = [](const std::string& word) { return is_digits(word) && word.size() <= 18; };
  if (words.size() < 3 || !is_id(words[1]) || !is_id(words[2])) return;
  const Item item{
      words[0], std::stoll(words[1]), std::stoll(words[2]), {words.begin() + 3, words.end()}};
  const std::lock_guard lock(mutex_);
  if (are_verdicts(item.verdicts)) tell(item);
}

bool EventHub::tell(const Item& item) {
  const auto& [kind, user, subject, verdicts] = item;
  if (kind == "submission") progress_.erase(subject);
  if (is_one_of(kind, {"submission", "change", "course"})) has_changed_ = true;
  if (kind == "course")
    subscribers_.publish(user == 0 ? everyone_topic : topic_of(user), kind, "{}");
  if (kind == "submission" || kind == "run")
    subscribers_.publish(topic_of(user), kind, fmt::format(R"({{"id":{}}})", subject));
  if (kind == "execution") {
    ++execution_changes_;
    execution_news_.notify_all();
  }
  if (kind == "sign-out") subscribers_.close_streams(topic_of(user));
  if (kind == "gap") subscribers_.close_streams("");
  if (kind != "progress") return true;
  Progress& progress = progress_[subject];
  progress.verdicts = verdicts;
  if (Clock::now() - progress.told < std::chrono::milliseconds(50 + verdicts.size() / 10))
    return false;
  progress.told = Clock::now();
  subscribers_.publish(
      topic_of(user), kind,
      fmt::format(R"({{"id":{},"progress":["{}"]}})", subject, join(verdicts, R"(",")")));
  return true;
}

void EventHub::flush() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(has_changed_, false)) subscribers_.publish(class_topic, "change", "{}");
  std::erase_if(progress_,
                [](const auto& one) { return Clock::now() - one.second.told > oldest_progress; });
}

Strings EventHub::progress_of(Id submission) const {
  const std::lock_guard lock(mutex_);
  const auto found = progress_.find(submission);
  return found == progress_.end() ? Strings{} : found->second.verdicts;
}

}  // namespace grader::server
