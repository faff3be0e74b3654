#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace arbiter {

struct Minefield {
    int rows = 0;
    int columns = 0;
    int mines = 0;

    int cells() const { return rows * columns; }
    void for_each_neighbour(int cell, const auto& visit) const {
        const int row = cell / columns;
        const int column = cell % columns;
        for (int near = std::max(row - 1, 0); near <= std::min(row + 1, rows - 1); ++near) {
            for (int side = std::max(column - 1, 0); side <= std::min(column + 1, columns - 1); ++side) {
                if (near != row || side != column) {
                    visit(near * columns + side);
                }
            }
        }
    }
};

// Each cell's exact chance of a mine, over all layouts that fit the view: 0 for one that is open, and for any
// before the first move. Nothing where no layout fits, or where the open cells are so scattered that counting
// would take seconds.
std::optional<std::vector<double>> mine_chances(const Minefield& field, std::string_view view);

}  // namespace arbiter
