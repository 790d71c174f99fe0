/* Shows what your bot thinks in the replay. It is sent with the next reply. */

#ifndef DEBUG_H
#define DEBUG_H

#include <stdio.h>

#include "game.h"

/* Colours a cell of the enemy's board by a number, such as its chance. */
void debug_heat(Cell cell, double value);
/* A number that the report charts turn by turn, such as a count of samples. */
void debug_figure(const char *name, double value);
/* A line of text, written as printf would. */
void debug_text(const char *format, ...);

/* Writes all that was shown since the last reply, as the last field of the next. main.c calls this. */
void debug_write(const Rules *rules, FILE *replies);

#endif
