#include "support/sheet/sheet.hpp"

#include <utility>

#include "support/base/encoding.hpp"
#include "support/base/names.hpp"

namespace grader {
namespace {

constexpr Bytes largest_sheet = mebibytes(16);
constexpr std::size_t most_rows_above = 30;
constexpr std::size_t most_worksheets = 20;
constexpr std::size_t most_cells = 2'000'000;
constexpr std::string_view formula_starts = "=+-@";

/// Splits text into rows.
struct RowReader {
  std::string_view bytes;
  char separator;
  std::size_t at;
  int line = 1;
  bool unclosed = false;

  bool done() const { return at >= bytes.size(); }
  bool at_line_end() const { return done() || bytes[at] == '\n' || bytes[at] == '\r'; }

  void read_quoted(std::string& text) {
    for (++at; !done(); text += bytes[at++]) {
      if (bytes[at] == '\n') ++line;
      if (bytes[at] != '"') continue;
      ++at;
      if (done() || bytes[at] != '"') return;
    }
    unclosed = true;
  }

  Sheet::Cell next_cell() {
    Sheet::Cell cell{"", at};
    while (!done() && bytes[at] == ' ') ++at;
    if (!done() && bytes[at] == '"') read_quoted(cell.text);
    while (!at_line_end() && bytes[at] != separator) cell.text += bytes[at++];
    cell.end = at;
    return cell;
  }

  Sheet::Row next_row() {
    Sheet::Row row{line, {next_cell()}};
    while (!at_line_end() && row.cells.size() <= most_cells) {
      ++at;
      row.cells.push_back(next_cell());
    }
    if (bytes.substr(at).starts_with("\r\n")) ++at;
    at = std::min(at + 1, bytes.size());
    ++line;
    return row;
  }
};

/// Without odd blanks, or the wrappings that keep a spreadsheet from taking text for a number.
std::string plain_cell(std::string text) {
  for (const char* blank : {"\u00a0", "\u3000"}) text = replace_all(text, blank, " ");
  for (const char* unseen : {"\u200b", "\ufeff", "\r", "\x1a"})
    text = replace_all(text, unseen, "");
  std::string_view rest = trim(text);
  if (rest.size() >= 3 && rest.starts_with("=\"") && rest.ends_with('"')) {
    rest = rest.substr(2, rest.size() - 3);
  } else if (rest.size() > 1 && rest[0] == '\'' &&
             (is_digit(rest[1]) || contains(formula_starts, rest.substr(1, 1)))) {
    rest.remove_prefix(1);
  }
  return composed(rest);
}

void tidy_cells(Sheet::Row& row) {
  for (Sheet::Cell& cell : row.cells) {
    if (!cell.text.empty()) cell.text = plain_cell(std::move(cell.text));
  }
}

std::size_t filled_width(const Sheet::Row& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].text.empty()) --width;
  return width;
}

bool repeats(const Sheet::Row& row, const Sheet::Row& headings) {
  for (std::size_t i = 0; i < headings.cells.size(); ++i) {
    if (row[i] != headings[i]) return false;
  }
  return true;
}

std::string in_quotes(const std::string& text) {
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

const std::string& Sheet::Row::operator[](std::optional<std::size_t> column) const {
  static const std::string none;
  return column && *column < cells.size() ? cells[*column].text : none;
}

Sheet::Sheet(const fs::path& file, const Encoding& encoding, const Strings& known,
             const Message& wanted)
    : file_(file), bytes_(read_file(file, largest_sheet)) {
  if (bytes_.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError(
        tr("{} is an old or password-protected workbook; save it as .xlsx or CSV", file.string()));
  }
  if (bytes_.starts_with("PK\x03\x04")) {
    read_workbook(known);
  } else {
    read_text(encoding, known);
  }
  if (rank_.first > 0) return;
  throw InputError(tr("{} has no row of headings with {}", file_.string(), wanted));
}

void Sheet::read_workbook(const Strings& known) {
  Workbook::Cells cells;
  const auto row_of = [](const Workbook::Cells::value_type& texts) {
    Row row{texts.first, {}};
    for (const std::string& text : texts.second) row.cells.push_back({plain_cell(text)});
    return row;
  };
  try {
    workbook_.emplace(Blob::of(std::exchange(bytes_, {})));
    for (std::size_t i = 0;
         i < std::min(workbook_->worksheets(), most_worksheets) && rank_.first == 0; ++i) {
      worksheet_ = i;
      cells = workbook_->cells_of(i, most_cells);
      std::size_t seen = 0;
      for (auto texts = cells.begin(); texts != cells.end() && seen++ < most_rows_above; ++texts)
        offer_headings(row_of(*texts), known);
    }
  } catch (const InputError& error) {
    throw InputError(tr("{} cannot be read as a workbook: {}", file_.string(), error.message()));
  }
  for (auto texts = cells.upper_bound(headings_.line); texts != cells.end(); ++texts)
    add_row(row_of(*texts));
}

void Sheet::read_text(const Encoding& encoding, const Strings& known) {
  DecodedText decoded = to_utf8(bytes_, encoding, verbatim(file_));
  bytes_ = std::move(decoded.text);
  encoding_ = std::move(decoded.encoding);
  for (const char separator : {',', ';', '\t'}) {
    RowReader reader{bytes_, separator, bytes_.starts_with("\ufeff") ? 3U : 0U};
    for (std::size_t seen = 0; seen < most_rows_above && !reader.done();) {
      Row row = reader.next_row();
      tidy_cells(row);
      if (filled_width(row) > 0) ++seen;
      if (!reader.unclosed && offer_headings(row, known)) separator_ = separator;
    }
  }
  if (rank_.first == 0) return;

  RowReader reader{bytes_, separator_, headings_.cells.front().begin, headings_.line};
  reader.next_row();
  for (std::size_t cells = 0; !reader.done();) {
    Row row = reader.next_row();
    if (reader.unclosed) {
      throw error(row, tr("a quotation mark is never closed"));
    }
    cells += row.cells.size();
    if (cells > most_cells) {
      throw error(row, tr("too many cells: the limit is {}", most_cells));
    }
    tidy_cells(row);
    if (filled_width(row) > headings_.cells.size()) {
      throw error(row, tr("the row has more cells than the headings; put quotation marks around a "
                          "cell that holds the separator"));
    }
    add_row(std::move(row));
  }
}

void Sheet::add_row(Row row) {
  if (filled_width(row) > 0 && !repeats(row, headings_)) rows_.push_back(std::move(row));
}

/// Takes the row for the headings if it is the best so far.
bool Sheet::offer_headings(const Row& row, const Strings& known) {
  // Folding drops separators, so `student,id` in one cell would pass for a heading.
  const auto is_known = [&](const Cell& cell) {
    return cell.text.find_first_of(",;\t") == std::string::npos &&
           is_one_of(heading_key(cell.text), known);
  };
  const Rank rank(std::ranges::count_if(row.cells, is_known), filled_width(row));
  if (rank <= rank_) return false;
  rank_ = rank;
  headings_ = row;
  return true;
}

std::optional<std::size_t> Sheet::column(const Strings& names) const {
  for (const std::string& name : names) {
    for (std::size_t i = 0; i < headings_.cells.size(); ++i) {
      if (heading_key(headings_[i]) == name) return i;
    }
  }
  return std::nullopt;
}

char Sheet::decimal_mark() const {
  if (workbook_) return '.';
  for (const Row& row : rows_) {
    for (const Cell& cell : row.cells) {
      const std::size_t mark = cell.text.find_last_of(".,");
      if (mark != std::string::npos && mark + 4 != cell.text.size() && parse_grouped(cell.text))
        return cell.text[mark];
    }
  }
  return separator_ == ';' ? ',' : '.';
}

InputError Sheet::error(const Row& row, const Message& message) const {
  return {{file_, row.line}, message};
}

std::string Sheet::filled(std::size_t column,
                          const std::map<std::size_t, std::string>& values) const {
  if (workbook_) {
    std::map<int, std::string> numbers;
    for (const auto& [position, value] : values) numbers[rows_.at(position).line] = value;
    return workbook_->filled(worksheet_, column, numbers);
  }
  std::string result;
  std::size_t copied = 0;
  for (const auto& [position, value] : values) {
    const std::vector<Cell>& cells = rows_.at(position).cells;
    const bool present = column < cells.size();
    const Cell& cell = present ? cells[column] : cells.back();
    result.append(bytes_, copied, (present ? cell.begin : cell.end) - copied);
    if (!present) result.append(column + 1 - cells.size(), separator_);
    const bool had_quotes = present && cell.end > cell.begin && bytes_[cell.begin] == '"';
    result += had_quotes || contains(value, {&separator_, 1}) ? in_quotes(value) : value;
    copied = cell.end;
  }
  result.append(bytes_, copied);
  return convert(result, "UTF-8", encoding_).value();
}

std::optional<double> parse_decimal(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma != std::string_view::npos && comma + 4 == text.size()) return std::nullopt;
  return parse_number(replace_all(text, ",", "."));
}

std::optional<double> parse_grouped(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  const bool is_twice = last != std::string_view::npos && text.find(text[last]) != last;
  std::string whole(is_twice ? text : text.substr(0, last));
  for (const char* mark : {".", "'", "’", " ", "\u202f"}) whole = replace_all(whole, mark, ",");
  const std::string fraction(is_twice || last == std::string_view::npos ? ""
                                                                        : text.substr(last + 1));
  const Strings groups = split_at(whole, ',');
  const auto is_odd = [](const std::string& group) { return group.size() != 3; };
  if (groups.empty() || std::any_of(groups.begin() + 1, groups.end(), is_odd) ||
      (groups.size() == 1 && whole.size() <= 3 && fraction.size() == 3))
    return std::nullopt;
  return parse_number(join(groups, "") + (fraction.empty() ? "" : "." + fraction));
}

std::string heading_key(std::string_view heading) {
  return folded(replace_all(heading, "#", " number "));
}

std::string csv_line(const Strings& cells) {
  Strings written;
  for (const std::string& cell : cells) {
    const std::string_view start = trim(cell).substr(0, 1);
    const bool formula = (!start.empty() && contains(formula_starts, start)) ||
                         cell.starts_with('\t') || cell.starts_with('\r');
    std::string text = formula ? "'" + cell : cell;
    // Where the separator is `;`, a spreadsheet starts a cell there, whatever the quotes say.
    for (const char sign : formula_starts) {
      text = replace_all(text, std::string{';', sign}, std::string{';', '\'', sign});
    }
    const bool plain = text.find_first_of(",;\"\t\r\n") == std::string::npos;
    written.push_back(plain ? text : in_quotes(text));
  }
  return join(written, ",") + "\r\n";
}

}  // namespace grader
