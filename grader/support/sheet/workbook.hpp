#pragma once

#include <map>

#include "support/archive/archive.hpp"
#include "support/base/text.hpp"

namespace grader {

/// An .xlsx file. Every function throws InputError, with no name for the file.
class Workbook {
 public:
  explicit Workbook(const Blob& file);

  /// By the number of each row that has cells. A date is written as `2027-03-04 23:59:00`.
  using Cells = std::map<int, Strings>;

  /// Those that are not hidden.
  std::size_t worksheets() const { return worksheets_.size(); }
  Cells cells_of(std::size_t worksheet, std::size_t most_cells) const;

  /// The file again, with numbers in one column of those rows.
  std::string filled(std::size_t worksheet, std::size_t column,
                     const std::map<int, std::string>& numbers) const;

 private:
  const std::string& part(const std::string& path) const;
  void read_styles(const std::string& xml);

  std::vector<ZipEntry> parts_;
  Strings worksheets_;  ///< their parts
  Strings shared_texts_;
  std::vector<bool> date_styles_;
  bool counts_from_1904_ = false;
};

}  // namespace grader
