// Preloaded into hipshift and its workers. With $TRACE it prints each flush and rename. With
// $WORKER it holds a worker up for two seconds, or kills it, as that takes its first file.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static const char *fault;

__attribute__((constructor)) static void start(int count, char **words) {
  if (count == 2 && strcmp(words[1], "--internal-parse-worker") == 0)
    fault = getenv("WORKER");
}

ssize_t write(int file, const void *bytes, size_t size) {
  if (fault && file == STDOUT_FILENO) {
    if (strcmp(fault, "kill") == 0)
      raise(SIGKILL);
    fault = NULL;
    sleep(2);
  }
  return REAL(write)(file, bytes, size);
}

int fsync(int file) {
  char link[64], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (getenv("TRACE") && readlink(link, path, sizeof path - 1) > 0)
    fprintf(stderr, "flush %s\n", path);
  return REAL(fsync)(file);
}

int rename(const char *from, const char *to) {
  if (getenv("TRACE"))
    fprintf(stderr, "rename %s\n", to);
  return REAL(rename)(from, to);
}
