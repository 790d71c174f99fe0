/* How far the game has come. */

#ifndef TURN_H
#define TURN_H

/* The request that is being answered. */
typedef struct {
    int number;  /* From 1 to rules->max_turns, and 0 while placing. */
    int ms;      /* The most milliseconds that this reply may take, using up the bank. */
    int free_ms; /* What every reply may take without drawing on the bank. */
} Turn;

Turn current_turn(void);

/* Has `listener` called as each game ends. */
void at_game_end(void (*listener)(const char *outcome, const char *reason));

#endif
