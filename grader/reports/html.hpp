#pragma once

// Shared by the files that write HTML, and too heavy for any other.

#include <kainjow/mustache.hpp>

#include <functional>
#include <optional>

#include "judging/judge/diagnosis.hpp"
#include "judging/judge/result.hpp"
#include "judging/judge/verdict.hpp"
#include "support/base/text.hpp"

namespace grader {

/// The values for a template, or for one section of it. Text is made printable, and the template
/// escapes it. Empty text counts as false.
class Fields {
 public:
  explicit Fields(Locale locale) : locale_(locale) {}
  Fields(const Fields&) = default;

  // mustache does not say that its own cannot throw, so a growing vector would copy each item.
  Fields(Fields&& other) noexcept : locale_(other.locale_), data_(std::move(other.data_)) {}
  Fields& operator=(Fields&&) = default;

  Fields& set(const char* name, std::string_view text);
  Fields& set(const char* name, const Message& message) { return set(name, message.in(locale_)); }
  Fields& set(const char* name, std::size_t number) { return set(name, std::to_string(number)); }
  Fields& set(const char* name, const std::optional<Fields>& section);
  /// Not made printable: HTML of our own, or text that the user will send back.
  Fields& exact(const char* name, const std::string& text);
  Fields& flag(const char* name, bool value);

  /// Also sets `has_` and its name.
  Fields& set(const char* name, std::vector<Fields> list);

  /// For a list that may be long: each item is made when the page reaches it, and then dropped. It
  /// sees only its own fields.
  Fields& set(const char* name, std::size_t count, std::function<Fields(std::size_t)> item);

  /// Each has its words as `text`.
  Fields& set(const char* name, const std::vector<Message>& list);

  Locale locale() const { return locale_; }

  /// A whole page that needs nothing from outside and runs no script. The template is
  /// written as template_text.hpp says.
  std::string page(const Message& title, std::string_view body);

  /// Part of a page.
  std::string fragment(std::string_view body);
  std::string fill(kainjow::mustache::mustache& form);

 private:
  Locale locale_;
  kainjow::mustache::data data_;
};

/// A class of style.css for it: `good`, `bad`, `caution` or `faint`.
const char* tone_class(Verdict verdict);

/// Part of a page: the suspects, the values and the fix.
std::string diagnosis_html(const Diagnosis& diagnosis, Locale locale);

/// Part of a page: all that follows the verdict.
std::string result_html(const Result& result, Locale locale);

}  // namespace grader
