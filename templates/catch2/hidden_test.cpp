#include <catch2/catch.hpp>

#include "stack.hpp"

TEST_CASE("refuses to pop nothing") {
  REQUIRE_THROWS_AS(Stack().pop(), std::out_of_range);
}
