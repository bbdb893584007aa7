#include <algorithm>

#include "problems/input/description/table.hpp"
#include "problems/input/validation/reading.hpp"

namespace grader::input {
namespace {

class GridReader {
 public:
  GridReader(const Grid& grid, Reading& reading)
      : grid_(grid), reading_(reading), scanner_(reading.scanner) {}

  void read() {
    scanner_.open(grid_.name);
    start_ = scanner_.position.offset;
    table_.rows = reading_.length(grid_.rows, Scanner::Items::lines);
    for (std::int64_t row = 0; row < table_.rows; ++row) read_row(row == 0);
    scanner_.close();
    if (scanner_.json()) scanner_.end_line();
    if (table_.cells.empty()) {
      throw Flaw{start_, tr("a grid has at least one cell")};
    }
    for (const Grid::Count& count : grid_.counts) check_count(count);
    if (grid_.route) check_route(*grid_.route);
    if (grid_.regions) check_regions(*grid_.regions);
    if (reading_.watches(grid_.series)) reading_.data[grid_.series] = std::move(rows_);
    reading_.keep({&grid_, std::move(table_.cells), table_.cols});
  }

 private:
  void read_row(bool first) {
    const std::size_t row_start = scanner_.position.offset;
    const auto before = std::ssize(table_.cells);
    if (grid_.spaced) {
      read_spaced_row();
    } else {
      const auto letters = reading_.letters(grid_.name, grid_.cols, grid_.alphabet, false);
      table_.cells.insert(table_.cells.end(), letters.begin(), letters.end());
      for (std::size_t at = scanner_.position.token + (scanner_.json() ? 1 : 0);
           const std::int64_t letter : letters) {
        offsets_.push_back(at);
        at += letter < 0x80 ? 1 : grid_.spell(letter).size();
      }
    }
    if (reading_.watches(grid_.series)) note_row(before);
    scanner_.end_line();
    const auto width = static_cast<std::int64_t>(reading_.scope[grid_.cols].low / one);
    if (first) table_.cols = width;
    if (width == table_.cols) return;
    throw Flaw{row_start, tr("this row has {} cells, but the first has {}", width, table_.cols)};
  }

  /// The row that starts with cell `first` has just been read.
  void note_row(std::int64_t first) {
    if (first == std::ssize(table_.cells)) return;
    Datum row{grid_.spaced ? Datum::Kind::letters : Datum::Kind::word,
              {table_.cells.begin() + first, table_.cells.end()}};
    if (grid_.values) {
      row = reading_.numbers_since(offsets_[first], *grid_.values, reading_.span(*grid_.values),
                                   std::move(row.values));
    } else {
      row.alphabet = &grid_.alphabet;
      row.editable = true;
    }
    row.place = grid_.spaced ? Excerpt{offsets_[first], row_end_ - offsets_[first]}
                             : reading_.excerpt_since(scanner_.position.token);
    rows_.items.push_back(std::move(row));
  }

  void read_spaced_row() {
    scanner_.open(tr("a row"));
    const std::int64_t width = reading_.length(grid_.cols, Scanner::Items::words);
    const Span span = grid_.values ? reading_.span(*grid_.values) : Span{};
    for (std::int64_t col = 0; col < width; ++col) {
      table_.cells.push_back(grid_.values ? reading_.number(*grid_.values, span) : read_letter());
      offsets_.push_back(scanner_.position.token);
    }
    row_end_ = scanner_.position.offset;
    scanner_.close();
  }

  std::int64_t read_letter() {
    const std::string word = scanner_.word(grid_.name, true);
    std::string_view rest = word;
    const std::int64_t letter = rest.empty() ? -1 : take_letter(rest);
    if (rest.empty() && grid_.alphabet.has(letter)) return letter;
    throw scanner_.flaw(
        tr("a cell is {}, but must be one of `{}`", quote(word), grid_.alphabet.text));
  }

  /// Too many are blamed on the first that is one too many.
  void check_count(const Grid::Count& count) {
    const Span span = reading_.span(count.count);
    std::int64_t found = 0;
    std::size_t place = start_;
    for (std::size_t i = 0; i < table_.cells.size(); ++i) {
      if (table_.cells[i] == count.cell && found++ == span.high) place = offsets_[i];
    }
    reading_.settle(count.count, found, span, place);
  }

  void check_route(const Grid::Route& route) const {
    if (!table_.route(route).empty()) return;
    throw Reading::breach(
        offsets_[table_.find(route.from)],
        tr("no route leads from {} to {}", grid_.describe(route.from), grid_.describe(route.to)),
        reading_[grid_.rows].place);
  }

  void check_regions(const Grid::Regions& rule) {
    const auto regions = table_.regions(rule.cell);
    for (const auto& region : regions) {
      reading_.settle(rule.size, std::ssize(region), offsets_[region.front()]);
    }
    reading_.settle(rule.count, std::ssize(regions), start_);
  }

  const Grid& grid_;
  Reading& reading_;
  Scanner& scanner_;
  Table table_;
  std::vector<std::size_t> offsets_;  ///< of each cell
  std::size_t start_ = 0;
  std::size_t row_end_ = 0;  ///< of the last cell of a spaced row
  Datum rows_;
};

}  // namespace

void read_grid(const Grid& grid, Reading& reading) {
  GridReader(grid, reading).read();
}

}  // namespace grader::input
