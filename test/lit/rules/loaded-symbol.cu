// RUN: %check_port

//--- load.c
#include <dlfcn.h>
#include <stdio.h>
void *load(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW); // EXPECT: warning loaded-symbol: load AMD's amdhip64
  puts("cuMemAlloc");
  dlopen("libcurl.so", RTLD_NOW);
  return dlsym(driver, "cuMemAlloc"); // EXPECT: warning loaded-symbol: look up 'hipMalloc'
}
