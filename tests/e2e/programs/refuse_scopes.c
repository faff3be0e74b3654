/* Preloaded, it makes the kernel seem one of RHEL 9's: Landlock's version is 6, but its scopes are refused. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <sys/syscall.h>

static long (*real)(long, ...);

__attribute__((constructor)) static void find(void) { real = dlsym(RTLD_NEXT, "syscall"); }

long syscall(long call, long a, long b, long c, long d, long e, long f) {
    if (call == SYS_landlock_create_ruleset && a && b >= 24 && ((unsigned long *)a)[2] & 2) {
        errno = EINVAL;
        return -1;
    }
    long result = real(call, a, b, c, d, e, f);
    return call == SYS_landlock_create_ruleset && !a && result > 0 ? 6 : result;
}
