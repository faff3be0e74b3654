#include <iostream>
#include <string>
using namespace std;

const int power[9] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};
const int magic[9] = {2, 7, 6, 9, 5, 1, 4, 3, 8};
int rating[19683][3];
int advice[19683][3];

int digit(int code, int place) {
    return code / power[place] % 3;
}

bool fifteen(int code, int side) {
    for (int x = 0; x < 9; x++) {
        for (int y = 0; y < x; y++) {
            for (int z = 0; z < y; z++) {
                bool held = digit(code, x) == side && digit(code, y) == side && digit(code, z) == side;
                if (held && magic[x] + magic[y] + magic[z] == 15) return true;
            }
        }
    }
    return false;
}

void fillEntry(int code, int side) {
    if (fifteen(code, 3 - side)) {
        rating[code][side] = -1;
        return;
    }
    for (int place = 0; place < 9; place++) {
        if (digit(code, place) != 0) continue;
        int gain = -rating[code + side * power[place]][3 - side];
        if (advice[code][side] == 0 || gain > rating[code][side]) {
            rating[code][side] = gain;
            advice[code][side] = place + 1;
        }
    }
}

int main() {
    for (int code = 19682; code >= 0; code--) {
        fillEntry(code, 1);
        fillEntry(code, 2);
    }
    string symbols = ".XO";
    string previous, current;
    while (cin >> current) {
        if (previous == "turn") {
            int code = 0;
            for (int place = 0; place < 9; place++) code += power[place] * symbols.find(current[place]);
            cin >> current;
            cout << advice[code][symbols.find(current)] << endl;
        }
        previous = current;
    }
}
