#include "server/store/problems.hpp"

#include "server/store/settings.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr const char* publications_where =
    "SELECT id, problem, version, origin, state, opens, report_en, report_ko, created_at, "
    "own_files "
    "FROM publications WHERE ";

}  // namespace

void store_file(Database& database, const fs::path& file, const std::string& digest) {
  // The first piece goes in last, and so marks a file that is whole.
  if (database.read([&](Sql& sql) {
        return sql.number("SELECT 1 FROM chunks WHERE digest = $1 AND part = 0", {digest}) == 1;
      }))
    return;
  const auto write = [&](const char* statement, const Values& values) {
    database.write([&](Sql& sql) { sql.run(statement, values); }, Durability::relaxed);
  };
  const char* insert = "INSERT INTO chunks VALUES ($1, $2, $3)";
  write("DELETE FROM chunks WHERE digest = $1", {digest});
  const Blob content = open_file(file);
  const std::string first = content.read(0, chunk_size);
  Hasher hasher;
  hasher.stream(first);
  for (std::int64_t part = 1; part * chunk_size < content.size(); ++part) {
    const std::string piece = content.read(part * chunk_size, chunk_size);
    hasher.stream(piece);
    write(insert, {digest, part, SqlBlob{piece}});
  }
  if (hasher.digest() != digest) {
    throw InputError(tr("{} changed while it was being read; try again", file.string()));
  }
  write(insert, {digest, 0, SqlBlob{first}});
}

void copy_stored_file(Database& database, const std::string& digest, const Sink& put) {
  database.read([&](Sql& sql) {
    sql.each("SELECT data FROM chunks WHERE digest = $1 ORDER BY part", {digest}, [&](Row& row) {
      std::string piece;
      row.read(piece);
      put(piece);
    });
  });
}

std::optional<std::string> stored_piece(Sql& sql, const std::string& digest, std::int64_t part) {
  return sql.one<std::string>("SELECT data FROM chunks WHERE digest = $1 AND part = $2",
                              {digest, part});
}

void add_version(Sql& sql, const ProblemVersion& version) {
  if (sql.run("INSERT INTO versions (digest, problem, samples, created_at) "
              "VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
              {version.digest, version.problem, SqlBlob{version.samples}, now()}) == 0)
    return;
  for (const auto& [path, digest] : version.files)
    sql.run("INSERT INTO version_files VALUES ($1, $2, $3)",
            {version.digest, SqlBlob{path}, digest});
}

std::optional<ProblemVersion> find_version(Sql& sql, const std::string& digest) {
  std::optional<ProblemVersion> version;
  sql.each("SELECT problem, time_limit_us, samples FROM versions WHERE digest = $1", {digest},
           [&](Row& row) {
             std::optional<std::int64_t> limit;
             version = {digest, ""};
             row.read(version->problem, limit, version->samples);
             if (limit) version->time_limit = Duration(*limit);
           });
  sql.each("SELECT path, digest FROM version_files WHERE version = $1", {digest}, [&](Row& row) {
    std::string path;
    row.read(path);
    row.read(version.value().files[path]);
  });
  return version;
}

void complete_version(Sql& sql, const ProblemVersion& version) {
  const auto limit = version.time_limit ? std::optional(version.time_limit->count()) : std::nullopt;
  sql.run("UPDATE versions SET time_limit_us = $2, samples = $3 WHERE digest = $1",
          {version.digest, limit, SqlBlob{version.samples}});
}

void set_verified(Sql& sql, const std::string& digest, bool passed) {
  sql.run("UPDATE versions SET verified = $2 WHERE digest = $1", {digest, passed});
  revise_content(sql);
}

void sweep_versions(Sql& sql) {
  if (sql.number("SELECT 1 FROM jobs WHERE running = 1 LIMIT 1") == 1) return;
  sql.run(
      "DELETE FROM versions WHERE digest NOT IN (SELECT version FROM problems) "
      "AND digest NOT IN (SELECT previous FROM problems WHERE previous IS NOT NULL) "
      "AND digest NOT IN (SELECT version FROM publications WHERE state IN ('waiting', "
      "'unchecked', 'offered', 'deleted')) "
      "AND NOT EXISTS (SELECT 1 FROM judgings WHERE version = versions.digest)");
  sql.run(
      "DELETE FROM chunks WHERE NOT EXISTS "
      "(SELECT 1 FROM version_files f WHERE f.digest = chunks.digest)");
}

std::vector<ProblemRecord> all_problems(Sql& sql) {
  return sql.all<ProblemRecord>(
      "SELECT id, version, is_open, feedback, verified, previous "
      "FROM problems JOIN versions ON digest = version");
}

void set_version(Sql& sql, const std::string& problem, const std::string& digest, bool is_open) {
  sql.run(
      "INSERT INTO problems (id, version, is_open) VALUES ($1, $2, $3) "
      "ON CONFLICT (id) DO UPDATE SET version = $2, previous = problems.version "
      "WHERE problems.version <> $2",
      {problem, digest, is_open});
  revise_content(sql);
}

void set_access(Sql& sql, const std::string& problem, bool is_open,
                std::optional<Reveal> feedback) {
  sql.run("UPDATE problems SET is_open = $2, feedback = $3 WHERE id = $1",
          {problem, is_open, feedback});
  revise_content(sql);
}

void set_open(Sql& sql, const std::string& problem, bool is_open) {
  sql.run("UPDATE problems SET is_open = $2 WHERE id = $1", {problem, is_open});
  revise_content(sql);
}

void remove_problem(Sql& sql, const std::string& problem) {
  if (sql.number("SELECT 1 FROM submissions WHERE problem = $1 LIMIT 1", {problem}) == 1) {
    throw InputError(tr("it has submissions, so it can only be hidden"));
  }
  const auto version =
      sql.one<std::string>("SELECT version FROM problems WHERE id = $1", {problem});
  if (!version) return;
  const auto of_set = latest_publication(sql, problem, PublicationOrigin::set);
  const Publication trace{
      .problem = problem,
      .version = *version,
      .origin = is_uploaded(sql, problem) ? PublicationOrigin::upload : PublicationOrigin::set,
      .state = PublicationState::deleted,
      .own_files = of_set ? of_set->own_files : ""};
  for (const char* rows :
       {"jobs WHERE kind = 'run' AND subject IN (SELECT id FROM runs WHERE problem = $1)",
        "runs WHERE problem = $1", "publications WHERE problem = $1", "problems WHERE id = $1"})
    sql.run(std::string("DELETE FROM ") + rows, {problem});
  add_publication(sql, trace);
  revise_content(sql);
}

void add_publication(Sql& sql, const Publication& publication) {
  const auto& [id, problem, version, origin, state, opens, report, created, own_files] =
      publication;
  sql.run(
      "INSERT INTO publications (problem, version, origin, state, opens, report_en, report_ko, "
      "created_at, own_files) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
      {problem, version, origin, state, opens, report.en, report.ko, now(), own_files});
}

bool update_publication(Sql& sql, const Publication& publication, PublicationState from) {
  return sql.run(
             "UPDATE publications SET state = $2, report_en = $3, report_ko = $4 "
             "WHERE id = $1 AND state = $5",
             {publication.id, publication.state, publication.report.en, publication.report.ko,
              from}) == 1;
}

void withdraw_publication(Sql& sql, Id id) {
  sql.run("DELETE FROM publications WHERE id = $1 AND state = 'offered'", {id});
}

std::optional<Publication> oldest_publication(Sql& sql, PublicationState state) {
  return sql.one<Publication>(publications_where + std::string("state = $1 ORDER BY id LIMIT 1"),
                              {state});
}

std::optional<Publication> latest_publication(Sql& sql, const std::string& problem,
                                              std::optional<PublicationOrigin> origin) {
  return sql.one<Publication>(fmt::format("{}problem = $1{} ORDER BY id DESC LIMIT 1",
                                          publications_where, origin ? " AND origin = $2" : ""),
                              {problem, origin});
}

bool is_uploaded(Sql& sql, const std::string& problem) {
  return sql.one<PublicationOrigin>(
             "SELECT origin FROM publications WHERE problem = $1 AND state NOT IN ('refused', "
             "'offered') "
             "ORDER BY id DESC LIMIT 1",
             {problem}) == PublicationOrigin::upload;
}

std::vector<Publication> latest_publications(Sql& sql) {
  return sql.all<Publication>(
      publications_where +
      std::string("id IN (SELECT MAX(id) FROM publications GROUP BY problem) ORDER BY id DESC"));
}

}  // namespace grader::server
