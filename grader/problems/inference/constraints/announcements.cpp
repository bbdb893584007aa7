#include "problems/inference/constraints/announcements.hpp"

#include <set>

namespace grader::constraints {
namespace {

std::string base_of(const std::string& name) {
  return name.substr(0, name.find('_'));
}

/// The names in a subscript: `N` and `M` in `A_N,M-1`.
Strings subscripts_of(const std::string& name) {
  Strings parts = split_at(name.substr(std::min(base_of(name).size() + 1, name.size())), ',');
  for (std::string& part : parts) part.erase(std::min(part.find_first_of("+-"), part.size()));
  std::erase_if(parts, [](const std::string& part) {
    return part.empty() || is_digit(part[0]) || part == "i" || part == "j";
  });
  return parts;
}

bool is_format_line(const Sentence& sentence) {
  return std::ranges::all_of(sentence.tokens, [](const Token& token) {
    return token.is({Tag::name, Tag::ellipsis}) || token.text == ":";
  });
}

class AnnouncementReader {
 public:
  std::vector<Announcement> read(Sentences sentences, Sentence::Section section) {
    for (; index_ < sentences.size(); ++index_) {
      const Sentence& sentence = sentences[index_];
      if (sentence.section != section) continue;
      if (is_format_line(sentence)) {
        read_format(sentence);
      } else if (sentence.has({Tag::line, Tag::given}) ||
                 (!sentence.is_korean && sentence.has({Tag::consists}))) {
        read_prose(sentence);
      }
    }
    return found_;
  }

 private:
  using Entry = Announcement::Entry;

  void read_format(const Sentence& sentence) {
    Announcement line{.sentence = index_, .is_placed = true};
    for (std::size_t at = 0; at < sentence.tokens.size(); ++at) {
      if (sentence[at].tag == Tag::name) add_name(sentence, at, line.entries.emplace_back(), line);
    }
    std::erase_if(line.entries, [](const Entry& entry) { return entry.name.empty(); });
    if (line.entries.empty()) return;
    const auto is_same = [](const Entry& left, const Entry& right) {
      return base_of(left.name) == base_of(right.name);
    };
    if (found_.empty() || !std::ranges::equal(found_.back().entries, line.entries, is_same))
      return found_.push_back(line);
    for (Entry& entry : found_.back().entries) entry.name = base_of(entry.name);
    found_.back().is_run = true;
    const Strings subscripts = subscripts_of(sentence[0].text);
    if (!subscripts.empty()) found_.back().lines = subscripts.front();
    found_.back().is_shifted = contains_any(sentence[0].text, {"+", "-", "_2"});
  }

  /// `x_1` is a name of its own, unless dots make it one of many.
  static void add_name(const Sentence& sentence, std::size_t at, Entry& entry, Announcement& line) {
    const std::string& text = sentence[at].text;
    const std::string base = base_of(text);
    const bool is_listed = sentence.has({Tag::ellipsis}, at - std::min<std::size_t>(at, 2), at + 9);
    const bool has_index =
        base != text && (is_listed || text.substr(base.size(), 2) == "_i" || text.ends_with("_j"));
    const std::string name = has_index ? base : text;
    if (const Strings counts = subscripts_of(text); has_index && is_listed && !counts.empty())
      line.items = counts.back();
    if (is_listed && sentence[at + 1].tag == Tag::open_index && sentence[at + 2].tag == Tag::name)
      line.items = sentence[at + 2].text;
    if (std::ranges::count(line.entries, name, &Entry::name) == 0) entry.name = name;
  }

  /// What counts the lines before the word at `at`, as in `N-1개의 줄` and `the next m lines`.
  static std::string count_before(const Sentence& sentence, std::size_t at) {
    while (sentence[at - 1].is({Tag::unit, Tag::of, Tag::each, Tag::close}) ||
           sentence[at - 1].text == "following")
      --at;
    if (sentence[at - 1].tag == Tag::number && sentence[at - 2].tag == Tag::sign) at -= 2;
    return sentence[at - 1].is({Tag::name, Tag::number}) ? sentence[at - 1].text : "";
  }

  void note_line(const Sentence& sentence, std::size_t at, bool is_first) {
    const std::string count = count_before(sentence, at);
    const bool is_placed =
        sentence[at].tag == Tag::ordinal || sentence[at - 1].tag == Tag::ordinal || !count.empty();
    const bool is_about_last = !found_.empty() && found_.back().is_run && !is_placed;
    const bool is_vacant =
        !found_.empty() && found_.back().entries.empty() && found_.back().sentence == index_;
    if (!is_vacant && (is_placed || (is_first && !is_about_last)))
      found_.push_back({index_, is_first ? 0 : at});
    if (found_.empty()) return;
    found_.back().is_placed = found_.back().is_placed || is_placed;
    if (!count.empty()) {
      found_.back().lines = count;
      found_.back().is_shifted =
          sentence.has({Tag::sign, Tag::number}, at - std::min<std::size_t>(at, 4), at);
    }
    if (!count.empty() || sentence[at + 1].is({Tag::from, Tag::to}) ||
        sentence[at].text == "lines" || sentence[at - 1].tag == Tag::each ||
        sentence[at - 1].text == "한")
      found_.back().is_run = found_.back().is_run || sentence[at - 1].text != "한" ||
                             sentence[at + 2].text == "하나씩";
  }

  static bool counts_items(const Sentence& sentence, std::size_t at) {
    if (sentence[at - 1].text == "length" && sentence[at - 2].text == "of") return true;
    if (sentence[at + 1].tag == Tag::sign) at += 2;
    if (sentence.is_korean)
      return sentence[at + 1].tag == Tag::unit && sentence[at + 1].text != "번";
    while (sentence[at + 1].is({Tag::natural, Tag::different}) ||
           sentence[at + 1].text == "space-separated")
      ++at;
    return sentence[at + 1].is(
        {Tag::integer, Tag::letter_unit, Tag::letters, Tag::element, Tag::value});
  }

  /// A Korean name ends its phrase. An English one is new, and counts nothing.
  bool is_introduced(const Sentence& sentence, std::size_t at) const {
    if (sentence[at].tag != Tag::name || sentence[at - 1].is({Tag::sign, Tag::bound_before}) ||
        sentence[at + 1].text.starts_with("에"))
      return false;
    const bool is_listed = sentence[at - 1].tag == Tag::comma && sentence[at - 2].tag == Tag::name;
    if (!sentence.is_korean)
      return sentence[at - 1].tag != Tag::length && (sentence[at].text != "i" || is_listed) &&
             !names_.contains(sentence[at].text) && !sentence[at + 1].is({Tag::sign, Tag::line});
    return sentence[at + 1].is({Tag::also, Tag::comma, Tag::subject, Tag::open, Tag::open_index,
                                Tag::name, Tag::given, Tag::particle, Tag::value, Tag::filler,
                                Tag::integer, Tag::end});
  }

  /// Reads up to the verb in Korean, and up to the explanation in English.
  std::size_t read_entries(const Sentence& sentence, std::size_t at) {
    Announcement& line = found_.back();
    Entry entry;
    const auto finish = [&] {
      if (!entry.name.empty() || (sentence.is_korean && !entry.gloss.empty()))
        line.entries.push_back(entry);
      entry = {"", {}, entry.is_text && !sentence.is_korean};
    };
    bool is_past_subject = false;
    for (; at < sentence.tokens.size(); ++at) {
      const Token& token = sentence[at];
      if (token.tag == Tag::line ||
          (token.tag == Tag::ordinal && sentence[at + 1].tag == Tag::line) ||
          token.tag == Tag::dash ||
          (token.tag == Tag::given && !(line.entries.empty() && entry.name.empty() &&
                                        entry.gloss.empty() && sentence[at + 1].tag != Tag::end)) ||
          (!sentence.is_korean && token.is({Tag::explanation, Tag::pause, Tag::comparison}) &&
           !line.entries.empty()))
        break;
      if (token.is({Tag::open, Tag::open_index})) {
        at = sentence.after_brackets(at) - 1;
      } else if (token.tag == Tag::name && sentence.has({Tag::line}, at, at + 6) &&
                 count_before(sentence, line_after(sentence, at)) == token.text) {
        continue;
      } else if (token.tag == Tag::name && counts_items(sentence, at)) {
        line.items = token.text;
      } else if (is_introduced(sentence, at)) {
        if (!entry.name.empty()) finish();
        add_name(sentence, at, entry, line);
        if (!sentence.is_korean) finish();
      } else if (token.is({Tag::also, Tag::comma})) {
        if (!is_past_subject) finish();
      } else if (!token.is({Tag::of, Tag::particle, Tag::subject, Tag::topic, Tag::filler,
                            Tag::from, Tag::ellipsis, Tag::ordinal})) {
        entry.gloss.push_back(token.text);
        entry.is_text =
            token.tag == Tag::text || token.meaning == "01" ||
            (entry.is_text && !token.is({Tag::length, Tag::count, Tag::figure, Tag::integer}));
      }
      is_past_subject = !entry.name.empty() && token.tag == Tag::subject;
    }
    finish();
    for (const Entry& each : line.entries) names_.insert(each.name);
    return at;
  }

  static std::size_t line_after(const Sentence& sentence, std::size_t at) {
    while (sentence[at].tag != Tag::line) ++at;
    return at;
  }

  /// Without the word "line", a sentence announces something only if it is the first, or has a new
  /// name.
  bool announces(const Sentence& sentence) const {
    if (sentence.has({Tag::denial, Tag::condition})) return false;
    for (std::size_t at = 0; at < sentence.tokens.size() && sentence[at].tag != Tag::given; ++at) {
      if (sentence[at].tag == Tag::open) at = sentence.after_brackets(at) - 1;
      if (sentence.is_korean && sentence[at].tag == Tag::topic && sentence[at - 1].tag == Tag::name)
        return false;
      if (is_introduced(sentence, at) && !names_.contains(sentence[at].text)) return true;
    }
    return found_.empty() || found_.back().entries.empty() || sentence[0].tag == Tag::ordinal;
  }

  void read_prose(const Sentence& sentence) {
    const auto is_line = [&](std::size_t at) {
      return sentence[at].tag == Tag::line || sentence[at].text.ends_with(" line") ||
             sentence[at].text == "첫줄";
    };
    bool is_first = true;
    for (std::size_t at = 0; at < sentence.tokens.size();) {
      if (!is_line(at++)) continue;
      note_line(sentence, at - 1, std::exchange(is_first, false));
      const bool is_open =
          !found_.empty() && (found_.back().sentence == index_ || found_.back().entries.empty() ||
                              found_.back().is_run);
      if (is_open && found_.back().named().empty()) at = read_entries(sentence, at);
    }
    if (!is_first || !announces(sentence)) return;
    if (found_.empty() || !found_.back().entries.empty()) found_.push_back({index_});
    read_entries(sentence, 0);
  }

  std::vector<Announcement> found_;
  std::set<std::string> names_;
  std::size_t index_ = 0;
};

}  // namespace

std::vector<Announcement::Entry> Announcement::named() const {
  std::vector<Entry> kept = entries;
  std::erase_if(kept, [](const Entry& entry) { return entry.name.empty(); });
  return kept;
}

std::vector<Announcement> read_announcements(Sentences sentences) {
  const auto found = AnnouncementReader().read(sentences, Sentence::Section::input);
  return found.empty() ? AnnouncementReader().read(sentences, Sentence::Section::story) : found;
}

}  // namespace grader::constraints
