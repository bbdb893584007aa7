// Moves C++ values to and from the runtime. It follows the author's code, so it includes no library
// header: containers are known only by their members. It must compile as C++14.
#pragma once

#include "grader_driver_runtime.h"

namespace grader_driver {

inline void read(int& value) {
  value = static_cast<int>(grader_read_integer());
}
inline void read(long long& value) {
  value = grader_read_integer();
}
inline void read(double& value) {
  value = grader_read_real();
}
inline void read(bool& value) {
  value = grader_read_integer() != 0;
}

template <typename Text>
auto read(Text& text) -> decltype(void(text.c_str())) {
  text.resize(static_cast<grader_size>(grader_read_integer()));
  grader_read_bytes(&text[0], text.size());
}

template <typename Array>
auto read(Array& array) -> decltype(void(array.emplace_back())) {
  using Item = typename Array::value_type;
  const long long count = grader_read_integer();
  array.reserve(static_cast<grader_size>(count));
  for (long long i = 0; i < count; ++i) {
    Item item{};
    grader_driver::read(item);
    array.push_back(static_cast<Item&&>(item));
  }
}

/// Writes a value of the declared kind and depth, whatever type the function gave it.
template <int Kind, int Depth>
struct Result {
  template <typename Array>
  static void write(const Array& array) {
    const char* separator = "";
    grader_write_raw("[");
    for (const auto& item : array) {
      grader_write_raw(separator);
      Result<Kind, Depth - 1>::write(item);
      separator = ",";
    }
    grader_write_raw("]");
  }
};

template <int Kind>
struct Result<Kind, 0> {
  static void write(float value) { grader_write_real(value); }
  static void write(double value) { grader_write_real(value); }
  static void write(long double value) { grader_write_real(static_cast<double>(value)); }
  template <typename Integer>
  static void write(Integer value) {
    grader_write_integer(static_cast<long long>(value));
  }
};

template <>
struct Result<3, 0> {
  static void write(bool value) { grader_write_raw(value ? "true" : "false"); }
};

template <>
struct Result<4, 0> {
  static void write(const char* text) { grader_write_string(text, __builtin_strlen(text)); }
  template <typename Text>
  static auto write(const Text& text) -> decltype(void(text.size())) {
    grader_write_string(text.data(), text.size());
  }
};

}  // namespace grader_driver
