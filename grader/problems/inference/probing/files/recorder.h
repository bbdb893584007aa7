#pragma once

// What the stand-in for testlib.h does when a validator reads or checks something. `probe.cpp`
// writes its orders, and `trace.cpp` reads its log.
//
// The first line of standard input is `read`, and then the validator reads the rest. Or it is
// `invent SEED READS`: each read then gets a made-up value, and is logged. Each further line is
// `KIND SITE TEXT`, and says what to make up at one site. A failed check is logged, and the
// validator goes on, so that one run shows all that it objects to.

#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstring>

#include "grader_pattern.hpp"

namespace grader_probe {

typedef long long Whole;

struct Order {
  char kind;  // as in probe.hpp
  unsigned site;
  char text[256];
};

struct Recorder {
  void* outermost = nullptr;  // the frame of main
  bool inventing = false;
  const char* at = "";  // the unread input
  unsigned long long seed = 0, state = 0;
  Whole reads_left = 0, failures = 0;
  Order orders[512];
  int order_count = 0;
  unsigned short counts[1 << 16];  // by the low bits of a site
  bool fresh_line = true, ended = false;
  const char* closing = nullptr;  // the rest of the closing line that is being made up
  unsigned leader = 0;            // the first comparison of the present check
  int broken_part = 0;            // which of them was false

  void start(void* frame) {
    outermost = frame;
    setvbuf(stdout, nullptr, _IOLBF, 1 << 14);
    static std::string input;
    static char piece[1 << 16];
    for (ssize_t size; (size = read(0, piece, sizeof piece)) > 0;) input.append(piece, size);
    inventing = sscanf(input.substr(0, 60).c_str(), "invent %llu %lld", &seed, &reads_left) == 2;
    state = seed;
    at = strchr(input.c_str(), '\n') + 1;
    for (; inventing && *at != 0 && order_count < 512; at = strchr(at, '\n') + 1) {
      Order& order = orders[order_count++];
      sscanf(at, "%c %u%*c%255[^\n]", &order.kind, &order.site, order.text);
    }
  }

  [[noreturn]] void stop(const char* why) {
    printf("@%s\n", why);
    _exit(0);
  }

  // Tells one call from another by all its callers, so that a helper function counts once per use.
  unsigned site() const {
    unsigned long long hash = 0;
    for (void** frame = (void**)__builtin_frame_address(0); frame < outermost && frame != nullptr;
         frame = (void**)frame[0]) {
      hash = (hash + ((const char*)frame[1] - (const char*)this)) * 0x9e3779b97f4a7c15ULL;
      hash ^= hash >> 29;
    }
    return hash >> 32;
  }

  Whole below(Whole count) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return seed == 0 ? 0 : ((state ^ state >> 31) * 0x9e3779b97f4a7c15ULL >> 20) % count;
  }

  // Loops should run a few times, and every kind of query should come up. Seed 0 never varies.
  Whole small(Whole low, Whole high) {
    if (high <= low) return low;
    if (seed == 0) return std::max(low, std::min(2LL, high));
    if ((__int128)high - low <= 12) return low + below(high - low + 1);
    return std::max(low, std::min(2LL, high - 7)) + below(8);
  }

  const char* order_for(char kind, unsigned where) {
    const char* found = nullptr;
    for (int i = 0, seen = 0; i < order_count; ++i) {
      if (orders[i].kind == kind && orders[i].site == where && below(++seen) == 0)
        found = orders[i].text;
    }
    return found;
  }

  // True once in every few calls from that site, but never twice in a row.
  bool is_due(unsigned where) {
    unsigned short& count = counts[where & 0xffff];
    if (++count < 3 || (count < 6 && below(2) == 1)) return false;
    count = 0;
    return true;
  }

  // The next word of a closing line, whose last word serves for all further ones. Empty outside
  // one.
  std::string closing_word(unsigned where, bool whole_line) {
    const char* line = fresh_line ? order_for('c', where) : nullptr;
    if (fresh_line) closing = line != nullptr && is_due(where) ? line : nullptr;
    if (closing == nullptr) return "";
    const std::string word(closing, strcspn(closing, whole_line ? "" : " "));
    if (closing[word.size()] != 0) closing += word.size() + 1;
    return word;
  }

  Whole invent_number(unsigned where, Whole low, Whole high) {
    const std::string word = closing_word(where, false);
    if (word == "<" || word == ">") return word == "<" ? low : high;
    if (!word.empty()) return std::max(low, std::min(high, atoll(word.c_str())));
    return any_number(where, low, high);
  }

  Whole any_number(unsigned where, Whole low, Whole high) {
    // Without a negative value `abs(x)` would look like `x`. A count or a closing line must not get
    // one.
    if (seed > 2 && low < -1 && low > INT_MIN && high > 0 && order_for('c', where) == nullptr &&
        below(3) == 0)
      return -small(1, -low);
    if (order_for('h', where) == nullptr || high <= low) return small(low, high);
    return seed == 1 ? high : high - below((high / 2 - low / 2) / 2 + 1);
  }

  void invent_text(const Pattern& pattern, const char* alphabet, std::string& text) {
    std::string letters;
    for (char letter = '!'; letter <= '~' && !pattern.set.empty(); ++letter) {
      if (pattern.has(letter) && (alphabet == nullptr || strchr(alphabet, letter) != nullptr))
        letters += letter;
    }
    if (letters.empty()) letters = " ";
    for (Whole count = small(pattern.least, pattern.most); count > 0; --count) {
      if (!pattern.set.empty()) {
        text += letters[below(letters.size())];
        continue;
      }
      for (const Pattern& item : pattern.options[below(pattern.options.size())])
        invent_text(item, alphabet, text);
    }
  }

  static void put_text(const char* text, int most) {
    putchar('\t');
    for (; *text != 0 && most-- > 0; ++text) putchar(*text >= ' ' && *text <= '~' ? *text : '?');
  }

  // `items` is -1 unless the call reads a whole array.
  void log_read(char kind, unsigned where, Whole low, Whole high, Whole length, Whole items,
                const std::string& name, const std::string& pattern, const std::string& text) {
    if (ended) stop("malformed");
    printf("@read %c %u %d %d %lld %lld %lld %lld", kind, where, fresh_line, closing != nullptr,
           low, high, length, items);
    put_text(name.c_str(), 40);
    put_text(pattern.c_str(), 1000);
    put_text(text.c_str(), 100);
    putchar('\n');
    fresh_line = false;
    if (--reads_left <= 0 || items > 20000) stop("endless");
  }

  // Logs a read for each of the numbers that the orders say this text holds.
  std::string invent_numbers(unsigned where, const std::string& name) {
    std::string text;
    for (const char* order; (order = order_for('n', where)) != nullptr; ++where) {
      int decimals = 0;
      Whole low = 0, high = 0;
      sscanf(order, "%d %lld %lld", &decimals, &low, &high);
      char word[40];
      if (decimals == 0) {
        snprintf(word, sizeof word, "%lld", any_number(where, low, high));
      } else {
        const Whole value = std::max(low, std::min(high, (1 + below(8)) * 1000000));
        snprintf(word, sizeof word, "%.*f", decimals, value / 1e6);
      }
      log_read(decimals == 0 ? 'i' : 'r', where, low, high, decimals, -1, name, "", word);
      text.append(text.empty() ? "" : " ").append(word);
    }
    return text;
  }

  void log_comparison(int part, const char* sign, bool known, Whole left, Whole right, bool holds) {
    if (!holds) broken_part = part;
    if (!inventing) return;
    const unsigned where = site();
    if (leader == 0) leader = where;
    unsigned short& count = counts[where & 0xffff];
    if (count >= 100) return;
    ++count;
    printf("@compare %u %u %s %lld %lld\n", where, leader, known ? sign : "?", left, right);
  }

  void fail(unsigned check, int line, const char* condition) {
    static unsigned logged[64];
    static int count = 0;
    const unsigned key = check * 1009 + broken_part;
    if (count < 64 && std::find(logged, logged + count, key) == logged + count) {
      logged[count++] = key;
      printf("@failure %u %d %d", check, broken_part, line);
      put_text(condition, 300);
      putchar('\n');
    }
    if (++failures > 50000) stop(inventing ? "endless" : "complete");
  }
};

inline Recorder& recorder() {
  static Recorder only;
  return only;
}

template <class T>
typename std::enable_if<std::is_integral<T>::value, bool>::type as_whole(const T& value,
                                                                         Whole& whole) {
  whole = (Whole)value;
  return (T)whole == value;
}

template <class T>
typename std::enable_if<!std::is_integral<T>::value, bool>::type as_whole(const T&, Whole&) {
  return false;
}

// `Watch{} <= a < b` means `(Watch{} <= a) < b`, which logs both sides and then gives `a < b`.
template <class T>
struct Watched {
  const T& left;
  int part;

  template <class U>
  bool log(const char* sign, const U& right, bool holds) const {
    Whole a = 0, b = 0;
    const bool known = as_whole(left, a) && as_whole(right, b);
    recorder().log_comparison(part, sign, known, a, b, holds);
    return holds;
  }

#define GRADER_COMPARE(sign)                   \
  template <class U>                           \
  bool operator sign(const U& right) const {   \
    return log(#sign, right, left sign right); \
  }
  GRADER_COMPARE(<)
  GRADER_COMPARE(<=)
  GRADER_COMPARE(>)
  GRADER_COMPARE(>=)
  GRADER_COMPARE(==)
  GRADER_COMPARE(!=)
#undef GRADER_COMPARE

  operator bool() const { return log("?", 0, static_cast<bool>(left)); }
};

struct Watch {
  int part;

  template <class T>
  Watched<T> operator<=(const T& left) const {
    return {left, part};
  }
};

}  // namespace grader_probe

#define GRADER_WATCH grader_probe::Watch{__COUNTER__ + 1} <=
