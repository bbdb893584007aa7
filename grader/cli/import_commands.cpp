// `import` and `listen`, which make problem folders.

#include <cmath>

#include "cli/invocation.hpp"
#include "problems/import/companion.hpp"
#include "problems/import/statement_reader.hpp"
#include "support/base/display.hpp"
#include "support/loopback/receiver.hpp"

namespace grader {
namespace {

Message next_step(const ImportedProblem& problem, const fs::path& folder) {
  if (problem.is_interactive)
    return tr("It is interactive, so it cannot be judged until you give it an interactor.");
  if (problem.samples.empty())
    return tr("It came with no samples. To judge it, add samples/1.in and samples/1.ans.");
  return tr("It has {}. Put your program in that folder, and run: grader judge {}",
            counted(problem.samples.size(), "sample"), (folder / "main.py").string());
}

Written write_into(const ImportedProblem& problem, const fs::path& folder) {
  Written written{folder, write_problem(problem, folder), {}, next_step(problem, folder)};
  for (const auto& [name, text] : problem.files()) {
    if (!is_one_of(name, written.created)) written.kept.push_back(name);
  }
  return written;
}

/// In a folder named after it, with a number if that holds something else.
Written write_beneath(const ImportedProblem& problem, const fs::path& parent) {
  for (int number = 1;; ++number) {
    const fs::path folder =
        parent / (problem.id() + (number == 1 ? "" : fmt::format("-{}", number)));
    if (!is_file(folder) && !first_conflict(problem, folder)) return write_into(problem, folder);
  }
}

struct ImportFlags {
  std::string source;
  std::string out;

  void declare(Parser& parser) {
    parser.option("SOURCE", "", source,
                  tr("A saved statement, Competitive Companion's JSON or a .prob; - to paste"));
    parser.option("--out", "DIR", out, tr("The problem's folder; by default named after it"));
    parser.require("SOURCE [--out DIR]", [this] { return !source.empty(); });
  }
};

std::vector<ImportedProblem> read_import_source(const std::string& source,
                                                const Invocation& invocation) {
  const Encoding encoding = invocation.catalog().encoding_of({});
  if (source == "-")
    return read_importable(invocation.standard_input(longest_import, encoding).text(), "stdin");
  if (contains(source, "://")) {
    throw InputError(
        tr("the grader downloads nothing; save that page in your browser, or copy its "
           "text into a file, and import the file"));
  }
  return read_importable_file(source, encoding);
}

ExitStatus run_import(const ImportFlags& flags, const Invocation& invocation) {
  const std::vector<ImportedProblem> problems = read_import_source(flags.source, invocation);
  const ImportedProblem& first = problems.front();
  if (!first.statement.empty() && first.samples.empty()) throw lacks_samples(flags.source);
  for (const Message& doubt : first.doubts) invocation.log.warn(doubt);
  if (problems.size() == 1) {
    invocation.report(flags.out.empty() ? write_beneath(first, "") : write_into(first, flags.out));
    return ExitStatus::done;
  }
  Written all{flags.out.empty() ? "." : flags.out, {}, {}, {}};
  for (const ImportedProblem& problem : problems) {
    const Written one = write_beneath(problem, all.folder);
    for (const std::string& name : one.created) all.created.push_back(one.folder.filename() / name);
    for (const std::string& name : one.kept) all.kept.push_back(one.folder.filename() / name);
  }
  invocation.report(all);
  return ExitStatus::done;
}

struct ListenFlags {
  std::string port = "4244";  ///< among those that the extension posts to by default
  std::string out;

  void declare(Parser& parser) {
    parser.option("--port", "N", port, tr("By default 4244, where the extension posts"));
    parser.option("--out", "DIR", out, tr("Where the problems' folders go; by default here"));
  }
};

ExitStatus run_listen(const ListenFlags& flags, const Invocation& invocation) {
  const auto port = parse_number(flags.port);
  if (!port || *port < 0 || *port > 65535 || *port != std::floor(*port))
    throw InputError(tr("--port takes a whole number from 0 to 65535"));
  if (!flags.out.empty()) make_folders(flags.out);
  const PostHandlers handlers{
      .on_ready =
          [&](int chosen) {
            print_aside(tr("Listening on 127.0.0.1:{}. Open a problem in your browser, and click "
                           "Competitive Companion's green plus. Ctrl-C stops.\n",
                           chosen)
                            .in(invocation.locale));
          },
      .on_post =
          [&](const std::string& body) {
            for (const ImportedProblem& problem : read_companion_json(body))
              invocation.report(write_beneath(problem, flags.out));
          },
      .on_refusal =
          [&](const Message& why) { invocation.log.tell(tr("a request was refused: {}", why)); }};
  receive_posts(static_cast<int>(*port), longest_import.count, handlers, invocation.stop);
  return ExitStatus::done;
}

}  // namespace

Command import_command() {
  return {"import", tr("Make a problem from a saved statement"), run_import};
}

Command listen_command() {
  return {"listen", tr("Make problems from what Competitive Companion sends"), run_listen};
}

}  // namespace grader
