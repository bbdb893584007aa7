#pragma once

// Statements and their values. The SQL keeps to what SQLite and PostgreSQL share.

#include <functional>
#include <optional>
#include <variant>

#include "support/base/error.hpp"
#include "support/base/record_names.hpp"
#include "support/base/text.hpp"
#include "support/sheet/moment.hpp"

namespace grader::server {

using Id = std::int64_t;

/// The database failed. The transaction left nothing behind, unless contact was lost just as it
/// committed: then all of it may have taken place.
class StoreError : public JudgeError {
 public:
  enum class Cause { other, full, out_of_reach };

  StoreError(const Message& message, Cause cause) : JudgeError(message), cause_(cause) {}
  bool is_full() const { return cause_ == Cause::full; }
  bool is_out_of_reach() const { return cause_ == Cause::out_of_reach; }

 private:
  Cause cause_;
};

/// For a handler that would blame a problem or a submission.
inline void pass_on_outage(const std::exception& error) {
  const auto* store = dynamic_cast<const StoreError*>(&error);
  if (store != nullptr && store->is_out_of_reach()) throw StoreError(*store);
}

struct SqlBlob {
  std::string_view bytes;
};

/// For `$1`, `$2` and so on. It only points at text. An enumeration is stored by name.
struct Value {
  template <typename Plain>
  Value(const Plain& value) {
    if constexpr (std::is_enum_v<Plain>) {
      held = std::string_view(enum_name(value));
    } else if constexpr (std::is_integral_v<Plain>) {
      held = static_cast<std::int64_t>(value);
    } else if constexpr (std::is_convertible_v<Plain, std::string_view>) {
      held = std::string_view(value);
    } else {
      held = value;
    }
  }
  template <typename Plain>
  Value(const std::optional<Plain>& value) {
    if (value) *this = Value(*value);
  }
  Value(Moment moment) : held(moment.time_since_epoch().count()) {}

  std::variant<std::monostate, std::int64_t, double, std::string_view, SqlBlob> held;
};
using Values = std::vector<Value>;

class Row {
 public:
  virtual ~Row() = default;

  /// Takes the next columns. A structure takes as many as its own `read` does.
  template <typename... Fields>
  void read(Fields&... fields) {
    (take(fields), ...);
  }

 protected:
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;
  virtual std::string_view bytes(int column) const = 0;

 private:
  template <typename Field>
  void take(Field& field) {
    if constexpr (std::is_enum_v<Field>) {
      field = named<Field>(bytes(next_++)).value();
    } else if constexpr (std::is_integral_v<Field>) {
      field = static_cast<Field>(integer(next_++));
    } else {
      field.read(*this);
    }
  }
  template <typename Field>
  void take(std::optional<Field>& field) {
    if (is_null(next_)) {
      ++next_;
    } else {
      take(field.emplace());
    }
  }
  void take(double& field) { field = real(next_++); }
  void take(std::string& field) { field = bytes(next_++); }
  void take(Moment& field) { field = Moment(Seconds(integer(next_++))); }
  void take(Message& field) { read(field.en, field.ko); }

  int next_ = 0;
};

/// A connection inside a transaction. Every member throws StoreError.
class Sql {
 public:
  virtual ~Sql() = default;

  /// Passes on each row of the answer, and returns how many rows it changed. `visit` must not use
  /// this connection.
  virtual std::int64_t each(const std::string& statement, const Values& values,
                            const std::function<void(Row&)>& visit) = 0;

  /// Likewise for a query that reads whole tables, which an index would only slow.
  virtual void scan(const std::string& query, const std::function<void(Row&)>& visit) {
    each(query, {}, visit);
  }

  /// Several statements with no values. `{id}` is the type of a key that counts up and is never
  /// used again, and `{blob}` that of bytes.
  virtual void script(const std::string& statements) = 0;

  /// What messages call the database. It holds no secret.
  virtual std::string name() const = 0;
  virtual Strings tables() = 0;

  /// Whether changes can overlap, as PostgreSQL's can. SQLite has one writer at a time.
  virtual bool has_row_locks() const = 0;

  /// `query`, made to lock the rows that it finds until the transaction ends.
  std::string locking(const std::string& query) const {
    return has_row_locks() ? query + " FOR NO KEY UPDATE" : query;
  }

  /// The highest `{id}` that a table has given out.
  virtual Id last_id(const std::string& table) = 0;
  virtual void set_last_id(const std::string& table, Id id) = 0;

  std::int64_t run(const std::string& statement, const Values& values = {}) {
    return each(statement, values, [](Row& /*row*/) {});
  }

  template <typename Record>
  std::vector<Record> all(const std::string& statement, const Values& values = {}) {
    std::vector<Record> records;
    each(statement, values, [&](Row& row) { row.read(records.emplace_back()); });
    return records;
  }

  template <typename Record>
  std::optional<Record> one(const std::string& statement, const Values& values = {}) {
    std::optional<Record> record;
    each(statement, values, [&](Row& row) { row.read(record.emplace()); });
    return record;
  }

  /// 0 for no row, and for null.
  std::int64_t number(const std::string& statement, const Values& values = {}) {
    return one<std::int64_t>(statement, values).value_or(0);
  }
};

enum class Durability {
  full,      ///< on the disk before the call returns
  relaxed,   ///< it survives a killed process, but perhaps not a power cut
  fleeting,  ///< likewise, but a crash of PostgreSQL may undo it too, so it must give out no id
};

/// What a change keeps others from.
enum class Locking {
  everything,  ///< so it sees and leaves the database as if it were alone
  rows,        ///< only those that it changes or locks: first a job, and then users by their ids
  nothing,     ///< likewise, and it does not wait for one that locks everything
};

/// One connection, for one thread at a time.
class SqlConnection : public Sql {
 public:
  using Action = std::function<void(Sql&)>;

  /// `query` sees one moment's state, and waits for no writer.
  void read(const Action& query) {
    begin_reading();
    complete(query);
  }

  /// Like `read` but quicker, for a query whose statements need not see the same moment. It may be
  /// called twice.
  virtual void look_up(const Action& query) { read(query); }

  /// All of `change` takes place or, if it throws, none.
  void write(const Action& change, Durability durability = Durability::full,
             Locking locking = Locking::everything) {
    begin_writing(durability, locking);
    complete(change);
  }

  /// How many rows it has changed in its life.
  virtual std::int64_t total_changes() = 0;

 protected:
  virtual void begin_reading() = 0;
  virtual void begin_writing(Durability durability, Locking locking) = 0;

  /// It does not throw.
  virtual void roll_back() = 0;

 private:
  void complete(const Action& action) {
    try {
      action(*this);
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }
};

inline std::int64_t now_in_milliseconds() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now())
      .time_since_epoch()
      .count();
}

inline Moment now() {
  return std::chrono::floor<Seconds>(std::chrono::system_clock::now());
}

}  // namespace grader::server
