#include "problems/compare/trim.hpp"

namespace grader {

Blob without_trailing_blanks(const Blob& text) {
  Blob trimmed = Blob::writable();
  std::string pending;  // line feeds and then blanks, which count only if something follows
  text.for_each_piece([&](std::string_view piece) {
    std::string kept;
    for (const char byte : piece) {
      if (byte == '\n') pending.erase(pending.rfind('\n') + 1);
      pending += byte;
      if (byte == '\n' || byte == ' ' || byte == '\t' || byte == '\r') continue;
      kept += pending;
      pending.clear();
    }
    trimmed.append(kept);
  });
  trimmed.seal();
  return trimmed;
}

}  // namespace grader
