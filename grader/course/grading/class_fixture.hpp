#pragma once

#include <gmock/gmock.h>

#include "course/grading/assignment.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader {

/// For tests: a folder to write in, and assignments of the bundled problems.
class ClassFixture : public testing::Test {
 protected:
  Assignment assignment_of(const std::string& yaml) const {
    return read_assignment(scratch.write("homework.yaml", yaml),
                           {catalog, [&](const auto& /*set*/) { return config; }});
  }

  Scratch scratch;
  Config config = load_config({}, {}, Log(Locale::en, false));
  Catalog catalog{GRADER_SOURCE_DIR, GRADER_SOURCE_DIR};
};

}  // namespace grader
