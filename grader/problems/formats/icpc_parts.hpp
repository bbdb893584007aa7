#pragma once

// The steps of reading an ICPC package, in their order. Each throws InputError.

#include "problems/formats/package.hpp"

namespace grader {

enum class IcpcVersion { legacy, draft, of_2025 };

inline NameTable<IcpcVersion> name_table(IcpcVersion) {
  using enum IcpcVersion;
  return {{legacy, "legacy"},
          {legacy, "legacy-icpc"},
          {draft, "2023-07-draft"},
          {draft, "2023-07"},
          {of_2025, "2025-09"}};
}

/// What one step leaves for the later ones.
struct IcpcReading {
  const Package& package;
  Node settings;  ///< problem.yaml
  Node sidecar{};
  Problem problem{};
  IcpcVersion version = IcpcVersion::legacy;
  Strings kinds{};          ///< the words of `type` and `validation`
  Strings checker_flags{};  ///< before any group's own
  bool minimises = false;   ///< a lower score is better
  Strings subtask_paths{};  ///< from data/, of each of the problem's subtasks

  bool is(const char* kind) const { return is_one_of(kind, kinds); }
};

/// A folder of data/, or a test in one.
struct IcpcData {
  std::string name;  ///< from data/, such as `secret/small`
  fs::path path;     ///< the folder, or the test's input
  std::optional<Node> settings{};
  bool is_folder = false;
  std::vector<IcpcData> items{};  ///< in judging order
  Test test{};
  TestRules rules{};  ///< with what it inherits, and as yet no points
};

void read_icpc_settings(IcpcReading& reading);
void read_icpc_texts(IcpcReading& reading);
void read_icpc_programs(IcpcReading& reading);

/// Also adds the self-tests.
IcpcData read_icpc_data(IcpcReading& reading);

/// Whether its groups are scored with the keys of the legacy format.
bool has_legacy_groups(const IcpcReading& reading, const IcpcData& data);

/// Each adds the tests and the subtasks.
void add_legacy_groups(IcpcReading& reading, const IcpcData& data);
void add_icpc_groups(IcpcReading& reading, const IcpcData& data);

void read_icpc_submissions(IcpcReading& reading);

/// The legacy format tells by a first line such as `#!/usr/bin/env python2`. Old packages lack it,
/// since Python 2 was once the default, and then the code tells.
bool is_python_2(const IcpcReading& reading, const Tool& program);

/// Adds a test of `subtask` that is judged by `rules`.
void add_icpc_test(Problem& problem, const IcpcData& item, std::size_t subtask, TestRules rules);

}  // namespace grader
