#include "problems/input/generation/generator.hpp"

#include <gmock/gmock.h>

#include "problems/input/parsing/examples_for_tests.hpp"

namespace grader::input {
namespace {

TEST(Generator, RefusesAFarTooLongInputAfterItsFirstRounds) {
  const Description description = described(
      "line: {n: 1..1e5}, repeat: {count: n, each: {string: {length: 1e5, alphabet: ab}}}");
  Making making(description, {"", 1, unlimited_scale, Pattern::lowest});
  Experience experience{RoundCounter(description)};
  EXPECT_THAT([&] { write_elements(making, experience); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("over 128 MiB")));
  EXPECT_LT(making.printer.text.size(), Printer::longest / 16);
}

}  // namespace
}  // namespace grader::input
