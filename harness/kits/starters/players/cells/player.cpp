// A legal but weak player. Improve choose_move; the rest speaks to the referee.
// Standard output is for moves only; print anything else to std::cerr.

#include <iostream>
#include <sstream>
#include <string>

// The cell to open, counted from 0. `cells` holds a digit or '.' for each, row by row from the top.
int choose_move(const std::string& cells, [[maybe_unused]] int columns) {
    return static_cast<int>(cells.find('.'));
}

int main() {
    int columns = 1;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        if (std::string kind; words >> kind && kind == "game") {
            columns = std::stoi(line.substr(line.find("columns=") + 8));
        } else if (std::string cells; kind == "turn" && words >> cells) {
            const int cell = choose_move(cells, columns);
            std::cout << cell / columns + 1 << ' ' << cell % columns + 1 << '\n';
            std::cout.flush();  // without this the referee never sees the move
        }
    }
}
