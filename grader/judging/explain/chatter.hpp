#pragma once

#include "languages/submission.hpp"

namespace grader {

/// Text that is written in a program's source and comes with its answer: a prompt, a label, or the
/// start of a debug line.
struct Chatter {
  std::string text;
  std::string place;
  bool takes_line = false;  ///< the rest of its line goes with it
};

/// The few ways, if any, to read `output` as the words of `answer` with chatter.
std::vector<std::vector<Chatter>> chatter_in(const Submission& submission, std::string_view answer,
                                             std::string_view output);

std::string without(const std::vector<Chatter>& chatter, std::string_view output);

bool is_in(const std::vector<Chatter>& chatter, std::string_view text);

}  // namespace grader
