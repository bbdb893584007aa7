#include "support/cache/cache.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <ctime>
#include <thread>

#include "support/base/scratch.hpp"

namespace grader {
namespace {

using testing::HasSubstr;

std::string value_of(const Cache& cache, const std::string& key) {
  const auto found = cache.find(key);
  return found ? found->text() : "(miss)";
}

class Caching : public testing::Test {
 protected:
  fs::path file_of(const std::string& key) const {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.path().filename() == key) return entry.path();
    }
    throw std::runtime_error("no file holds " + key);
  }

  Scratch scratch;
  fs::path folder = scratch.path() / "deep" / "cache";
  Log log{Locale::en, false};
  Cache cache{folder, mebibytes(8), log};
};

TEST_F(Caching, ValuesOfAnySizeOutliveTheCacheThatStoredThem) {
  EXPECT_EQ(value_of(cache, "key"), "(miss)");
  for (const std::size_t size : {0U, 1U, 65535U, 65536U, 65537U, 300000U}) {
    std::string value(size, '\0');
    for (std::size_t i = 0; i < size; ++i) value[i] = static_cast<char>(i % 251);
    EXPECT_FALSE(cache.store("key", Blob::of(value)));
    EXPECT_TRUE(value_of(Cache(folder, mebibytes(8), log), "key") == value) << size;
  }
  EXPECT_EQ(cache.contents().entries, 1);
}

TEST_F(Caching, WhatIsFoundCannotBeChanged) {
  cache.store("key", Blob::of("value"));
  const Blob found = cache.find("key").value();
  EXPECT_FALSE(write_all(found.fd(), "more"));
  std::ofstream(file_of("key")) << "overwritten";
  EXPECT_EQ(found.text(), "value");
}

TEST_F(Caching, MakesAValueOnlyWhenItIsMissing) {
  int made = 0;
  const auto make = [&] { return Blob::of(std::to_string(++made)); };
  EXPECT_EQ(cache.find_or_make("key", make).text(), "1");
  EXPECT_EQ(cache.find_or_make("key", make).text(), "1");
  fs::remove_all(folder);
  EXPECT_EQ(cache.find_or_make("key", make).text(), "2");
  EXPECT_EQ(value_of(cache, "key"), "2");
}

TEST_F(Caching, AnyDamageIsAMissWithAWarning) {
  cache.store("key", Blob::of("value"));
  const fs::path file = file_of("key");
  const std::string sound = open_file(file).text();
  std::vector<std::string> damaged{sound + "x"};
  for (std::size_t i = 0; i < sound.size(); ++i) {
    damaged.push_back(sound.substr(0, i));
    damaged.push_back(sound);
    damaged.back()[i] ^= 1;
  }
  testing::internal::CaptureStderr();
  for (const std::string& bytes : damaged) {
    write_file(file, bytes);
    EXPECT_EQ(value_of(cache, "key"), "(miss)") << bytes;
  }
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("damaged"));
  write_file(file, sound);
  EXPECT_EQ(value_of(cache, "key"), "value");
}

TEST_F(Caching, ALargeValueIsCheckedAgainOnceItHasBeenTouched) {
  EXPECT_FALSE(cache.store_large("large", Blob::of("value")));
  EXPECT_EQ(cache.find_large("large").value().text(), "value");
  const fs::path file = file_of("large");
  EXPECT_EQ(fs::status(file).permissions(), static_cast<fs::perms>(0444));
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));  // as a copy does
  EXPECT_EQ(cache.find_large("large").value().text(), "value");
  fs::permissions(file, fs::perms::owner_all);
  std::ofstream(file) << "other";
  EXPECT_FALSE(cache.find_large("large"));
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Caching, AnotherKeysEntryIsAMiss) {
  cache.store("one", Blob::of("1"));
  cache.store("two", Blob::of("2"));
  fs::rename(file_of("one"), file_of("two"));
  EXPECT_EQ(value_of(cache, "two"), "(miss)");
}

TEST_F(Caching, AFolderInAnEntrysPlaceIsReplaced) {
  cache.store("key", Blob::of("old"));
  const fs::path file = file_of("key");
  fs::remove(file);
  fs::create_directory(file);
  cache.find_or_make("key", [] { return Blob::of("new"); });
  EXPECT_EQ(value_of(cache, "key"), "new");
}

TEST_F(Caching, EvictsTheLeastRecentlyUsed) {
  const Cache small(folder, kibibytes(39), log);
  const Blob value = Blob::of(std::string(10'000, 'x'));
  int age = 10;
  for (const char* key : {"first", "second", "third"}) {
    small.store(key, value);
    const timespec then{std::time(nullptr) - (3600L * age--), 0};
    const std::array<timespec, 2> read_and_written{then, then};
    ASSERT_EQ(utimensat(AT_FDCWD, file_of(key).c_str(), read_and_written.data(), 0), 0);
  }
  ASSERT_TRUE(small.find("first"));
  small.store("fourth", value);
  EXPECT_FALSE(small.find("second"));
  EXPECT_TRUE(small.find("first"));
  EXPECT_TRUE(small.find("fourth"));
}

TEST_F(Caching, NeverStaysOverCapacity) {
  const Cache small(folder, kibibytes(20), log);
  for (std::size_t i = 0; i < 60; ++i) {
    EXPECT_FALSE(small.store(std::to_string(i), Blob::of(std::string(i * 7919 % 25'000, 'x'))));
    ASSERT_LE(small.contents().size.count, small.capacity().count) << i;
  }
}

TEST_F(Caching, AnUnwritableOneWarnsAndStillGivesTheValue) {
  // A file in the folder's place stops root too, which permissions would not.
  const Cache blocked(scratch.write("file", "") / "cache", mebibytes(1), log);
  testing::internal::CaptureStderr();
  EXPECT_EQ(blocked.find_or_make("key", [] { return Blob::of("value"); }).text(), "value");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("XDG_CACHE_HOME"));
  EXPECT_THAT(blocked.store("key", Blob::of("")).value().en, HasSubstr(blocked.folder().string()));
  EXPECT_EQ(blocked.contents().entries, 0);
  EXPECT_NO_THROW(blocked.clear());
}

TEST_F(Caching, ClearingRemovesEntriesAndNothingElse) {
  cache.store("key", Blob::of("value"));
  const fs::path neighbour = scratch.write(folder / "notes.txt", "mine");
  cache.clear();
  EXPECT_EQ(value_of(cache, "key"), "(miss)");
  EXPECT_EQ(cache.contents().entries, 0);
  EXPECT_TRUE(is_file(neighbour));
}

TEST_F(Caching, ReadersSeeAWholeValueWhileOthersReplaceIt) {
  constexpr std::size_t size = 100'000;
  std::atomic<int> faults = 0;
  const auto work = [&](char letter) {
    const Cache own(folder, mebibytes(8), log);
    for (int round = 0; round < 30; ++round) {
      if (own.store("key", Blob::of(std::string(size, letter)))) ++faults;
      const std::string seen = value_of(own, "key");
      if (seen != std::string(size, seen[0])) ++faults;
    }
  };
  {
    std::vector<std::jthread> threads;
    for (const char letter : {'a', 'b', 'c', 'd'}) threads.emplace_back(work, letter);
  }
  EXPECT_EQ(faults, 0);
  EXPECT_EQ(cache.contents().entries, 1);
}

}  // namespace
}  // namespace grader
