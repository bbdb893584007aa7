#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// A piece of an input's text.
struct Excerpt {
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// What was read for a series: a piece of one line or column, or else a list of those.
struct Datum {
  enum class Kind {
    list,
    number,
    numbers,
    word,     ///< its values are its letters
    letters,  ///< with spaces between them
  };

  Kind kind = Kind::list;
  std::vector<std::int64_t> values{};
  Excerpt place{};
  int decimals = 0;
  std::vector<Datum> items{};

  // The rest says how it may be changed.
  bool editable = false;
  Span span{};  ///< of its numbers, or of a string's length
  const Alphabet* alphabet = nullptr;
  const Text* text = nullptr;
  const Word* word = nullptr;
  bool column = false;
  std::optional<Excerpt>
      round{};  ///< of a word that picks an alternative: the text to go at `place`

  std::int64_t size() const { return kind == Kind::list ? std::ssize(items) : std::ssize(values); }
};

/// The latest datum of each series that is watched.
using Data = std::vector<std::optional<Datum>>;

/// Of a word that a line has chosen.
std::vector<std::int64_t> values_of_word(const Word& word, const std::string& chosen);

}  // namespace grader::input
