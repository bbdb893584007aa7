#include "e2e/setting.hpp"

namespace grader::e2e {

std::ostream& operator<<(std::ostream& stream, const Setting& setting) {
  constexpr const char* containers[] = {"", "_docker", "_old_docker", "_gvisor"};
  stream << setting.mode << (setting.ordinary ? "_ordinary" : "_own_user")
         << (setting.cgroups ? "" : "_cgroups_off")
         << containers[static_cast<int>(setting.container)];
  return setting.landlock_abi ? stream << "_abi" << *setting.landlock_abi : stream;
}

std::string name_of(const testing::TestParamInfo<Setting>& test) {
  return testing::PrintToString(test.param);
}

std::vector<Setting> settings() {
  std::vector<Setting> all{{"namespaces"},
                           {"landlock", true, false, Container::docker},
                           {"uid", false, true, Container::old_docker}};
  if (!full_run()) return all;
  for (const bool cgroups : {true, false}) {
    for (const bool ordinary : {false, true}) {
      if (ordinary || !cgroups) all.push_back({"namespaces", ordinary, cgroups});
      all.push_back({"landlock", ordinary, cgroups});
    }
  }
  all.push_back({"landlock", false, false, Container::docker});
  all.push_back({"uid", false, false});
  return all;
}

std::vector<Setting> settings_with_older_landlock() {
  std::vector<Setting> all = settings();
  if (!full_run()) return all;
  // An ordinary user's programs share that user's id, which leaves the most to seccomp.
  for (int abi = 1; abi < landlock_abi(); ++abi) {
    all.push_back({"landlock", true, false, Container::none, abi});
  }
  for (const int abi : {0, 1}) all.push_back({"namespaces", true, false, Container::none, abi});
  return all;
}

void InSetting::SetUp() {
  if (!shell.has_mode(mode)) GTEST_SKIP() << "this machine does not offer this user " << mode;
  shell.container = GetParam().container;
  if (DelegatedCgroups::possible()) shell.delegate_cgroups();
  with_config("");
}

void InSetting::TearDown() {
  EXPECT_TRUE(fs::is_empty(shell.folder() / "tmp"));
}

Strings InSetting::with_config(const std::string& yaml) const {
  const auto abi = GetParam().landlock_abi;
  const std::string common = fmt::format("sandbox: {{landlock_abi: {}}}\n",
                                         abi ? std::to_string(*abi) : std::string("auto"));
  shell.write("settings/grader/config.yaml", common);
  return {"--config", shell.write("own.yaml", common + yaml)};
}

Reply InSetting::grader(Strings arguments, std::string_view input) const {
  arguments.insert(arguments.begin() + 1,
                   {"--format", "json", "--cgroups", GetParam().cgroups ? "auto" : "off",
                    "--sandbox", GetParam().container == Container::none ? mode : "auto"});
  return shell.grader(arguments, input);
}

Reply InSetting::attempt(const std::string& order, const Strings& flags) const {
  Strings arguments{"run", program};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return grader(arguments, order);
}

void InSetting::expect_done(const std::string& order, const Strings& flags) const {
  const Reply reply = attempt(order, flags);
  EXPECT_EQ(reply.verdict(), "AC") << order << reply;
  EXPECT_EQ(reply["/output"], "done\n") << order;
}

void InSetting::expect_shut_out(const std::string& order, const Strings& control_flags) const {
  const Reply reply = attempt(order);
  EXPECT_EQ(reply["/output"], "refused\n") << order << reply;
  EXPECT_EQ(reply["/sandbox"], mode);
  Strings flags = control_flags;
  flags.insert(flags.end(), {"--sandbox", "none"});
  expect_done(order, flags);
}

std::string InSetting::canary(const std::string& content) const {
  std::string file = shell.write("open/canary", content);
  fs::permissions(file, fs::perms::all);
  fs::permissions(shell.folder() / "open", fs::perms::all);
  return file;
}

std::optional<std::string> InSetting::expected_cgroups() const {
  if (!GetParam().cgroups) return "none";
  if (DelegatedCgroups::possible()) return "v1";
  if (GetParam().ordinary && geteuid() == 0) return "none";
  const std::string promised = environment("GRADER_EXPECT_CGROUPS");
  return promised.empty() ? std::nullopt : std::optional(promised);
}

}  // namespace grader::e2e
