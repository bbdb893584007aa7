#include "judging/judge/result_codec.hpp"

#include "judging/judge/result_fields.hpp"
#include "judging/judge/result_version_3.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

constexpr std::string_view current_version = "grader result 4\n";

/// What follows the version and the digest, if both are right.
std::optional<std::string_view> checked_body(std::string_view bytes, std::string_view version) {
  const std::size_t start = version.size() + Hasher::digest_length;
  if (!bytes.starts_with(version) || bytes.size() < start) return std::nullopt;
  const std::string_view body = bytes.substr(start);
  if (!bytes.substr(version.size()).starts_with(Hasher().add(body).digest())) return std::nullopt;
  return body;
}

std::optional<Result> result_in(std::optional<std::string_view> record) {
  try {
    return record ? std::optional(from_record<Result>(*record)) : std::nullopt;
  } catch (const RecordError&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode_result(const Result& result) {
  const std::string record = to_record(result);
  return std::string(current_version) + Hasher().add(record).digest() + record;
}

std::optional<Result> decode_result(std::string_view bytes) {
  return result_in(checked_body(bytes, current_version));
}

std::optional<std::string> upgrade_result(std::string_view bytes) {
  const std::optional<std::string_view> body = checked_body(bytes, "grader result 3\n");
  std::optional<Result> result = body ? result_in(version_3_to_record(*body)) : std::nullopt;
  if (!result) return std::nullopt;
  // Version 3 stored the note on a borderline time, which `all_notes` makes from the test.
  const auto close = std::ranges::find(result->tests, true, &TestResult::borderline);
  if (close != result->tests.end()) {
    std::erase_if(result->notes, [&](const Message& note) {
      return note.en.starts_with(close->name + ": The time is close");
    });
  }
  return encode_result(*result);
}

}  // namespace grader
