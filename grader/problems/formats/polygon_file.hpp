#pragma once

#include <pugixml.hpp>

#include "problems/formats/package.hpp"

namespace grader {

/// problem.xml, and the files that it names. Every member throws InputError, with file and line.
class PolygonFile {
 public:
  explicit PolygonFile(const Package& package);

  const Package& package() const { return package_; }
  pugi::xml_node root() const { return document_.child("problem"); }

  std::string place(pugi::xml_node node) const;
  InputError error(pugi::xml_node node, const Message& message) const;

  /// `text` is from `node`, and `what` is its name there.
  double number(pugi::xml_node node, const char* what, std::string_view text, double least,
                double most) const;

  /// The file must exist.
  fs::path file(pugi::xml_node node, const std::string& path) const;

  /// The path of the file numbered `number` by the child `pattern` of `testset`.
  std::string numbered(pugi::xml_node testset, const char* pattern, std::size_t number) const;

  /// From its child `source`. A jury's program can include the package's headers.
  Tool solution(pugi::xml_node owner) const;
  Tool jury_program(pugi::xml_node owner) const;

 private:
  std::string place_at(std::ptrdiff_t offset) const;

  const Package& package_;
  fs::path path_;
  std::string text_;
  pugi::xml_document document_;
};

/// Adds the limits, the tests and their groups. The problem's programs must have been read.
void read_polygon_tests(const PolygonFile& file, Problem& problem);

}  // namespace grader
