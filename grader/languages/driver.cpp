#include "languages/driver.hpp"

#include "sandbox/protocol.hpp"

namespace grader {

void add_script_driver(Layout& layout, const Signature& signature, const std::string& name,
                       std::string_view script) {
  layout.files[name] = script;
  layout.files["grader_driver.txt"] = signature.name + "\n" + layout.main;
  layout.entry = program_folder + ("/" + name);
}

}  // namespace grader
