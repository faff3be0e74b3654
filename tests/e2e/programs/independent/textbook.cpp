#include <climits>
#include <iostream>
#include <string>
using namespace std;

char b[3][3];
char ai, human;

int evaluate() {
    for (int i = 0; i < 3; i++) {
        if (b[i][0] != '.' && b[i][0] == b[i][1] && b[i][1] == b[i][2]) return b[i][0] == ai ? 10 : -10;
        if (b[0][i] != '.' && b[0][i] == b[1][i] && b[1][i] == b[2][i]) return b[0][i] == ai ? 10 : -10;
    }
    if (b[1][1] == '.') return 0;
    if ((b[0][0] == b[1][1] && b[1][1] == b[2][2]) || (b[0][2] == b[1][1] && b[1][1] == b[2][0])) {
        return b[1][1] == ai ? 10 : -10;
    }
    return 0;
}

int minimax(int depth, bool isMax) {
    int score = evaluate();
    if (score != 0 || depth == 0) return score;
    int best = isMax ? INT_MIN : INT_MAX;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            if (b[i][j] == '.') {
                b[i][j] = isMax ? ai : human;
                if (isMax) {
                    best = max(best, minimax(depth - 1, false));
                } else {
                    best = min(best, minimax(depth - 1, true));
                }
                b[i][j] = '.';
            }
        }
    }
    return best;
}

int findMove(string cells) {
    int blanks = 0;
    for (int i = 0; i < 9; i++) {
        b[i / 3][i % 3] = cells[i];
        if (cells[i] == '.') blanks++;
    }
    int bestVal = INT_MIN;
    int bestMove = -1;
    for (int i = 0; i < 9; i++) {
        if (cells[i] != '.') continue;
        b[i / 3][i % 3] = ai;
        int val = minimax(blanks - 1, false);
        b[i / 3][i % 3] = '.';
        if (val > bestVal) {
            bestMove = i + 1;
            bestVal = val;
        }
    }
    return bestMove;
}

int main() {
    string cmd;
    while (cin >> cmd) {
        if (cmd == "turn") {
            string cells;
            cin >> cells >> ai;
            human = ai == 'X' ? 'O' : 'X';
            cout << findMove(cells) << endl;
        }
    }
    return 0;
}
