#pragma once

#include <span>

#include "server/web/call.hpp"

namespace grader::server {

/// How the user who is asking stands.
class OwnProgress {
 public:
  explicit OwnProgress(Call& call);

  Marked in(const Scheduled& scheduled) const;

  /// Their best on it, in any assignment or none.
  const Cell& on(const Offer& offer) const { return best_.at(offer.record.id).first; }
  Points worth_of(const Offer& offer) const { return best_.at(offer.record.id).second; }

 private:
  Call& call_;
  History tries_;
  std::map<std::string, std::pair<Cell, Points>> best_;
};

/// An assignment's scoreboard, as that user may see it.
struct Standings {
  /// Throws not_found if it has none for them.
  Standings(Call& call, const Scheduled& scheduled);

  bool is_icpc;
  bool is_frozen;  ///< for this user
  std::shared_ptr<const ClassTable> table;
  std::span<const Placing> placings;
};

/// Whether the user may see its scoreboard.
bool shows_board(const Call& call, const Scheduled& scheduled);

}  // namespace grader::server
