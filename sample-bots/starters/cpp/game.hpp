// The things that a game is made of.

#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

// Counted from 0: {0, 0} is a1, in the north-west, and {1, 5} is b6.
struct Cell {
    int column, row;

    static Cell named(const std::string& name) { return {name[0] - 'a', std::stoi(name.substr(1)) - 1}; }
    std::string name() const { return static_cast<char>('a' + column) + std::to_string(row + 1); }
    bool operator==(const Cell& other) const { return column == other.column && row == other.row; }
};

using Cells = std::vector<Cell>;

// The request that is being answered. main.cpp keeps this up to date.
struct CurrentTurn {
    static inline int number = 0;   // From 1 to rules.max_turns, and 0 while placing.
    static inline int ms = 0;       // The most milliseconds that this reply may take, using up the bank.
    static inline int free_ms = 0;  // What every reply may take without drawing on the bank.
};

// One ship of the fleet. Only moving ships have steps, shots and hull.
struct Ship {
    std::string name;  // Its class, such as "cruiser".
    int size, steps, shots, hull;
};

// One of our moving ships, as it is now.
struct OwnShip {
    Ship kind;
    Cell cell;
    int hits;
};

struct Report {
    std::string result;  // "sunk", "hit", "sighted", "miss" or "repeat".
    std::string ship;    // The class that was struck, if the rules tell it.
};

struct Salvo {
    Cells cells;
    std::vector<Report> reports;  // Sorted, so NOT in the order of the cells.
    std::string ship;             // The class that fired, if fleets move.
};

// What a moving ship does on its turn.
struct Order {
    std::string ship, steps;
    Cells cells;

    static Order move(const OwnShip& ship, const std::string& steps) { return {ship.kind.name, steps, {}}; }
    static Order fire(const OwnShip& ship, const Cells& cells) { return {ship.kind.name, "", cells}; }
};

struct Rules {
    int columns = 0, rows = 0;
    std::vector<Ship> fleet;
    bool touching = false;  // Whether ships may touch.
    bool end_on = false;    // Whether a ship may meet the frame with one side of one cell only.
    bool identify = false;  // Whether the winner must also say where the enemy fleet is.
    int range = 0;          // How far a moving ship fires.
    int max_turns = 0;      // The game ends after this many turns each.

    bool contains(Cell cell) const {
        return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows;
    }

    Cells cells() const { return around({0, 0}, columns + rows); }

    // `cell` and those within `distance` of it, diagonals included.
    Cells around(Cell cell, int distance) const {
        int last_column = std::min(cell.column + distance, columns - 1);
        int last_row = std::min(cell.row + distance, rows - 1);
        Cells near;
        for (int row = std::max(cell.row - distance, 0); row <= last_row; row++) {
            for (int column = std::max(cell.column - distance, 0); column <= last_column; column++) {
                near.push_back({column, row});
            }
        }
        return near;
    }

    // The cells that a moving ship can fire at.
    Cells targets(const OwnShip& ship) const { return around(ship.cell, range); }

    // The legal moves of `ship`, one of our `ships`. A damaged ship has none.
    std::vector<std::string> moves(const OwnShip& ship, const std::vector<OwnShip>& ships) const {
        std::vector<std::string> legal;
        for (Cell cell : around(ship.cell, ship.kind.steps)) {
            int east = cell.column - ship.cell.column, south = cell.row - ship.cell.row;
            bool taken = std::any_of(ships.begin(), ships.end(), [&](const OwnShip& it) { return it.cell == cell; });
            if (ship.hits > 0 || taken || std::abs(east) + std::abs(south) != ship.kind.steps) continue;
            legal.push_back(std::string(std::abs(south), south < 0 ? 'N' : 'S') +
                            std::string(std::abs(east), east < 0 ? 'W' : 'E'));
        }
        return legal;
    }
};
