"""Stands in for the course's module of this name. A position is (row, column), from the top left."""

from __future__ import annotations

from typing import Iterable

UP, DOWN, LEFT, RIGHT = vecIndex = range(4)
UP_VEC, DOWN_VEC, LEFT_VEC, RIGHT_VEC = directionVectors = ((-1, 0), (1, 0), (0, -1), (0, 1))


class Grid:
    def __init__(self, size: int = 4) -> None:
        self.size = size
        self.map = [[0] * size for _ in range(size)]

    def clone(self) -> Grid:
        twin = Grid(self.size)
        twin.map = [row[:] for row in self.map]
        return twin

    def crossBound(self, pos: tuple[int, int]) -> bool:
        """Despite its name, whether the position is on the board."""
        return min(pos) >= 0 and max(pos) < self.size

    def getCellValue(self, pos: tuple[int, int]) -> int | None:
        return self.map[pos[0]][pos[1]] if self.crossBound(pos) else None

    def setCellValue(self, pos: tuple[int, int], value: int) -> None:
        if self.crossBound(pos):
            self.map[pos[0]][pos[1]] = value

    def canInsert(self, pos: tuple[int, int]) -> bool:
        return self.getCellValue(pos) == 0

    def insertTile(self, pos: tuple[int, int], value: int) -> None:
        if self.canInsert(pos):
            self.setCellValue(pos, value)

    def getAvailableCells(self) -> list[tuple[int, int]]:
        return [
            (row, column)
            for row, tiles in enumerate(self.map)
            for column, tile in enumerate(tiles)
            if not tile
        ]

    def getMaxTile(self) -> int:
        return max(tile for row in self.map for tile in row)

    def merge(self, cells: list[int]) -> None:
        for place in range(len(cells)):
            if cells[place + 1:place + 2] == cells[place:place + 1] != []:
                cells[place] += cells.pop(place + 1)

    def _slid(self, line: Iterable[int], to_the_end: bool) -> list[int]:
        tiles = [tile for tile in line if tile][::-1 if to_the_end else 1]
        self.merge(tiles)
        return (tiles + [0] * (self.size - len(tiles)))[::-1 if to_the_end else 1]

    def _become(self, rows: list[list[int]]) -> bool:
        has_moved, self.map = rows != self.map, rows
        return has_moved

    def moveLR(self, right: bool = False) -> bool:
        return self._become([self._slid(row, right) for row in self.map])

    def moveUD(self, down: bool = False) -> bool:
        return self._become([list(row) for row in zip(*(self._slid(line, down) for line in zip(*self.map)))])

    def move(self, direction: int) -> bool | None:
        if direction in (UP, DOWN):
            return self.moveUD(direction == DOWN)
        return self.moveLR(direction == RIGHT) if direction in (LEFT, RIGHT) else None

    def getAvailableMoves(self, dirs: Iterable[int] = vecIndex) -> list[tuple[int, Grid]]:
        twins = [(direction, self.clone()) for direction in dirs]
        return [(direction, twin) for direction, twin in twins if twin.move(direction)]

    def canMove(self, dirs: Iterable[int] = vecIndex) -> bool:
        """As in the course, any empty cell makes it true."""
        return any(0 in row for row in self.map) or bool(self.getAvailableMoves(dirs))
