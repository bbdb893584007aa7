#include "judging/unit/own_line.hpp"

namespace grader::unit {
namespace {

bool is_address(std::string_view frame) {
  return frame.starts_with("0x") && frame.size() <= 18 &&
         std::ranges::all_of(frame, is_name_letter);
}

/// The frames at each address, with those of inlined functions.
std::map<std::string, Strings> frames_at(const std::set<std::string>& addresses,
                                         const Program& program, Workshop& workshop,
                                         const std::stop_token& stop) {
  const std::string tool = "/usr/bin/addr2line";
  if (addresses.empty() || !is_file(tool)) return {};
  RunRequest request = workshop.compiler().request_for(program.recipe);
  request.bundle = program.bundle;
  request.command = {tool, "-a", "-i", "-e", program_folder + std::string("/program")};
  request.input = Blob::of(join({addresses.begin(), addresses.end()}, "\n") + "\n");
  request.returns = Returns::nothing;
  const std::string output = workshop.sandbox().run(request, stop).output.text();
  std::map<std::string, Strings> frames;
  auto next = addresses.begin();
  Strings* current = nullptr;
  for (const std::string_view line : split_lines(output)) {
    if (is_address(line) && next != addresses.end()) current = &frames[*next++];
    if (!is_address(line) && current != nullptr)
      current->emplace_back(line.substr(0, line.find(" (disc")));
  }
  return frames;
}

FilePlace own_place(const std::string& frame, const SuiteSources& sources) {
  const std::size_t colon = frame.rfind(':');
  const std::string path = frame.substr(0, colon);
  const double line =
      colon == std::string::npos ? 0 : parse_number(frame.substr(colon + 1)).value_or(0);
  for (const auto* files : {&sources.program.files, &sources.tests}) {
    for (const SourceFile& file : *files) {
      const bool is_it =
          path == file.name || path == fs::path(file.name).filename() ||
          fs::path(path).lexically_normal().string().ends_with("/program/" + file.name);
      if (is_it && !file.provided && line >= 1 &&
          line <= static_cast<double>(split_lines(file.text).size()))
        return {file.name, static_cast<int>(line)};
    }
  }
  return {};
}

}  // namespace

std::vector<FilePlace> own_lines(const std::vector<CaseResult>& results,
                                 const SuiteSources& sources, const Program& program,
                                 Workshop& workshop, const std::stop_token& stop) {
  std::set<std::string> addresses;
  const bool is_native = sources.settings.framework == Framework::catch2 ||
                         sources.settings.framework == Framework::googletest;
  for (const CaseResult& result : results) {
    if (is_native)
      std::ranges::copy_if(result.trace, std::inserter(addresses, addresses.end()), is_address);
  }
  const auto resolved = frames_at(addresses, program, workshop, stop);
  std::vector<FilePlace> places;
  for (const CaseResult& result : results) {
    FilePlace& place = places.emplace_back();
    for (const std::string& frame : result.trace) {
      for (const std::string& named :
           resolved.contains(frame) ? resolved.at(frame) : Strings{frame}) {
        if (place.file.empty()) place = own_place(named, sources);
      }
    }
  }
  return places;
}

}  // namespace grader::unit
