// A legal but weak player. Improve choose_move; the rest speaks to the referee.
// Standard output is for moves only; print anything else to stderr.

#include <stdio.h>
#include <string.h>

// One of the `count` legal moves. `position` is what follows `turn`.
static const char* choose_move(const char* position, char* legal[], int count) {
    return legal[0];
}

int main(void) {
    char line[8192], moves[8192];
    char* legal[4096];
    int count = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "legal ", 6) == 0) {
            strcpy(moves, line + 6);
            count = 0;
            for (char* move = strtok(moves, " \n"); move; move = strtok(NULL, " \n")) {
                legal[count++] = move;
            }
        } else if (strncmp(line, "turn ", 5) == 0) {
            puts(choose_move(line + 5, legal, count));
            fflush(stdout);  // without this the referee never sees the move
        }
    }
    return 0;
}
