#include "server/store/postgres.hpp"

#include <libpq-fe.h>

#include <array>
#include <map>

#include "server/store/occupying.hpp"
#include "server/store/postgres_values.hpp"

namespace grader::server {
namespace {

// The first halves of advisory locks: "grdw", "grds", and "grd0" onwards.
constexpr int writing_lock = 0x67726477;
constexpr int serving_lock = 0x67726473;
constexpr int first_task_lock = 0x67726430;

/// Every query has an index for it, but a plan made while a table was small would go on scanning
/// it. A bitmap scan reads the queue's dead rows again every time, until they are vacuumed. The
/// keepalives free the locks of a machine that has died.
constexpr const char* connection_settings =
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; "
    "SET lock_timeout = '30s'; "
    "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3";

/// While a table is empty any of its indexes seems as good as another, and the queue can grow by
/// thousands before autovacuum notices.
constexpr int statements_for_a_plan = 400;

/// What libpq says of a URL that it cannot read may quote the password.
std::string name_in_url(const std::string& url) {
  const bool has_scheme = url.starts_with("postgresql://") || url.starts_with("postgres://");
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      has_scheme ? PQconninfoParse(url.c_str(), nullptr) : nullptr, PQconninfoFree);
  std::map<std::string, std::string> parts;
  for (const PQconninfoOption* one = options.get(); options && one->keyword != nullptr; ++one)
    parts[one->keyword] = one->val == nullptr ? "" : one->val;
  // Otherwise some of the password would be taken for the host, the port or the database.
  const std::size_t at = url.rfind('@');
  if (!options || parts["port"].find_first_not_of("0123456789,") != std::string::npos ||
      (at != std::string::npos && at != url.find_first_of("@/", url.find("//") + 2))) {
    throw InputError(
        tr("--database takes a URL such as postgresql://USER:PASSWORD@HOST/DATABASE, with libpq's "
           "parameters; in a password, write @ as %40, / as %2F and % as %25"));
  }
  return fmt::format("postgresql://{}{}{}/{}", parts["host"], parts["port"].empty() ? "" : ":",
                     parts["port"], parts["dbname"]);
}

/// By the codes in the appendix "PostgreSQL Error Codes".
StoreError::Cause cause_of(std::string_view code) {
  if (code == "53100") return StoreError::Cause::full;
  const bool will_pass =
      code.empty() || code.starts_with("08") || code.starts_with("57P") ||
      is_one_of(code, {"25006", "25P03", "40P01", "53200", "53300", "55P03", "57014"});
  return will_pass ? StoreError::Cause::out_of_reach : StoreError::Cause::other;
}

}  // namespace

Postgres::Postgres(std::string url)
    : url_(std::move(url)), name_(name_in_url(url_)), connection_(nullptr, PQfinish) {
  connect();
  if (const auto encoding = one<std::string>("SHOW server_encoding"); encoding != "UTF8") {
    throw InputError(tr("{} has the encoding {}; make the database with ENCODING 'UTF8'", name_,
                        encoding.value_or("")));
  }
  schema_ = number("SELECT oid::int FROM pg_namespace WHERE nspname = current_schema()");
}

void Postgres::connect() {
  // The URL overrides what comes before it.
  const std::array<std::pair<const char*, const char*>, 10> options{
      {{"fallback_application_name", "grader"},
       {"connect_timeout", "5"},
       {"keepalives_idle", "5"},
       {"keepalives_interval", "2"},
       {"keepalives_count", "3"},
       {"tcp_user_timeout", "15000"},
       {"target_session_attrs", "read-write"},
       {"dbname", url_.c_str()},
       {"client_encoding", "UTF8"},
       {nullptr, nullptr}}};
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : options) {
    keys.push_back(key);
    values.push_back(value);
  }
  prepared_.clear();
  connection_.reset();  // first, so that its locks go
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) throw failure(nullptr);
  PQsetNoticeProcessor(connection_.get(), [](void* /*own*/, const char* /*notice*/) {}, nullptr);
  checked(PQexec(connection_.get(), connection_settings));
  if (!occupies_ || try_occupying()) return;
  connection_.reset();
  throw StoreError(held_by_another(name_), StoreError::Cause::out_of_reach);
}

/// Only the first line of the server's message, since the details may quote a row.
StoreError Postgres::failure(const pg_result* result) const {
  const char* code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  const std::string_view text = primary != nullptr ? primary : PQerrorMessage(connection_.get());
  return {verbatim(fmt::format("{}: {}", name_, text.substr(0, text.find('\n')))),
          cause_of(code != nullptr ? code : "")};
}

Postgres::Reply Postgres::checked(pg_result* result) const {
  Reply reply(result, PQclear);
  const ExecStatusType status = PQresultStatus(result);
  if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_SINGLE_TUPLE)
    return reply;
  throw failure(result);
}

bool Postgres::try_occupying() {
  return number(fmt::format("SELECT pg_try_advisory_lock{}($1::int, $2::int)",
                            shares_ ? "_shared" : ""),
                {serving_lock, schema_}) == 1;
}

bool Postgres::try_reserving(int task) {
  return number("SELECT pg_try_advisory_lock($1::int, $2::int)",
                {first_task_lock + task, schema_}) == 1;
}

void Postgres::occupy(bool shares) {
  shares_ = shares;
  wait_to_occupy(name_, [&] { return try_occupying(); });
  occupies_ = true;
}

std::int64_t Postgres::each(const std::string& statement, const Values& values,
                            const std::function<void(Row&)>& visit) {
  PGconn* connection = connection_.get();
  const Parameters given(statement, values);
  std::string key = statement;
  for (const unsigned type : given.types) key += " " + std::to_string(type);
  if (!prepared_.contains(key)) {
    const std::string name = fmt::format("s{}", prepared_.size());
    checked(
        PQprepare(connection, name.c_str(), statement.c_str(), given.count(), given.types.data()));
    prepared_.emplace(key, name);
  }
  if (PQsendQueryPrepared(connection, prepared_.at(key).c_str(), given.count(), given.data.data(),
                          given.sizes.data(), given.formats.data(), 1) == 0)
    throw failure(nullptr);
  PQsetSingleRowMode(connection);
  ++statements_;
  std::int64_t changed = 0;
  try {
    while (PGresult* next = PQgetResult(connection)) {
      const Reply reply = checked(next);
      if (PQresultStatus(next) == PGRES_SINGLE_TUPLE) {
        PostgresRow row(next);
        visit(row);
      } else if (PQcmdStatus(next) == std::string_view("ROLLBACK")) {
        // So it answers a COMMIT after a statement whose failure was caught.
        throw StoreError(verbatim(name_ + ": ROLLBACK"), StoreError::Cause::other);
      } else if (!std::string_view(PQcmdStatus(next)).starts_with("SELECT")) {
        changed = std::strtoll(PQcmdTuples(next), nullptr, 10);
      }
    }
  } catch (...) {
    while (PGresult* rest = PQgetResult(connection)) PQclear(rest);
    throw;
  }
  total_changes_ += changed;
  return changed;
}

void Postgres::scan(const std::string& query, const std::function<void(Row&)>& visit) {
  run("SET LOCAL enable_seqscan = on");
  each(query, {}, visit);
  run("SET LOCAL enable_seqscan = off");
}

void Postgres::script(const std::string& statements) {
  std::string own =
      replace_all(statements, "{id}", "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY");
  // Text then sorts as in SQLite, whatever the database's locale.
  own = replace_all(replace_all(own, "{blob}", "BYTEA"), " TEXT", " TEXT COLLATE \"C\"");
  checked(PQexec(connection_.get(), own.c_str()));
}

Strings Postgres::tables() {
  return all<std::string>("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");
}

Id Postgres::last_id(const std::string& table) {
  return number(
      "SELECT last_value FROM pg_sequences "
      "WHERE format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence($1, 'id')",
      {table});
}

void Postgres::set_last_id(const std::string& table, Id id) {
  run("SELECT setval(pg_get_serial_sequence($1, 'id'), GREATEST($2, 1), $2 > 0)", {table, id});
}

/// A connection that has broken since its last use is made again.
void Postgres::attempt(const std::function<void()>& first_use) {
  for (bool is_new = false;; is_new = true) {
    try {
      if (is_new) connect();
      if (statements_ > statements_for_a_plan) {
        checked(PQexec(connection_.get(), "DISCARD PLANS"));
        statements_ = 0;
      }
      first_use();
      return;
    } catch (const StoreError&) {
      roll_back();
      if (is_new || PQstatus(connection_.get()) == CONNECTION_OK) throw;
    }
  }
}

void Postgres::begin(const std::string& statements) {
  attempt([&] { checked(PQexec(connection_.get(), statements.c_str())); });
}

void Postgres::look_up(const Action& query) {
  attempt([&] { query(*this); });
}

void Postgres::begin_reading() {
  begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

/// Even a relaxed change is flushed: after a crash of the database, an id that it had forgotten
/// could be given out again while a worker still held it. A process that stalls is cut off.
void Postgres::begin_writing(Durability durability, Locking locking) {
  std::string statements = fmt::format(
      "BEGIN ISOLATION LEVEL READ COMMITTED; "
      "SET LOCAL idle_in_transaction_session_timeout = '20s'; SET LOCAL synchronous_commit = {}",
      durability == Durability::fleeting ? "off" : "on");
  if (locking != Locking::nothing) {
    statements += fmt::format("; SELECT pg_advisory_xact_lock{}({}, {})",
                              locking == Locking::rows ? "_shared" : "", writing_lock, schema_);
  }
  begin(statements);
}

void Postgres::roll_back() {
  if (PQstatus(connection_.get()) == CONNECTION_OK) PQclear(PQexec(connection_.get(), "ROLLBACK"));
}

}  // namespace grader::server
