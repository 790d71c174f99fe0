/* Talks to the referee, and asks strategy.c what to do. You need not read this. */

#include <stdio.h>
#include <stdlib.h>

#include "debug.h"
#include "json.h"
#include "options.h"
#include "referee.h"
#include "strategy.h"
#include "turn.h"

static FILE *replies;
static Rules rules;
static char secret[33];
static Turn turn;
static void (*end_listener)(const char *outcome, const char *reason);

Turn current_turn(void) {
    return turn;
}

void at_game_end(void (*listener)(const char *outcome, const char *reason)) {
    end_listener = listener;
}

static Cell read_cell(Json name) {
    return (Cell){name[1] - 'a', atoi(name + 2) - 1};
}

static const Ship *read_class(Json name) {
    for (int i = 0; i < rules.ship_count; i++) {
        if (json_is(name, rules.fleet[i].name)) {
            return &rules.fleet[i];
        }
    }
    return NULL;
}

static void read_rules(Json json) {
    rules.columns = json_number(json_get(json, "columns"));
    rules.rows = json_number(json_get(json, "rows"));
    rules.touching = !json_is(json_get(json, "touching"), "false");
    rules.end_on = json_is(json_get(json, "frame"), "end-on");
    rules.identify = json_is(json_get(json, "identify"), "true");
    rules.range = json_number(json_get(json, "range"));
    rules.max_turns = json_number(json_get(json, "max_turns"));
    rules.ship_count = 0;
    for (Json item = json_first(json_get(json, "fleet")); item; item = json_next(item)) {
        Ship *ship = &rules.fleet[rules.ship_count++];
        json_copy(json_get(item, "class"), ship->name, sizeof ship->name);
        ship->size = json_number(json_get(item, "size"));
        ship->steps = json_number(json_get(item, "steps"));
        ship->shots = json_number(json_get(item, "shots"));
        ship->hull = json_number(json_get(item, "hull"));
    }
}

static Report read_report(Json json) {
    static const char *const results[] = {"sunk", "hit", "sighted", "miss", "repeat"};
    Report report = {MISS, read_class(json_get(json, "class"))};
    for (Result result = SUNK; result <= REPEAT; result++) {
        if (json_is(json_get(json, "result"), results[result])) {
            report.result = result;
        }
    }
    return report;
}

static const Salvo *read_salvo(Json message) {
    static Salvo salvo;
    salvo.count = 0;
    salvo.ship = read_class(json_get(message, "ship"));
    Json report = json_first(json_get(message, "reports"));
    for (Json cell = json_first(json_get(message, "cells")); cell; cell = json_next(cell)) {
        salvo.cells[salvo.count] = read_cell(cell);
        salvo.reports[salvo.count++] = read_report(report);
        report = json_next(report);
    }
    return &salvo;
}

static void hear_move(Json message) {
    int east = 0, south = 0;
    for (const char *step = json_get(message, "move") + 1; *step != '"'; step++) {
        east += (*step == 'E') - (*step == 'W');
        south += (*step == 'S') - (*step == 'N');
    }
    on_enemy_move(read_class(json_get(message, "ship")), east, south);
}

static void hear_end(Json message) {
    char outcome[32], reason[32];
    json_copy(json_get(message, "outcome"), outcome, sizeof outcome);
    json_copy(json_get(message, "reason"), reason, sizeof reason);
    if (end_listener) {
        end_listener(outcome, reason);
    }
}

static void print_cells(const char *key, const Cells *cells) {
    fprintf(replies, "\"%s\":[", key);
    for (int i = 0; i < cells->count; i++) {
        fprintf(replies, "%s\"%c%d\"", i > 0 ? "," : "", 'a' + cells->at[i].column, cells->at[i].row + 1);
    }
    fputc(']', replies);
}

static void print_steps(int count, char forward, char back) {
    for (int i = 0; i < abs(count); i++) {
        fputc(count > 0 ? forward : back, replies);
    }
}

static void end_reply(void) {
    debug_write(&rules, replies);
    fputs("}\n", replies);
    /* Without the flush the reply would wait in a buffer, and time would run out. */
    fflush(replies);
}

static void reply_cells(const char *key, const Cells *cells) {
    fputc('{', replies);
    print_cells(key, cells);
    end_reply();
}

static void reply_place(void) {
    Berth berths[MAX_SHIPS] = {0};
    place(secret, berths);
    fprintf(replies, "{\"ships\":[");
    for (int ship = 0; ship < rules.ship_count; ship++) {
        Cells cells = {0};
        while (cells.count < rules.fleet[ship].size) {
            add_cell(&cells, berth_cell(berths[ship], cells.count));
        }
        fprintf(replies, "%s{\"class\":\"%s\",", ship > 0 ? "," : "", rules.fleet[ship].name);
        print_cells("cells", &cells);
        fputc('}', replies);
    }
    fputc(']', replies);
    end_reply();
}

static void reply_sail(Json message) {
    OwnShip ships[MAX_SHIPS] = {0};
    int count = 0;
    for (Json item = json_first(json_get(message, "ships")); item; item = json_next(item)) {
        const Ship *kind = read_class(json_get(item, "class"));
        ships[count++] = (OwnShip){kind, read_cell(json_get(item, "cell")), json_number(json_get(item, "hits"))};
    }
    Order order = {.ship = ships};
    sail(ships, count, json_is(json_get(message, "must_fire"), "true"), &order);
    fprintf(replies, "{\"ship\":\"%s\",", order.ship->kind->name);
    if (order.fire.count > 0) {
        print_cells("fire", &order.fire);
    } else {
        fprintf(replies, "\"move\":\"");
        print_steps(order.to.row - order.ship->cell.row, 'S', 'N');
        print_steps(order.to.column - order.ship->cell.column, 'E', 'W');
        fputc('"', replies);
    }
    end_reply();
}

static void handle(Json message) {
    Json type = json_get(message, "type");
    Cells cells = {0};
    turn.number = json_is(type, "turn") ? json_number(json_get(message, "turn")) : turn.number;
    turn.ms = json_get(message, "ms") ? json_number(json_get(message, "ms")) : turn.ms;
    if (json_is(type, "start")) {
        turn = (Turn){.free_ms = json_number(json_get(message, "turn_ms"))};
        read_rules(json_get(message, "rules"));
        json_copy(json_get(message, "secret"), secret, sizeof secret);
        start_game(&rules, (uint64_t)json_number(json_get(message, "seed")));
    } else if (json_is(type, "place")) {
        reply_place();
    } else if (json_is(type, "turn") && json_get(message, "ships")) {
        reply_sail(message);
    } else if (json_is(type, "turn")) {
        fire(json_number(json_get(message, "shots")), &cells);
        reply_cells("fire", &cells);
    } else if (json_is(type, "identify")) {
        identify(&cells);
        reply_cells("cells", &cells);
    } else if (json_is(type, "result")) {
        on_result(read_salvo(message));
    } else if (json_is(type, "enemy_fire")) {
        on_enemy_fire(read_salvo(message));
    } else if (json_is(type, "enemy_move")) {
        hear_move(message);
    } else if (json_is(type, "end")) {
        hear_end(message);
    }
}

int main(int count, char **arguments) {
    set_options(arguments + (count > 0));
    replies = referee_connect();
    for (const char *line = referee_read_line(); line; line = referee_read_line()) {
        handle(line);
    }
    return 0;
}
