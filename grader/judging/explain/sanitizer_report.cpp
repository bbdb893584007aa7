#include "judging/explain/sanitizer_report.hpp"

#include <charconv>

#include "judging/explain/trace.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr const char* undefined_mark = "runtime error: ";
constexpr const char* address_mark = "ERROR: AddressSanitizer: ";
constexpr const char* out_of_bounds = "index out of bounds";

/// What follows `start` in `text`, up to `end` or the end of that line.
std::string between(std::string_view text, std::string_view start, std::string_view end = "\n") {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return "";
  text.remove_prefix(at + start.size());
  return printable(shorten(text.substr(0, std::min(text.find(end), text.find('\n'))), 200));
}

Message named(const std::string& name, const Message& otherwise) {
  return name.empty() ? otherwise : verbatim("`" + name + "`");
}

Crash bad_index(const std::string& index, const std::string& size, const std::string& name) {
  const Message array = named(name, tr("an array"));
  if (index.empty()) {
    return {out_of_bounds, tr("an index is outside {}", array)};
  }
  return {out_of_bounds, tr("index {} is outside {} (size {})", index, array, size)};
}

Crash null_pointer() {
  return {"null pointer", tr("a null pointer is used")};
}

Crash division_by_zero() {
  return {"division by zero", tr("division by zero")};
}

Crash undefined_behaviour(std::string_view text, const SplitSource::Line& at) {
  const std::string said = between(text, undefined_mark);
  if (said.starts_with("index ")) {
    const std::string size =
        contains(said, "for size ") ? between(said, "for size ") : between(said, "[", "]");
    return bad_index(between(said, "index ", " "), size == "*" ? "?" : size, at.subject);
  }
  if (contains(said, "null pointer")) return null_pointer();
  if (said == "division by zero") return division_by_zero();
  if (contains(said, "without returning a value")) {
    return {"missing return", tr("this function ends without returning a value")};
  }
  if (said.starts_with("signed integer overflow: ")) {
    return {"integer overflow", tr("{} does not fit in `{}`", between(said, ": ", " cannot"),
                                   between(said, "type '", "'"))};
  }
  if (contains(said, "by -1 cannot")) return {"integer overflow", verbatim(said)};
  return {contains(said, "shift") ? "invalid shift" : "undefined behaviour", verbatim(said)};
}

Crash aborted(std::string_view text, const SplitSource::Line& at) {
  const std::string condition = between(text, "Assertion '", "' failed");
  if (contains_any(condition, {"empty()", "size() > 0"})) {
    return {"empty container",
            tr("{} is empty when {} is called", named(at.subject, tr("a container")),
               named(at.member.empty() ? "" : at.member + "()", tr("its member")))};
  }
  if (contains_any(condition, {"< this->size()", "<= size()", "< size()"})) {
    return bad_index("", "", at.subject);
  }
  if (contains(condition, "nullptr") || contains(condition, "pointer()")) return null_pointer();
  const std::string thrown = between(text, "an instance of '", "'");
  const std::string what = between(text, "what():  ");
  if (contains(what, "__n (which is ")) {
    return bad_index(between(what, "__n (which is ", ")"),
                     between(between(what, ">= "), "(which is ", ")"), at.subject);
  }
  if (!thrown.empty()) {
    return {"uncaught exception",
            tr("`{}` is thrown and not caught{}", thrown, what.empty() ? "" : ": " + what)};
  }
  const std::string own = condition + between(text, "Assertion `", "' failed");
  if (own.empty()) return {"abort", tr("the program aborts")};
  return {"failed assertion", tr("the assertion `{}` fails", own)};
}

/// The variable that an access fell nearest to.
std::string overflowed_variable(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    if (contains(line, "<== Memory access")) return between(line, "'", "'");
  }
  const std::string before = between(text, "right of global variable '", "'") +
                             between(text, "after global variable '", "'");
  return before.empty() ? between(text, "global variable '", "'") : before;
}

/// An address from the first line of a report, or 0.
std::uint64_t address_after(std::string_view text, const std::string& label) {
  const std::string digits = between(between(text, address_mark), label + " 0x", " ");
  std::uint64_t address = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), address, 16);
  return address;
}

Crash memory_fault(std::string_view text, const SplitSource::Line& at) {
  const std::string fault = between(text, address_mark, " ");
  if (fault == "ABRT") return aborted(text, at);
  if (fault == "FPE") return division_by_zero();
  if (contains(text, "address points to the zero page")) return null_pointer();
  if (is_one_of(fault, {"SEGV", "BUS", "stack-overflow"})) {
    return {"invalid memory access", tr("an access falls far outside any array or object")};
  }
  if (fault.ends_with("-overflow") || fault.ends_with("-underflow")) {
    const std::string variable = overflowed_variable(text);
    const bool is_plain = !variable.empty() && !contains_any(variable, {"<", "*"});
    return {out_of_bounds,
            tr("an access falls outside {}", named(is_plain ? variable : "", tr("its array")))};
  }
  if (contains(fault, "use-after")) {
    return {
        "use after free",
        tr("memory is used after it was freed, as through an iterator or a reference that is no "
           "longer valid")};
  }
  return {"invalid memory access", verbatim(between(text, address_mark, " on "))};
}

}  // namespace

bool Report::is_mild() const {
  const std::string said = between(text, undefined_mark);
  return !said.empty() && !said.starts_with("index ") &&
         !contains_any(said, {"null pointer", "division by zero", "without returning",
                              "bound evaluates", "by -1 cannot"});
}

// The sanitizer says "stack-overflow" of any fault up to 64 KiB above the stack pointer, and so of
// a wild index that passes the stack's other end. It says "SEGV" of one further into a huge frame.
bool Report::is_stack_overflow() const {
  constexpr std::uint64_t reach = 256;
  const std::string fault = between(text, address_mark, " ");
  const std::uint64_t address = address_after(text, "address");
  const std::uint64_t top = address_after(text, "sp");
  const bool in_frame = top <= address && address < address_after(text, "bp");
  if (fault == "SEGV") return in_frame;
  return fault == "stack-overflow" && (stack_was_full || in_frame || address < top + reach);
}

Crash Report::described(const SplitSource::Line& at) const {
  if (is_stack_overflow()) {
    return {"stack overflow",
            tr("the stack overflows: the recursion is too deep or never ends, or a local array is "
               "too large")};
  }
  return contains(text, undefined_mark) ? undefined_behaviour(text, at) : memory_fault(text, at);
}

std::vector<Report> reports_in(std::string_view errors) {
  std::vector<Report> reports;
  const char* start = errors.data();  // of what belongs to the next report
  bool in_stack = false;
  for (const std::string_view line : split_lines(errors)) {
    const bool is_frame = line.starts_with("    at ") && contains(line, ":");
    const bool awaits_stack = !reports.empty() && reports.back().stack.empty();
    const bool opens = contains(line, undefined_mark) ||
                       (contains(line, address_mark) && !(awaits_stack && contains(line, "ABRT")));
    if (opens) {
      if (!reports.empty()) reports.back().text = {reports.back().text.data(), start};
      reports.push_back({{start, errors.data() + errors.size()}, {}});
    }
    // Later stacks say where memory was allocated or freed.
    in_stack = is_frame && !reports.empty() && (in_stack || awaits_stack);
    if (!in_stack) continue;
    const std::string_view frame = trim(line).substr(3);
    const std::size_t colon = frame.rfind(':');
    reports.back().stack.push_back(
        {frame.substr(0, colon), leading_number(frame.substr(colon + 1))});
    start = line.data() + line.size();
  }
  return reports;
}

}  // namespace grader
