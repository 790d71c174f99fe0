/* Your bot. This is the file to edit. It plays at random.
 * What you print goes to the log, which `broadside replay` shows. Also at hand:
 *
 *   current_turn().number, and .ms: the time that it may take
 *   option_number("--spread", 0.5), from the command line
 *   For the replay: debug_heat(cell, 0.25), debug_figure("samples", 1200), debug_text("hunt") */

#include "strategy.h"

#include "debug.h"
#include "fleet.h"
#include "options.h"
#include "turn.h"

static const Rules *rules;
static Random chance;
static Cells untried;
static bool hit[MAX_SIDE][MAX_SIDE];

/* The game ended in a "win", "draw" or "loss", for a reason such as "sunk". */
static void on_end(const char *outcome, const char *reason) {
    (void)outcome, (void)reason;
}

/* A new game begins. One process plays many, so forget the last. */
void start_game(const Rules *new_rules, uint64_t seed) {
    rules = new_rules;
    at_game_end(on_end);
    /* Take all chance from here, not rand(), and the same --seed replays the same game. */
    chance = (Random){seed};
    all_cells(rules, &untried);
    for (int i = 0; i < untried.count; i++) {
        hit[untried.at[i].row][untried.at[i].column] = false;
    }
}

/* Gives each ship a berth, in the order of rules->fleet. */
void place(const char *secret, Berth berths[]) {
    random_fleet(rules, secret, berths);
}

/* A turn with moored fleets: adds from 1 to `shots` cells to the empty salvo. */
void fire(int shots, Cells *salvo) {
    if (rules->identify) {
        shots = 1; /* Slow, but then we know which cell each hit was. */
    }
    while (salvo->count < shots && untried.count > 0) {
        int i = random_below(&chance, untried.count);
        add_cell(salvo, untried.at[i]);
        untried.at[i] = untried.at[--untried.count];
    }
    if (salvo->count == 0) {
        add_cell(salvo, (Cell){0, 0});
    }
}

/* What our own salvo did.
 * CAREFUL: the reports are sorted and do not line up with the cells.
 * salvo->reports[0] need not be about salvo->cells[0]. */
void on_result(const Salvo *salvo) {
    for (int i = 0; i < salvo->count; i++) {
        if (salvo->reports[i].result != HIT && salvo->reports[i].result != SUNK) {
            return;
        }
    }
    for (int i = 0; i < salvo->count; i++) {
        hit[salvo->cells[i].row][salvo->cells[i].column] = true;
    }
}

/* Where the sunk enemy fleet lies. Only some rules ask. */
void identify(Cells *fleet) {
    for (int row = 0; row < rules->rows; row++) {
        for (int column = 0; column < rules->columns; column++) {
            if (hit[row][column]) {
                add_cell(fleet, (Cell){column, row});
            }
        }
    }
}

/* A turn with moving fleets: picks a ship, and either adds cells to order->fire or sets order->to. */
void sail(const OwnShip ships[], int count, bool must_fire, Order *order) {
    order->ship = &ships[random_below(&chance, count)];
    Cells choices;
    destinations(rules, order->ship, ships, count, &choices);
    if (choices.count > 0 && !must_fire && random_below(&chance, 2) == 0) {
        order->to = choices.at[random_below(&chance, choices.count)];
        return;
    }
    around(rules, order->ship->cell, rules->range, &choices);
    int shots = rules->identify ? 1 : order->ship->kind->shots;
    while (order->fire.count < shots) {
        add_cell(&order->fire, choices.at[random_below(&chance, choices.count)]);
    }
}

/* What the enemy's salvo did to us. */
void on_enemy_fire(const Salvo *salvo) {
    (void)salvo;
}

/* An enemy ship moved by so many cells; west and north are negative. */
void on_enemy_move(const Ship *ship, int east, int south) {
    (void)ship, (void)east, (void)south;
}
