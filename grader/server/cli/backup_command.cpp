// `backup` and `migrate`, which both copy a whole database.

#include "reports/json_parts.hpp"
#include "server/cli/commands.hpp"
#include "server/store/backup.hpp"

namespace grader::server {
namespace {

/// `kind` is what the JSON calls `place`.
ExitStatus report_copy(const Invocation& invocation, const char* kind, const std::string& place,
                       const BackupCounts& counts) {
  const auto [users, problems, submissions] = counts;
  if (problems == 0 && submissions == 0) {
    invocation.log.warn(
        tr("it holds no problems and no submissions; is --data the server's folder?"));
  }
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  page.line(tr("Wrote and checked {}. Accounts: {}, problems: {}, submissions: {}.", place, users,
               problems, submissions));
  print(invocation.wants_json() ? document({{kind, place},
                                            {"users", users},
                                            {"problems", problems},
                                            {"submissions", submissions}})
                                : page.text());
  return ExitStatus::done;
}

ExitStatus fill_and_report(const Invocation& invocation, const DataFolder& data,
                           const std::string& url) {
  const BackupCounts counts = move_to_postgres(data, url);
  return report_copy(invocation, "database", Database({data.database()}).read(moved_to), counts);
}

}  // namespace

ExitStatus run_backup(const BackupFlags& flags, const Invocation& invocation) {
  const DataFolder data = data_folder_of(flags.storage.data);
  if (flags.restore.empty()) {
    const std::string url = database_address_of(flags.storage).url;
    return report_copy(invocation, "file", flags.out, back_up(data, url, flags.out, flags.force));
  }
  const std::string url = database_url_of(flags.storage);
  if (url.empty())
    return report_copy(invocation, "file", data.database(), restore(flags.restore, data));
  data.create();
  const TemporaryFolder stage(data.path());
  restore(flags.restore, DataFolder(stage.path()));
  return fill_and_report(invocation, DataFolder(stage.path()), url);
}

ExitStatus run_migrate(const StorageFlags& flags, const Invocation& invocation) {
  const std::string url = database_address_of(flags).url;
  if (!url.empty()) return fill_and_report(invocation, data_folder_of(flags.data), url);
  throw InputError(tr("usage: grader {}", "migrate [--data DIR] --database postgresql://…"));
}

}  // namespace grader::server
