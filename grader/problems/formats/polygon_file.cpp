#include "problems/formats/polygon_file.hpp"

#include "languages/family.hpp"
#include "problems/formats/polygon.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// From a type such as `cpp.g++17`. One that is not known stays, and so names no language.
std::string language_for(const std::string& type) {
  if (type.starts_with("cpp.")) {
    for (const char* year : {"14", "17", "20", "23"}) {
      if (type.ends_with(std::string("++") + year)) return std::string("cpp") + year;
    }
    return type.ends_with("++11") ? "cpp14" : "";
  }
  if (type.starts_with("python.pypy3")) return "pypy";
  if (type.starts_with("python.3")) return "python";
  // The others start with a family's name, as `java11` and `c.gcc` do.
  const std::string word = type.substr(0, type.find_first_of(".0123456789"));
  const bool is_known =
      std::ranges::any_of(families(), [&](const Family* family) { return family->name == word; });
  return is_known && word != "python" ? word : type;
}

}  // namespace

PolygonFile::PolygonFile(const Package& package)
    : package_(package),
      path_(package.file(polygon_file_name).value()),
      text_(read_text_file(path_, mebibytes(16), package.encoding())) {
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    throw fault_at(place_at(parsed.offset), tr("this is not valid XML: {}", parsed.description()));
  }
  if (root().empty()) throw fault_at(path_, tr("it has no <problem>"));
}

std::string PolygonFile::place_at(std::ptrdiff_t offset) const {
  const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
  return fmt::format("{}:{}", path_.string(), 1 + std::count(text_.begin(), end, '\n'));
}

std::string PolygonFile::place(pugi::xml_node node) const {
  return place_at(node.offset_debug());
}

InputError PolygonFile::error(pugi::xml_node node, const Message& message) const {
  return fault_at(place(node), message);
}

double PolygonFile::number(pugi::xml_node node, const char* what, std::string_view text,
                           double least, double most) const {
  const auto value = parse_number(trim(text));
  if (value && *value >= least && *value <= most) return *value;
  throw error(node,
              tr("{} is '{}', not a number from {} to {}", what, shorten(text, 60), least, most));
}

fs::path PolygonFile::file(pugi::xml_node node, const std::string& path) const {
  if (const auto found = package_.file(path)) return *found;
  throw error(node, tr("there is no file '{}'", path));
}

std::string PolygonFile::numbered(pugi::xml_node testset, const char* pattern,
                                  std::size_t number) const {
  const std::string text(trim(testset.child_value(pattern)));
  const std::size_t start = text.find('%');
  const std::size_t end = text.find_first_not_of("0123456789", start + 1);
  if (start == std::string::npos || end == std::string::npos || text[end] != 'd' ||
      end - start > 3) {
    throw error(testset,
                tr("{} is '{}', not a path such as tests/%02d", pattern, shorten(text, 60)));
  }
  const int width = std::stoi("0" + text.substr(start + 1, end - start - 1));
  return fmt::format("{}{:0{}}{}", text.substr(0, start), number, std::max(width, 1),
                     text.substr(end + 1));
}

Tool PolygonFile::solution(pugi::xml_node owner) const {
  const pugi::xml_node source = owner.child("source");
  const std::string path = source.attribute("path").value();
  if (path.empty()) {
    throw error(owner,
                tr("<{}> names no program; add <source path=\"FILE\"/> to it", owner.name()));
  }
  Tool tool = package_.program(file(source, path));
  tool.language = language_for(source.attribute("type").value());
  return tool;
}

Tool PolygonFile::jury_program(pugi::xml_node owner) const {
  Tool tool = solution(owner);
  for (const pugi::xml_node resource : root().child("files").child("resources").children("file")) {
    const auto header = package_.file(resource.attribute("path").value());
    if (header && is_header(*header)) tool.headers.push_back(*header);
  }
  return tool;
}

}  // namespace grader
