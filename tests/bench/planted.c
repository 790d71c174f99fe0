/* A `classic` bot with a planted optimum, for tuning: planted NUMBER... BEST...
 * It fires at random, and wastes a turn the more often the further its numbers are from the best. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char FLEET[] = "{\"ships\":["
    "{\"class\":\"carrier\",\"cells\":[\"a1\",\"b1\",\"c1\",\"d1\",\"e1\"]},"
    "{\"class\":\"battleship\",\"cells\":[\"a2\",\"b2\",\"c2\",\"d2\"]},"
    "{\"class\":\"cruiser\",\"cells\":[\"a3\",\"b3\",\"c3\"]},"
    "{\"class\":\"submarine\",\"cells\":[\"a4\",\"b4\",\"c4\"]},"
    "{\"class\":\"destroyer\",\"cells\":[\"a5\",\"b5\"]}]}";

int main(int count, char **arguments) {
    static char line[1 << 16];
    int numbers = (count - 1) / 2, cells[100], left = 0;
    unsigned mixed = 0;
    double waste = 0;
    for (int at = 1; at <= numbers; at++) {
        double gap = atof(arguments[at]) - atof(arguments[at + numbers]);
        waste += 0.5 * gap * gap;
        mixed = mixed * 1009 + (unsigned)(1000 * atof(arguments[at]));
    }
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\"type\":\"start\"")) {
            /* Mixing in the numbers gives each variant its own luck, as a real change of play does. */
            srand((unsigned)atoi(strstr(line, "\"seed\":") + 7) ^ mixed);
            for (left = 0; left < 100; left++) cells[left] = left;
        } else if (strstr(line, "\"type\":\"place\"")) {
            puts(FLEET);
        } else if (strstr(line, "\"type\":\"turn\"")) {
            int cell = cells[99];
            if (left == 100 || rand() >= waste * RAND_MAX) {
                int chosen = rand() % left--;
                cell = cells[chosen];
                cells[chosen] = cells[left];
                cells[left] = cell;
            }
            printf("{\"fire\":[\"%c%d\"]}\n", 'a' + cell % 10, 1 + cell / 10);
        }
        fflush(stdout);
    }
    return 0;
}
