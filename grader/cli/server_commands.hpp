#pragma once

// The flags of the commands that grader-server runs. They are declared here so that `grader` can
// describe and check them even where the server is not built.

#include "cli/parser.hpp"

namespace grader {

/// Where a server's data is.
struct StorageFlags {
  std::string data;
  std::string database;

  void declare(Parser& parser) {
    parser.option("--data", "DIR", data, tr("The server's folder; by default grader-data"));
    parser.option("--database", "URL", database,
                  tr("postgresql://…, in place of SQLite; by default GRADER_DATABASE"));
  }
};

inline void declare_broker(Parser& parser, std::string& broker) {
  parser.option("--broker", "URL", broker,
                tr("nats://…, which hands jobs to workers; by default GRADER_BROKER"));
}

struct ServeFlags {
  std::string port;
  std::string listen;
  std::string url;
  std::string workers;
  std::string broker;
  StorageFlags storage;
  bool open = false;
  bool routes = false;

  void declare(Parser& parser) {
    parser.option("--port", "N", port, tr("By default 8080; 0 takes a free one"));
    parser.option("--listen", "ADDRESS", listen,
                  tr("By default 127.0.0.1; 0.0.0.0 is every network"));
    parser.option("--url", "URL", url, tr("What users type, behind a reverse proxy"));
    parser.option("--workers", "N", workers,
                  tr("Submissions judged at once; by default one per core, or 0 with --broker"));
    parser.flag("--open", open, tr("Show the set's new problems to students, once verified"));
    parser.flag("--routes", routes, tr("Only list the routes, and who may use each"));
    declare_sandbox(parser, SandboxUse::required);
    declare_broker(parser, broker);
    storage.declare(parser);
  }
};

inline Command serve_command(Action<ServeFlags> action = nullptr) {
  return {"serve", tr("Start an online judge"), action};
}

struct WorkerFlags {
  std::string server;
  std::string data;
  std::string broker;

  void declare(Parser& parser) {
    parser.option(
        "--server", "URL", server,
        tr("One or more, with commas; by default GRADER_SERVER. The token is in GRADER_TOKEN"));
    parser.option("-j,--jobs,--workers", "N", parser.shared.jobs,
                  tr("Submissions judged at once; by default one per core"));
    parser.option("--data", "DIR", data,
                  tr("For its copies of problems; by default ~/.cache/grader-worker"));
    declare_sandbox(parser, SandboxUse::required);
    declare_broker(parser, broker);
  }
};

inline Command worker_command(Action<WorkerFlags> action = nullptr) {
  return {"worker", tr("Judge for a server that has a broker"), action};
}

struct UserFlags {
  std::string action;
  std::string login;
  std::string role = "student";
  std::string name;
  StorageFlags storage;

  void declare(Parser& parser) {
    parser.choice("ACTION", {"add", "reset", "list"}, action, tr("add, reset or list"));
    parser.option("NAME", "", login, tr("To log in with"));
    parser.choice("--role", {"student", "assistant", "instructor", "worker", "client"}, role,
                  tr("Of a new account; by default student"));
    parser.option("--name", "TEXT", name, tr("Their full name"));
    storage.declare(parser);
    parser.require("add NAME [--role ROLE] | reset NAME | list",
                   [this] { return !action.empty() && login.empty() == (action == "list"); });
  }
};

inline Command user_command(Action<UserFlags> action = nullptr) {
  return {"user", tr("Manage a server's accounts"), action};
}

struct BackupFlags {
  std::string out;
  std::string restore;
  StorageFlags storage;
  bool force = false;

  void declare(Parser& parser) {
    parser.option("--out", "FILE", out, tr("The copy to write"));
    parser.option("--restore", "FILE", restore,
                  tr("The copy to fill a new data folder or database from"));
    parser.flag("--force", force, tr("Replace an earlier copy"));
    storage.declare(parser);
    parser.require("[--data DIR] --out FILE | --restore FILE",
                   [this] { return out.empty() != restore.empty(); });
  }
};

inline Command backup_command(Action<BackupFlags> action = nullptr) {
  return {"backup", tr("Copy a server's data, or restore a copy"), action};
}

inline Command migrate_command(Action<StorageFlags> action = nullptr) {
  return {"migrate", tr("Move a server's data from SQLite into PostgreSQL"), action};
}

}  // namespace grader
