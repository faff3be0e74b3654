#include <stdio.h>

int main(void) {
    static const int terms[] = {34, 21, 13, 8, 5, 3, 2, 1};
    char line[200];
    int chips, most;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "turn %d %d", &chips, &most) == 2) {
            int rest = chips, take = 1;
            for (int i = 0; i < 8; ++i) {
                if (terms[i] <= rest) {
                    rest -= take = terms[i];
                }
            }
            printf("%d\n", chips <= most ? chips : take <= most ? take : 1);
            fflush(stdout);
        }
    }
}
