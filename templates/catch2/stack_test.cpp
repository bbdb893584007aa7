#include "stack.hpp"

#include <catch2/catch.hpp>

TEST_CASE("starts empty") {
  REQUIRE(Stack().size() == 0);
}

TEST_CASE("pops the newest") {
  Stack stack;
  stack.push(1);
  stack.push(2);
  REQUIRE(stack.pop() == 2);
  REQUIRE(stack.size() == 1);
}
