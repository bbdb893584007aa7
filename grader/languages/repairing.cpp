#include "languages/repairing.hpp"

#include "languages/json_text.hpp"
#include "sandbox/protocol.hpp"

namespace grader {

void add_script_harness(Layout& layout, const std::string& name, std::string_view script,
                        const Strings& variants) {
  JsonValue sources = json_array();
  for (const std::string& variant : variants) sources.items.push_back(json_string(variant));
  const std::string entry = fs::path(layout.entry).lexically_relative(program_folder);
  layout.files[name] = script;
  layout.files["grader_batch.json"] =
      json_text(json_array({json_string(entry), sources, json_string(layout.main)}));
  layout.entry = program_folder + ("/" + name);
}

}  // namespace grader
