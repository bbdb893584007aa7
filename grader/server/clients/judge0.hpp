#pragma once

// Judge0's submissions, languages and statuses, in terms of executions. Clients compare the words
// of its errors, so those are Judge0's own.

#include "server/clients/execution_service.hpp"
#include "server/course/outside_json.hpp"

namespace grader::server::judge0 {

inline constexpr std::size_t largest_batch = 20;
inline constexpr int callback_tries = 3;
inline constexpr Seconds callback_patience(5);

struct KnownLanguage {
  std::vector<int> ids;  ///< the listed one, and then those of other versions, which it stands for
  std::string name;
  std::string own_id;       ///< empty for Bash
  std::string source_file;  ///< empty for a multi-file program
  bool is_compiled = true;
};

const std::vector<KnownLanguage>& known_languages();

/// Null unless it is known.
const KnownLanguage* language_with(const std::string& id);

/// What `/config_info` says: the defaults and the limits of a submission's attributes.
Json configuration(const ExecutionService& service);

/// Empty if it is refused. Then `faults` has a list of reasons under each attribute at fault.
std::optional<ExecutionOrder> read_submission(const Json& given, bool is_encoded,
                                              const ExecutionService& service, Json& faults);

Json statuses();

/// From the parameter `fields`. Throws InputError.
Strings fields_in(const std::string& parameter);

/// Some text is not UTF-8, and is not to be encoded.
class NotText : public InputError {
 public:
  NotText()
      : InputError(verbatim("some attributes for this submission cannot be converted to UTF-8, use "
                            "base64_encoded=true query parameter")) {}
};

/// Throws NotText.
Json submission_json(const ExecutionRecord& record, const Strings& fields, bool is_encoded);

}  // namespace grader::server::judge0
