// Stands before libstdc++'s <debug/assertions.h>, so that a subscript which is out of range says
// its index and its container's size. A library that checks otherwise is left as it is.
#pragma once

#include_next <debug/assertions.h>

#ifdef __glibcxx_requires_subscript
extern "C" int grader_driver_print(int, const char*, ...) __asm__("dprintf");

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(at)                                                    \
  do {                                                                                      \
    if ((at) < this->size()) break;                                                         \
    grader_driver_print(2, "\nruntime error: index %ld out of bounds for size %ld\n", (at), \
                        this->size());                                                      \
    __builtin_abort();                                                                      \
  } while (false)
#endif
