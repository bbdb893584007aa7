#include "reports/html.hpp"

#include <stdexcept>

#include "embedded/frame_html.hpp"
#include "embedded/style_css.hpp"
#include "reports/template_text.hpp"
#include "support/base/display.hpp"

namespace grader {

using kainjow::mustache::data;

Fields& Fields::set(const char* name, std::string_view text) {
  data_[name] = text.empty() ? data(false) : data(printable(text));
  return *this;
}

Fields& Fields::set(const char* name, const std::optional<Fields>& section) {
  data_.set(name, section ? section->data_ : data(false));
  return *this;
}

Fields& Fields::exact(const char* name, const std::string& text) {
  data_[name] = text.empty() ? data(false) : data(text);
  return *this;
}

Fields& Fields::flag(const char* name, bool value) {
  data_[name] = data(value);
  return *this;
}

Fields& Fields::set(const char* name, std::vector<Fields> list) {
  data items(data::type::list);
  // Its own way to add an item makes a deep copy.
  auto& inner = const_cast<kainjow::mustache::list&>(items.list_value());
  inner.reserve(list.size());
  for (Fields& item : list) inner.push_back(std::move(item.data_));
  data_[name] = std::move(items);
  return flag(("has_" + std::string(name)).c_str(), !list.empty());
}

Fields& Fields::set(const char* name, std::size_t count, std::function<Fields(std::size_t)> item) {
  // What this kind of lambda returns is not read as a template again.
  const kainjow::mustache::lambda2 section = [count, item = std::move(item)](
                                                 const std::string& body, const auto&) {
    kainjow::mustache::mustache form(body);
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += item(i).fill(form);
    return text;
  };
  data_.set(name, data(section));
  return flag(("has_" + std::string(name)).c_str(), count > 0);
}

Fields& Fields::set(const char* name, const std::vector<Message>& list) {
  std::vector<Fields> items;
  for (const Message& message : list) items.emplace_back(locale_).set("text", message);
  return set(name, std::move(items));
}

std::string Fields::page(const Message& title, std::string_view body) {
  set("page_title", title).set("style", embedded::style_css);
  return fragment(replace_all(embedded::frame_html, "{{>body}}", body));
}

std::string Fields::fragment(std::string_view body) {
  kainjow::mustache::mustache form(translated(unwrapped(body), locale_));
  return fill(form);
}

std::string Fields::fill(kainjow::mustache::mustache& form) {
  flag("en", locale_ == Locale::en).flag("ko", locale_ == Locale::ko);
  std::string text = form.render(data_);
  if (!form.is_valid()) throw std::logic_error(form.error_message());
  return text;
}

const char* tone_class(Verdict verdict) {
  if (verdict == Verdict::ac) return "good";
  if (verdict == Verdict::skipped) return "faint";
  return verdict == Verdict::je ? "caution" : "bad";
}

}  // namespace grader
