// Lays a legal fleet under any rules. You need not read this.

#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "game.hpp"

namespace placement {

// After this many failures the fleet must be a tight one, and we start to pack it.
constexpr int loose_attempts = 20;

inline double fraction(std::mt19937& random) { return static_cast<double>(random()) * 0x1p-32; }

inline bool fits_frame(const Rules& rules, const Cells& berth) {
    int sides = 0;
    for (auto [column, row] : berth) {
        if (column >= rules.columns || row >= rules.rows) return false;
        sides += (column == 0 || column == rules.columns - 1) + (row == 0 || row == rules.rows - 1);
    }
    return !rules.end_on || sides <= 1;
}

struct Choice {
    Cells berth;
    double rank;
};

// Every line of cells where some ship could lie on an empty board.
inline std::vector<Choice> all_choices(const Rules& rules) {
    std::set<int> sizes;
    for (const Ship& ship : rules.fleet) sizes.insert(ship.size);
    std::vector<Choice> choices;
    for (int size : sizes) {
        for (Cell bow : rules.cells()) {
            for (Cell step : {Cell{1, 0}, Cell{0, 1}}) {
                Cells berth;
                for (int i = 0; i < size; i++) berth.push_back({bow.column + i * step.column, bow.row + i * step.row});
                if (fits_frame(rules, berth)) choices.push_back({berth, 0});
            }
        }
    }
    return choices;
}

// Long berths first; if `packed`, leaning to one side and one direction.
inline void shuffle(std::vector<Choice>& choices, std::mt19937& random, bool packed) {
    auto lean = [&] { return packed ? std::pow(fraction(random) * 2 - 1, 3) * 20 : 0; };
    double east = lean(), south = lean(), down = lean();
    for (auto& [berth, rank] : choices) {
        Cell bow = berth.front();
        rank = east * bow.column + south * bow.row + (berth.back().row > bow.row ? down : 0);
        rank += fraction(random) - 10 * static_cast<double>(berth.size());
    }
    std::sort(choices.begin(), choices.end(), [](const Choice& a, const Choice& b) { return a.rank < b.rank; });
}

struct Layout {
    std::vector<Cells> ships;  // Empty for a ship that is still waiting.
    int missing_cells = 0;
    bool taken[26][26] = {};

    explicit Layout(const Rules& rules) : ships(rules.fleet.size()) {
        for (const Ship& ship : rules.fleet) missing_cells += ship.size;
    }

    // Takes the berth if it is still free and a ship is waiting for it.
    void lay(const Rules& rules, const Cells& berth) {
        if (std::any_of(berth.begin(), berth.end(), [&](Cell cell) { return taken[cell.row][cell.column]; })) return;
        int size = static_cast<int>(berth.size());
        for (std::size_t ship = 0; ship < ships.size(); ship++) {
            if (!ships[ship].empty() || rules.fleet[ship].size != size) continue;
            ships[ship] = berth;
            missing_cells -= size;
            for (Cell cell : berth) {
                for (Cell near : rules.around(cell, rules.touching ? 0 : 1)) taken[near.row][near.column] = true;
            }
            return;
        }
    }
};

}  // namespace placement

// The cells of each ship. A rival could guess our seed, but not our secret.
inline std::vector<Cells> random_fleet(const Rules& rules, const std::string& secret) {
    std::seed_seq seeds(secret.begin(), secret.end());
    std::mt19937 random(seeds);
    std::vector<placement::Choice> choices = placement::all_choices(rules);
    placement::Layout best(rules);
    for (int attempt = 0; best.missing_cells > 0; attempt++) {
        // Keep some of the best layout so far, and lay the other ships afresh.
        placement::Layout layout(rules);
        double share = placement::fraction(random);
        for (const Cells& berth : best.ships) {
            if (placement::fraction(random) < share) layout.lay(rules, berth);
        }
        placement::shuffle(choices, random, attempt >= placement::loose_attempts);
        for (const placement::Choice& choice : choices) layout.lay(rules, choice.berth);
        if (layout.missing_cells <= best.missing_cells) best = layout;
    }
    return best.ships;
}
