// Moves C++ values to and from the runtime. It follows the author's code, so it includes no library
// header: containers are known only by their members. It must compile as C++14.
#pragma once

#include "grader_driver_runtime.h"

namespace grader_driver {

template <typename Integer>
auto read(Integer& value) -> decltype(void(value % 1)) {
  value = static_cast<Integer>(grader_read_integer());
}
inline void read(float& value) {
  value = static_cast<float>(grader_read_real());
}
inline void read(double& value) {
  value = grader_read_real();
}
inline void read(long double& value) {
  value = grader_read_real();
}
inline void read(bool& value) {
  value = grader_read_integer() != 0;
}
inline void read(char& value) {
  value = grader_read_char();
}

template <typename Node>
constexpr auto kind_of(Node* node, int /*preferred*/) -> decltype(void(node->left), 0) {
  return grader_tree;
}
template <typename Node>
constexpr int kind_of(Node* /*node*/, long /*otherwise*/) {
  return grader_list;
}

template <typename Node>
void read(Node*& node) {
  node = static_cast<Node*>(grader_read_nodes(grader_driver::kind_of(node, 0)));
}

/// The author's own node may have either constructor.
template <typename Node>
auto make(int /*preferred*/) -> decltype(new Node(0)) {
  return new Node(0);
}
template <typename Node>
Node* make(long /*otherwise*/) {
  return new Node();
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
struct Result<grader_bool, 0> {
  static void write(bool value) { grader_write_raw(value ? "true" : "false"); }
};

template <>
struct Result<grader_string, 0> {
  static void write(const char* text) { grader_write_string(text, __builtin_strlen(text)); }
  template <typename Text>
  static auto write(const Text& text) -> decltype(void(text.size())) {
    grader_write_string(text.data(), text.size());
  }
};

template <>
struct Result<grader_char, 0> : Result<grader_string, 0> {
  using Result<grader_string, 0>::write;
  static void write(char letter) { grader_write_string(&letter, 1); }
};

template <>
struct Result<grader_list, 0> {
  static void write(void* head) { grader_write_nodes(grader_list, head); }
};

template <>
struct Result<grader_tree, 0> {
  static void write(void* root) { grader_write_nodes(grader_tree, root); }
};

}  // namespace grader_driver
