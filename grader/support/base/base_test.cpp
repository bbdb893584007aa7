#include <fcntl.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <sys/stat.h>

#include "support/base/display.hpp"
#include "support/base/encoding.hpp"
#include "support/base/error.hpp"
#include "support/base/hash.hpp"
#include "support/base/json_value.hpp"
#include "support/base/names.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

using namespace std::literals;
using testing::HasSubstr;

TEST(Names, LongTextIsComposedAsShortTextIs) {
  std::string apart;
  std::string together;
  for (int i = 0; i < 500; ++i) {
    apart += "e\u0301\u1112\u1161\u11ab";
    together += "\u00e9한";
  }
  EXPECT_EQ(composed(apart), together);
  const std::string unbroken = replace_all(together, "\u00e9", "글");
  EXPECT_EQ(composed(unbroken), unbroken);
}

std::string decoded(std::string_view bytes, const std::string& encoding = "utf-8") {
  try {
    return decode_text(bytes, Encoding::named(encoding), verbatim("it"));
  } catch (const EncodingError& error) {
    return error.what();
  } catch (const InputError&) {
    return "(binary)";
  }
}

TEST(Units, ReadsTimesAndBinarySizes) {
  const std::pair<const char*, Duration> times[] = {
      {"2s", 2s},       {" 1.5 s ", 1500ms}, {"500ms", 500ms}, {"2초", 2s},   {"3", 3s},
      {"1,000 MS", 1s}, {"1ms", 1ms},        {"60min", 1h},    {"10m", 10min}};
  for (const auto& [text, time] : times) EXPECT_EQ(parse_duration(text), time) << text;
  const std::pair<const char*, std::int64_t> sizes[] = {
      {"256MiB", 268435456},     {"256 MB", 268435456}, {"64k", 65536}, {"2", 2097152}, {"1B", 1},
      {"1,024 KB", 1024 * 1024}, {"1024GiB", 1LL << 40}};
  for (const auto& [text, size] : sizes) EXPECT_EQ(parse_bytes(text).count, size) << text;
}

TEST(Units, RefusesWhatIsMalformedOrOutOfRange) {
  for (const char* text : {"", "s", "0", "-1s", "0.5ms", "3601", "1,5s", "1.2.3", "nan", "2 MB"}) {
    EXPECT_THROW(parse_duration(text), InputError) << text;
  }
  for (const char* text : {"", "MiB", "0", "-1", "0.5B", "1025GiB", "1,5G", "inf", "2s"}) {
    EXPECT_THROW(parse_bytes(text), InputError) << text;
  }
}

TEST(Units, ANumberIsFiniteAndFillsTheText) {
  EXPECT_EQ(parse_number("+1.5e2"), 150.0);
  EXPECT_EQ(parse_number("-.25"), -0.25);
  for (const char* text : {"", "+", "+-1", "1x", " 1", "1,5", "0x10", "nan", "inf", "1e999"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

TEST(Units, WritesWhatCanBeReadBack) {
  EXPECT_EQ(to_string(Duration(999ms)), "999 ms");
  EXPECT_EQ(to_string(Duration(1500ms)), "1.5 s");
  EXPECT_EQ(to_string(Bytes{1023}), "1023 B");
  EXPECT_EQ(to_string(kibibytes(1536)), "1.5 MiB");
  EXPECT_TRUE(rc::check([] {
    const Bytes size = mebibytes(*rc::gen::inRange(1, 2049));
    RC_ASSERT(parse_bytes(to_string(size)).count == size.count);
  }));
}

TEST(Text, SplitsAndReplaces) {
  EXPECT_EQ(split_words(" a\tbc \r\n d "), (Strings{"a", "bc", "d"}));
  EXPECT_EQ(split_lines("a\n\nb\n"), (std::vector{"a"sv, ""sv, "b"sv}));
  EXPECT_TRUE(split_lines("").empty());
  EXPECT_EQ(join({"", "a", ""}, ","), ",a,");
  EXPECT_EQ(replace_all("aXa", "a", "aa"), "aaXaa");
  EXPECT_EQ(replace_all("abc", "", "x"), "abc");
}

TEST(Text, NaturalOrderIsTotalAndComparesNumbersByValue) {
  EXPECT_TRUE(natural_less("t99999999999999999999", "t100000000000000000000"));
  EXPECT_TRUE(rc::check([](unsigned a, unsigned b) {
    RC_ASSERT(natural_less("t" + std::to_string(a), "t" + std::to_string(b)) == (a < b));
  }));
  EXPECT_TRUE(rc::check([] {
    const auto name = rc::gen::container<std::string>(rc::gen::elementOf("0019a-"s));
    auto names = *rc::gen::container<Strings>(rc::gen::resize(5, name));
    std::sort(names.begin(), names.end(), natural_less);
    for (std::size_t j = 0; j < names.size(); ++j) {
      for (std::size_t i = 0; i <= j; ++i) {
        RC_ASSERT(natural_less(names[i], names[j]) == (names[i] != names[j]));
        RC_ASSERT(!natural_less(names[j], names[i]));
      }
    }
  }));
}

TEST(Message, CountsInTheRightNumber) {
  const auto said = [](int count) {
    return Message{"of ", "테스트 "} + counted(count, "test") + Message{"", "개"};
  };
  EXPECT_EQ(said(0), (Message{"of 0 tests", "테스트 0개"}));
  EXPECT_EQ(said(1), (Message{"of 1 test", "테스트 1개"}));
  EXPECT_EQ(said(21), (Message{"of 21 tests", "테스트 21개"}));
}

TEST(Text, SuggestsTheNearestChoiceOrListsThem) {
  const Strings choices{"maze", "laboratory", "puzzle"};
  EXPECT_EQ(suggestion("mzae", choices).en, "; did you mean 'maze'?");
  EXPECT_EQ(suggestion("PUZLE", choices).en, "; did you mean 'puzzle'?");
  EXPECT_THAT(suggestion("lab", choices).ko, HasSubstr("'laboratory'"));
  EXPECT_EQ(suggestion("qqqq", choices).en, "; the choices are maze, laboratory, puzzle");
  EXPECT_TRUE(suggestion("maze", {}).empty());
}

TEST(Display, EscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("미로\t1\n"), "미로\t1\n");
  EXPECT_EQ(printable("\x1b[2J\r\0\x7f\xff"sv), "\\x1b[2J\\x0d\\x00\\x7f\\xff");
  EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
  EXPECT_TRUE(rc::check([](const std::vector<char>& bytes) {
    const std::string shown = printable({bytes.data(), bytes.size()});
    RC_ASSERT(is_utf8(shown));
    for (const char c : shown) RC_ASSERT((c & 0xe0) != 0 || c == '\n' || c == '\t');
  }));
}

TEST(Display, CutsBetweenCharactersAndPadsByColumns) {
  EXPECT_EQ(shorten("미로", 6), "미로");
  EXPECT_EQ(shorten("미로", 5), "미…");
  EXPECT_EQ(shorten("a😀", 4), "a…");
  EXPECT_EQ(pad("미로a", 7), "미로a  ");
  EXPECT_EQ(pad("long", 2), "long");
}

TEST(Encoding, UnicodeNeedsNoName) {
  for (const std::string_view bytes :
       {"a=가\n"sv, "\xef\xbb\xbf\x61=가\r\n"sv, "\xff\xfe\x61\0=\0\0\xac\r\0\n\0"sv,
        "\xfe\xff\0a\0=\xac\0\0\n"sv, "\xff\xfe\0\0a\0\0\0=\0\0\0\0\xac\0\0\n\0\0\0"sv}) {
    EXPECT_EQ(decoded(bytes), "a=가\n") << printable(bytes);
    EXPECT_EQ(decoded(bytes, "windows-1252"), "a=가\n") << printable(bytes);
  }
}

TEST(Encoding, OtherBytesAreReadOnlyAsNamed) {
  EXPECT_THAT(decoded("ok\n\xb0\xa1\n"),
              testing::AllOf(HasSubstr("not UTF-8 (line 2)"), HasSubstr("--encoding")));
  EXPECT_EQ(decoded("\xb0\xa1", "EUC_KR"), "가");
  EXPECT_EQ(decoded("\xb0\xa1", "gbk"), "啊");
  EXPECT_EQ(decoded("\xb0\xa1", "latin-1"), "°¡");
  EXPECT_EQ(decoded("\x95\x5c\\n~", "Shift-JIS"), "表\\n~");
  EXPECT_EQ(decoded("\xe0", "windows-1258"), "à");
  EXPECT_THAT(decoded("caf\xe9\n", "cp949"), HasSubstr("neither UTF-8 (line 1) nor CP949"));
  EXPECT_THAT(decoded("a\0=\0"sv), HasSubstr("--encoding utf-16le"));
  EXPECT_EQ(decoded("a\0=\0"sv, "utf-16le"), "a=");
  for (const char* unknown : {"", "klingon", "cp949//IGNORE", "-"})
    EXPECT_FALSE(Encoding::find(unknown)) << unknown;
}

TEST(Encoding, OddBytesAreFoundAnywhere) {
  std::string text;
  while (text.size() < 300'000) text += "가a😀";
  EXPECT_FALSE(has_odd_bytes(Blob::of(text)));
  EXPECT_TRUE(has_odd_bytes(Blob::of(text + "\xea\xb0")));
  EXPECT_TRUE(has_odd_bytes(Blob::of(text + "\xe9" + text)));
  EXPECT_FALSE(has_odd_bytes(Blob::of("\x89PNG\0\xe9"sv)));
}

TEST(Encoding, LinesKeepTheirNumbers) {
  EXPECT_EQ(decoded("a\r\n\r\nb\rc\r\r\nd\x1a"), "a\n\nb\nc\nd");
}

TEST(Encoding, RefusesWhatIsNotText) {
  EXPECT_EQ(decoded("\177ELF\2\1\1\0\0\0"sv), "(binary)");
  EXPECT_EQ(decoded("\1\2\3\4 abc"), "(binary)");
  EXPECT_EQ(decoded("\xff\xfe\x61\0b"sv), "(binary)");
  for (const char* bytes : {"\xc0\x80", "\xed\xa0\x80", "\xea\xb0"}) EXPECT_FALSE(is_utf8(bytes));
}

TEST(Files, ReadingNamesTheFileThatItRefuses) {
  const Scratch scratch;
  const fs::path file = scratch.write("four", "12\0004"sv);
  EXPECT_EQ(read_file(file, Bytes{4}), "12\0004"sv);
  EXPECT_THAT(refusal([&] { read_file(file, Bytes{3}); }), HasSubstr("four is too large"));
  EXPECT_THAT(refusal([&] { read_text_file(file, Bytes{4}, {}); }), HasSubstr("four is a binary"));
  EXPECT_THAT(refusal([&] { open_file(scratch.path() / "gone"); }), HasSubstr("gone: No such"));
  EXPECT_THAT(refusal([&] { open_file(scratch.path()); }), HasSubstr("not a regular file"));
}

TEST(Files, AFailedReplacementLeavesOnlyTheOldFile) {
  const Scratch scratch;
  const fs::path file = scratch.write("result", "old");
  const std::error_code error = try_replace_file(file, [](int fd) {
    write_all(fd, "half");
    errno = ENOSPC;
    return false;
  });
  EXPECT_EQ(error.value(), ENOSPC);
  EXPECT_EQ(open_file(file).text(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
  EXPECT_THAT(refusal([&] { write_file(file / "below", ""); }), HasSubstr("cannot write"));
}

TEST(Files, WritingKeepsLinksAndPipes) {
  const Scratch scratch;
  const fs::path file = scratch.write("result", "old");
  fs::create_symlink(file, scratch.path() / "link");
  write_file(scratch.path() / "link", "new");
  EXPECT_EQ(open_file(file).text(), "new");

  const fs::path pipe = scratch.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const Fd reader(open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
  write_file(pipe, "abc");
  char buffer[8];
  EXPECT_EQ(read(reader.get(), buffer, sizeof buffer), 3);
}

TEST(Files, ListsInNaturalOrderWithoutHiddenEntries) {
  const Scratch scratch;
  for (const char* name : {"10.in", "2.in", ".DS_Store", "__MACOSX/2.in"}) scratch.write(name, "");
  EXPECT_EQ(list_folder(scratch.path()),
            (std::vector{scratch.path() / "2.in", scratch.path() / "10.in"}));
}

TEST(Files, BeneathComparesWholeNames) {
  EXPECT_TRUE(is_beneath("/a/b", "/a/b"));
  EXPECT_TRUE(is_beneath("/a/b", "/"));
  EXPECT_FALSE(is_beneath("/a/bc", "/a/b"));
  EXPECT_FALSE(is_beneath("/a", "/a/b"));
}

TEST(Hash, TellsValuesApartButNotPieces) {
  EXPECT_EQ(Hasher().stream("a").stream("bc").digest(),
            "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
  EXPECT_NE(Hasher().add("ab").add("c").digest(), Hasher().add("a").add("bc").digest());
}

TEST(Json, KeepsKindsAndDigits) {
  using Kind = JsonValue::Kind;
  const auto value = parse_json_value(R"( [9007199254740993, 1.50, true, "\uac00\n", null] )");
  const std::pair<Kind, const char*> items[] = {{Kind::integer, "9007199254740993"},
                                                {Kind::real, "1.50"},
                                                {Kind::boolean, "true"},
                                                {Kind::string, "가\n"},
                                                {Kind::null, "null"}};
  for (std::size_t i = 0; i < std::size(items); ++i) {
    EXPECT_EQ(value.value().items.at(i).kind, items[i].first) << i;
    EXPECT_EQ(value.value().items.at(i).text, items[i].second);
  }
}

TEST(Json, RefusesAllButOneBoundedValue) {
  for (const std::string_view text :
       {""sv, "1 2"sv, "[1,]"sv, "{}"sv, "[{}]"sv, "NaN"sv, "'a'"sv, "[1"sv, "1\0 2"sv}) {
    EXPECT_FALSE(parse_json_value(text)) << printable(text);
  }
  EXPECT_TRUE(parse_json_value(std::string(16, '[') + std::string(16, ']')));
  EXPECT_FALSE(parse_json_value(std::string(17, '[') + std::string(17, ']')));
  EXPECT_TRUE(parse_json_value("[1,2]", 3));
  EXPECT_FALSE(parse_json_value("[1,2,3,4]", 3));
}

TEST(Json, APreviewIsCompactJson) {
  EXPECT_EQ(preview(parse_json_value("[ [1, 2], [] ]").value(), 60), "[[1,2],[]]");
  EXPECT_EQ(preview(parse_json_value("[10, 20, 30, 40]").value(), 6), "[10,20…");
  const std::string escapes = R"(["a\nb","a\\nb","\",\""])";
  EXPECT_EQ(preview(parse_json_value(escapes).value(), 60), escapes);
}

}  // namespace
}  // namespace grader
