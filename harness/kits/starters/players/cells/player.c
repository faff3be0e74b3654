// A legal but weak player. Improve choose_move; the rest speaks to the referee.
// Standard output is for moves only; print anything else to stderr.

#include <stdio.h>
#include <string.h>

// The cell to open, counted from 0. `cells` holds a digit or '.' for each, row by row from the top.
static int choose_move(const char* cells, int columns) {
    return (int)(strchr(cells, '.') - cells);
}

int main(void) {
    char line[2048];
    int columns = 1;
    while (fgets(line, sizeof line, stdin)) {
        char cells[1025];
        if (strncmp(line, "game", 4) == 0) {
            sscanf(strstr(line, "columns="), "columns=%d", &columns);
        } else if (sscanf(line, "turn %1024s", cells) == 1) {
            int cell = choose_move(cells, columns);
            printf("%d %d\n", cell / columns + 1, cell % columns + 1);
            fflush(stdout);  // without this the referee never sees the move
        }
    }
    return 0;
}
