#include "problems/model/latex.hpp"

namespace grader {
namespace {

/// What goes before and after a command's one argument.
const std::map<std::string_view, std::pair<std::string_view, std::string_view>>& wrappers() {
  static const std::map<std::string_view, std::pair<std::string_view, std::string_view>> all{
      {"section", {"## ", ""}}, {"subsection", {"### ", ""}}, {"textbf", {"**", "**"}},
      {"emph", {"*", "*"}},     {"textit", {"*", "*"}},       {"texttt", {"`", "`"}},
      {"t", {"`", "`"}},        {"url", {"<", ">"}},          {"caption", {"", ""}},
      {"underline", {"", ""}}};
  return all;
}

class LatexReader {
 public:
  LatexReader(std::string_view text, const Constants* constants)
      : rest_(text), constants_(constants) {}

  std::string markdown() {
    while (!rest_.empty()) {
      const char c = take();
      if (c == '%') {
        const std::size_t end = rest_.find('\n');
        rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
      } else if (c == '\\' && !rest_.empty()) {
        command();
      } else if (c == '}' && !endings_.empty()) {
        text_ += endings_.back();
        endings_.pop_back();
      } else {
        if (c == '{') endings_.emplace_back("}");
        if (c == '$' && rest_.starts_with('$') && (!in_maths_ || is_display_)) {
          text_ += take();
          is_display_ = !in_maths_;
        }
        if (c == '$' && !is_environment_) in_maths_ = !in_maths_;
        // No formula outlasts its paragraph. Within one, a new line could start a list.
        if (c == '\n' && rest_.starts_with('\n')) in_maths_ = is_display_ = is_environment_ = false;
        const bool is_blank = c == (in_maths_ ? '\n' : '~');
        if (c != '\n' || !text_.ends_with("\n\n")) text_ += is_blank ? ' ' : c;
      }
    }
    return std::string(trim(text_)) + "\n";
  }

 private:
  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  /// Without its brackets; empty if `open` does not come next.
  std::string_view argument(char open = '{', char close = '}') {
    if (!rest_.starts_with(open)) return {};
    std::size_t end = 1;
    for (int depth = 1; end < rest_.size(); ++end) {
      depth += static_cast<int>(rest_[end] == open) - static_cast<int>(rest_[end] == close);
      if (depth == 0) break;
    }
    const std::string_view inside = rest_.substr(1, end - 1);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return inside;
  }

  void command() {
    const std::string_view name = rest_.substr(
        0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    rest_.remove_prefix(name.size());
    if (name.empty()) {
      const char c = take();
      if (contains(in_maths_ ? ")]" : "([", {&c, 1}) && !is_environment_) {
        if (in_maths_) text_.resize(trim_end(text_).size());
        if (!in_maths_ && text_.ends_with('$')) text_ += ' ';
        text_ += c == '(' || c == ')' ? "$" : "$$";
        in_maths_ = !in_maths_;
        if (in_maths_) rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
        return;
      }
      if (in_maths_ || !contains("%&#_\\", {&c, 1})) text_ += '\\';
      if (in_maths_ || c != '\\') text_ += c;
    } else if (name == "label" && in_maths_) {
      argument();
    } else if (name == "constant" && constants_ != nullptr) {
      const std::string key(argument());
      text_ += constants_->contains(key) ? constants_->at(key) : key;
    } else if ((name == "begin" || name == "end") && maths_environment(name == "begin")) {
      return;
    } else if (in_maths_ || !structure(name)) {
      text_.append("\\").append(name);
    }
  }

  /// Returns whether one such as `equation` begins or ends here.
  bool maths_environment(bool begins) {
    static const std::map<std::string, std::string, std::less<>> inner{
        {"{equation", ""},        {"{displaymath", ""},     {"{align", "aligned"},
        {"{flalign", "aligned"},  {"{eqnarray", "aligned"}, {"{gather", "gathered"},
        {"{multline", "gathered"}};
    const auto found = inner.find(rest_.substr(0, rest_.find_first_of("*}")));
    if (found == inner.end() || in_maths_ == begins) return false;
    argument();
    in_maths_ = is_environment_ = begins;
    const std::string mark =
        found->second.empty() ? ""
                              : fmt::format("\\{}{{{}}}", begins ? "begin" : "end", found->second);
    text_ += begins ? "$$" + mark : mark + "$$";
    return true;
  }

  /// Returns whether it knows the command.
  bool structure(std::string_view name) {
    const std::map<std::string_view, std::string_view> words{{"item", "-"},
                                                             {"noindent", ""},
                                                             {"centering", ""},
                                                             {"ldots", "…"},
                                                             {"dots", "…"},
                                                             {"InputFile", "## Input"},
                                                             {"OutputFile", "## Output"},
                                                             {"Interaction", "## Interaction"},
                                                             {"Note", "## Note"},
                                                             {"Scoring", "## Scoring"},
                                                             {"Example", ""},
                                                             {"Examples", ""}};
    const std::map<std::string_view, int> dropped{
        {"problemname", 1}, {"label", 1}, {"exmpfile", 2}};
    if (words.contains(name)) {
      text_ += words.at(name);
    } else if (dropped.contains(name)) {
      argument('[', ']');
      for (int i = 0; i < dropped.at(name); ++i) argument();
    } else if (name == "includegraphics" || name == "illustration") {
      argument('[', ']');
      if (name == "illustration") argument();  // its width
      text_.append("![](<").append(trim(argument())).append(">)");
      if (name == "illustration") argument();  // its credit
    } else if (name == "begin" || name == "end") {
      const std::string_view environment = argument();
      if (environment == "verbatim") {
        const std::string_view lines =
            rest_.substr(0, name == "begin" ? rest_.find("\\end{verbatim}") : 0);
        text_.append("```").append(lines);
        rest_.remove_prefix(lines.size());
        return true;
      }
      if (name == "begin" && is_one_of(environment, {"Input", "Output", "Interaction"}))
        text_.append("## ").append(environment);
      argument('[', ']');
      while (rest_.starts_with('{')) argument();
    } else if (wrappers().contains(name) && (rest_.starts_with('{') || rest_.starts_with("*{"))) {
      rest_.remove_prefix(rest_.find('{') + 1);
      text_ += wrappers().at(name).first;
      endings_.push_back(wrappers().at(name).second);
    } else {
      return false;
    }
    return true;
  }

  std::string_view rest_;
  const Constants* constants_;
  std::string text_;
  std::vector<std::string_view> endings_;  ///< of the open braces
  bool in_maths_ = false;
  bool is_display_ = false;      ///< `$$` began it
  bool is_environment_ = false;  ///< `\begin` did
};

}  // namespace

std::string latex_as_markdown(std::string_view latex, const Constants* constants) {
  return LatexReader(latex, constants).markdown();
}

}  // namespace grader
