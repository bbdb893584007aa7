#include "problems/import/page.hpp"

#include <libxml/HTMLparser.h>
#include <md4c-html.h>

#include <memory>

#include "support/base/error.hpp"

namespace grader {
namespace {

using PartKind = PagePart::Kind;

/// Sites write these for looks, and nobody means them.
std::string with_plain_spaces(std::string_view text) {
  std::string plain = replace_all(text, "\u200b", "");
  for (const char* space : {"\u00a0", "\u2005", "\u2009", "\u202f"})
    plain = replace_all(plain, space, " ");
  return plain;
}

std::string_view text_at(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string_view attribute(const xmlNode& node, std::string_view name) {
  for (const xmlAttr* each = node.properties; each != nullptr; each = each->next) {
    if (text_at(each->name) == name && each->children) return text_at(each->children->content);
  }
  return "";
}

const xmlNode* find_within(const xmlNode& node, std::string_view tag) {
  for (const xmlNode* child = node.children; child != nullptr; child = child->next) {
    if (child->type != XML_ELEMENT_NODE) continue;
    if (text_at(child->name) == tag) return child;
    if (const xmlNode* found = find_within(*child, tag)) return found;
  }
  return nullptr;
}

class PageWriter {
 public:
  StatementPage write(const xmlNode* first) {
    visit_all(first);
    end_passage();
    return std::move(page_);
  }

 private:
  void visit_all(const xmlNode* first) {
    for (const xmlNode* node = first; node != nullptr; node = node->next) {
      if (node->type == XML_ELEMENT_NODE) visit(*node);
      if (node->type == XML_TEXT_NODE) add_text(text_at(node->content));
      if (node->type == XML_COMMENT_NODE) note_origin(text_at(node->content));
    }
  }

  void note_origin(std::string_view comment) {
    if (!contains(comment, "saved from url=") || !contains(comment, "http")) return;
    page_.links.emplace_back(trim(comment.substr(comment.find("http"))));
  }

  void note_links(const xmlNode& node, const std::string& tag) {
    constexpr std::size_t top = 4;
    if (tag == "meta" && attribute(node, "property") == "og:url")
      page_.links.emplace_back(attribute(node, "content"));
    if ((tag == "link" && attribute(node, "rel") == "canonical") ||
        (tag == "a" && page_.title.empty() && page_.passages.size() < top))
      page_.links.emplace_back(attribute(node, "href"));
  }

  void add_text(std::string_view text) {
    if (kind_ == PartKind::code) {
      text_ += text;
      return;
    }
    for (const char c : text) text_ += c == '\n' || c == '\t' ? ' ' : c;
  }

  void visit(const xmlNode& node) {
    const std::string tag(text_at(node.name));
    const Strings classes = split_words(attribute(node, "class"));
    note_links(node, tag);
    const bool is_formula = tag == "script" && attribute(node, "type").starts_with("math/tex");
    if (is_formula && node.children) return add_text(text_at(node.children->content));
    // A formula is drawn in pieces, and its source is kept beside them.
    if (is_one_of(tag, {"script", "style", "nav", "button", "select", "textarea", "svg", "noscript",
                        "mjx-math", "mjx-assistive-mml"}) ||
        (tag != "mjx-container" && is_one_of("MathJax", classes)) ||
        is_one_of("MathJax_Preview", classes))
      return;
    if (tag == "mjx-container" && !find_within(node, "span") && find_within(node, "math"))
      return visit(*find_within(node, "math"));
    if ((tag == "msup" || tag == "msub") && node.children && node.children->next) {
      visit(*node.children);
      return add_script(*node.children->next, tag == "msup" ? "^" : "_");
    }
    if (tag == "table") is_layout_table_ = find_within(node, "pre") != nullptr;
    if (is_one_of("katex", classes) && find_within(node, "annotation"))
      return visit(*find_within(node, "annotation"));
    if (tag == "title") {
      if (node.children) page_.title = trim(text_at(node.children->content));
    } else if (tag == "sup" || tag == "sub") {
      add_script(node, tag == "sup" ? "^" : "_");
    } else if (kind_ == PartKind::code || kind_ == PartKind::row) {
      visit_within_passage(node, tag);
    } else if (const auto kind = kind_of(tag)) {
      add_passage(node, *kind);
    } else {
      visit_all(node.children);
    }
  }

  std::optional<PartKind> kind_of(const std::string& tag) const {
    if (tag == "pre") return PartKind::code;
    if (tag == "li") return PartKind::item;
    if (tag.size() == 2 && tag[0] == 'h' && is_digit(tag[1])) return PartKind::heading;
    if (tag == "tr" && !is_layout_table_) return PartKind::row;
    if (is_one_of(tag, {"p", "div", "br", "hr", "ul", "ol", "table", "td", "th", "section", "dt",
                        "dd", "blockquote", "article", "header", "footer"}))
      return PartKind::line;
    return std::nullopt;
  }

  void add_passage(const xmlNode& node, PartKind kind) {
    // A paragraph that opens an item is that item's text.
    const bool opens_item =
        kind == PartKind::line && kind_ == PartKind::item && trim(text_).empty();
    if (!opens_item) {
      end_passage();
      kind_ = kind;
    }
    visit_all(node.children);
    if (kind == PartKind::code && text_.starts_with('\n')) text_.erase(0, 1);
    end_passage();
  }

  void visit_within_passage(const xmlNode& node, const std::string& tag) {
    visit_all(node.children);
    const bool is_code = kind_ == PartKind::code;
    if (tag == "br" || (is_code && is_one_of(tag, {"div", "li"}) && !text_.ends_with('\n')))
      add_text("\n");
    if (!is_code && (tag == "td" || tag == "th")) text_ += '\t';
  }

  void add_script(const xmlNode& node, const char* mark) {
    const std::size_t start = text_.size();
    visit_all(node.children);
    if (start >= text_.size()) return;
    const bool is_compound = text_.find_first_of("+-*/, ", start + 1) != std::string::npos;
    text_.insert(start, mark + std::string(is_compound ? "(" : ""));
    if (is_compound) text_ += ')';
  }

  void end_passage() {
    std::string text = with_plain_spaces(std::exchange(text_, {}));
    if (kind_ == PartKind::row) {
      text.erase(std::min(text.rfind('\t'), text.size()));
    } else if (kind_ != PartKind::code) {
      text = std::string(trim(text));
    }
    if (!text.empty() || kind_ == PartKind::code) page_.passages.push_back({kind_, text});
    kind_ = PartKind::line;
  }

  StatementPage page_;
  PartKind kind_ = PartKind::line;
  std::string text_;
  bool is_layout_table_ = false;  ///< some sites set their samples side by side in one
};

std::string markdown_row(const Strings& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += " " + replace_all(cell, "|", "\\|") + " |";
  return line + "\n";
}

}  // namespace

StatementPage read_html(const std::string& html) {
  const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(),
                                                                          htmlFreeParserCtxt);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlCtxtReadMemory(parser.get(), html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                         HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                             HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC),
      xmlFreeDoc);
  if (parser->disableSAX != 0) throw InputError(tr("its tags are nested too deeply"));
  return PageWriter().write(document ? document->children : nullptr);
}

StatementPage read_markdown(const std::string& markdown) {
  std::string html;
  const auto append = [](const MD_CHAR* piece, MD_SIZE size, void* into) {
    static_cast<std::string*>(into)->append(piece, size);
  };
  md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html,
          MD_FLAG_TABLES | MD_FLAG_PERMISSIVEURLAUTOLINKS | MD_FLAG_LATEXMATHSPANS, 0);
  return read_html(html);
}

StatementPage read_plain_text(std::string_view text) {
  constexpr std::size_t top = 5;
  StatementPage page{.passages = {}, .title = {}, .links = {}, .is_plain = true};
  for (const std::string_view line : split_lines(text)) {
    page.passages.push_back(
        {contains(trim(line), "\t") ? PartKind::row : PartKind::line, with_plain_spaces(line)});
    if (page.passages.size() > top) continue;
    for (const std::string& word : split_words(line)) {
      if (word.starts_with("http")) page.links.push_back(word);
    }
  }
  return page;
}

Markup markup_of(std::string_view text) {
  if (contains_any(lower_case(text.substr(0, 1000)), {"<!doctype html", "<html"}))
    return Markup::html;
  Markup markup = Markup::none;
  bool is_in_pre = false;
  for (const std::string_view line : split_lines(text)) {
    const auto starts_with = [start = lower_case(trim(line).substr(0, 10))](const char* mark) {
      return start.starts_with(mark);
    };
    if (!is_in_pre &&
        std::ranges::any_of(std::array{"```", "# ", "## ", "### ", "|--", "| --", "|:-", "| :-"},
                            starts_with))
      return Markup::markdown;
    if (std::ranges::any_of(std::array{"<p>", "<h1", "<h2", "<h3", "<div", "<pre", "<table"},
                            starts_with))
      markup = Markup::html;
    is_in_pre = (is_in_pre || contains(line, "<pre")) && !contains(line, "</pre");
  }
  return markup;
}

Strings cells_of(const PagePart& row) {
  Strings cells;
  for (std::size_t start = 0; start <= row.text.size();) {
    const std::size_t end = std::min(row.text.find('\t', start), row.text.size());
    cells.emplace_back(trim(std::string_view(row.text).substr(start, end - start)));
    start = end + 1;
  }
  return cells;
}

std::string as_markdown(const StatementPage& page) {
  std::string text;
  PartKind last = PartKind::line;
  for (const PagePart& passage : page.passages) {
    const bool goes_on = passage.kind == last && (last == PartKind::item || last == PartKind::row);
    if (!goes_on && !text.empty() && !page.is_plain) text += "\n";
    last = passage.kind;
    if (page.is_plain || last == PartKind::line) {
      text += passage.text + "\n";
    } else if (last == PartKind::code) {
      text += "```\n" + std::string(trim_end(passage.text)) + "\n```\n";
    } else if (last == PartKind::row) {
      const Strings cells = cells_of(passage);
      text += markdown_row(cells) + (goes_on ? "" : markdown_row(Strings(cells.size(), "---")));
    } else {
      text += (last == PartKind::item ? "- " : "## ") + passage.text + "\n";
    }
  }
  return text;
}

}  // namespace grader
