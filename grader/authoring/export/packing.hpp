#pragma once

// The steps of writing an ICPC package. Each throws InputError.

#include "authoring/export/icpc_export.hpp"
#include "support/config/yaml_text.hpp"

namespace grader {

struct Packing {
  const Problem& problem;
  TestSet& tests;
  const fs::path& templates;  ///< templates/icpc
  const Work& work;
  ExportedPackage package{};
  Strings default_validator_flags{};
  Strings languages{};  ///< the sidecar's lines, for what an extension does not tell
  Strings copies{};     ///< lines of the sidecar: each secret test that repeats a sample
  Bytes largest_answer{};

  void add(std::string path, std::string content, bool executable = false) {
    package.files.push_back({std::move(path), std::move(content), executable});
  }

  void warn(Message warning) { package.warnings.push_back(std::move(warning)); }

  /// For what the format cannot say.
  InputError refusal(const Message& feature) const;
};

/// For a problem that is an ICPC package already.
void pack_copy(Packing& packing);

void pack_input_validators(Packing& packing);
void pack_output_validator(Packing& packing);
void pack_tests(Packing& packing);
void pack_submissions(Packing& packing);

/// Throws for what a course's problem may have, and another judge would not act on.
void refuse_course_features(const Packing& packing);

/// The ICPC code of the only language that the problem's files allow, or "".
std::string provided_code(const Packing& packing);

/// The settings of the folders of data/, which end in `/`. A group's `needs` are such folders too.
struct GroupSettings {
  std::string folder;
  std::optional<double> points{};
  std::size_t summed_tests = 0;  ///< that share the points; 0 if it is all or nothing
  Strings needs{};
  std::string validator_line{};
};
void pack_group_settings(Packing& packing, const GroupSettings& group);

/// The folder in input_validators/ of the one made from the description, and of each other.
constexpr const char* described_validator_name = "described";
std::string packed_validator_name(std::size_t index);

/// With `_` for each character that the format does not allow in a name.
std::string allowed_name(std::string_view name);

/// Without the headers that none of its files names.
Submission with_needed_files(Submission program);

}  // namespace grader
