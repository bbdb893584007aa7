#include "server/store/transfer.hpp"

#include <ranges>

#include "support/base/hash.hpp"

namespace grader::server {
namespace {

struct TableColumn {
  std::string name;
  std::string type;

  void read(Row& row) { row.read(name, type); }
};

struct TableShape {
  std::string name;
  std::vector<TableColumn> columns;
  bool counts_up = false;

  std::string column_names() const {
    Strings names;
    for (const TableColumn& column : columns) names.push_back(column.name);
    return join(names, ", ");
  }
};

/// Each comes after those that it refers to.
std::vector<TableShape> shapes_in(Sqlite& model) {
  std::vector<TableShape> shapes;
  for (const std::string& name : model.tables()) {
    shapes.push_back(
        {name, model.all<TableColumn>("SELECT name, type FROM pragma_table_info($1)", {name}),
         model.number("SELECT sql LIKE '%AUTOINCREMENT%' FROM sqlite_master WHERE name = $1",
                      {name}) == 1});
  }
  return shapes;
}

template <typename Field>
std::optional<Field> next_field(Row& row) {
  std::optional<Field> field;
  row.read(field);
  return field;
}

/// Passes on each row, and returns a sum of their digests, which does not depend on their order.
std::uint64_t scan_table(Sql& sql, const TableShape& table,
                         const std::function<void(const Values&)>& visit) {
  std::uint64_t sum = 0;
  sql.each(fmt::format("SELECT {} FROM {}", table.column_names(), table.name), {}, [&](Row& row) {
    std::vector<std::optional<std::string>> texts(table.columns.size());
    Values values;
    Hasher hasher;
    for (const auto& [name, type] : table.columns) {
      std::optional<std::string>& text = texts[values.size()];
      if (type == "TEXT" || type == "BLOB") {
        text = next_field<std::string>(row);
        values.push_back(text && type == "BLOB" ? Value(SqlBlob{*text}) : Value(text));
      } else if (type == "DOUBLE PRECISION") {
        const std::optional<double> real = next_field<double>(row);
        if (real) text = fmt::format("{}", *real + 0.0);  // SQLite drops the sign of zero
        values.emplace_back(real);
      } else {
        const std::optional<std::int64_t> whole = next_field<std::int64_t>(row);
        if (whole) text = std::to_string(*whole);
        values.emplace_back(whole);
      }
      hasher.add(text ? "value" : "null").add(text ? std::string_view(*text) : "");
    }
    sum += std::stoull(hasher.digest().substr(0, 16), nullptr, 16);
    visit(values);
  });
  return sum;
}

void transfer_table(Sql& from, Sql& to, const TableShape& table) {
  Strings places;
  while (places.size() < table.columns.size())
    places.push_back(fmt::format("${}", places.size() + 1));
  const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name,
                                         table.column_names(), join(places, ", "));
  const std::uint64_t sent =
      scan_table(from, table, [&](const Values& values) { to.run(insert, values); });
  if (table.counts_up) {
    // A user who may only read the tables sees no counter.
    const Id highest = from.number("SELECT MAX(id) FROM " + table.name);
    to.set_last_id(table.name, std::max(from.last_id(table.name), highest));
  }
  if (scan_table(to, table, [](const Values& /*values*/) {}) == sent) return;
  throw JudgeError(
      tr("the copy of the table {} in {} differs from the original", table.name, to.name()));
}

}  // namespace

void transfer(Sql& from, Sql& to, Sqlite& model) {
  const std::vector<TableShape> tables = shapes_in(model);
  for (const TableShape& table : std::views::reverse(tables)) to.run("DELETE FROM " + table.name);
  for (const TableShape& table : tables) transfer_table(from, to, table);
}

}  // namespace grader::server
