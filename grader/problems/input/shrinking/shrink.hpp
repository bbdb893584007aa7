#pragma once

// Proposes simpler inputs. Whether one is valid, and still fails, is for the caller to find out.

#include <memory>

#include "problems/input/validation/parts.hpp"

namespace grader::input {

/// Makes a candidate, which takes about as long as reading the input. It keeps what it needs alive,
/// except the description.
using Edit = std::function<std::string()>;
using Edits = std::vector<Edit>;

/// Orders inputs, so that shrinking ends: by length, then by how far their values are from plain.
struct Intricacy {
  std::size_t bytes = 0;
  Quantity weight = 0;
  std::string text;

  bool operator<(const Intricacy& other) const {
    return std::tie(bytes, weight, text) < std::tie(other.bytes, other.weight, other.text);
  }
};

/// Empty if the text breaks the description. Without one, any text will do.
std::optional<Intricacy> intricacy_of(const Description* description, std::string text);

/// Cutting pieces out, lowering values, and relabelling: the order in which to try them.
enum class Pass { cut, lower, relabel };

/// The boldest first. `text` must be valid. Without a description they work on lines and words.
Edits edits_of(const Description* description, const std::string& text, Pass pass);

/// A random small cut with a few random changes, to get out of a corner that no one edit leaves.
std::string shaken(const Description& description, const std::string& text, std::uint64_t seed);

}  // namespace grader::input
