#pragma once

#include "problems/model/problem.hpp"
#include "support/base/files.hpp"
#include "support/base/log.hpp"

namespace grader {

// Test data as an editor saved it, read as if it were UTF-8 with LF line ends. A byte order mark is
// warned of in `log`, if there is one, since other tools would trip on it. Odd bytes that are not
// in `encoding` throw EncodingError.

/// A sealed copy, for a program's standard input.
Blob read_test_input(const fs::path& file, const Encoding& encoding, const Log* log);
Blob clean_test_data(const Blob& data, const std::string& name, const Encoding& encoding,
                     const Log* log);

/// Throws now what reading the problem's stored tests would throw for their encoding.
void check_test_encodings(const Problem& problem);

/// A program's output with its CRLF line ends read as a test file's are.
Blob output_with_line_feeds(const Blob& output);

/// Editors often leave out the last line end, which a description promises to programs.
Blob with_last_line_end(const Blob& data);

/// Without the blanks that end its lines, or empty lines at its end. No description allows those.
std::string tidied_input(std::string_view text);

/// The file itself where that makes no difference to the comparison, so a large one is not copied.
Blob read_test_answer(const fs::path& file, bool line_ends_matter, const Encoding& encoding,
                      const Log* log);

}  // namespace grader
