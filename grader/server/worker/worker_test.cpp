#include <gmock/gmock.h>

#include "judging/judge/result_codec.hpp"
#include "server/worker/outcome_checks.hpp"
#include "server/worker/wire.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

TEST(Wire, CarriesAnyBytes) {
  const std::string bytes("\0\xff\"가", 6);
  JobSpec spec{JobKind::explain, "p", "v", {Reveal::samples, true, {"c"}, {{"h"}, {"f"}}}};
  spec.source = {{{"a.h", "가", true}}, "c", true};
  spec.result = bytes;
  spec.output = "";
  const JobSpec copy =
      from_wire<JobReply>(to_wire(JobReply{Instruction::go_on, spec})).spec.value();
  EXPECT_EQ(copy.result, bytes);
  EXPECT_EQ(copy.output, "");
  EXPECT_EQ(copy.rules.digest(), spec.rules.digest());
  EXPECT_EQ(to_record(copy.source), to_record(spec.source));
  const ProblemVersion version{"d", "p", Duration(5), "", {{bytes, "f"}}};
  EXPECT_EQ(from_wire<ProblemVersion>(to_wire(version)).files, version.files);
  EXPECT_EQ(from_wire<ProblemVersion>(to_wire(version)).time_limit, version.time_limit);
}

TEST(OutcomeChecks, RefusesWhatWouldBreakAReport) {
  const auto with = [](const std::function<void(Result&, input::GraphPicture&)>& change) {
    Result result;
    input::GraphPicture graph{2, 1, false, 0, {{0, 1, ""}}};
    change(result, graph);
    result.explanation.emplace().counterexample.emplace().pictures = {graph};
    return encode_result(result);
  };
  EXPECT_EQ(checked_result(with([](auto&, auto&) {})).verdict, Verdict::je);
  const std::string nested(1'000'000, '[');
  for (const std::string& damaged :
       {with([](Result& result, auto&) { result.verdict = Verdict::skipped; }),
        with([](Result& result, auto&) { result.failed_test = 0; }),
        with([](auto&, input::GraphPicture& graph) { graph.edges[0].to = 2; }),
        with([](auto&, input::GraphPicture& graph) { graph.vertices = 1 << 30; }),
        "grader result 4\n" + Hasher().add(nested).digest() + nested})
    EXPECT_THROW(checked_result(damaged), InputError);
  check_run_json(R"({"notes":["a"]})");
  EXPECT_THROW(check_run_json(std::string(100'000, '[')), InputError);
}

}  // namespace
}  // namespace grader::server
