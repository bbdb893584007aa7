#include "problems/inference/constraints/cursor.hpp"

#include <charconv>

namespace grader::constraints {
namespace {

std::int64_t count_in(std::string_view word) {
  std::int32_t count = -1;
  const char* end = word.data() + word.size();
  const bool is_plain = word.size() == 1 || !word.starts_with('0');
  return is_plain && std::from_chars(word.data(), end, count).ptr == end ? count : -1;
}

/// Keywords are few, and those that are numbers are small.
bool fits_variant(Piece& piece, const SampleLine& line) {
  constexpr std::size_t most_variants = 10;
  constexpr std::size_t widest = 7;
  const std::string_view keyword = line.text.substr(0, line.text.find(' '));
  if (const auto known = piece.variants.find(keyword); known != piece.variants.end())
    return known->second == line.width;
  if (keyword.empty() || line.width > widest || piece.variants.size() == most_variants ||
      (is_digit(keyword.back()) &&
       (keyword.size() > 1 || keyword > (piece.variants.size() < 4 ? "8" : ""))))
    return false;
  piece.variants.emplace(keyword, line.width);
  return true;
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    words.push_back(line.substr(0, line.find(' ')));
    line.remove_prefix(std::min(words.back().size() + 1, line.size()));
  }
  return words;
}

std::vector<SampleLine> sample_lines(std::string_view input) {
  std::vector<SampleLine> lines;
  for (const std::string_view text : split_lines(input)) {
    SampleLine line{text, text.empty() ? 0U : 1U};
    char before = ' ';
    for (const char& c : text) {
      const bool has_digit_next = &c != &text.back() && is_digit((&c)[1]);
      const bool is_mark =
          has_digit_next && (c == '-' ? before == ' ' : c == '.' && is_digit(before));
      line.is_numeric = line.is_numeric && (is_digit(c) || c == ' ' || is_mark);
      line.is_spaced_evenly = line.is_spaced_evenly && (c != ' ' || before != ' ');
      line.width += c == ' ' ? 1 : 0;
      before = c;
    }
    lines.push_back(line);
  }
  return lines;
}

std::int64_t Cursor::value(const Announced& size) const {
  return fields[size.field] < 0 ? -1 : fields[size.field] * size.times + size.plus;
}

bool Cursor::fits(Piece& piece, const SampleLine& line) const {
  if (piece.form == Piece::Form::phrase) return true;
  if (!line.is_spaced_evenly || (piece.is_numeric && !line.is_numeric)) return false;
  const auto width = static_cast<std::int64_t>(line.width);
  switch (piece.form) {
    case Piece::Form::fields:
      return line.width == piece.width;
    case Piece::Form::array:
      if (!piece.is_numeric && std::ssize(line.text) != 2 * width - 1) return false;
      return piece.length ? width == value(*piece.length) : width > 0;
    case Piece::Form::counted:
      return width > 0 && count_in(line.text.substr(0, line.text.find(' '))) == width - 1;
    case Piece::Form::letters:
      return width == 1 && std::ssize(line.text) == value(*piece.length);
    default:
      return fits_variant(piece, line);
  }
}

bool Cursor::advance(Piece& piece) {
  const std::int64_t count = !piece.is_run ? 1
                             : piece.count ? value(*piece.count)
                                           : std::ssize(rest);
  if (count < 0 || count > std::ssize(rest)) return false;
  for (const SampleLine& line : rest.first(count)) {
    if (!fits(piece, line)) return false;
  }
  if (!piece.is_run && piece.form == Piece::Form::fields) {
    for (const std::string_view word : words_of(rest[0].text)) fields.push_back(count_in(word));
  }
  rest = rest.subspan(count);
  return true;
}

std::optional<Cursor> start_of_cases(const Layout& layout, std::span<const SampleLine> lines) {
  if (lines.empty()) return std::nullopt;
  if (layout.loop == Layout::Loop::first_line)
    return count_in(lines[0].text) > 0 ? std::optional(Cursor{lines.subspan(1)}) : std::nullopt;
  if (layout.loop != Layout::Loop::last_line) return Cursor{lines};
  if (lines.back().text != layout.last_line) return std::nullopt;
  return Cursor{lines.first(lines.size() - 1)};
}

std::optional<std::size_t> walk_lines(Layout& layout, std::span<const SampleLine> lines,
                                      const PieceVisitor& visit) {
  std::optional<Cursor> cursor = start_of_cases(layout, lines);
  if (!cursor) return std::nullopt;
  std::size_t cases = 0;
  std::vector<std::string_view> texts;
  for (; !cursor->rest.empty(); ++cases) {
    if (cases > 0 && layout.loop == Layout::Loop::once) return std::nullopt;
    if (layout.loop == Layout::Loop::last_line && cursor->rest[0].text == layout.last_line)
      return std::nullopt;
    cursor->fields.clear();
    for (std::size_t i = 0; i < layout.pieces.size(); ++i) {
      const std::span<const SampleLine> before = cursor->rest;
      if (!cursor->advance(layout.pieces[i])) return std::nullopt;
      if (!visit) continue;
      texts.clear();
      for (const SampleLine& line : before.first(before.size() - cursor->rest.size()))
        texts.push_back(line.text);
      visit(i, texts);
    }
  }
  const bool is_miscounted = layout.loop == Layout::Loop::first_line &&
                             static_cast<std::int64_t>(cases) != count_in(lines[0].text);
  return is_miscounted ? std::nullopt : std::optional(cases);
}

std::optional<std::size_t> walk(Layout& layout, std::string_view input, const PieceVisitor& visit) {
  return walk_lines(layout, sample_lines(input), visit);
}

}  // namespace grader::constraints
