#include <algorithm>
#include <iostream>
#include <string>

const unsigned masks[] = {7, 56, 448, 73, 146, 292, 273, 84};
signed char memo[512][512];

bool complete(unsigned bits) {
    return std::any_of(masks, masks + 8, [bits](unsigned m) { return (bits & m) == m; });
}

int solve(unsigned mine, unsigned theirs) {
    signed char& slot = memo[mine][theirs];
    if (slot) {
        return slot;
    }
    if (complete(theirs)) {
        return slot = 1;
    }
    unsigned open = ~(mine | theirs) & 511;
    int value = open ? 1 : 2;
    for (; open; open &= open - 1) {
        value = std::max(value, 4 - solve(theirs, mine | (open & -open)));
    }
    return slot = value;
}

int pick(unsigned mine, unsigned theirs) {
    int target = 4 - solve(mine, theirs);
    int shift = 0;
    while (((mine | theirs) >> shift & 1) || solve(theirs, mine | 1u << shift) != target) {
        ++shift;
    }
    return shift + 1;
}

int main() {
    for (std::string token; std::cin >> token;) {
        if (token != "turn") {
            continue;
        }
        std::string text, mark;
        std::cin >> text >> mark;
        unsigned mine = 0;
        unsigned theirs = 0;
        for (int at = 8; at >= 0; --at) {
            mine = mine << 1 | (text[at] == mark[0]);
            theirs = theirs << 1 | (text[at] != mark[0] && text[at] != '.');
        }
        std::cout << pick(mine, theirs) << std::endl;
    }
}
