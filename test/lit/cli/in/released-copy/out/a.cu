#include <hip/hip_runtime.h>

int first = 1;
int second;
int third;
int last;
