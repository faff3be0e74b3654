#include <cstdio>
#include <cstring>

int grid[3][3];
int bestRow, bestCol;

bool wins(int p) {
    for (int k = 0; k < 3; ++k) {
        if (grid[k][0] + grid[k][1] + grid[k][2] == 3 * p) return true;
        if (grid[0][k] + grid[1][k] + grid[2][k] == 3 * p) return true;
    }
    return grid[1][1] == p && (grid[0][0] + grid[2][2] == 2 * p || grid[0][2] + grid[2][0] == 2 * p);
}

int alphabeta(int p, int ply, int alpha, int beta) {
    if (wins(-p)) return ply - 20;
    bool moved = false;
    for (int r = 0; r < 3; ++r) {
        for (int c = 0; c < 3; ++c) {
            if (grid[r][c]) continue;
            moved = true;
            grid[r][c] = p;
            int v = -alphabeta(-p, ply + 1, -beta, -alpha);
            grid[r][c] = 0;
            if (v > alpha) {
                alpha = v;
                if (ply == 0) {
                    bestRow = r;
                    bestCol = c;
                }
            }
            if (alpha >= beta) return alpha;
        }
    }
    return moved ? alpha : 0;
}

int main() {
    char buffer[256];
    char cells[32];
    char mark;
    while (fgets(buffer, sizeof buffer, stdin)) {
        if (sscanf(buffer, "turn %31s %c", cells, &mark) != 2) continue;
        memset(grid, 0, sizeof grid);
        for (int n = 0; n < 9; ++n) {
            if (cells[n] != '.') grid[n / 3][n % 3] = cells[n] == mark ? 1 : -1;
        }
        alphabeta(1, 0, -100, 100);
        printf("%d\n", bestRow * 3 + bestCol + 1);
        fflush(stdout);
    }
    return 0;
}
