// Your bot. This is the file to edit.
// What you print goes to the log, which `broadside replay` shows. Also at hand:
//
//   CurrentTurn::number, and ::ms: the time that it may take
//   options::number("--spread", 0.5), from the command line
//   For the replay: Debug::heat(cell, 0.25), Debug::figure("samples", 1200), Debug::text("hunt")

#pragma once

#include <algorithm>
#include <random>

#include "debug.hpp"
#include "fleet.hpp"
#include "game.hpp"
#include "options.hpp"

// Plays at random. Each game gets a new one.
class Strategy {
public:
    Strategy(const Rules& rules, unsigned seed) : rules_(rules), random_(seed), untried_(rules.cells()) {
        std::shuffle(untried_.begin(), untried_.end(), random_);
    }

    // The cells of each ship, in the order of rules.fleet.
    std::vector<Cells> place(const std::string& secret) { return random_fleet(rules_, secret); }

    // A turn with moored fleets: from 1 to `shots` cells.
    Cells fire(int shots) {
        if (rules_.identify) shots = 1;  // Slow, but then we know which cell each hit was.
        Cells salvo;
        for (int shot = 0; shot < shots && !untried_.empty(); shot++) {
            salvo.push_back(untried_.back());
            untried_.pop_back();
        }
        return salvo.empty() ? Cells{{0, 0}} : salvo;
    }

    // What our own salvo did.
    // CAREFUL: the reports are sorted and do not line up with the cells.
    // salvo.reports[0] need not be about salvo.cells[0].
    void on_result(const Salvo& salvo) {
        for (const Report& report : salvo.reports) {
            if (report.result != "hit" && report.result != "sunk") return;
        }
        hits_.insert(hits_.end(), salvo.cells.begin(), salvo.cells.end());
    }

    // Where the sunk enemy fleet lies. Only some rules ask.
    Cells identify() { return hits_; }

    // A turn with moving fleets: move one ship, or fire from one.
    Order sail(const std::vector<OwnShip>& ships, bool must_fire) {
        OwnShip ship = pick(ships);
        std::vector<std::string> moves = rules_.moves(ship, ships);
        if (!moves.empty() && !must_fire && random_() % 2 == 0) return Order::move(ship, pick(moves));
        int shots = rules_.identify ? 1 : ship.kind.shots;
        Cells salvo;
        for (int shot = 0; shot < shots; shot++) salvo.push_back(pick(rules_.targets(ship)));
        return Order::fire(ship, salvo);
    }

    // What the enemy's salvo did to us.
    void on_enemy_fire(const Salvo& /*salvo*/) {}

    // An enemy ship of that class moved, as in "SSE".
    void on_enemy_move(const std::string& /*ship*/, const std::string& /*steps*/) {}

    // The game ended in a "win", "draw" or "loss", for a reason such as "sunk".
    void on_end(const std::string& /*outcome*/, const std::string& /*reason*/) {}

private:
    template <typename T>
    T pick(const std::vector<T>& items) {
        return items[random_() % items.size()];
    }

    Rules rules_;
    std::mt19937 random_;  // Take all chance from here, and the same --seed replays the same game.
    Cells untried_;
    Cells hits_;
};
