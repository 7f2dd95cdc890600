// RUN: %check_port
int a; // hipshift: allow(unsuported-name) // EXPECT: error bad-suppression: did you mean 'unsupported-name'
int b; // hipshift: allow // EXPECT: error bad-suppression: a suppression reads
int c; /* hipshift: allow() */ // EXPECT: error bad-suppression: a suppression reads
int d; // hipshift: alow(spin-loop) // EXPECT: error bad-suppression: a suppression reads
const char *text = "// hipshift: allow(nothing)";
// Prose may mention `hipshift: allow(rule)`.
// CHECK: #include <hip/hip_runtime.h>
