/* Lays a legal fleet under any rules. You need not read this. */

#include "fleet.h"

#include <stdio.h>
#include <stdlib.h>

/* After this many failures the fleet must be a tight one, and we start to pack it. */
enum { LOOSE_ATTEMPTS = 20 };

typedef struct {
    Berth berth;
    int size;
    double rank;
} Choice;

typedef struct {
    Berth berths[MAX_SHIPS];
    bool laid[MAX_SHIPS];
    int ships, cells;
    bool taken[MAX_SIDE][MAX_SIDE];
} Layout;

static int waiting_ship(const Rules *rules, const Layout *layout, int size) {
    for (int ship = 0; ship < rules->ship_count; ship++) {
        if (!layout->laid[ship] && rules->fleet[ship].size == size) {
            return ship;
        }
    }
    return -1;
}

static bool fits_frame(const Rules *rules, Berth berth, int size) {
    int sides = 0;
    for (int i = 0; i < size; i++) {
        Cell cell = berth_cell(berth, i);
        if (cell.column >= rules->columns || cell.row >= rules->rows) {
            return false;
        }
        sides += cell.column == 0 || cell.column == rules->columns - 1;
        sides += cell.row == 0 || cell.row == rules->rows - 1;
    }
    return !rules->end_on || sides <= 1;
}

/* Lists and counts the berths where some ship could lie on an empty board. */
static size_t list_choices(const Rules *rules, Choice choices[]) {
    const Layout empty = {0};
    Cells cells;
    all_cells(rules, &cells);
    size_t count = 0;
    for (int size = 1; size <= MAX_SIDE; size++) {
        int berths = waiting_ship(rules, &empty, size) < 0 ? 0 : 2 * cells.count;
        for (int i = 0; i < berths; i++) {
            Berth berth = {cells.at[i / 2], i % 2 == 1};
            if (fits_frame(rules, berth, size)) {
                choices[count++] = (Choice){berth, size, 0};
            }
        }
    }
    return count;
}

static int by_rank(const void *a, const void *b) {
    double first = ((const Choice *)a)->rank, second = ((const Choice *)b)->rank;
    return (first > second) - (first < second);
}

/* Long berths first; if `packed`, leaning to one side and one direction. */
static void shuffle(Choice choices[], size_t count, Random *chance, bool packed) {
    double lean[3] = {0};
    for (int i = 0; packed && i < 3; i++) {
        double x = random_fraction(chance) * 2 - 1;
        lean[i] = x * x * x * 20;
    }
    for (size_t i = 0; i < count; i++) {
        Berth berth = choices[i].berth;
        double leaning = lean[0] * berth.bow.column + lean[1] * berth.bow.row + lean[2] * berth.down;
        choices[i].rank = leaning - 10 * choices[i].size + random_fraction(chance);
    }
    qsort(choices, count, sizeof *choices, by_rank);
}

/* Takes the berth if it is still free and a ship is waiting for it. */
static void lay(const Rules *rules, Layout *layout, Berth berth, int size) {
    for (int i = 0; i < size; i++) {
        Cell cell = berth_cell(berth, i);
        if (layout->taken[cell.row][cell.column]) {
            return;
        }
    }
    int ship = waiting_ship(rules, layout, size);
    if (ship < 0) {
        return;
    }
    layout->berths[ship] = berth;
    layout->laid[ship] = true;
    layout->ships++;
    layout->cells += size;
    for (int i = 0; i < size; i++) {
        Cells near;
        around(rules, berth_cell(berth, i), rules->touching ? 0 : 1, &near);
        for (int j = 0; j < near.count; j++) {
            layout->taken[near.at[j].row][near.at[j].column] = true;
        }
    }
}

void random_fleet(const Rules *rules, const char *secret, Berth berths[]) {
    static Choice choices[2 * MAX_SIDE * MAX_SIDE * MAX_SIDE];
    size_t count = list_choices(rules, choices);
    char digits[17];
    snprintf(digits, sizeof digits, "%.16s", secret);
    Random chance = {strtoull(digits, NULL, 16)};
    Layout best = {0};
    for (int attempt = 0; best.ships < rules->ship_count; attempt++) {
        /* Keep some of the best layout so far, and lay the other ships afresh. */
        Layout layout = {0};
        double share = random_fraction(&chance);
        for (int ship = 0; ship < rules->ship_count; ship++) {
            if (best.laid[ship] && random_fraction(&chance) < share) {
                lay(rules, &layout, best.berths[ship], rules->fleet[ship].size);
            }
        }
        shuffle(choices, count, &chance, attempt >= LOOSE_ATTEMPTS);
        for (size_t i = 0; i < count; i++) {
            lay(rules, &layout, choices[i].berth, choices[i].size);
        }
        if (layout.cells >= best.cells) {
            best = layout;
        }
    }
    for (int ship = 0; ship < rules->ship_count; ship++) {
        berths[ship] = best.berths[ship];
    }
}
