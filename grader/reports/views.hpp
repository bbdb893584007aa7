#pragma once

// What the commands other than `judge` report, as plain values.

#include "authoring/scaffold.hpp"
#include "authoring/strengthen.hpp"
#include "authoring/verification.hpp"
#include "judging/judge/checkup.hpp"
#include "judging/judge/own_run.hpp"
#include "judging/judge/result.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/model/inferred_input.hpp"
#include "problems/model/problem.hpp"
#include "problems/testset/samples.hpp"
#include "sandbox/checkup.hpp"
#include "support/cache/cache.hpp"

namespace grader {

struct ProblemView {
  Problem problem;
  Limits limits;
  std::size_t tests = 0;

  // Only `show` fills these.
  std::string statement;
  std::vector<SampleView> samples;
  std::map<std::string, std::string> declarations;  ///< of the function, by language name
};

struct DescriptionView {
  std::string problem;
  std::string yaml;  ///< the key `input` and its list
  std::optional<InferredInput> inferred{};
  std::string saved{};  ///< the file that it was written to
};

struct VerifyView {
  std::vector<Verification> problems;
  std::vector<Message> unreadable;  ///< why each of the set's other problems is

  bool passed() const {
    return unreadable.empty() &&
           std::all_of(problems.begin(), problems.end(), std::mem_fn(&Verification::passed));
  }
};

/// One input that was validated.
struct InputView {
  std::string file;
  std::optional<input::Violation> violation;  ///< of the description
  std::optional<Message> objection;           ///< of the validator program

  bool valid() const { return !violation && !objection; }
};

struct CacheView {
  std::string folder;
  Cache::Contents contents;
  Bytes capacity;
  Message problem;  ///< why it cannot be written, if so
};

struct DoctorView {
  std::vector<ModeCheck> modes;
  std::string chosen_mode;  ///< what `judge` would use; empty if none works
  std::string cgroups;      ///< likewise
  std::vector<LanguageCheck> languages;
  CacheView cache;
  std::vector<Message> advice;
  bool healthy = false;
};

}  // namespace grader
