/* For LD_PRELOAD: kills the process in place of its $KILL_AT_WRITE-th write to a database or its journal. */

#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int writes;

ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".db") && !strstr(path, ".db-shm") &&
        ++writes == atoi(getenv("KILL_AT_WRITE"))) {
        raise(SIGKILL);
    }
    return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

ssize_t pwrite(int descriptor, const void* bytes, size_t size, off_t offset) {
    return pwrite64(descriptor, bytes, size, offset);
}
