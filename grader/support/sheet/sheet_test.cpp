#include "support/sheet/sheet.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/base/encoding.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"
#include "support/sheet/moment.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Sheet sheet_of(const std::string& bytes, const Encoding& encoding = {"CP949"}) {
  return {Scratch().write("class.csv", bytes), encoding, {"id", "name"}, verbatim("'id'")};
}

std::string cells_of(const std::string& bytes) {
  const Sheet sheet = sheet_of(bytes);
  std::string text;
  for (const Sheet::Row& row : sheet.rows())
    text += row[sheet.column({"id"})] + "=" + row[sheet.column({"name"})] + "|";
  return text;
}

std::string saved_as(const std::string& encoding, const std::string& text) {
  return convert(text, "UTF-8", encoding).value();
}

TEST(Sheet, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = "id,name\n007,\"Park, 민아\"\n8,똠방\n";
  for (const std::string& bytes : {
           clean,
           "\ufeff" + clean,
           replace_all(clean, "\n", "\r\n"),
           replace_all(clean, "\n", "\r"),
           saved_as("CP949", clean),
           saved_as("UTF-16LE", "\ufeff" + clean),
           saved_as("UTF-16BE", "\ufeff" + clean),
           saved_as("UTF-16LE", "\ufeffID\tName\r\n007\tPark, 민아\r\n8\t똠방\r\n"),
           std::string("ID;NAME\n007;Park, 민아\n8;똠방"),
           std::string("sep=;\nid;name\n007;Park, 민아\n8;똠방\n"),
           "Algorithms, spring\n,\n" + clean + ",\n\n",
           std::string(" Name , ID ,\n\"Park, 민아\", =\"007\" ,\n\n똠방\u00a0,'8,\n"),
           replace_all(clean, "민", "\u1106\u1175\u11ab"),
       }) {
    EXPECT_EQ(cells_of(bytes), "007=Park, 민아|8=똠방|") << bytes;
  }
}

TEST(Sheet, NamesWhatItCannotRead) {
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "no row of headings with 'id'"},
           {"a,b\n1,2\n", "no row of headings"},
           {"PK\x03\x04...", "workbook"},
           {"id,name\n1,a\n2,\"b\n3,c\n", "class.csv:3: a quotation mark"},
           {"id,name\n1,Park, Mina\n", "class.csv:2: the row has more cells"},
           {"id,name\n" + std::string(2'100'000, ','), "too many cells"},
       }) {
    EXPECT_THAT(refusal([&bytes = bytes] { sheet_of(bytes); }), HasSubstr(cause));
  }
}

TEST(Sheet, IsReadAndFilledInTheNamedEncodingAlone) {
  for (const auto& [encoding, name] :
       {std::pair{"CP1252", "Conceição"}, {"CP932", "表十郎"}, {"GBK", "王芳"}}) {
    const std::string start = fmt::format("id,name,mark\r\n1,{},", name);
    const Sheet sheet = sheet_of(saved_as(encoding, start), {encoding});
    EXPECT_EQ(sheet.rows().at(0)[1], name);
    EXPECT_EQ(sheet.filled(2, {{0, "7"}}), saved_as(encoding, start + "7"));
    EXPECT_THAT(refusal([&, saved = saved_as(encoding, start)] { sheet_of(saved, {}); }),
                HasSubstr("--encoding"));
  }
}

TEST(Sheet, FillingChangesOnlyThoseCells) {
  const std::string before =
      "Title\r\nid;name;mark\r\n1;\"가;\"\"나\";\"\"\r\n\r\n2; b ;old\r\n3;c";
  const std::string after =
      "Title\r\nid;name;mark\r\n1;\"가;\"\"나\";\"9,5\"\r\n\r\n2; b ;old\r\n3;c;7";
  for (const auto& [encoding, mark] :
       {std::pair{"UTF-8", ""}, {"UTF-8", "\ufeff"}, {"CP949", ""}, {"UTF-16LE", "\ufeff"}}) {
    EXPECT_EQ(sheet_of(saved_as(encoding, mark + before)).filled(2, {{0, "9,5"}, {2, "7"}}),
              saved_as(encoding, mark + after))
        << encoding;
  }
}

TEST(Csv, NoCellIsAFormula) {
  EXPECT_EQ(csv_line({"=1+1", "+a", "-b", "@c", " =d", "\te", "f;=g", "h-i", "\"j\""}),
            "'=1+1,'+a,'-b,'@c,' =d,\"'\te\",\"f;'=g\",h-i,\"\"\"j\"\"\"\r\n");
}

RC_GTEST_PROP(Csv, IsReadBackAsWritten, ()) {
  const std::string name =
      "x" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,;\"\n\t '"))) + "x";
  RC_ASSERT(cells_of(csv_line({"id", "name"}) + csv_line({"1", name})) == "1=" + name + "|");
}

std::string in_seoul(const std::string& text, DateOrder order = DateOrder::unknown) {
  return to_iso(parse_moment(text, "Asia/Seoul", order).moment, "Asia/Seoul");
}

TEST(Moment, HasManySpellings) {
  for (const char* text :
       {"2027-03-04 21:05", "2027/3/4 21:05:00", "2027.03.04. 21:05", "2027. 3. 4. 오후 9:05:00",
        "2027년 3월 4일 (목) 오후 9시 5분", "목요일, 4 3월 2027, 9:05 PM",
        "2027년 3월 4일, 목요일, 오후 9:05", "Thursday, 4 March 2027, 9:05 PM",
        "March 4th, 2027 at 9:05 p.m.", "4-Mar-27 21:05", "4.3.2027 21:05", "2027-03-04T12:05:00Z",
        "2027-03-04 12:05:00 UTC", "2027-03-04T04:05:00.000000-08:00", "2027-03-04 21:05 KST",
        "2027-03-04 21:05 +0900"}) {
    EXPECT_EQ(in_seoul(text), "2027-03-04T21:05:00+09:00") << text;
  }
  EXPECT_EQ(in_seoul("2027-03-04 12:00 AM"), "2027-03-04T00:00:00+09:00");
  EXPECT_EQ(in_seoul("2027-03-04 24:00"), "2027-03-05T00:00:00+09:00");
}

TEST(Moment, IsNeverGuessedAt) {
  EXPECT_THAT(refusal([] { in_seoul("3/4/2027 9:00"); }), HasSubstr("which number is the month"));
  EXPECT_THAT(refusal([] { in_seoul("3/4/27"); }), HasSubstr("which number is the year"));
  EXPECT_THAT(refusal([] { in_seoul("2027-03-04 9:00 EST"); }), HasSubstr("time zone"));
  EXPECT_THAT(refusal([] { parse_moment("2027-03-04", ""); }), HasSubstr("needs a time zone"));
  for (const char* text : {"", "soon", "2027-02-29", "2027-13-01", "2027-03-04 25:00", "46450.5"})
    EXPECT_THAT(refusal([&] { in_seoul(text); }), HasSubstr("is not a date")) << text;
  EXPECT_EQ(in_seoul("3/4/2027", date_order_of({"3/4/2027", "", "3/14/2027"})),
            "2027-03-04T00:00:00+09:00");
  EXPECT_EQ(in_seoul("3/4/2027", date_order_of({"14/4/2027"})), "2027-04-03T00:00:00+09:00");
}

TEST(Moment, ADeadlineLastsToTheEndOfItsDayAndKnowsSummerTime) {
  const auto due = [](const char* text) {
    return to_iso(parse_moment(text, "America/New_York").due, "");
  };
  EXPECT_EQ(due("2027-03-13"), "2027-03-14T04:59:59Z");
  EXPECT_EQ(due("2027-03-14 11:59 PM"), "2027-03-15T03:59:59Z");
  EXPECT_EQ(due("2027-03-14 18:00"), "2027-03-14T22:00:00Z");
}

RC_GTEST_PROP(Moment, AnyTextIsADateOrAnInputError, ()) {
  const Strings parts{"2027", "3", "04", "99999999999", "-", "/", ":",
                      ".",    " ", "pm", "mar",         "+", "T"};
  const std::string text = join(*rc::gen::container<Strings>(rc::gen::elementOf(parts)), "");
  RC_ASSERT(!refusal([&] { in_seoul(text, date_order_of({text})); }).empty());
}

TEST(Period, IsReadInEitherLanguage) {
  for (const char* text : {"36h", "1 day 12 hours", "1.5 days", "1일 12시간"})
    EXPECT_EQ(parse_period(text).length(), 36h) << text;
  for (const char* text : {"", "2", "-1 day", "3 months", "99999 days"})
    EXPECT_THAT(refusal([&] { parse_period(text); }), HasSubstr("length of time")) << text;
}

}  // namespace
}  // namespace grader
