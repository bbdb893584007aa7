#pragma once

#include <string_view>

namespace gen {

/// A value and its spelling on a command line. Each enumeration of the library has an array of
/// these, which lists every enumerator.
template <typename Value>
struct Named {
  std::string_view name;
  Value value;
};

}  // namespace gen
