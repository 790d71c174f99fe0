#include "game.h"

#include <assert.h>
#include <stdlib.h>

/* The generator is SplitMix64. */
double random_fraction(Random *chance) {
    uint64_t bits = chance->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

int random_below(Random *chance, int limit) {
    return (int)(random_fraction(chance) * limit);
}

void add_cell(Cells *cells, Cell cell) {
    assert(cells->count < MAX_SIDE * MAX_SIDE);
    cells->at[cells->count++] = cell;
}

Cell berth_cell(Berth berth, int i) {
    return (Cell){berth.bow.column + (berth.down ? 0 : i), berth.bow.row + (berth.down ? i : 0)};
}

void all_cells(const Rules *rules, Cells *cells) {
    around(rules, (Cell){0, 0}, MAX_SIDE, cells);
}

void around(const Rules *rules, Cell cell, int distance, Cells *cells) {
    int west = cell.column > distance ? cell.column - distance : 0;
    int north = cell.row > distance ? cell.row - distance : 0;
    cells->count = 0;
    for (int row = north; row <= cell.row + distance && row < rules->rows; row++) {
        for (int column = west; column <= cell.column + distance && column < rules->columns; column++) {
            add_cell(cells, (Cell){column, row});
        }
    }
}

void destinations(const Rules *rules, const OwnShip *ship, const OwnShip ships[], int count, Cells *cells) {
    Cells near;
    around(rules, ship->cell, ship->kind->steps, &near);
    cells->count = 0;
    for (int i = 0; i < near.count && ship->hits == 0; i++) {
        Cell cell = near.at[i];
        bool legal = abs(cell.column - ship->cell.column) + abs(cell.row - ship->cell.row) == ship->kind->steps;
        for (int other = 0; other < count; other++) {
            legal = legal && (ships[other].cell.column != cell.column || ships[other].cell.row != cell.row);
        }
        if (legal) {
            add_cell(cells, cell);
        }
    }
}
