/* Compiled with the student's program, as C or as C++. It is only a messenger: the referee checks every call.
   It makes its system calls by number, because a program may well define a read or a write of its own. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "moveun.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { from_referee = 3, to_referee = 4, longest_line = 64 };

static size_t transfer(long call, int descriptor, const char* bytes, size_t size) {
    long count;
    do {
        count = syscall(call, descriptor, bytes, size);
    } while (count < 0 && errno == EINTR);
    if (count <= 0) {
        fflush(NULL);
        _Exit(0);
    }
    return (size_t)count;
}

/* Writes backwards from `end`, and returns the new start. */
static char* prepend_number(char* end, int number) {
    unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;
    do {
        *--end = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--end = '-';
    }
    *--end = ' ';
    return end;
}

static int take_number(const char** text) {
    int number = 0;
    for (; **text >= '0'; ++*text) {
        number = number * 10 + (**text - '0');
    }
    ++*text;
    return number;
}

static void exchange(int pile, int take, int* left, int* reply) {
    char line[longest_line];
    char* const end = line + sizeof line;
    char* const start = prepend_number(prepend_number(end - 1, take), pile) - 4;
    const char* answer = line;
    size_t length = 0;

    memcpy(start, "move", 4);
    end[-1] = '\n';
    transfer(SYS_write, to_referee, start, (size_t)(end - start));
    do {
        length += transfer(SYS_read, from_referee, line + length, sizeof line - length);
    } while (line[length - 1] != '\n');
    *left = take_number(&answer);
    *reply = take_number(&answer);
}

void newgame(void) {
    transfer(SYS_write, to_referee, "newgame\n", 8);
}

#ifdef __cplusplus
template <typename Number>
static void exchange_as(int pile, int take, Number& left, Number& reply) {
    int answer[2];
    exchange(pile, take, &answer[0], &answer[1]);
    left = static_cast<Number>(answer[0]);
    reply = static_cast<Number>(answer[1]);
}

void move(int N1, int L1, int& N2, int& L2) {
    exchange_as(N1, L1, N2, L2);
}

void move(int N1, int L1, long& N2, long& L2) {
    exchange_as(N1, L1, N2, L2);
}

void move(int N1, int L1, short& N2, short& L2) {
    exchange_as(N1, L1, N2, L2);
}
#else
void move(int N1, int L1, int* N2, int* L2) {
    exchange(N1, L1, N2, L2);
}
#endif

/* Only game.in exists. With its backslashes unescaped, the statement's path is c:day2problem1game.in. */
static const char* real_path(const char* path) {
    const char* const name = "game.in";
    size_t folder;
    if (path == NULL || strlen(path) < strlen(name)) {
        return path;
    }
    folder = strlen(path) - strlen(name);
    if (strcasecmp(path + folder, name) != 0) {
        return path;
    }
    if (folder == 0 || strchr("/\\:", path[folder - 1]) != NULL || strcasestr(path, "problem1") != NULL) {
        return name;
    }
    return path;
}

/* The linker's --wrap sends the program's calls here. */
#ifdef __cplusplus
extern "C" {
#endif

FILE* __real_freopen(const char* path, const char* mode, FILE* stream);
int __real_open(const char* path, int flags, ...);

/* ifstream calls one of these. They are replaced, not wrapped, to catch a shared C++ library too. */
FILE* replaced_fopen(const char* path, const char* mode) __asm__("fopen");
FILE* replaced_fopen64(const char* path, const char* mode) __asm__("fopen64");
FILE* _IO_fopen(const char* path, const char* mode); /* glibc's other name for the real one */

FILE* replaced_fopen(const char* path, const char* mode) {
    return _IO_fopen(real_path(path), mode);
}

FILE* replaced_fopen64(const char* path, const char* mode) {
    return replaced_fopen(path, mode);
}

FILE* __wrap_freopen(const char* path, const char* mode, FILE* stream) {
    return __real_freopen(real_path(path), mode, stream);
}

int __wrap_open(const char* path, int flags, ...) {
    int mode = 0;
    if ((flags & O_CREAT) != 0) {
        va_list rest;
        va_start(rest, flags);
        mode = va_arg(rest, int);
        va_end(rest);
    }
    return __real_open(real_path(path), flags, mode);
}

/* system("pause") and system("cls") have nothing to do here. */
int __wrap_system(const char* command) {
    (void)command;
    return 0;
}

#ifdef __cplusplus
}
#endif
