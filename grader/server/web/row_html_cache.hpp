#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "server/store/sql.hpp"

namespace grader::server {

/// Keeps the HTML of each student's row in a gradebook or on a scoreboard, until the row is
/// replaced. Safe to share between threads.
class RowHtmlCache {
 public:
  /// All that the HTML may depend on, apart from the row itself.
  struct Key {
    std::string template_name;
    Id assignment = 0;
    Id student = 0;
    Locale locale = Locale::en;
    bool is_frozen = false;

    auto operator<=>(const Key&) const = default;
  };

  std::string get(const Key& key, std::uint64_t serial,
                  const std::function<std::string()>& render) {
    std::unique_lock lock(mutex_);
    Kept& kept = kept_[key];
    if (kept.serial == serial) return kept.html;
    lock.unlock();
    std::string html = render();
    lock.lock();
    kept = {serial, html};
    return html;
  }

 private:
  struct Kept {
    std::uint64_t serial = 0;
    std::string html;
  };

  std::mutex mutex_;
  std::map<Key, Kept> kept_;
};

}  // namespace grader::server
