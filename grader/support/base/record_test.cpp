#include "support/base/record.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace grader {
namespace {

enum class Shade { red, dark_blue };
NameTable<Shade> name_table(Shade) {
  return {{Shade::dark_blue, "dark-blue"}, {Shade::red, "red"}};
}

struct Swatch {
  Shade shade = Shade::red;
  int count = 7;
  std::optional<double> weight{};
  std::vector<std::string> labels{};
  std::string secret{};
};

void map_fields(Of<Swatch> auto& v, auto map) {
  map(v, Field{"shade", v.shade}, Field{"count", v.count}, Field{"weight", v.weight},
      Field{"labels", v.labels}, Unkept{v.secret});
}

using SwatchOrWords = std::variant<Swatch, Message>;

void map_fields(Of<SwatchOrWords> auto& v, auto map) {
  map.one_of(v, Alternative<Swatch>{"swatch"}, Alternative<Message>{"words"});
}

static_assert(MadeOf<Message, Field<std::string>, Field<std::string>>);
static_assert(!MadeOf<Message, Field<std::string>>);
static_assert(!MadeOf<Swatch, Field<Shade>, Field<int>>);

template <typename Value>
std::string record_fault(const std::string& text, const RecordLimits& limits = {}) {
  try {
    from_record<Value>(text, limits);
    return "";
  } catch (const RecordError& error) {
    return error.what();
  }
}

TEST(NameTable, PairsEachValueWithItsName) {
  EXPECT_EQ(to_string(Shade::red), "red");
  EXPECT_EQ(named<Shade>("dark-blue"), Shade::dark_blue);
  EXPECT_EQ(named<Shade>("dark_blue"), std::nullopt);
  EXPECT_THAT(names_of<Shade>(), testing::ElementsAre("dark-blue", "red"));
}

TEST(Record, NamesItsFieldsAndValues) {
  const std::string text = R"({"count":-2,"labels":["가",""],"shade":"dark-blue","weight":0.1})";
  EXPECT_EQ(to_record(Swatch{Shade::dark_blue, -2, 0.1, {"가", ""}, "unsaid"}), text);
  EXPECT_EQ(to_record(from_record<Swatch>(text)), text);
  EXPECT_EQ(to_record(Swatch{}), R"({"count":7,"labels":[],"shade":"red","weight":null})");
}

TEST(Record, OpensWithFewerFieldsOrMore) {
  const auto swatch = from_record<Swatch>(R"({"weight":2,"later":[1],"secret":"x"})");
  EXPECT_EQ(swatch.count, 7);
  EXPECT_EQ(swatch.weight, 2);
  EXPECT_EQ(swatch.secret, "");
  EXPECT_EQ(record_fault<Swatch>(R"({"shade":"red"})", {.needs_every_field = true}),
            "count is missing");
}

TEST(Record, NamesTheTypeThatAVariantHolds) {
  const std::string text = R"({"words":{"en":"a","ko":"가"}})";
  EXPECT_EQ(to_record(SwatchOrWords(Message{"a", "가"})), text);
  EXPECT_EQ(std::get<Message>(from_record<SwatchOrWords>(text)).ko, "가");
  EXPECT_EQ(record_fault<SwatchOrWords>(R"({"other":{}})"), "the record is not of a known kind");
}

TEST(Record, CarriesAnyBytesAndGrowsByAThirdAtMost) {
  EXPECT_EQ(to_record(std::string("\xff\n")), R"({"base64":"/wo="})");
  for (int byte = 0; byte < 256; ++byte) {
    for (const std::size_t size : {1, 3000}) {
      const std::string bytes(size, static_cast<char>(byte));
      EXPECT_EQ(from_record<std::string>(to_record(bytes)), bytes);
      EXPECT_LE(to_record(bytes).size(), size * 4 / 3 + 20);
    }
  }
  for (const std::string bytes : {"\xed\xa0\x80", "\xc0\x80", "\xf4\x90\x80\x80", "\xef\xbf\xbf"})
    EXPECT_EQ(from_record<std::string>(to_record(bytes)), bytes);
}

TEST(Record, HasAMapAsPairsSinceAKeyMayBeAnyBytes) {
  using Counts = std::map<std::string, int>;
  const Counts counts{{"a", 1}, {"\xff", 2}};
  EXPECT_EQ(to_record(counts), R"([["a",1],[{"base64":"/w=="},2]])");
  EXPECT_EQ(from_record<Counts>(to_record(counts)), counts);
  EXPECT_EQ(record_fault<Counts>(R"([["a"]])"), "the record is not a pair");
}

TEST(Record, CarriesEveryNumber) {
  const std::vector<double> reals{HUGE_VAL, -HUGE_VAL, 1.0 / 3, 5e-324, 1e308};
  EXPECT_EQ(from_record<std::vector<double>>(to_record(reals)), reals);
  EXPECT_TRUE(std::isnan(from_record<double>(to_record(std::nan("")))));
  const std::vector<std::int64_t> wholes{INT64_MIN, INT64_MAX};
  EXPECT_EQ(from_record<std::vector<std::int64_t>>(to_record(wholes)), wholes);
}

TEST(Record, RefusesAValueOfAnotherType) {
  for (const auto& [text, fault] : {std::pair{R"({"count":1.5})", "count is not a whole number"},
                                    {R"({"count":null})", "count is not a whole number"},
                                    {R"({"count":2147483648})", "count is not in range"},
                                    {R"({"count":18446744073709551615})", "count is not in range"},
                                    {R"({"shade":0})", "shade is not text"},
                                    {R"({"shade":"green"})", "shade is not a known name"},
                                    {R"({"weight":"1"})", "weight is not a number"},
                                    {R"({"labels":"a"})", "labels is not a list"},
                                    {R"({"labels":[{"base64":"%"}]})", "labels is not Base64"},
                                    {"[]", "the record is not an object"},
                                    {"{", "it is not JSON"}})
    EXPECT_EQ(record_fault<Swatch>(text), fault) << text;
}

TEST(Record, RefusesTooManyPartsButCountsNoneInText) {
  const RecordLimits limits{.deepest = 2, .most_parts = 7};
  EXPECT_EQ(record_fault<Swatch>(R"({"labels":["\"[[[,,,","\\","[[["]})", limits), "");
  EXPECT_EQ(record_fault<Swatch>(R"({"labels":["","","",""]})", limits), "it has too many parts");
  EXPECT_EQ(record_fault<Swatch>(R"({"later":[[]]})", limits), "it has too many parts");
  EXPECT_EQ(record_fault<Swatch>(std::string(100'000, '[')), "it has too many parts");
}

}  // namespace
}  // namespace grader
