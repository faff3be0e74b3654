#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

char winner(const string& board) {
    for (int i = 0; i < 8; i++) {
        char first = board[lines[i][0]];
        if (first != '.' && first == board[lines[i][1]] && first == board[lines[i][2]]) {
            return first;
        }
    }
    return '.';
}

int minimax(string& board, char me, char player) {
    char won = winner(board);
    if (won != '.') {
        return won == me ? 1 : -1;
    }
    if (board.find('.') == string::npos) {
        return 0;
    }
    int best = player == me ? -2 : 2;
    for (int i = 0; i < 9; i++) {
        if (board[i] == '.') {
            board[i] = player;
            int score = minimax(board, me, player == 'X' ? 'O' : 'X');
            board[i] = '.';
            best = player == me ? max(best, score) : min(best, score);
        }
    }
    return best;
}

int main() {
    string line;
    while (getline(cin, line)) {
        istringstream in(line);
        string word, board;
        char me;
        if (in >> word >> board >> me && word == "turn") {
            int best = -2;
            int choice = 0;
            for (int i = 0; i < 9; i++) {
                if (board[i] == '.') {
                    board[i] = me;
                    int score = minimax(board, me, me == 'X' ? 'O' : 'X');
                    board[i] = '.';
                    if (score > best) {
                        best = score;
                        choice = i;
                    }
                }
            }
            cout << choice + 1 << endl;
        }
    }
}
