// Real workers in all but the work: each says at once that its job was accepted.
//
//   GRADER_TOKEN=… bench_simulated_workers SERVERS BROKER COUNT
//
// It prints a line for each that is ready, and ends when its input does.

#include <iostream>

#include "judging/judge/result_codec.hpp"
#include "server/worker/worker.hpp"
#include "server/worker/worker_api_client.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

/// As large as that of a bundled problem.
std::string accepted_result() {
  Result result;
  result.verdict = Verdict::ac;
  result.tests.assign(59, {"secret/generated", Verdict::ac, Duration(1000), mebibytes(1), {}, 1});
  return encode_result(result);
}

void simulate(const Strings& words, const std::stop_token& finish) {
  const Log log(Locale::en, false);
  WorkerApiClient api(words.at(0), environment("GRADER_TOKEN"), Locale::en);
  const auto carry_out = [result = accepted_result()](const JobSpec& spec,
                                                      const Progress& /*progress*/,
                                                      const std::stop_token& /*stop*/) {
    return JobOutcome{.result = result,
                      .is_clean = true,
                      .version = spec.version,
                      .rules = spec.rules.digest(),
                      .feedback = spec.rules.feedback};
  };
  CheckInRequest self{{}, Hasher().add("").digest()};
  self.machine.id = random_name();
  self.machine.host = "simulated";
  self.machine.seats = 1;
  self.machine.toolchains = "g++ gcc go jdk node pypy python rust";
  Worker worker(api, BrokerAddress::parse(words.at(1)), self, {carry_out, [] { return false; }},
                log);
  worker.run(finish, {}, [] { write_all(STDOUT_FILENO, "ready\n"); });
}

}  // namespace
}  // namespace grader::server

int main(int argc, char** argv) {
  const grader::Strings words(argv + 1, argv + argc);
  const std::stop_source finishing;
  std::vector<std::jthread> workers;
  for (int left = std::stoi(words.at(2)); left > 0; --left)
    workers.emplace_back([&] { grader::server::simulate(words, finishing.get_token()); });
  std::cin.ignore(std::numeric_limits<std::streamsize>::max());
  finishing.request_stop();
}
