#include <gmock/gmock.h>

#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {
namespace {

/// A hidden worksheet, then one with those rows. Style 1 shows a date.
std::string workbook_with(const std::string& rows) {
  const auto worksheet = [](const std::string& data) {
    return "<worksheet><sheetData>" + data + "</sheetData></worksheet>";
  };
  return make_zip(
      {{"xl/_rels/workbook.xml.rels", R"(<Relationships>
          <Relationship Id="a" Type="x/worksheet" Target="worksheets/old.xml"/>
          <Relationship Id="b" Type="x/worksheet" Target="/xl/worksheets/new.xml"/>
          <Relationship Id="c" Type="x/sharedStrings" Target="texts.xml"/>
          <Relationship Id="d" Type="x/styles" Target="styles.xml"/></Relationships>)"},
       {"xl/workbook.xml",
        R"(<workbook><sheets><sheet r:id="a" state="hidden"/><sheet r:id="b"/></sheets></workbook>)"},
       {"xl/texts.xml",
        "<sst><si><t>id</t></si><si><t>name</t></si>"
        "<si><r><t>박</t></r><r><t>민아</t></r><rPh><t>pak</t></rPh></si></sst>"},
       {"xl/styles.xml",
        R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>)"},
       {"xl/worksheets/old.xml", worksheet(R"(<row><c t="s"><v>0</v></c></row>)")},
       {"xl/worksheets/new.xml",
        worksheet(R"(<row r="2"><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)" + rows)}});
}

Sheet sheet_in_workbook(const std::string& bytes) {
  return {Scratch().write("class.xlsx", bytes), {}, {"id", "name"}, verbatim("'id'")};
}

std::string four_cells_of(const Sheet& sheet) {
  std::string text;
  for (const Sheet::Row& row : sheet.rows())
    text += fmt::format("{}: {},{},{},{}|", row.line, row[0], row[1], row[2], row[3]);
  return text;
}

TEST(Workbook, IsReadAsItIsShownAndFilledInPlace) {
  const Sheet sheet = sheet_in_workbook(workbook_with(
      R"(<row r="3"><c r="A3"><v>2.0231234E7</v></c><c r="B3" t="s"><v>2</v></c>
           <c r="D3" s="1"><v>46450.75</v></c></row>
         <row r="7"><c t="inlineStr"><is><t>007</t></is></c><c r="C7" t="s"><v>1</v></c></row>)"));
  EXPECT_EQ(four_cells_of(sheet), "3: 20231234,박민아,,2027-03-04 18:00:00|7: 007,,name,|");
  EXPECT_EQ(four_cells_of(sheet_in_workbook(sheet.filled(2, {{0, "87.5"}, {1, "0"}}))),
            "3: 20231234,박민아,87.5,2027-03-04 18:00:00|7: 007,,0,|");
}

TEST(Workbook, AFormulaIsNeverOverwrittenAndDamageIsNamed) {
  const std::string bytes = workbook_with("<row><c><v>1</v></c><c><f>A3*2</f><v>2</v></c></row>");
  EXPECT_THAT(refusal([&] { sheet_in_workbook(bytes).filled(1, {{0, "5"}}); }),
              testing::HasSubstr("the cell B3 holds a formula"));
  EXPECT_THAT(refusal([&] { sheet_in_workbook(bytes.substr(0, bytes.size() / 2)); }),
              testing::HasSubstr("damaged"));
  EXPECT_THAT(refusal([&] { sheet_in_workbook(make_zip({{"a.txt", ""}})); }),
              testing::HasSubstr("is not an .xlsx workbook"));
}

}  // namespace
}  // namespace grader
