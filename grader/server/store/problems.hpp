#pragma once

// Problems, their versions, and the attempts to publish them.

#include "judging/judge/reveal.hpp"
#include "server/store/database.hpp"

namespace grader::server {

/// The digest of each file, by its path.
using Manifest = std::map<std::string, std::string>;

/// All the files that judging one problem takes. It never changes, and its files name it.
struct ProblemVersion {
  std::string digest;
  std::string problem{};
  std::optional<Duration> time_limit{};  ///< if it had to be derived
  std::string samples{};                 ///< packed
  Manifest files{};
};

struct ProblemRecord {
  std::string id;
  std::string version;
  bool is_open = false;            ///< outside assignments
  std::optional<Reveal> feedback;  ///< likewise
  std::optional<bool> verified;
  std::optional<std::string> previous;  ///< the version that it replaced

  void read(Row& row) { row.read(id, version, is_open, feedback, verified, previous); }
};

enum class PublicationOrigin { set, upload };

inline NameTable<PublicationOrigin> name_table(PublicationOrigin) {
  using enum PublicationOrigin;
  return {{set, "set"}, {upload, "upload"}};
}

enum class PublicationState {
  waiting,    ///< for `verify`
  unchecked,  ///< it is being served, and `verify` has yet to run
  published,
  refused,
  flawed,   ///< it was being served already when `verify` failed
  offered,  ///< it would replace another, and the instructor has yet to agree
  deleted,  ///< it was being served, and can be again
};

inline NameTable<PublicationState> name_table(PublicationState) {
  using enum PublicationState;
  return {{waiting, "waiting"}, {unchecked, "unchecked"}, {published, "published"},
          {refused, "refused"}, {flawed, "flawed"},       {offered, "offered"},
          {deleted, "deleted"}};
}

struct Publication {
  Id id = 0;
  std::string problem{};
  std::string version{};  ///< empty if it could not be read
  PublicationOrigin origin = PublicationOrigin::set;
  PublicationState state = PublicationState::waiting;
  bool opens = false;  ///< to students, if the problem is new or this is an upload
  Message report{};
  Moment created{};
  std::string own_files{};  ///< a digest of those that other problems do not share

  void read(Row& row) {
    row.read(id, problem, version, origin, state, opens, report, created, own_files);
  }
};

constexpr std::int64_t chunk_size = 1 << 20;

/// Stores a file in pieces, so that other changes wait for no more than one. Throws InputError if
/// its content no longer has that digest.
void store_file(Database& database, const fs::path& file, const std::string& digest);
void copy_stored_file(Database& database, const std::string& digest, const Sink& put);
std::optional<std::string> stored_piece(Sql& sql, const std::string& digest, std::int64_t part);

/// Its files must be stored. One that is there already stays as it is.
void add_version(Sql& sql, const ProblemVersion& version);
std::optional<ProblemVersion> find_version(Sql& sql, const std::string& digest);

/// Stores its time limit and samples.
void complete_version(Sql& sql, const ProblemVersion& version);
void set_verified(Sql& sql, const std::string& digest, bool passed);

/// Removes the versions that nothing refers to, and the files of none, unless a job is
/// running. No problem may be being imported.
void sweep_versions(Sql& sql);

std::vector<ProblemRecord> all_problems(Sql& sql);

/// Adds the problem or, if it is there, changes only its version.
void set_version(Sql& sql, const std::string& problem, const std::string& digest, bool is_open);
void set_access(Sql& sql, const std::string& problem, bool is_open, std::optional<Reveal> feedback);

void set_open(Sql& sql, const std::string& problem, bool is_open);

/// Leaves a publication from which it can be restored. Throws InputError if it has submissions.
void remove_problem(Sql& sql, const std::string& problem);

void add_publication(Sql& sql, const Publication& publication);

/// False, with no change, unless its state was still `from`.
bool update_publication(Sql& sql, const Publication& publication, PublicationState from);

/// Forgets one that was only offered.
void withdraw_publication(Sql& sql, Id id);
std::optional<Publication> oldest_publication(Sql& sql, PublicationState state);

/// Without `origin`, from anywhere.
std::optional<Publication> latest_publication(Sql& sql, const std::string& problem,
                                              std::optional<PublicationOrigin> origin = {});

/// Whether the version that is served, or is about to be, was uploaded.
bool is_uploaded(Sql& sql, const std::string& problem);

/// The latest of each problem, and the newest first.
std::vector<Publication> latest_publications(Sql& sql);

}  // namespace grader::server
