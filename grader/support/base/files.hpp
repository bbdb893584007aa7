#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/base/blob.hpp"
#include "support/base/encoding.hpp"
#include "support/base/units.hpp"

namespace grader {

namespace fs = std::filesystem;

// A file that cannot be read or written throws InputError, naming it.

/// Opens a regular file for reading.
Blob open_file(const fs::path& path);

/// All of a regular file or a pipe, refused as soon as it passes `limit`.
std::string read_file(const fs::path& path, Bytes limit);

/// As read_file, then decoded as decode_text does. A binary file is refused.
std::string read_text_file(const fs::path& path, Bytes limit, const Encoding& encoding);

/// Creates or replaces `path` with what `write` puts in the descriptor. Readers never see part of
/// it, and a failure leaves the old file. `write` returns false, with errno set, if it failed.
std::error_code try_replace_file(const fs::path& path, const std::function<bool(int)>& write);

/// Replaces a regular file in that way, and simply writes to a device or a pipe.
void write_file(const fs::path& path, std::string_view bytes);

/// Likewise, with what `produce` passes to its argument, so that the whole is never in memory.
using Sink = std::function<void(std::string_view)>;
void stream_file(const fs::path& path, const std::function<void(const Sink&)>& produce);

/// An empty file with no name, on disk where the folder for temporary files allows it.
Blob nameless_file();

/// Creates a file and the folders above it. A file that exists is an error, and is left alone.
void create_file(const fs::path& path, std::string_view bytes);
void make_folders(const fs::path& path);

/// The entries of a folder in natural order, without hidden ones and `__MACOSX`.
std::vector<fs::path> list_folder(const fs::path& folder);
std::vector<std::string> list_names(const fs::path& folder);

bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);

/// The absolute path with links resolved, as far as it exists.
fs::path resolve(const fs::path& path);

/// Whether `path` is `folder` or lies inside it. Both must be resolved.
bool is_beneath(const fs::path& path, const fs::path& folder);

/// Whether a user who owns nothing could get to `path` and read it.
bool is_public(const fs::path& path);

/// An environment variable, or "" if it is not set.
std::string environment(const char* name);

}  // namespace grader
