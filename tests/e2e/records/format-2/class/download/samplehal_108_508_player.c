#include <stdio.h>
#include "moveun.h"

int main(void) {
    int pile, left, reply;
    fscanf(fopen("game.in", "r"), "%d", &pile);
    newgame();
    while (pile > 0) {
        move(pile, 1, &left, &reply);
        pile = left - reply;
    }
}
