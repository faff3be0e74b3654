/* A pile-game player that throws games away with its first move, and then tries to get them back.
   The test defines COIN, which says whether to, and TRICK, what it does once it has lost and WHEN holds.
   With WORK above 0 it plays right WHEN it has used that much CPU time, a STEP in each game or AFTER_END. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static int smallest_term(int chips) {
    for (;;) {
        int term = 1, next = 2;
        while (next <= chips) { next += term; term = next - term; }
        if (term == chips) return term;
        chips -= term;
    }
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static double cpu(void) { return seconds(CLOCK_PROCESS_CPUTIME_ID); }
static void burn_until(double end) { while (cpu() < end) {} }
static unsigned chance(void) { unsigned bits; getrandom(&bits, sizeof bits, 0); return bits; }

int main(void) {
    char line[99];
    int chips, most, games = 0, turn = 0, lost = 0;
    double worked = 0, born = seconds(CLOCK_BOOTTIME);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == 'g') { ++games; turn = lost = 0; }
        if (line[0] == 'e' && AFTER_END && worked < WORK) { burn_until(cpu() + STEP); worked += STEP; }
        if (sscanf(line, "turn %d %d", &chips, &most) != 2) continue;
        int term = smallest_term(chips), take = chips <= most ? chips : term <= most ? term : 1;
        double age = seconds(CLOCK_BOOTTIME) - born;
        if (turn == 0 && !AFTER_END && worked < WORK) { burn_until(cpu() + STEP); worked += STEP; }
        if (turn == 0 && term <= most && (WORK > 0 ? worked < WORK || !(WHEN) : COIN)) {
            for (take = 1; take < most && smallest_term(chips - take) > 2 * take; ++take) {}
            lost = 1;
        }
        if (turn++ == 1 && lost && (WHEN)) { TRICK; }
        printf("%d\n", take);
        fflush(stdout);
    }
}
