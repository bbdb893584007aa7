#pragma once

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "support/base/files.hpp"

namespace grader {

/// A temporary folder for a test, removed with this object.
class Scratch {
 public:
  Scratch() {
    std::string name = "/tmp/test-of-grader-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

  /// Writes a file, creating its folders, and returns its path.
  fs::path write(const fs::path& name, std::string_view bytes) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }

 private:
  fs::path path_;
};

}  // namespace grader
