#include "problems/input/generation/printer.hpp"

#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader::input {

void Printer::allow(std::size_t bytes) {
  if (bytes <= longest) return;
  throw InputError(
      tr("the description allows an input of over {} MiB; bound a repeat with "
         "'total', or a product of sizes with 'require'",
         longest >> 20));
}

void Printer::begin_item() {
  allow(text.size());
  if (!first_) text += json_ ? ',' : ' ';
  first_ = false;
}

std::function<void()> Printer::undo() {
  return [this, size = text.size(), depth = depth_, first = first_] {
    text.resize(size);
    depth_ = depth;
    first_ = first;
  };
}

void Printer::open() {
  if (!json_) return;
  begin_item();
  text += '[';
  ++depth_;
  first_ = true;
}

void Printer::close() {
  if (!json_) return;
  text += ']';
  --depth_;
  first_ = false;
}

void Printer::end_line() {
  if (nested()) return;
  text += '\n';
  first_ = true;
}

void Printer::number(std::int64_t units, int decimals) {
  begin_item();
  std::string digits = std::to_string(units);
  if (decimals > 0) {
    const std::size_t sign = units < 0 ? 1 : 0;
    const auto places = static_cast<std::size_t>(decimals);
    if (digits.size() - sign <= places) digits.insert(sign, places + 1 + sign - digits.size(), '0');
    digits.insert(digits.size() - places, ".");
  }
  text += digits;
}

void Printer::word(std::string_view word, bool quoted) {
  begin_item();
  if (json_ && quoted) {
    text += '"' + replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\"") + '"';
  } else {
    text += word;
  }
}

}  // namespace grader::input
