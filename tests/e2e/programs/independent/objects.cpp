#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Position {
    std::string squares;
    char mover;

    bool three(int a, int b, int c) const {
        return squares[a] != '.' && squares[a] == squares[b] && squares[b] == squares[c];
    }

    bool over() const {
        return three(0, 1, 2) || three(3, 4, 5) || three(6, 7, 8) || three(0, 3, 6) || three(1, 4, 7) ||
               three(2, 5, 8) || three(0, 4, 8) || three(2, 4, 6);
    }

    Position after(size_t where) const {
        Position next = *this;
        next.squares[where] = mover;
        next.mover = mover == 'O' ? 'X' : 'O';
        return next;
    }
};

struct Outcome {
    int worth;
    size_t where;
};

Outcome explore(const Position& position) {
    if (position.over()) {
        return {-1, 0};
    }
    size_t where = position.squares.find('.');
    if (where == std::string::npos) {
        return {0, 0};
    }
    Outcome kept{-1, where};
    while (where != std::string::npos && kept.worth < 1) {
        Outcome reply = explore(position.after(where));
        if (-reply.worth > kept.worth) {
            kept = {-reply.worth, where};
        }
        where = position.squares.find('.', where + 1);
    }
    return kept;
}

int main() {
    std::string message;
    while (std::getline(std::cin, message)) {
        std::stringstream fields(message);
        std::string kind;
        Position position;
        fields >> kind >> position.squares >> position.mover;
        if (kind == "turn") {
            std::cout << explore(position).where + 1 << std::endl;
        }
    }
}
