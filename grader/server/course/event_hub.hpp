#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "server/store/sql.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {

/// Tells those who are watching what has changed, on this replica and on any others. Safe to share
/// between threads.
class EventHub {
 public:
  struct Subscribers {
    std::function<void(const std::string& topic, const std::string& event, const std::string& data)>
        publish;
    std::function<void(const std::string& topic)> close_streams;  ///< on all, for an empty topic
  };
  using Relay = std::function<void(const std::string&)>;

  /// Its event `change` says only that some scores or lists may have.
  static constexpr const char* class_topic = "class";

  /// Its event `course` says that an assignment, a problem or some marks have changed.
  static constexpr const char* everyone_topic = "everyone";
  static std::string topic_of(Id user) { return "user " + std::to_string(user); }

  explicit EventHub(Subscribers subscribers) : subscribers_(std::move(subscribers)) {}

  /// Its status, verdict or explanation has changed.
  void submission_changed(Id user, Id submission);
  void tests_judged(Id user, Id submission, const Strings& verdicts);
  void run_finished(Id user, Id run);
  void class_changed();
  void execution_changed();

  /// Returns once some execution has changed since the call that last set `seen`, or after a
  /// second.
  void await_execution(std::uint64_t& seen, const std::stop_token& stop);

  /// An instructor has changed what that user's pages show or, without one, anyone's.
  void course_changed(Id user = 0);

  /// Ends their streams, whose right to listen may have gone.
  void signed_out(Id user);

  /// Some events may have been missed. It ends every stream, so that its client asks again.
  void events_missed();

  /// `relay` takes a line to the `receive` of every other replica.
  void set_relay(Relay relay);

  /// It drops what it cannot read, and passes no text of it on.
  void receive(const std::string& line);

  /// Sends one `change` if there have been any since the last call.
  void flush();

  /// The verdicts of a submission's tests, while they are running.
  Strings progress_of(Id submission) const;

 private:
  struct Item {
    std::string kind;
    Id user = 0;
    Id subject = 0;
    Strings verdicts{};
  };
  struct Progress {
    Strings verdicts;
    Clock::time_point told;
  };

  void broadcast(const Item& item);

  /// False if it is too soon after the last of its kind.
  bool tell(const Item& item);

  Subscribers subscribers_;
  mutable std::mutex mutex_;
  Relay relay_;
  std::map<Id, Progress> progress_;
  bool has_changed_ = false;
  std::uint64_t execution_changes_ = 0;
  std::condition_variable_any execution_news_;
};

}  // namespace grader::server
