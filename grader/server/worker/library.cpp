#include "server/worker/library.hpp"

#include "base/hash.hpp"
#include "language/driver.hpp"
#include "problem/fitting.hpp"
#include "problem/submitted.hpp"
#include "report/json_parts.hpp"
#include "server/worker/snapshot.hpp"

namespace grader::server {
namespace {

std::vector<SampleView> unpack_samples(const std::string& packed) {
  std::vector<SampleView> samples;
  for (const Json& sample : packed.empty() ? Json::array() : Json::parse(packed))
    samples.push_back({sample.at("name"), sample.at("input"), sample.at("answer")});
  return samples;
}

bool takes(const Problem& problem, const Language& language) {
  try {
    if (problem.signature) require_driver(language);
  } catch (const InputError&) {
    return false;
  }
  return !objection_to({{{"main" + language.extensions.front(), ""}}, &language}, problem);
}

}  // namespace

std::string pack_samples(const std::vector<SampleView>& samples) {
  const auto fields = [](const SampleView& sample) {
    return Json{{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}};
  };
  return array_of(samples, fields).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Library::Library(fs::path folder, fs::path temporary, VersionSource source,
                 std::function<Config(const fs::path&)> config_of)
    : folder_(std::move(folder)),
      temporary_(std::move(temporary)),
      source_(std::move(source)),
      config_of_(std::move(config_of)) {}

void Library::lay_out(const Version& version, const fs::path& root) {
  for (const auto& [path, digest] : version.files) {
    const fs::path file = (root / path).lexically_normal();
    if (is_file(file) && digest_of(open_file(file)) == digest) continue;
    const fs::path draft = temporary_ / random_name();
    stream_file(draft, [&, &wanted = digest](const Sink& put) { source_.copy_file(wanted, put); });
    std::error_code error;
    if (!is_beneath(file, root) || digest_of(open_file(draft)) != digest) {
      fs::remove(draft, error);
      throw JudgeError(tr("the stored copy of {} is damaged; publish the problem again",
                          "저장된 {}이(가) 손상되었습니다. 문제를 다시 게시하세요", path));
    }
    make_folders(file.parent_path());
    fs::rename(draft, file, error);
    if (!error) continue;
    throw JudgeError(
        tr("cannot write {}: {}", "{}에 쓸 수 없습니다: {}", file.string(), error.message()));
  }
}

Edition Library::read(const std::string& digest) {
  const Version version = source_.describe(digest);
  const fs::path root = folder_ / digest;
  lay_out(version, root);
  std::error_code ignored;
  fs::last_write_time(root, fs::file_time_type::clock::now(), ignored);  // a worker sweeps by it
  Edition edition{
      digest, root, read_snapshot(root, version.problem), {}, unpack_samples(version.samples)};
  Problem& problem = edition.problem;
  if (version.time_limit) {
    problem.time_limit = version.time_limit;
    problem.time_rule.reset();
  }
  edition.config = problem.settings(config_of_(root));
  if (is_file(root / "testlib.h")) edition.config.testlib = root / "testlib.h";
  fit_to(edition.config, problem);
  for (const Language& language : edition.config.languages) {
    if (takes(problem, language)) edition.languages.push_back(language.id);
  }
  edition.for_verdicts = toolchains_for_verdicts(problem, edition.config);
  edition.for_explanations = toolchains_for_explanations(problem, edition.config);
  return edition;
}

std::shared_ptr<const Edition> Library::open(const std::string& digest) {
  std::unique_lock lock(mutex_);
  if (auto held = open_[digest].lock()) return held;
  lock.unlock();
  auto edition = std::make_shared<const Edition>(read(digest));
  lock.lock();
  open_[digest] = edition;
  return edition;
}

void Library::sweep(const std::function<bool(const std::string&)>& is_wanted) const {
  std::error_code ignored;
  for (const std::string& name : list_names(folder_)) {
    if (!is_wanted(name)) fs::remove_all(folder_ / name, ignored);
  }
}

}  // namespace grader::server
