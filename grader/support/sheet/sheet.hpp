#pragma once

#include <map>
#include <optional>

#include "support/base/error.hpp"
#include "support/base/files.hpp"
#include "support/base/text.hpp"
#include "support/sheet/workbook.hpp"

namespace grader {

/// A table as a spreadsheet saves it: as .xlsx, or with commas, semicolons or tabs, and perhaps
/// with a title above its headings. Of a workbook it is the first worksheet that has such headings.
class Sheet {
 public:
  struct Cell {
    std::string text;  ///< composed UTF-8, without the blanks around it
    std::size_t begin = 0;
    std::size_t end = 0;  ///< in the file, with any quotes
  };

  struct Row {
    int line = 1;
    std::vector<Cell> cells;

    /// Empty if the row is shorter, or there is no such column.
    const std::string& operator[](std::optional<std::size_t> column) const;
  };

  /// The headings are the row near the top that has most of `known`, which are folded. Throws
  /// InputError, which says that `wanted` is missing if there is no such row.
  Sheet(const fs::path& file, const Encoding& encoding, const Strings& known,
        const Message& wanted);

  const fs::path& file() const { return file_; }
  void rename(fs::path file) { file_ = std::move(file); }  ///< for its messages
  const Row& headings() const { return headings_; }

  /// Those below the headings that are not blank.
  const std::vector<Row>& rows() const { return rows_; }

  /// Of the first of these folded headings that it has.
  std::optional<std::size_t> column(const Strings& names) const;

  /// The file's own mark between units and tenths.
  char decimal_mark() const;

  InputError error(const Row& row, const Message& message) const;

  /// The bytes of the file with one column's cells replaced, by position in `rows`, and nothing
  /// else changed. The values are numbers, written with `decimal_mark`.
  std::string filled(std::size_t column, const std::map<std::size_t, std::string>& values) const;

 private:
  using Rank = std::pair<std::ptrdiff_t, std::size_t>;

  void read_text(const Encoding& encoding, const Strings& known);
  void read_workbook(const Strings& known);
  bool offer_headings(const Row& row, const Strings& known);
  void add_row(Row row);

  fs::path file_;
  std::string bytes_;     ///< in UTF-8, and otherwise as saved
  std::string encoding_;  ///< of the file
  char separator_ = ',';
  std::optional<Workbook> workbook_;
  std::size_t worksheet_ = 0;
  Rank rank_{0, SIZE_MAX};  ///< of the headings: how many are known, and how many there are
  Row headings_;
  std::vector<Row> rows_;
};

/// A number with `.` or `,` before its fraction. Empty for `1,000` too, which could be either.
std::optional<double> parse_decimal(std::string_view text);

/// As parse_decimal, but its thousands may be set apart, as in `1,000.00` and `1.000,00`. Empty for
/// `1.000` too.
std::optional<double> parse_grouped(std::string_view text);

/// As headings are compared: folded, and with `#` as the word `number`.
std::string heading_key(std::string_view heading);

/// One line of CSV. A cell that a spreadsheet would take for a formula gets `'` in front.
std::string csv_line(const Strings& cells);

}  // namespace grader
