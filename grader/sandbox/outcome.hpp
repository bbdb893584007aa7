#pragma once

#include "sandbox/protocol.hpp"
#include "support/base/record_names.hpp"

namespace grader {

enum class Outcome {
  finished,
  failed,  ///< a signal, or an exit code other than 0
  stack_overflow,
  memory,
  output,
  cpu,
  wall,
  tasks,
  disk,
};

inline NameTable<Outcome> name_table(Outcome) {
  using enum Outcome;
  return {{finished, "finished"}, {failed, "failed"}, {stack_overflow, "stack_overflow"},
          {memory, "memory"},     {output, "output"}, {cpu, "cpu"},
          {wall, "wall"},         {tasks, "tasks"},   {disk, "disk"}};
}

/// How a run ended. The limit that it passed first counts or, of several at once, the first of:
/// memory, output, CPU time, wall time, tasks, disk. A kill by the helper is never reported as a
/// crash.
Outcome classify(const Usage& usage, Bytes output_size, const RunLimits& limits);

/// Whether it ended as when a service manager stops the grader and its runs together. A program can
/// also do that to itself.
bool seems_killed(Outcome outcome, const Usage& usage);

}  // namespace grader
