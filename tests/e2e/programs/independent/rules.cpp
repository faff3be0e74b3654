#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int starts[] = {0, 3, 6, 0, 1, 2, 0, 2};
const int steps[] = {1, 1, 1, 3, 3, 3, 4, 2};

vector<int> threats(string s, char who) {
    vector<int> holes;
    for (int t = 0; t < 8; t++) {
        int own = 0;
        int hole = -1;
        for (int p = starts[t], n = 0; n < 3; n++, p += steps[t]) {
            own += s[p] == who;
            if (s[p] == '.') hole = p;
        }
        if (own == 2 && hole >= 0) holes.push_back(hole);
    }
    return holes;
}

bool isFork(string s, int p, char who) {
    s[p] = who;
    return threats(s, who).size() >= 2;
}

int decide(string s, char who) {
    char enemy = 'X' + 'O' - who;
    for (char side : {who, enemy}) {
        vector<int> now = threats(s, side);
        if (!now.empty()) return now.front();
    }
    int top = -100;
    int spot = 0;
    for (int p : {4, 0, 2, 6, 8, 1, 3, 5, 7}) {
        if (s[p] != '.') continue;
        string after = s;
        after[p] = who;
        vector<int> forced = threats(after, who);
        int merit = forced.size() > 1 ? 10 : 0;
        for (int q = 0; q < 9; q++) {
            bool playable = forced.empty() ? after[q] == '.' : q == forced[0];
            if (playable && isFork(after, q, enemy)) merit--;
        }
        if (merit > top) top = merit, spot = p;
    }
    return spot;
}

int main() {
    string row;
    while (getline(cin, row)) {
        if (row.substr(0, 4) == "turn") cout << decide(row.substr(5, 9), row[15]) + 1 << endl;
    }
    return 0;
}
