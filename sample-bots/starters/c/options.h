/* The bot's command line, as in: broadside score "my-bot --spread 0.3" */

#ifndef OPTIONS_H
#define OPTIONS_H

/* The number after `name`, such as "--spread", or else `fallback`. */
double option_number(const char *name, double fallback);
/* The word after `name`, or else NULL. */
const char *option_text(const char *name);

/* main.c calls this. */
void set_options(char **arguments);

#endif
