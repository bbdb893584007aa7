#include "report/json_parts.hpp"
#include "server/cli/commands.hpp"
#include "server/store/backup.hpp"

namespace grader::server {

ExitStatus backup_command(const Invocation& invocation) {
  const Options& options = invocation.options;
  const DataFolder data = data_folder_of(options);
  const bool restores = !options.restore.empty();
  const auto [users, problems, submissions] =
      restores ? restore(options.restore, data) : back_up(data, options.folder, options.force);
  const std::string file = restores ? data.database().string() : options.folder;
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  page.line(tr("Wrote and checked {}. Accounts: {}, problems: {}, submissions: {}.",
               "{}을(를) 쓰고 검사했습니다: 계정 {}개, 문제 {}개, 제출 {}개.", file, users,
               problems, submissions));
  print(invocation.wants_json() ? document({{"file", file},
                                            {"users", users},
                                            {"problems", problems},
                                            {"submissions", submissions}})
                                : page.text());
  return ExitStatus::done;
}

}  // namespace grader::server
