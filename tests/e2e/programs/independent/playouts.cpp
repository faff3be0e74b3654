#include <algorithm>
#include <array>
#include <iostream>
#include <random>
#include <string>
#include <vector>

std::mt19937 engine(7);

bool closes(const std::array<int, 9>& a, int last) {
    int row = last - last % 3;
    int col = last % 3;
    if (a[row] == a[row + 1] && a[row] == a[row + 2]) {
        return true;
    }
    if (a[col] == a[col + 3] && a[col] == a[col + 6]) {
        return true;
    }
    return a[4] != 0 && ((a[0] == a[4] && a[8] == a[4]) || (a[2] == a[4] && a[6] == a[4]));
}

double rollout(std::array<int, 9> a, const std::vector<int>& order) {
    int side = 1;
    double weight = 1.0;
    for (int square : order) {
        a[square] = side;
        if (closes(a, square)) {
            return side * weight;
        }
        side = -side;
        weight *= 0.4;
    }
    return 0.0;
}

int think(const std::string& cells, char mark) {
    std::array<int, 9> a{};
    std::array<double, 9> total{};
    std::vector<int> order;
    for (size_t i = 0; i < cells.size(); ++i) {
        if (cells[i] == '.') {
            order.push_back(i);
        } else {
            a[i] = cells[i] == mark ? 1 : -1;
            total[i] = -1e9;
        }
    }
    for (int trial = 0; trial < 4000; ++trial) {
        std::shuffle(order.begin(), order.end(), engine);
        total[order[0]] += rollout(a, order);
    }
    return std::max_element(total.begin(), total.end()) - total.begin();
}

int main() {
    std::string word;
    while (std::cin >> word) {
        if (word == "turn") {
            char mark;
            std::cin >> word >> mark;
            std::cout << think(word, mark) + 1 << "\n" << std::flush;
        }
    }
}
