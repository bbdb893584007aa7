#include "problems/testset/test_file.hpp"

#include "support/base/encoding.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Whether the lines end in CR alone, going by the start of the data.
bool has_bare_returns(const Blob& data) {
  const std::string start = data.read(0, 1 << 16);
  return !contains(start, "\n") &&
         start.find('\r') < start.size() - (data.size() > 1 << 16 ? 1 : 0);
}

bool needs_decoding(const Blob& data, const Encoding& encoding) {
  return encoding.name != Encoding::raw &&
         (marked_encoding(data.read(0, 4)) || has_odd_bytes(data));
}

/// Empty if it is plain UTF-8, or binary.
std::optional<std::string> decoded_test(const Blob& data, const std::string& name,
                                        const Encoding& encoding) {
  try {
    if (needs_decoding(data, encoding)) return decode_text(data.text(), encoding, verbatim(name));
  } catch (const EncodingError&) {
    throw;
  } catch (const InputError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

Blob with_line_feeds(const Blob& data, bool bare_returns) {
  const bool is_binary = contains(data.read(0, 1 << 16), {"\0", 1});
  const Blob copy = Blob::writable();
  std::string held;  // a CR at the end of a piece, until the next shows what follows it
  data.for_each_piece([&](std::string_view piece) {
    if (is_binary || (held.empty() && !contains(piece, "\r"))) {
      copy.append(piece);
      return;
    }
    std::string text = replace_all(held + std::string(piece), bare_returns ? "\r" : "\r\n", "\n");
    held = text.ends_with('\r') ? "\r" : "";
    text.resize(text.size() - held.size());
    copy.append(text);
  });
  copy.append(held);
  copy.seal();
  return copy;
}

}  // namespace

Blob clean_test_data(const Blob& data, const std::string& name, const Encoding& encoding,
                     const Log* log) {
  const std::optional<std::string> text = decoded_test(data, name, encoding);
  if (!text) return with_line_feeds(data, has_bare_returns(data));
  const std::optional<std::string> marked = marked_encoding(data.read(0, 4));
  if (marked && log != nullptr) {
    log->warn(marked == "UTF-8"
                  ? tr("{} starts with a byte order mark, which is ignored", name)
                  : tr("{} is saved as {}, and is converted to UTF-8", name, *marked));
  }
  return Blob::of(*text);
}

Blob read_test_input(const fs::path& file, const Encoding& encoding, const Log* log) {
  return clean_test_data(open_file(file), file, encoding, log);
}

void check_test_encodings(const Problem& problem) {
  for (const Test& test : problem.tests) {
    const auto* stored = std::get_if<StoredInput>(&test.input);
    for (const std::string& file :
         {stored != nullptr ? stored->path : "", test.answer.value_or("")}) {
      if (!file.empty() && access(file.c_str(), R_OK) == 0)
        decoded_test(open_file(file), problem.as_known(verbatim(file)).en,
                     problem.encoding_of_test(file));
    }
  }
}

Blob output_with_line_feeds(const Blob& output) {
  bool has_returns = false;
  output.for_each_piece([&](std::string_view piece) { has_returns |= contains(piece, "\r"); });
  return has_returns ? with_line_feeds(output, false) : output;
}

Blob with_last_line_end(const Blob& data) {
  const bool complete = data.size() == 0 || data.read(data.size() - 1, 1) == "\n";
  return complete ? data : Blob::of(data.text() + "\n");
}

std::string tidied_input(std::string_view text) {
  std::string tidy;
  for (const std::string_view line : split_lines(trim_end(text)))
    tidy.append(trim_end(line)).append("\n");
  return tidy;
}

Blob read_test_answer(const fs::path& file, bool line_ends_matter, const Encoding& encoding,
                      const Log* log) {
  const Blob data = open_file(file);
  const bool as_it_is =
      !line_ends_matter && !needs_decoding(data, encoding) && !has_bare_returns(data);
  return as_it_is ? data : clean_test_data(data, file, encoding, log);
}

}  // namespace grader
