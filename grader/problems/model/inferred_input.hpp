#pragma once

#include <memory>

#include "languages/signature.hpp"
#include "problems/input/description/description.hpp"
#include "support/config/document.hpp"

namespace grader {

/// A description of a problem's input that the grader worked out, and that no author vouches for.
struct InferredInput {
  enum class Basis { samples, statement, validator };

  Basis basis = Basis::samples;
  std::string yaml;  ///< the key `input` and its list, as a person would write them
  std::shared_ptr<const input::Description> description{};
  bool has_stated_bounds = false;  ///< every range was stated, and none is a guess
  std::vector<Message> doubts{};   ///< bounds that are guesses, and rules that it leaves out
  bool has_stated_sizes = false;   ///< whatever else is a guess, how large an input can be is not
  Strings rules_left_out{};        ///< in the statement's words. Each has a doubt too
};

inline NameTable<InferredInput::Basis> name_table(InferredInput::Basis) {
  using enum InferredInput::Basis;
  return {{samples, "samples"}, {statement, "statement"}, {validator, "validator"}};
}

/// Reads the value of `input`. `narrower` is null, or a subtask's `where`. Throws InputError.
std::shared_ptr<const input::Description> parse_input(const Node& list,
                                                      const std::optional<Signature>& signature,
                                                      const Node* narrower = nullptr);

}  // namespace grader
