// RUN: %check_port

#include <cinttypes>
#include <cstdio>
#include <string>
#define NAME "solver"
using namespace std::literals;
void say(uint64_t n) { printf("in "NAME": %"PRIu64"\n", n); auto text = "kept"s; }
// CHECK: void say(uint64_t n) { printf("in " NAME": %" PRIu64"\n", n); auto text = "kept"s; }
