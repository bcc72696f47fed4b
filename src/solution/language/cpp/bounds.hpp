// Makes GCC's library say which index was out of range. It has to come before that library's headers.
#if !defined(LJ_BOUNDS) && defined(_GLIBCXX_ASSERTIONS) && __has_include(<debug/assertions.h>)
#define LJ_BOUNDS
#include <bits/c++config.h>
#include <debug/assertions.h>
extern "C" void lj_out_of_range(long index, long size);
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) ((index) < this->size() ? void() : lj_out_of_range(index, this->size()))
#endif
