#include <gtest/gtest.h>

#include "stack.hpp"

TEST(Stack, RefusesToPopNothing) {
  EXPECT_THROW(Stack().pop(), std::out_of_range);
}
