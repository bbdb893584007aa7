// This file is frozen. It describes stored bytes, and uses none of today's structures. Version 3
// has a record's field names, but enumerations are numbers, what is empty is null or absent, and a
// picture does not say what it is.

#include "judging/judge/result_version_3.hpp"

#include <nlohmann/json.hpp>

#include "support/base/record.hpp"

namespace grader {
namespace {

/// Takes one item off `bytes`. False unless it is plain CBOR, with no more than `depth` levels: the
/// parser is recursive.
bool skip_item(std::string_view& bytes, int depth) {
  if (bytes.empty() || depth == 0) return false;
  const int kind = static_cast<unsigned char>(bytes.front()) >> 5;
  const int rest = bytes.front() & 31;
  const std::size_t width = rest < 24 ? 0 : std::size_t{1} << (rest - 24);
  if (kind == 6 || rest > 27 || bytes.size() <= width) return false;
  std::uint64_t count = width == 0 ? rest : 0;
  for (const char digit : bytes.substr(1, width))
    count = count << 8 | static_cast<unsigned char>(digit);
  bytes.remove_prefix(1 + width);
  if (kind < 2 || kind == 7) return true;
  if (count > bytes.size()) return false;
  if (kind < 4) bytes.remove_prefix(count);
  for (std::uint64_t left = kind < 4 ? 0 : count * (kind - 3); left > 0; --left) {
    if (!skip_item(bytes, depth - 1)) return false;
  }
  return true;
}

/// `field` is the name of the value, or of the list that it is in.
void convert_version_3(nlohmann::json& value, const std::string& field) {
  static const nlohmann::json names{
      {"verdict", {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "SKIPPED"}},
      {"outcome",
       {"finished", "failed", "stack_overflow", "memory", "output", "cpu", "wall", "tasks",
        "disk"}},
      {"kind", {"open", "solid", "marked"}}};
  if (value.is_array()) {
    for (nlohmann::json& item : value) convert_version_3(item, field);
  } else if (value.is_object()) {
    for (const auto& part : value.items()) convert_version_3(part.value(), part.key());
    if (field == "pictures") value = {{value.contains("vertices") ? "graph" : "grid", value}};
  } else if (value.is_null()) {
    value = field == "rows" ? nlohmann::json::array() : nlohmann::json::object();
  } else if (value.is_binary()) {
    RecordWriter(value).write(std::string(value.get_binary().begin(), value.get_binary().end()));
  } else if (value.is_number_float()) {
    RecordWriter(value).write(value.get<double>());
  } else if (value.is_number() && names.contains(field)) {
    value = names.at(field).at(value.get<std::size_t>());
  }
}

}  // namespace

std::optional<std::string> version_3_to_record(std::string_view cbor) {
  constexpr int deepest = 16;
  if (std::string_view rest = cbor; !skip_item(rest, deepest)) return std::nullopt;
  try {
    nlohmann::json result = nlohmann::json::from_cbor(cbor);
    convert_version_3(result, "");
    return result.dump();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader
