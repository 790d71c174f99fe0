/* What main.c asks of strategy.c, where each function is explained. */

#ifndef STRATEGY_H
#define STRATEGY_H

#include "game.h"

void start_game(const Rules *rules, uint64_t seed);
void place(const char *secret, Berth berths[]);
void fire(int shots, Cells *salvo);
void on_result(const Salvo *salvo);
void identify(Cells *fleet);
void sail(const OwnShip ships[], int count, bool must_fire, Order *order);
void on_enemy_fire(const Salvo *salvo);
void on_enemy_move(const Ship *ship, int east, int south);

#endif
