// SpreadsheetML, as ECMA-376 describes it. libarchive reads the zip, and pugixml its parts.

#include "support/sheet/workbook.hpp"

#include <cmath>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "support/base/error.hpp"
#include "support/base/names.hpp"
#include "support/base/units.hpp"
#include "support/sheet/moment.hpp"

namespace grader {
namespace {

constexpr std::size_t most_columns = 16'384;

InputError not_a_workbook() {
  return InputError(tr("it is damaged, or is not an .xlsx workbook; save it as .xlsx or CSV"));
}

pugi::xml_document parsed(const std::string& xml) {
  constexpr std::ptrdiff_t most_tags = 2'000'000;
  if (std::ranges::count(xml, '<') + std::ranges::count(xml, '=') > most_tags) {
    throw InputError(tr("it has too many cells; save the list alone, or as CSV"));
  }
  pugi::xml_document document;
  if (!document.load_buffer(
          xml.data(), xml.size(),
          pugi::parse_default | pugi::parse_declaration | pugi::parse_ws_pcdata_single))
    throw not_a_workbook();
  return document;
}

/// Some writers put a namespace's prefix on every name.
std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node node : parent) {
    if (local_name(node.name()) == name) found.push_back(node);
  }
  return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

/// Of a string and its runs, without their phonetic guides.
std::string text_in(pugi::xml_node string) {
  std::string text = child(string, "t").child_value();
  for (const pugi::xml_node run : children(string, "r")) text += child(run, "t").child_value();
  return replace_all(text, "_x000D_", "");
}

/// From a reference such as `AB12`. A cell that has none follows the one before.
std::size_t column_of(pugi::xml_node cell, std::size_t next) {
  std::size_t column = 0;
  for (const char letter : std::string_view(cell.attribute("r").value())) {
    if (letter < 'A' || letter > 'Z') break;
    column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    if (column > most_columns) throw not_a_workbook();
  }
  return column == 0 ? next : column - 1;
}

std::string letters_of(std::size_t column) {
  return (column >= 26 ? letters_of(column / 26 - 1) : "") + static_cast<char>('A' + column % 26);
}

bool is_date_format(std::string_view code) {
  std::string bare;
  char closing = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (closing != 0) {
      if (code[i] == closing) closing = 0;
    } else if (code[i] == '"' || code[i] == '[') {
      closing = code[i] == '[' ? ']' : '"';
    } else if (code[i] == '\\') {
      ++i;
    } else {
      bare += code[i];
    }
  }
  return contains_any(lower_case(bare), {"y", "d"});
}

std::string date_text(double days, bool counts_from_1904) {
  const double days_before_1970 = counts_from_1904 ? 24107 : 25569;
  const Moment moment{Seconds(std::llround((days - days_before_1970) * 24 * 3600))};
  const std::string iso = to_iso(moment, "");
  return iso.substr(0, 10) + (days == std::floor(days) ? "" : " " + iso.substr(11, 8));
}

/// With each row's number. A row that has none follows the one before.
std::vector<std::pair<int, pugi::xml_node>> rows_in(const pugi::xml_document& worksheet) {
  std::vector<std::pair<int, pugi::xml_node>> rows;
  for (const pugi::xml_node row : children(child(worksheet.document_element(), "sheetData"), "row"))
    rows.emplace_back(
        row.attribute("r").as_int(rows.empty() ? 1 : rows.back().first % 2'000'000 + 1), row);
  return rows;
}

}  // namespace

Workbook::Workbook(const Blob& file) {
  Quota quota{mebibytes(64), 10'000};
  read_archive(file, quota, {}, [&](const ArchiveEntry& entry) {
    if (entry.is_folder) return;
    std::string& content = parts_.emplace_back(ZipEntry{entry.path, ""}).content;
    entry.extract([&](std::string_view bytes) { content += bytes; });
  });
  std::map<std::string, std::string> targets;
  std::string styles;
  std::string shared;
  const pugi::xml_document links = parsed(part("xl/_rels/workbook.xml.rels"));
  for (const pugi::xml_node link : links.document_element()) {
    const std::string target = link.attribute("Target").value();
    const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
    const std::string_view type = link.attribute("Type").value();
    if (type.ends_with("/worksheet")) targets[link.attribute("Id").value()] = path;
    if (type.ends_with("/styles")) styles = path;
    if (type.ends_with("/sharedStrings")) shared = path;
  }
  if (!styles.empty()) read_styles(part(styles));
  const pugi::xml_document texts = parsed(shared.empty() ? "<sst/>" : part(shared));
  for (const pugi::xml_node text : children(texts.document_element(), "si"))
    shared_texts_.push_back(text_in(text));
  const pugi::xml_document book = parsed(part("xl/workbook.xml"));
  counts_from_1904_ = child(book.document_element(), "workbookPr").attribute("date1904").as_bool();
  for (const pugi::xml_node sheet : children(child(book.document_element(), "sheets"), "sheet")) {
    const auto target = targets.find(
        sheet.find_attribute([](pugi::xml_attribute one) { return local_name(one.name()) == "id"; })
            .value());
    if (target != targets.end() && !is_one_of(target->second, worksheets_) &&
        sheet.attribute("state").as_string("visible") == std::string("visible"))
      worksheets_.push_back(target->second);
  }
}

const std::string& Workbook::part(const std::string& path) const {
  const auto found = std::ranges::find(parts_, path, &ZipEntry::path);
  if (found == parts_.end()) throw not_a_workbook();
  return found->content;
}

void Workbook::read_styles(const std::string& xml) {
  // The built-in formats that show a day, with those of East Asia.
  std::set<int> dates{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58};
  const pugi::xml_document styles = parsed(xml);
  for (const pugi::xml_node format : child(styles.document_element(), "numFmts")) {
    if (is_date_format(format.attribute("formatCode").value()))
      dates.insert(format.attribute("numFmtId").as_int());
  }
  for (const pugi::xml_node style : children(child(styles.document_element(), "cellXfs"), "xf"))
    date_styles_.push_back(dates.contains(style.attribute("numFmtId").as_int()));
}

Workbook::Cells Workbook::cells_of(std::size_t worksheet, std::size_t most_cells) const {
  const auto text_of = [&](pugi::xml_node cell) -> std::string {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "inlineStr") return text_in(child(cell, "is"));
    if (type == "s")
      return value.as_uint() < shared_texts_.size() ? shared_texts_[value.as_uint()] : "";
    if (type != "n" || value.empty()) return value.get();
    const unsigned style = cell.attribute("s").as_uint();
    const double number = value.as_double();
    const bool is_date =
        style < date_styles_.size() && date_styles_[style] && number > 0 && number < 2'000'000;
    // A spreadsheet keeps 15 digits. A longer number comes out with an exponent, and so is no id.
    return is_date ? date_text(number, counts_from_1904_) : fmt::format("{:.15G}", number);
  };
  const pugi::xml_document document = parsed(part(worksheets_.at(worksheet)));
  Cells cells;
  std::size_t count = 0;
  for (const auto& [number, row] : rows_in(document)) {
    std::size_t next = 0;
    for (const pugi::xml_node cell : children(row, "c")) {
      const std::size_t column = column_of(cell, next);
      next = column + 1;
      std::string text = text_of(cell);
      if (text.empty()) continue;
      Strings& texts = cells[number];
      // One shared text may stand in every cell.
      count += std::max(next, texts.size()) - texts.size() + text.size() / 32;
      if (count > most_cells) {
        throw InputError(tr("too many cells: the limit is {}", most_cells));
      }
      texts.resize(std::max(next, texts.size()));
      texts[column] = std::move(text);
    }
  }
  return cells;
}

std::string Workbook::filled(std::size_t worksheet, std::size_t column,
                             const std::map<int, std::string>& numbers) const {
  const pugi::xml_document document = parsed(part(worksheets_.at(worksheet)));
  for (auto [number, row] : rows_in(document)) {
    if (!numbers.contains(number)) continue;
    const std::string_view row_name = row.name();
    const std::string prefix(row_name.substr(0, row_name.find(':') + 1));
    pugi::xml_node cell;
    for (std::size_t next = 0; const pugi::xml_node other : children(row, "c")) {
      const std::size_t own = column_of(other, next);
      next = own + 1;
      if (own < column) continue;
      cell = own == column ? other : row.insert_child_before((prefix + "c").c_str(), other);
      break;
    }
    if (cell.empty()) cell = row.append_child((prefix + "c").c_str());
    if (!child(cell, "f").empty()) {
      throw InputError(tr("the cell {}{} holds a formula; clear it, or name another column",
                          letters_of(column), number));
    }
    cell.remove_children();
    for (const char* name : {"r", "t"}) cell.remove_attribute(name);
    cell.prepend_attribute("r") = fmt::format("{}{}", letters_of(column), number).c_str();
    cell.append_child((prefix + "v").c_str()).text() = numbers.at(number).c_str();
  }
  // The results that the file holds for its formulas are out of date now.
  const pugi::xml_document book = parsed(part("xl/workbook.xml"));
  if (pugi::xml_node calculation = child(book.document_element(), "calcPr")) {
    calculation.remove_attribute("fullCalcOnLoad");
    calculation.append_attribute("fullCalcOnLoad") = "1";
  }
  std::vector<ZipEntry> parts = parts_;
  for (ZipEntry& one : parts) {
    if (one.path != worksheets_[worksheet] && one.path != "xl/workbook.xml") continue;
    std::ostringstream xml;
    (one.path == "xl/workbook.xml" ? book : document).save(xml, "", pugi::format_raw);
    one.content = xml.str();
  }
  return make_zip(parts);
}

}  // namespace grader
