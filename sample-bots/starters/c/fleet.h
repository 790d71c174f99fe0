#ifndef FLEET_H
#define FLEET_H

#include "game.h"

/* Gives each ship a legal berth. A rival could guess our seed, but not our secret. */
void random_fleet(const Rules *rules, const char *secret, Berth berths[]);

#endif
