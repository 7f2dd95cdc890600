// Preloaded into a program, counts its writes, renames and removals. At number $STEP it does
// $FAULT.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static long steps;

static int is(const char *fault) { return strcmp(getenv("FAULT"), fault) == 0; }

__attribute__((constructor)) static void spare_children(void) { unsetenv("LD_PRELOAD"); }

__attribute__((destructor)) static void tell_count(void) {
  if (is("count"))
    fprintf(stderr, "\n%ld\n", steps);
}

/// Whether the disk is full.
static int step(void) {
  const long left = atol(getenv("STEP")) - __atomic_fetch_add(&steps, 1, __ATOMIC_RELAXED);
  if (left == 0 && (is("kill") || is("pause")))
    raise(is("kill") ? SIGKILL : SIGSTOP);
  return left <= 0 && is("full");
}

/// Takes half at a time, so that a step falls inside each file.
ssize_t write(int file, const void *bytes, size_t size) {
  static _Thread_local const char *second_half;
  if (file <= STDERR_FILENO)
    return REAL(write)(file, bytes, size);
  if (step()) {
    errno = ENOSPC;
    return -1;
  }
  if (bytes != second_half)
    size -= size / 2;
  second_half = (const char *)bytes + size;
  return REAL(write)(file, bytes, size);
}

int rename(const char *from, const char *to) {
  step();
  return REAL(rename)(from, to);
}

int remove(const char *path) {
  step();
  return REAL(remove)(path);
}
