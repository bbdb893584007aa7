#pragma once

// A stand-in for the part of testlib that validators use. See recorder.h.

// Validators count on testlib to include these.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#ifdef GRADER_SLOW_HEADERS
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <sstream>
#endif

#include "grader_recorder.h"

enum TResult { _ok, _wa, _pe, _fail };

inline void grader_check(int line, const char* text, bool holds, ...) {
  grader_probe::Recorder& recorder = grader_probe::recorder();
  if (!holds) recorder.fail(recorder.site(), line, text);
  recorder.leader = recorder.broken_part = 0;
}

class pattern {
 public:
  pattern(const std::string& text) : text_(text), parsed_(grader_probe::Pattern::parse(text)) {}
  bool matches(const std::string& text) const { return parsed_.matches(text); }
  std::string src() const { return text_; }

 private:
  std::string text_;
  grader_probe::Pattern parsed_;
};

class InStream {
  typedef const std::string& Text;
  typedef long long Whole;

 public:
  bool strict = true;

  Whole readLong(Whole low = LLONG_MIN, Whole high = LLONG_MAX, Text name = "") {
    if (!r().inventing) return given_number(low, high, name);
    const unsigned site = r().site();
    const Whole value = r().invent_number(site, low, high);
    r().log_read('i', site, low, high, 0, -1, name, "", std::to_string(value));
    return value;
  }
  int readInt(int low = INT_MIN, int high = INT_MAX, Text name = "") {
    return readLong(low, high, name);
  }
  int readInteger(int low = INT_MIN, int high = INT_MAX, Text name = "") {
    return readLong(low, high, name);
  }

  std::vector<Whole> readLongs(int size, Whole low = LLONG_MIN, Whole high = LLONG_MAX,
                               Text name = "", int = 1) {
    return numbers<Whole>(size, low, high, name);
  }
  template <class = void>
  std::vector<int> readInts(int size, int low = INT_MIN, int high = INT_MAX, Text name = "",
                            int = 1) {
    return numbers<int>(size, low, high, name);
  }

  double readStrictDouble(double low, double high, int, int places, Text name = "") {
    if (r().inventing) {
      const double value = std::max(low, std::min(high, 1.0 + r().below(8)));
      r().log_read('r', r().site(), millionths(low), millionths(high), places, -1, name, "", "");
      return value;
    }
    const std::string word = given_word(" \t\r\n");
    char* end = nullptr;
    const double value = strtod(word.c_str(), &end);
    if (word.empty() || *end != 0) r().stop("malformed");
    if (value < low || value > high) r().fail(r().site(), 0, name.c_str());
    return value;
  }
  double readStrictReal(double low, double high, int least, int most, Text name = "") {
    return readStrictDouble(low, high, least, most, name);
  }
  double readDouble(double low = -1e300, double high = 1e300, Text name = "") {
    return readStrictDouble(low, high, 0, -1, name);
  }
  double readReal(double low = -1e300, double high = 1e300, Text name = "") {
    return readDouble(low, high, name);
  }
  template <class Real = double>
  std::vector<Real> readDoubles(int size, double low, double high, Text name = "", int = 1) {
    std::vector<Real> values;
    for (int i = 0; i < size; ++i) {
      if (i > 0) readSpace();
      values.push_back(readDouble(low, high, name));
    }
    return values;
  }

  std::string readToken(Text form = "[^]+", Text name = "") { return text('t', form, name); }
  std::string readToken(const pattern& form, Text name = "") { return text('t', form.src(), name); }
  std::string readWord(Text form = "[^]+", Text name = "") { return text('t', form, name); }
  std::string readWord(const pattern& form, Text name = "") { return text('t', form.src(), name); }
  std::string readLine(Text form = "[^]*", Text name = "") { return text('l', form, name); }
  std::string readLine(const pattern& form, Text name = "") { return text('l', form.src(), name); }
  std::string readString(Text form = "[^]*", Text name = "") { return text('l', form, name); }
  template <class Word = std::string>
  std::vector<Word> readTokens(int size, Text form = "[^]+", Text name = "", int = 1) {
    std::vector<Word> words;
    for (int i = 0; i < size; ++i) {
      if (i > 0) readSpace();
      words.push_back(readToken(form, name));
    }
    return words;
  }
  template <class Line = std::string>
  std::vector<Line> readLines(int size, Text form = "[^]*", Text name = "", int = 1) {
    std::vector<Line> lines;
    for (int i = 0; i < size; ++i) lines.push_back(readLine(form, name));
    return lines;
  }

  char readChar(char due) {
    if (r().inventing && due != ' ' && due != '\n') r().stop("malformed");
    if (!r().inventing && readChar() != due) r().stop("malformed");
    r().fresh_line = due == '\n';
    return due;
  }
  char readSpace() { return readChar(' '); }
  void readEoln() { readChar('\n'); }
  void readEof() {
    if (!r().inventing && *r().at != 0) r().stop("malformed");
    puts("@complete");
  }

  // Nothing tells what a single character should be, so none is made up.
  char curChar() {
    if (r().inventing) r().stop("malformed");
    return *r().at != 0 ? *r().at : EOF;
  }
  char readChar() {
    const char letter = curChar();
    if (*r().at != 0) ++r().at;
    return letter;
  }
  char nextChar() { return readChar(); }
  void unreadChar(char) { --r().at; }

  void skipBlanks() {
    if (!r().inventing) r().at += strspn(r().at, " \t\r\n");
    r().fresh_line = true;
  }
  bool eof() {
    if (!r().inventing) return *r().at == 0;
    if (r().order_for('e', 0) != nullptr) return r().closing != nullptr;
    return r().ended = r().ended || r().is_due(r().site());
  }
  bool seekEof() {
    skipBlanks();
    return eof();
  }
  bool eoln() {
    const bool found = r().inventing ? r().is_due(r().site()) : *r().at == '\n';
    if (found) readEoln();
    return found;
  }
  bool seekEoln() {
    if (!r().inventing) r().at += strspn(r().at, " \t");
    return eoln();
  }

  void grader_check(int line, const char* text, bool holds, ...) {
    ::grader_check(line, text, holds);
  }

 private:
  static grader_probe::Recorder& r() { return grader_probe::recorder(); }

  static Whole millionths(double value) {
    return llround(std::max(-1e9, std::min(1e9, value)) * 1e6);
  }

  std::string given_word(const char* ends) {
    const char* start = r().at;
    r().at += strcspn(start, ends);
    return std::string(start, r().at - start);
  }

  Whole given_number(Whole low, Whole high, Text name) {
    const char* start = r().at;
    const char* digits = start + (*start == '-');
    char* end = nullptr;
    const Whole value = strtoll(start, &end, 10);
    if (!isdigit(*digits) || (*digits == '0' && end != start + 1) || (*end != 0 && !isspace(*end)))
      r().stop("malformed");
    r().at = end;
    if (value >= low && value <= high) return value;
    r().fail(r().site(), 0, name.c_str());
    return value < low ? low : high;
  }

  template <class Number>
  std::vector<Number> numbers(int size, Whole low, Whole high, Text name) {
    if (size < 0) r().stop("malformed");
    if (r().inventing) r().log_read('i', r().site(), low, high, 0, size, name, "", "");
    std::vector<Number> values(size);
    for (int i = 0; i < size; ++i) {
      if (i > 0) readSpace();
      values[i] = r().inventing ? r().small(low, high) : given_number(low, high, name);
    }
    return values;
  }

  static const grader_probe::Pattern& parsed(Text form) {
    static std::string forms[16];
    static grader_probe::Pattern patterns[16];
    static int count = 0;
    for (int i = 0; i < count && i < 16; ++i) {
      if (forms[i] == form) return patterns[i];
    }
    forms[count % 16] = form;
    return patterns[count++ % 16] = grader_probe::Pattern::parse(form);
  }

  static std::string invented_text(char kind, Text form, Text name) {
    const grader_probe::Pattern& rule = parsed(form);
    const unsigned site = r().site();
    const char* word = r().order_for('w', site);
    std::string found = r().closing_word(site, kind == 'l');
    if (found.empty() && word != nullptr) found = word;
    if (found.empty() && r().order_for('n', site) != nullptr) return r().invent_numbers(site, name);
    for (int tries = 0; found.empty() && tries < 9; ++tries)
      r().invent_text(rule, r().order_for('a', site), found);
    r().log_read(kind, site, rule.length(false), rule.length(true), found.size(), -1, name, form,
                 found);
    return found;
  }

  std::string text(char kind, Text form, Text name) {
    std::string found;
    if (r().inventing) {
      found = invented_text(kind, form, name);
    } else {
      found = given_word(kind == 'l' ? "\n" : " \t\r\n");
      if (kind == 't' && found.empty()) r().stop("malformed");
      if (!parsed(form).matches(found))
        r().fail(r().site(), 0, name.empty() ? form.c_str() : name.c_str());
    }
    if (kind == 'l') readEoln();
    return found;
  }
};

static InStream inf;

static struct {
  std::string group() const { return ""; }
  std::string testset() const { return ""; }
} validator;

inline void registerValidation(int = 0, char** = nullptr) {
  grader_probe::recorder().start(*(void**)__builtin_frame_address(0));
}
inline void setTestCase(int) {}
inline void unsetTestCase() {}

inline std::string format(const char* form, ...) {
  char text[4096];
  va_list arguments;
  va_start(arguments, form);
  vsnprintf(text, sizeof text, form, arguments);
  va_end(arguments);
  return text;
}
template <class Number>
std::string vtos(const Number& number) {
  return std::to_string(number);
}
template <class Number>
std::string toString(const Number& number) {
  return std::to_string(number);
}
inline std::string compress(const std::string& text) {
  return text;
}

#define ensuref(...) grader_check(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define ensure(...) grader_check(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define quitf(result, ...) grader_check(__LINE__, "quitf", (result) == _ok)
