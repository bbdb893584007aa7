#include "server/web/markdown.hpp"

#include <md4c-html.h>

#include "server/http/message.hpp"

namespace grader::server {
namespace {

using Place = std::function<std::string(const std::string&)>;

/// `url` is as md4c has escaped it.
std::string allowed_url(std::string_view url, bool is_picture, const Place& place) {
  const std::string lower = lower_case(url.substr(0, 16));
  const bool is_web = lower.starts_with("https://") || lower.starts_with("http://");
  if (is_picture ? lower.starts_with("data:image/")
                 : is_web || lower.starts_with("mailto:") || url.starts_with('#'))
    return std::string(url);
  if (url.empty() || url.starts_with('/') || contains(url, ":")) return "";
  return place(percent_decoded(replace_all(url, "&amp;", "&")));
}

/// With raw HTML off, each `<` is a tag of md4c's own, and a value holds no quotation mark.
std::string checked_tag(std::string_view tag, const Place& place) {
  const bool is_picture = tag.starts_with("<img src=\"");
  if (!is_picture && !tag.starts_with("<a href=\"")) return std::string(tag);
  const std::size_t begin = tag.find('"') + 1;
  const std::size_t end = tag.find('"', begin);
  const std::string_view given = tag.substr(begin, end - begin);
  const std::string url = allowed_url(given, is_picture, place);
  if (!url.empty()) return fmt::format("{}{}{}", tag.substr(0, begin), url, tag.substr(end));
  if (!is_picture) return "<a>";
  // The page loads nothing from elsewhere, so such a picture becomes a link.
  const std::string link = given.starts_with("http") ? allowed_url(given, false, place) : "";
  const std::string bare = "<img" + std::string(tag.substr(end + 1));
  return link.empty() ? bare : fmt::format(R"(<a href="{0}">{1} {0}</a>)", link, bare);
}

/// Neither a space nor punctuation, and in no real text.
constexpr std::string_view filler = "\ufdd0";

/// CommonMark sees no `**` between punctuation and a letter, which is where a Korean particle puts
/// it: `**(칸 수)**를`. So the punctuation gets a letter beside it, for the time being.
std::string with_bold_beside_hangul(std::string_view text) {
  const auto is_hangul = [&](std::size_t at) {
    return at < text.size() && text.substr(at, 3) >= "가" && text.substr(at, 3) <= "힣";
  };
  const auto is_solid = [&](std::size_t at) {
    return at < text.size() && !is_space(text[at]) && text[at] != '*' && text[at] != '\\';
  };
  std::string padded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "**" && is_solid(at - 1) && is_hangul(at + 2)) padded += filler;
    if (at >= 5 && text.substr(at - 2, 2) == "**" && is_hangul(at - 5) && is_solid(at))
      padded += filler;
    padded += text[at];
  }
  return padded;
}

/// Likewise, for a `|` that must not end a table's cell.
constexpr std::string_view hidden_bar = "\ufdd1";

/// What comes before that place on its line, as far as that may matter.
std::string_view start_of_line(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 40;
  const std::string_view before = text.substr(at - std::min(at, longest), std::min(at, longest));
  return before.substr(before.rfind('\n') + 1);
}

/// Where the formula that starts with the `$` at `at` ends, or `at` if there is none. A price such
/// as `$5` starts none, since no blank may lie just inside a single `$`.
std::size_t end_of_formula(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 5000;
  const std::string_view rest = text.substr(at, longest);
  if (rest.starts_with("$$")) {
    const std::size_t close = rest.find("$$", 2);
    if (close == std::string_view::npos || close > rest.find("\n\n")) return at;
    // One of several lines starts its line, and not as part of an indented picture.
    const std::string_view before = start_of_line(text, at);
    const bool is_block = before.find_first_not_of(" >") == std::string_view::npos &&
                          (before.size() < 4 || rest[2] == '\n' || rest[2] == '\\');
    return is_block || close < rest.find('\n') ? at + close + 2 : at;
  }
  const std::size_t close = rest.find_first_of("$\n", 1);
  const bool is_formula = close != std::string_view::npos && rest[close] == '$' &&
                          !is_space(rest[1]) && !is_space(rest[close - 1]) &&
                          rest.find_first_of("0123456789", close) != close + 1;
  return is_formula ? at + close + 1 : at;
}

/// Markdown finds lists and tables before it finds formulas, so each is put on one line, with no
/// bar.
std::string with_plain_formulas(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = text[at] == '$' ? end_of_formula(text, at) : at;
    if (end > at) {
      Strings lines;
      const bool is_quoted = contains(start_of_line(text, at), ">");
      for (std::string_view line : split_lines(text.substr(at, end - at))) {
        if (is_quoted) line.remove_prefix(std::min(line.find_first_not_of(" >"), line.size()));
        const std::size_t comment = line.find('%');
        const bool is_comment = comment != std::string_view::npos && !line.ends_with('$') &&
                                (comment == 0 || line[comment - 1] != '\\');
        lines.emplace_back(line.substr(0, is_comment ? comment : line.size()));
      }
      plain += replace_all(join(lines, " "), "|", hidden_bar);
    } else {
      end = at + (text[at] == '\\' ? 2 : 1);
      if (text[at] == '`' || text.substr(at).starts_with("~~~")) {
        const std::string_view ticks = text.substr(at, text.find_first_not_of(text[at], at) - at);
        const std::size_t close = text.find(ticks, at + ticks.size());
        end = (close == std::string_view::npos ? at : close) + ticks.size();
      }
      plain += text.substr(at, end - at);
    }
    at = end;
  }
  return plain;
}

/// `10^9`, `10^-6` and `2^31`, as constraints are written. `5^3` may be an exclusive or.
std::string with_powers(std::string_view text) {
  std::string raised;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_power = text[at] == '^' && at > 0 && is_digit(text[at - 1]);
    const std::size_t digits = at + (text.substr(at).starts_with("^-") ? 2 : 1);
    const std::size_t end =
        is_power ? std::min(text.find_first_not_of("0123456789", digits), text.size()) : 0;
    const auto has_base = [&](std::string_view base) {
      return text.substr(0, at).ends_with(base) &&
             (at == base.size() || !is_digit(text[at - base.size() - 1]));
    };
    if (end > digits && (has_base("10") || (has_base("2") && end > digits + 1))) {
      raised += fmt::format("<sup>{}</sup>", text.substr(at + 1, end - at - 1));
      at = end - 1;
    } else {
      raised += text[at];
    }
  }
  return raised;
}

std::string with_harmless_tags(std::string text) {
  if (!contains(text, "&lt;")) return text;
  for (const char* tag : {"br", "br/", "br /", "sub", "/sub", "sup", "/sup"})
    text = replace_all(text, fmt::format("&lt;{}&gt;", tag), fmt::format("<{}>", tag));
  return text;
}

}  // namespace

std::string markdown_as_html(std::string_view written, const Place& place) {
  const std::string markdown = with_bold_beside_hangul(with_plain_formulas(written));
  std::string html;
  md_html(
      markdown.data(), static_cast<MD_SIZE>(markdown.size()),
      [](const MD_CHAR* text, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(text, size);
      },
      &html, MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS, 0);
  std::string checked;
  bool is_literal = false;
  for (std::string_view rest = html; !rest.empty();) {
    const std::string_view text = rest.substr(0, rest.find('<'));
    checked += is_literal ? std::string(text) : with_harmless_tags(with_powers(text));
    rest.remove_prefix(text.size());
    const std::string_view tag = rest.substr(0, std::min(rest.find('>'), rest.size()) + 1);
    checked += checked_tag(tag, place);
    is_literal = tag.starts_with("<code") || tag.starts_with("<x-equation");
    rest.remove_prefix(tag.size());
  }
  return replace_all(replace_all(checked, filler, ""), hidden_bar, "|");
}

}  // namespace grader::server
