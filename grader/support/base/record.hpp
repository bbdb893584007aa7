#pragma once

// The one way in which a value is stored or sent: a record, which is JSON with named fields. Each
// structure has one mapping, which serves both writing and reading:
//
//   void map_fields(Of<Point> auto& v, auto map) { map(v, Field{"x", v.x}, Field{"y", v.y}); }
//
// A mapping lists every member in order, or it does not compile. Stored records must open in every
// later release, so never change a field's name. A field may be added: where a record lacks one,
// the member keeps its default.
//
// An enumeration is written as its name, a Duration in microseconds, and a map as a list of pairs.
// Bytes that are not text are {"base64": "…"}, and a number that is not finite is "inf", "-inf" or
// "nan".

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>
#include <utility>
#include <variant>

#include "support/base/message.hpp"
#include "support/base/record_names.hpp"
#include "support/base/units.hpp"

namespace grader {

/// `Type`, whether or not it is const.
template <typename Value, typename Type>
concept Of = std::is_same_v<std::remove_const_t<Value>, Type>;

template <typename Value>
struct Field {
  const char* name;
  Value& value;
};

/// A member that is left out of the record.
template <typename Value>
struct Unkept {
  Value& value;
};

/// One type of a variant, whose record is an object with that name alone.
template <typename Type>
struct Alternative {
  const char* name;
};

template <typename Whole, typename... Parts>
concept MadeOf = requires(const Parts&... parts) { Whole{parts.value...}; } &&
                 !requires(const Parts&... parts) { Whole{parts.value..., {}}; };

/// The text is not a record of the type that was asked for.
class RecordError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a reader refuses, besides a value of the wrong type.
struct RecordLimits {
  int deepest = 16;
  std::size_t most_parts = SIZE_MAX;  ///< names, values and brackets
  bool needs_every_field = false;
};

/// Fills one place of a record.
class RecordWriter {
 public:
  explicit RecordWriter(nlohmann::json& place) : place_(&place) {}

  /// The text of the record that `fill` makes.
  static std::string text_of(const std::function<void(RecordWriter)>& fill);

  template <typename Whole, typename... Parts>
  void operator()(const Whole& /*whole*/, Parts... parts) const {
    static_assert(MadeOf<Whole, Parts...>, "a mapping must list every member, in order");
    (write_part(parts), ...);
  }
  template <typename... Types>
  void one_of(const std::variant<Types...>& value, Alternative<Types>... all) const {
    ((std::holds_alternative<Types>(value) ? field(all.name).write(std::get<Types>(value))
                                           : void()),
     ...);
  }

  void write(bool value) const;
  void write(std::int64_t value) const;
  void write(double value) const;
  void write(const std::string& bytes) const;
  void write(Duration time) const { write(time.count()); }
  void write(Bytes size) const { write(size.count); }
  template <typename Value>
  void write(const std::optional<Value>& value) const {
    if (value) write(*value);
  }
  template <typename Value>
  void write(const std::vector<Value>& values) const {
    start_list();
    for (const Value& value : values) next_item().write(value);
  }
  template <typename Key, typename Value>
  void write(const std::pair<Key, Value>& pair) const {
    next_item().write(pair.first);
    next_item().write(pair.second);
  }
  template <typename Key, typename Value>
  void write(const std::map<Key, Value>& map) const {
    write(std::vector<std::pair<Key, Value>>(map.begin(), map.end()));
  }
  template <typename Value>
  void write(const Value& value) const {
    if constexpr (std::is_enum_v<Value>) {
      write(std::string(enum_name(value)));
    } else if constexpr (std::is_integral_v<Value>) {
      write(static_cast<std::int64_t>(value));
    } else {
      map_fields(value, *this);
    }
  }

 private:
  template <typename Value>
  void write_part(Field<Value> part) const {
    field(part.name).write(part.value);
  }
  template <typename Value>
  void write_part(Unkept<Value> /*part*/) const {}

  RecordWriter field(const char* name) const;
  void start_list() const;
  RecordWriter next_item() const;

  nlohmann::json* place_;
};

/// Reads one place of a record. Its members throw RecordError.
class RecordReader {
 public:
  using Visit = std::function<void(RecordReader)>;

  /// Passes on the whole of a record.
  static void open(std::string_view text, const RecordLimits& limits, const Visit& visit);

  template <typename Whole, typename... Parts>
  void operator()(Whole& /*whole*/, Parts... parts) const {
    (read_part(parts), ...);
  }
  template <typename... Types>
  void one_of(std::variant<Types...>& value, Alternative<Types>... all) const {
    require(
        ((has(all.name) && (field(all.name).read(value.template emplace<Types>()), true)) || ...),
        "of a known kind");
  }

  void read(bool& value) const;
  void read(std::int64_t& value) const;
  void read(double& value) const;
  void read(std::string& bytes) const;
  void read(Duration& time) const { time = Duration(as<std::int64_t>()); }
  void read(Bytes& size) const { read(size.count); }
  template <typename Value>
  void read(std::optional<Value>& value) const {
    value.reset();
    if (!is_null()) read(value.emplace());
  }
  template <typename Value>
  void read(std::vector<Value>& values) const {
    values.clear();
    each_item([&](RecordReader item) { item.read(values.emplace_back()); });
  }
  template <typename Key, typename Value>
  void read(std::pair<Key, Value>& pair) const {
    int count = 0;
    each_item(
        [&](RecordReader item) { ++count == 1 ? item.read(pair.first) : item.read(pair.second); });
    require(count == 2, "a pair");
  }
  template <typename Key, typename Value>
  void read(std::map<Key, Value>& map) const {
    const auto pairs = as<std::vector<std::pair<Key, Value>>>();
    map = std::map<Key, Value>(pairs.begin(), pairs.end());
  }
  template <typename Value>
  void read(Value& value) const {
    if constexpr (std::is_enum_v<Value>) {
      const std::optional<Value> known = named<Value>(as<std::string>());
      require(known.has_value(), "a known name");
      value = *known;
    } else if constexpr (std::is_integral_v<Value>) {
      const auto number = as<std::int64_t>();
      require(std::in_range<Value>(number), "in range");
      value = static_cast<Value>(number);
    } else {
      map_fields(value, *this);
    }
  }

  template <typename Value>
  Value as() const {
    Value value{};
    read(value);
    return value;
  }

 private:
  RecordReader(const nlohmann::json& place, const char* name, const RecordLimits& limits)
      : place_(&place), name_(name), limits_(&limits) {}

  template <typename Value>
  void read_part(Field<Value> part) const {
    if (limits_->needs_every_field || has(part.name)) field(part.name).read(part.value);
  }
  template <typename Value>
  void read_part(Unkept<Value> /*part*/) const {}

  void require(bool holds, const char* expected) const;
  bool is_null() const;
  bool has(const char* name) const;
  RecordReader field(const char* name) const;
  void each_item(const Visit& visit) const;

  const nlohmann::json* place_;
  const char* name_;
  const RecordLimits* limits_;
};

void map_fields(Of<Message> auto& v, auto map) {
  map(v, Field{"en", v.en}, Field{"ko", v.ko});
}

template <typename Value>
std::string to_record(const Value& value) {
  return RecordWriter::text_of([&](RecordWriter whole) { whole.write(value); });
}

/// Throws RecordError. The text may come from anyone.
template <typename Value>
Value from_record(std::string_view text, const RecordLimits& limits = {}) {
  Value value{};
  RecordReader::open(text, limits, [&](RecordReader whole) { whole.read(value); });
  return value;
}

}  // namespace grader
