// The files of a problem or of a submission, as a zip.

#include "server/course/handout.hpp"
#include "server/course/sent_files.hpp"
#include "server/web/routes.hpp"
#include "support/archive/archive.hpp"

namespace grader::server {
namespace {

/// They lie in one folder, which has the zip's name.
Response zip_reply(const std::string& name, const std::vector<SentFile>& files) {
  std::vector<ZipEntry> entries;
  for (const SentFile& file : files) entries.push_back({name + "/" + file.name, file.bytes});
  return download(name + ".zip", "application/zip", make_zip(entries));
}

std::vector<SentFile> contents_of(const NamedFiles& files) {
  constexpr Bytes most = mebibytes(64);
  std::vector<SentFile> contents;
  Bytes total;
  for (const auto& [name, path] : files) {
    const Blob file = open_file(path);
    total.count += file.size();
    if (total > most)
      throw InputError(tr("the files together are too large: the limit is {}", to_string(most)));
    contents.push_back({name, file.text()});
  }
  return contents;
}

Response download_handout(RequestContext& context) {
  const PublishedProblem& published = context.problem(context.parameters[0]);
  const std::string& id = published.record.id;
  NamedFiles files =
      readable_files(published.problem(),
                     feedback_for(*context.user, id, context.content(), context.request.arrived));
  files.merge(starter_files(published.problem()));
  if (files.empty()) throw not_found();
  return zip_reply(id, contents_of(files));
}

Response download_version(RequestContext& context) {
  const LoadedVersion& loaded = *context.problem(context.parameters[0]).loaded;
  NamedFiles files;
  for (const fs::path& file : fs::recursive_directory_iterator(loaded.root)) {
    if (is_file(file)) files[file.lexically_relative(loaded.root)] = file;
  }
  return zip_reply(loaded.problem.id + "-" + short_version(loaded.digest), contents_of(files));
}

Response download_submission(RequestContext& context) {
  const SourceCode code = from_record<SourceCode>(context.read(
      [&](Sql& sql) { return packed_source_of(sql, context.submission(sql, context.id(0)).id); }));
  return zip_reply(fmt::format("submission-{}", context.id(0)), files_of(code));
}

}  // namespace

Routes download_routes() {
  return {{"GET", "/problems/{problem}/files.zip", Access::member, download_handout, nullptr,
           RequestPool::slow},
          {"GET", "/manage/problems/{problem}/files.zip", Access::instructor, download_version,
           nullptr, RequestPool::slow},
          {"GET", "/submissions/{id}/files.zip", Access::member, download_submission}};
}

}  // namespace grader::server
