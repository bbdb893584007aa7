#include "server/versions/version_cache.hpp"

#include "languages/family.hpp"
#include "problems/model/fitting.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "server/versions/snapshot.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader {

void map_fields(Of<SampleView> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"input", v.input}, Field{"answer", v.answer},
      Field{"arguments", v.arguments}, Field{"files", v.files});
}

}  // namespace grader

namespace grader::server {
namespace {

std::vector<SampleView> unpack_samples(const std::string& packed) {
  return from_record<std::vector<SampleView>>(packed.empty() ? "[]" : packed);
}

bool takes(const Problem& problem, const Language& language, const Config& config) {
  if (problem.is_function() && !family_of(language).functions) return false;
  if (!problem.submit.empty()) {
    const Language* own = language_for(problem, config);
    return own != nullptr && own->family == language.family &&
           is_one_of(own->extensions.front(), language.extensions);
  }
  return !objection_to({{{"-" + language.extensions.front(), ""}}, &language}, problem);
}

}  // namespace

std::string pack_samples(const std::vector<SampleView>& samples) {
  return to_record(samples);
}

VersionCache::VersionCache(fs::path folder, fs::path temporary, VersionSource source,
                           std::function<Config(const fs::path&)> config_of)
    : folder_(std::move(folder)),
      temporary_(std::move(temporary)),
      source_(std::move(source)),
      config_of_(std::move(config_of)) {}

void VersionCache::lay_out(const ProblemVersion& version, const fs::path& root) {
  for (const auto& [path, digest] : version.files) {
    const fs::path file = (root / path).lexically_normal();
    if (is_file(file) && digest_of(open_file(file)) == digest) continue;
    const fs::path draft = temporary_ / random_name();
    stream_file(draft, [&, &wanted = digest](const Sink& put) { source_.copy_file(wanted, put); });
    std::error_code error;
    if (!is_beneath(file, root) || digest_of(open_file(draft)) != digest) {
      fs::remove(draft, error);
      throw JudgeError(tr("the stored copy of {} is damaged; publish the problem again", path));
    }
    make_folders(file.parent_path());
    fs::rename(draft, file, error);
    if (!error) continue;
    throw JudgeError(tr("cannot write {}: {}", file.string(), error.message()));
  }
}

LoadedVersion VersionCache::read(const std::string& digest) {
  const ProblemVersion version = source_.describe(digest);
  const fs::path root = folder_ / digest;
  lay_out(version, root);
  std::error_code ignored;
  fs::last_write_time(root, fs::file_time_type::clock::now(), ignored);  // a worker sweeps by it
  LoadedVersion loaded{.digest = digest,
                       .root = root,
                       .problem = read_snapshot(root, version.problem),
                       .config = {},
                       .samples = unpack_samples(version.samples)};
  Problem& problem = loaded.problem;
  if (version.time_limit) {
    problem.time_limit = version.time_limit;
    problem.time_rule.reset();
  }
  loaded.config = problem.settings(config_of_(root));
  if (is_file(root / "testlib.h")) loaded.config.testlib = root / "testlib.h";
  fit_to(loaded.config, problem);
  for (const Language& language : loaded.config.languages) {
    if (takes(problem, language, loaded.config)) loaded.languages.push_back(language.id);
  }
  loaded.for_verdicts = toolchains_for_verdicts(problem, loaded.config);
  loaded.for_explanations = toolchains_for_explanations(problem, loaded.config);
  return loaded;
}

std::shared_ptr<const LoadedVersion> VersionCache::open(const std::string& digest) {
  std::unique_lock lock(mutex_);
  if (auto held = open_[digest].lock()) return held;
  lock.unlock();
  auto loaded = std::make_shared<const LoadedVersion>(read(digest));
  lock.lock();
  open_[digest] = loaded;
  return loaded;
}

void VersionCache::sweep(const std::function<bool(const std::string&)>& is_wanted) const {
  std::error_code ignored;
  for (const std::string& name : list_names(folder_)) {
    if (!is_wanted(name)) fs::remove_all(folder_ / name, ignored);
  }
}

}  // namespace grader::server
