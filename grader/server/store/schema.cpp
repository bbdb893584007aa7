#include "server/store/schema.hpp"

#include "embedded/migration_1.hpp"
#include "embedded/migration_2.hpp"
#include "embedded/migration_3.hpp"
#include "embedded/migration_4.hpp"
#include "judging/judge/result_codec.hpp"

namespace grader::server {
namespace {

/// A result that was damaged already stays as it is.
void upgrade_results(Sql& sql) {
  for (const Id judging : sql.all<Id>("SELECT judging_id FROM results")) {
    const auto stored =
        sql.one<std::string>("SELECT result FROM results WHERE judging_id = $1", {judging});
    if (const std::optional<std::string> upgraded = upgrade_result(stored.value())) {
      sql.run("UPDATE results SET result = $2 WHERE judging_id = $1",
              {judging, SqlBlob{*upgraded}});
    }
  }
}

}  // namespace

const Migrations& migrations() {
  static const Migrations steps{{.script = std::string(embedded::migration_1)},
                                {.script = std::string(embedded::migration_2)},
                                {.script = "", .convert_rows = upgrade_results},
                                {.script = std::string(embedded::migration_3)},
                                {.script = std::string(embedded::migration_4)}};
  return steps;
}

std::size_t schema_version(Sql& sql, std::size_t known) {
  const Strings tables = sql.tables();
  if (tables.empty()) return 0;
  if (!is_one_of("grader_migrations", tables)) {
    throw InputError(tr("{} is not a grader's database", sql.name()));
  }
  const auto version =
      static_cast<std::size_t>(sql.number("SELECT MAX(version) FROM grader_migrations"));
  if (version <= known) return version;
  throw InputError(
      tr("{} has schema {}, from a later grader, and this one knows only {}; upgrade the grader",
         sql.name(), version, known));
}

void migrate(Sql& sql, const Migrations& steps) {
  std::size_t version = schema_version(sql, steps.size());
  if (version == 0)
    sql.script("CREATE TABLE grader_migrations (version INTEGER PRIMARY KEY, applied_at BIGINT)");
  while (version < steps.size()) {
    const Migration& step = steps[version++];
    if (!step.script.empty()) sql.script(step.script);
    if (step.convert_rows != nullptr) step.convert_rows(sql);
    sql.run("INSERT INTO grader_migrations VALUES ($1, $2)", {version, now()});
  }
}

}  // namespace grader::server
