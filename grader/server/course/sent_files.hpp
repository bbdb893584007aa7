#pragma once

// Picks out what a problem asks for from the files and the archive that a student sent.

#include "server/store/source_code.hpp"
#include "server/versions/version_cache.hpp"

namespace grader::server {

/// As it was sent. Its record is how the API and the editor write a file.
struct SentFile {
  std::string name;
  std::string bytes;
  Encoding encoding{};
};

void map_fields(Of<SentFile> auto& v, auto map) {
  map(v, Field{"filename", v.name}, Field{"source", v.bytes}, Unkept{v.encoding});
}

/// The source is over the limit.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

void check_source_size(Bytes size, Bytes limit);

/// One file loses any folder. Those of several stay, so that they can include each other. Throws
/// InputError for a name that is not a plain relative path.
std::string checked_name(const std::string& sent, bool is_alone);

/// Throws InputError if there are none or too many.
void check_file_count(std::size_t count);

/// Whether it is an archive to look into, and not a file that the problem asks for.
bool is_to_unpack(const SentFile& file, const Problem& problem);

/// For a problem with `submit`: the wanted ones, under the names that it knows them by. Some may be
/// missing. Throws InputError.
std::vector<SentFile> wanted_files(const std::vector<SentFile>& sent, const LoadedVersion& loaded);

/// For any other problem: the file itself, or the one source in an archive. Throws InputError.
SentFile lone_source(const SentFile& sent, const LoadedVersion& loaded);

/// All of a submission's files, its sources first.
std::vector<SentFile> files_of(const SourceCode& code);

/// Whether a page can show it as it is.
bool is_plain_text(std::string_view bytes);

}  // namespace grader::server
