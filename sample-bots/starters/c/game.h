/* The things that a game is made of. */

#ifndef GAME_H
#define GAME_H

#include <stdbool.h>
#include <stdint.h>

/* No rules go beyond these. */
enum { MAX_SIDE = 26, MAX_SHIPS = 50, MAX_SHOTS = 50, MAX_NAME = 64 * 4 + 1 };

/* Counted from 0: {0, 0} is a1, in the north-west, and {1, 5} is b6. */
typedef struct {
    int column, row;
} Cell;

typedef struct {
    int count;
    Cell at[MAX_SIDE * MAX_SIDE];
} Cells;

/* One ship of the fleet. Only moving ships have steps, shots and hull. */
typedef struct {
    char name[MAX_NAME]; /* Its class, such as "cruiser". */
    int size, steps, shots, hull;
} Ship;

/* Where a ship lies: from its bow to the east, or down to the south. */
typedef struct {
    Cell bow;
    bool down;
} Berth;

/* One of our moving ships, as it is now. */
typedef struct {
    const Ship *kind;
    Cell cell;
    int hits;
} OwnShip;

typedef enum { SUNK, HIT, SIGHTED, MISS, REPEAT } Result;

typedef struct {
    Result result;
    const Ship *ship; /* The class that was struck, or NULL if the rules do not tell it. */
} Report;

typedef struct {
    int count;
    Cell cells[MAX_SHOTS];
    Report reports[MAX_SHOTS]; /* Sorted, so NOT in the order of the cells. */
    const Ship *ship;          /* The class that fired, or NULL with moored fleets. */
} Salvo;

/* A moving ship fires if `fire` has cells, and otherwise moves to `to`. */
typedef struct {
    const OwnShip *ship;
    Cell to;
    Cells fire;
} Order;

typedef struct {
    int columns, rows;
    int ship_count;
    Ship fleet[MAX_SHIPS];
    bool touching; /* Whether ships may touch. */
    bool end_on;   /* Whether a ship may meet the frame with one side of one cell only. */
    bool identify; /* Whether the winner must also say where the enemy fleet is. */
    int range;     /* How far a moving ship fires. */
    int max_turns; /* The game ends after this many turns each. */
} Rules;

/* Chance that is the same on every system, which rand() is not. */
typedef struct {
    uint64_t state;
} Random;

/* From 0 up to, but not including, 1. */
double random_fraction(Random *chance);
/* From 0 up to, but not including, `limit`. */
int random_below(Random *chance, int limit);

void add_cell(Cells *cells, Cell cell);
/* The cell that is `i` cells from the bow. */
Cell berth_cell(Berth berth, int i);

/* These three overwrite `cells`. */
void all_cells(const Rules *rules, Cells *cells);
/* `cell` and those within `distance` of it, diagonals included. */
void around(const Rules *rules, Cell cell, int distance, Cells *cells);
/* Where `ship`, one of our `ships`, may move to. A damaged ship cannot move. */
void destinations(const Rules *rules, const OwnShip *ship, const OwnShip ships[], int count, Cells *cells);

#endif
