/* The lines to and from the referee. You need not read this. */

#ifndef REFEREE_H
#define REFEREE_H

#include <stdio.h>

/* Gives the stream for replies. From then on, printf and the like write to the log. */
FILE *referee_connect(void);
/* The next line of the file that --input names, or else of stdin. NULL after the last. */
const char *referee_read_line(void);

#endif
