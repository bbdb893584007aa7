// The only use of yaml-cpp: text in, Node out.

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "support/config/document.hpp"

namespace grader {

/// Builds Nodes from the parser's events, within limits that make an alias bomb a quick refusal.
class DocumentBuilder : public YAML::EventHandler {
 public:
  DocumentBuilder(std::string_view text, const std::string& file)
      : text_(text),
        file_(std::make_shared<const std::string>(file)),
        root_(make(Node::Kind::map, {})) {}

  Node make(Node::Kind kind, const YAML::Mark& mark) const {
    Node node;
    node.kind_ = kind;
    node.file_ = file_;
    node.line_ = std::max(mark.line, 0) + 1;
    node.offset_ = mark.pos;
    return node;
  }

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(make(Node::Kind::null, mark), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor)) {
      throw make(Node::Kind::null, mark).error(tr("a value cannot contain itself"));
    }
    spend(anchors_.at(anchor), open_.size());
    add(anchors_.at(anchor), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Node::Kind::scalar, mark);
    node.text_ = value;
    add(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::list, mark), anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::map, mark), anchor);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  static constexpr std::size_t deepest = 32;

  static InputError too_complex(const Node& node) {
    return node.error(tr("the file is too large or nested too deeply"));
  }

  void spend(const Node& node, std::size_t depth) {
    budget_ -= static_cast<std::int64_t>(sizeof node + node.text_.size());
    if (budget_ < 0 || depth > deepest) throw too_complex(node);
    for (const Node& item : node.items_) spend(item, depth + 1);
    for (const Node::Entry& entry : node.entries_) {
      spend(entry.key, depth + 1);
      spend(entry.value, depth + 1);
    }
  }

  void open(Node node, YAML::anchor_t anchor) {
    if (open_.size() == deepest) throw too_complex(node);
    open_.emplace_back(std::move(node), anchor);
  }

  void close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    if (node.kind_ == Node::Kind::map) pair_up(node);
    add(std::move(node), anchor);
  }

  /// Inside braces, YAML cuts `100,000` and `min(a, b)` at the comma, and takes the rest for a key
  /// without a value. Such a key is joined to the value before it again.
  std::vector<Node> with_commas_restored(std::vector<Node> items) const {
    std::vector<Node> kept;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const std::string& rest = items[i].text_;
      if (!kept.empty() && items[i + 1].kind_ == Node::Kind::null &&
          kept.back().line_ == items[i].line_ && was_cut(kept.back().text_, rest)) {
        const bool touches = text_.substr(0, items[i].offset_).ends_with(',');
        kept.back().text_ += (touches ? "," : ", ") + rest;
      } else {
        kept.push_back(std::move(items[i]));
        kept.push_back(std::move(items[i + 1]));
      }
    }
    return kept;
  }

  static bool was_cut(const std::string& value, const std::string& rest) {
    constexpr std::size_t longest = 1000;
    if (value.empty() || value.size() > longest) return false;
    const auto digits = std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin();
    return (is_digit(value.back()) && digits == 3) ||
           std::count(value.begin(), value.end(), '(') >
               std::count(value.begin(), value.end(), ')');
  }

  /// A map collects its keys and values as items until it closes.
  void pair_up(Node& map) const {
    std::vector<Node> items = with_commas_restored(std::exchange(map.items_, {}));
    std::set<std::string> seen;
    const Node* merged = nullptr;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const Node& key = items[i];
      if (!seen.insert(key.text()).second) {
        throw key.error(tr("'{}' is given twice", key.text()));
      }
      if (key.text() == "<<") {
        merged = &items[i + 1];
      } else {
        map.entries_.push_back({key, std::move(items[i + 1])});
      }
    }
    if (merged == nullptr) return;
    for (const Node::Entry& entry : merged->entries()) {
      if (!seen.contains(entry.key.text())) map.entries_.push_back(entry);
    }
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (!open_.empty()) {
      open_.back().first.items_.push_back(std::move(node));
    } else if (node.kind_ != Node::Kind::null) {
      if (!root_.entries_.empty()) {
        throw node.error(tr("a second document starts here; remove the `---` above it"));
      }
      node.require(Node::Kind::map);
      root_ = std::move(node);
    }
  }

  std::string_view text_;
  std::shared_ptr<const std::string> file_;
  Node root_;
  std::vector<std::pair<Node, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::int64_t budget_ = mebibytes(32).count;
};

namespace {

Message usual_fix(std::string_view line, const std::string& complaint) {
  if (contains(line, "\t")) return tr("; indent with spaces, not tabs");
  if (contains(line, "\u00a0")) {
    return tr("; this line holds a no-break space, so type its spaces again");
  }
  if (line.starts_with("```")) return tr("; remove the lines of ```");
  if (contains(complaint, "flow not found")) {
    return tr("; close the brace or bracket, on this line or an earlier one");
  }
  if (complaint.starts_with("end of")) {
    return tr("; indent this line like the others of its list or map");
  }
  if (line.find(": ") == line.rfind(": ")) return {};
  return tr("; put quotes around a value that holds `: `");
}

}  // namespace

Node Node::parse(const std::string& text, const std::string& file) {
  DocumentBuilder builder(text, file);
  std::istringstream stream(text);
  try {
    // yaml-cpp reads a stray `,` as an endless run of empty documents.
    YAML::Parser parser(stream);
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == 8) throw YAML::ParserException(YAML::Mark(), "unexpected text");
    }
  } catch (const YAML::Exception& failure) {
    const auto lines = split_lines(text);
    auto line = static_cast<std::size_t>(std::max(failure.mark.line, 0));
    // After a key, a no-break space makes the line plain text, and the next one fails.
    YAML::Mark mark = failure.mark;
    if (line > 0 && line <= lines.size() && contains(lines[line - 1], ":\u00a0"))
      mark.line = static_cast<int>(--line);
    const Message fix = usual_fix(line < lines.size() ? lines[line] : "", failure.msg);
    throw builder.make(Kind::null, mark).error(tr("this is not valid YAML: {}", failure.msg) + fix);
  }
  return builder.take_root();
}

}  // namespace grader
