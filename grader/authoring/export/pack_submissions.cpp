// submissions/, and the files that are included in every submission.

#include <set>

#include "authoring/export/packing.hpp"
#include "languages/family.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

/// A label here is about the first test that fails, and later ones may fail in any way.
constexpr const char* any_verdict = "{permitted: [AC, WA, TLE, RTE]}";

class SubmissionPacker {
 public:
  explicit SubmissionPacker(Packing& packing)
      : packing_(packing), problem_(packing.problem), config_(packing.tests.workshop().config()) {}

  void pack() {
    for (const ExampleSubmission& example : problem_.submissions) {
      if (!example.outcomes.empty()) {
        add(example.program, example.outcomes);
      } else {
        packing_.warn(tr("{} is left out: it has no expected verdict", example.name));
      }
    }
    if (problem_.reference && !has_model_) add(*problem_.reference, {"AC"});
    if (!folders_.contains("accepted")) {
      packing_.warn(tr("{} has no right solution; put one in submissions/accepted", problem_.id));
    }
    for (const char* folder : {"wrong_answer", "time_limit_exceeded", "run_time_error"}) {
      if (folders_.contains(folder)) rules_ += fmt::format("{}: {}\n", folder, any_verdict);
    }
    if (!rules_.empty()) packing_.add("submissions/submissions.yaml", rules_);
  }

 private:
  static std::string folder_for(const Strings& outcomes) {
    for (const auto& [folder, outcome] : verdict_folders()) {
      if (outcomes == Strings{outcome}) return folder;
    }
    return "mixed";
  }

  /// One that cannot be read, or is in a language that is not here, goes as it was saved.
  Submission source_of(const Tool& tool) const {
    try {
      if (problem_.submit.empty()) return with_needed_files(read_tool(tool, config_));
      Submission program = included_solution(tool, problem_, config_);
      std::erase_if(program.files, std::mem_fn(&SourceFile::provided));
      return program;
    } catch (const InputError&) {
      return {{{tool.source.filename(), open_file(tool.source).text()}}};
    }
  }

  std::string free_name(const std::string& folder, const fs::path& wanted) {
    std::string name = folder + "/" + wanted.string();
    for (int number = 2; !names_.insert(name).second; ++number)
      name = fmt::format("{}/{}-{}{}", folder, wanted.stem().string(), number,
                         wanted.extension().string());
    return name;
  }

  /// Gives a lone file the name that other judges need. Returns whether that changed it.
  static bool rename_as_required(Submission& program) {
    if (program.language == nullptr || program.files.size() != 1) return false;
    const auto required_name = family_of(*program.language).building.required_name;
    if (required_name == nullptr) return false;
    SourceFile& file = program.files.front();
    const std::string name = required_name(file);
    return name == allowed_name(name) && std::exchange(file.name, name) != name;
  }

  void add(const Tool& tool, const Strings& outcomes) {
    Submission program = source_of(tool);
    const bool is_renamed = rename_as_required(program);
    const std::string folder = *folders_.insert(folder_for(outcomes)).first;
    const bool is_single = program.files.size() == 1 && !is_folder(tool.source) && !is_renamed;
    const fs::path own = is_single ? tool.source.filename() : tool.source.stem();
    const std::string name = free_name(folder, allowed_name(own.string()));
    for (const SourceFile& file : program.files)
      packing_.add("submissions/" + name + (is_single ? "" : "/" + file.name), file.text);
    Strings keys;
    if (problem_.reference && problem_.reference->source == tool.source) {
      has_model_ = true;
      keys.emplace_back("model_solution: true");
    }
    if (folder == "mixed") {
      keys.push_back((is_one_of("AC", outcomes) ? "permitted: [" : "required: [") +
                     replace_all(join(outcomes, ", "), "MLE", "RTE") + "]");
    }
    const Language* language = program.language;
    if (language == nullptr && !tool.language.empty())
      keys.push_back("language: " + yaml_text(tool.language));
    if (!is_single && family_of(*language).modules.are_scripts)
      keys.push_back("entrypoint: " + yaml_text(program.files.front().name));
    if (language != nullptr && !tool.language.empty())
      packing_.languages.push_back(fmt::format("  {}: {}\n", yaml_text(name), language->id));
    if (!keys.empty()) rules_ += fmt::format("{}: {{{}}}\n", yaml_text(name), join(keys, ", "));
  }

  Packing& packing_;
  const Problem& problem_;
  const Config& config_;
  std::set<std::string> folders_;
  std::set<std::string> names_;
  std::string rules_;
  bool has_model_ = false;
};

}  // namespace

void pack_submissions(Packing& packing) {
  SubmissionPacker(packing).pack();
  const std::string own = provided_code(packing);
  for (const auto& [name, file] : packing.problem.provided)
    packing.add(fmt::format("include/{}/{}", own.empty() ? "default" : own, name),
                open_file(file).text());
  for (const auto& [code, files] : packing.problem.included) {
    for (const auto& [name, file] : files)
      packing.add(fmt::format("include/{}/{}", code, name), open_file(file).text());
  }
}

}  // namespace grader
