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
    parser.option("--data", "DIR", data,
                  tr("The server's folder; by default grader-data",
                     "서버의 데이터 폴더. 기본은 grader-data"));
    parser.option("--database", "URL", database,
                  tr("postgresql://…, in place of SQLite; by default GRADER_DATABASE",
                     "SQLite 대신 쓸 postgresql://… 주소. 기본은 GRADER_DATABASE"));
  }
};

inline void declare_broker(Parser& parser, std::string& broker) {
  parser.option("--broker", "URL", broker,
                tr("nats://…, which hands jobs to workers; by default GRADER_BROKER",
                   "작업을 워커에 나눠 줄 nats://… 주소. 기본은 GRADER_BROKER"));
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
    parser.option("--port", "N", port,
                  tr("By default 8080; 0 takes a free one", "기본은 8080. 0이면 빈 포트를 씁니다"));
    parser.option("--listen", "ADDRESS", listen,
                  tr("By default 127.0.0.1; 0.0.0.0 is every network",
                     "기본은 127.0.0.1. 0.0.0.0이면 모든 네트워크"));
    parser.option("--url", "URL", url,
                  tr("What users type, behind a reverse proxy",
                     "리버스 프록시 뒤에 둘 때 사용자가 접속하는 주소"));
    parser.option("--workers", "N", workers,
                  tr("Submissions judged at once; by default one per core, or 0 with --broker",
                     "동시에 채점할 제출 수. 기본은 코어 수이고, --broker가 있으면 0"));
    parser.flag("--open", open,
                tr("Show the set's new problems to students, once verified",
                   "문제 모음의 새 문제를 검증한 뒤 학생에게 공개합니다"));
    parser.flag("--routes", routes,
                tr("Only list the routes, and who may use each", "경로와 접근 권한만 보여 줍니다"));
    declare_sandbox(parser, SandboxUse::required);
    declare_broker(parser, broker);
    storage.declare(parser);
  }
};

inline Command serve_command(Action<ServeFlags> action = nullptr) {
  return {"serve", tr("Start an online judge", "온라인 저지를 시작합니다"), action};
}

struct WorkerFlags {
  std::string server;
  std::string data;
  std::string broker;

  void declare(Parser& parser) {
    parser.option(
        "--server", "URL", server,
        tr("One or more, with commas; by default GRADER_SERVER. The token is in GRADER_TOKEN",
           "여럿이면 쉼표로 나눕니다. 기본은 GRADER_SERVER. 토큰은 GRADER_TOKEN에 넣습니다"));
    parser.option("-j,--jobs,--workers", "N", parser.shared.jobs,
                  tr("Submissions judged at once; by default one per core",
                     "동시에 채점할 제출 수. 기본은 코어 수"));
    parser.option("--data", "DIR", data,
                  tr("For its copies of problems; by default ~/.cache/grader-worker",
                     "문제의 사본을 둘 폴더. 기본은 ~/.cache/grader-worker"));
    declare_sandbox(parser, SandboxUse::required);
    declare_broker(parser, broker);
  }
};

inline Command worker_command(Action<WorkerFlags> action = nullptr) {
  return {"worker",
          tr("Judge for a server that has a broker", "브로커를 쓰는 서버의 제출을 채점합니다"),
          action};
}

struct UserFlags {
  std::string action;
  std::string login;
  std::string role = "student";
  std::string name;
  StorageFlags storage;

  void declare(Parser& parser) {
    parser.choice("ACTION", {"add", "reset", "list"}, action,
                  tr("add, reset or list", "add, reset, list 중 하나"));
    parser.option("NAME", "", login, tr("To log in with", "로그인할 때 쓸 아이디"));
    parser.choice("--role", {"student", "instructor", "worker"}, role,
                  tr("Of a new account; by default student", "새 계정의 역할. 기본은 student"));
    parser.option("--name", "TEXT", name, tr("Their full name", "실명"));
    storage.declare(parser);
    parser.require("add NAME [--role ROLE] | reset NAME | list",
                   [this] { return !action.empty() && login.empty() == (action == "list"); });
  }
};

inline Command user_command(Action<UserFlags> action = nullptr) {
  return {"user", tr("Manage a server's accounts", "서버의 계정을 관리합니다"), action};
}

struct BackupFlags {
  std::string out;
  std::string restore;
  StorageFlags storage;
  bool force = false;

  void declare(Parser& parser) {
    parser.option("--out", "FILE", out, tr("The copy to write", "만들 백업 파일"));
    parser.option("--restore", "FILE", restore,
                  tr("The copy to fill a new data folder or database from",
                     "새 데이터 폴더나 데이터베이스에 복원할 백업 파일"));
    parser.flag("--force", force, tr("Replace an earlier copy", "이전 백업을 덮어씁니다"));
    storage.declare(parser);
    parser.require("[--data DIR] --out FILE | --restore FILE",
                   [this] { return out.empty() != restore.empty(); });
  }
};

inline Command backup_command(Action<BackupFlags> action = nullptr) {
  return {"backup",
          tr("Copy a server's data, or restore a copy", "서버의 데이터를 백업하거나 복원합니다"),
          action};
}

inline Command migrate_command(Action<StorageFlags> action = nullptr) {
  return {"migrate",
          tr("Move a server's data from SQLite into PostgreSQL",
             "서버의 데이터를 SQLite에서 PostgreSQL로 옮깁니다"),
          action};
}

}  // namespace grader
