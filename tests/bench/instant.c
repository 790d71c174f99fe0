/* A `salvo` bot that answers at once: one fleet, and the cells in reading order.
 *   instant [burn MS | thread MS | nap MS | crash | babble | flood | hang | litter]   does that at each turn */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SHIP(class, cells) "{\"class\":\"" class "\",\"cells\":[" cells "]}"

static const char FLEET[] = "{\"ships\":["
    SHIP("battleship", "\"b2\",\"c2\",\"d2\",\"e2\"") ","
    SHIP("cruiser", "\"g2\",\"h2\",\"i2\"") "," SHIP("cruiser", "\"b4\",\"c4\",\"d4\"") ","
    SHIP("destroyer", "\"f4\",\"g4\"") "," SHIP("destroyer", "\"b6\",\"c6\"") "," SHIP("destroyer", "\"e6\",\"f6\"") ","
    SHIP("submarine", "\"i4\"") "," SHIP("submarine", "\"h6\"") ","
    SHIP("submarine", "\"b8\"") "," SHIP("submarine", "\"d8\"") "]}\n";

static void say(int stream, const char *text, size_t length) {
    if (write(stream, text, length) < 0) exit(1);
}

static void fire(int first) {
    char reply[] = "{\"fire\":[\"a1\",\"a1\",\"a1\"]}\n";
    for (int shot = 0; shot < 3; shot++) {
        reply[10 + 5 * shot] = (char)('a' + (first + shot) % 10);
        reply[11 + 5 * shot] = (char)('1' + (first + shot) / 10 % 9);
    }
    say(1, reply, sizeof reply - 1);
}

static double cpu_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void *burn(void *ms) {
    for (double end = cpu_ms() + atof(ms); cpu_ms() < end;) {}
    return NULL;
}

/* Each habit is bounded, so that it is harmless even if the referee fails to stop it. */
static void indulge(char **habit) {
    static char noise[20000];
    static int orphans;
    if (strcmp(habit[0], "burn") == 0) {
        burn(habit[1]);
    } else if (strcmp(habit[0], "thread") == 0) {
        pthread_t helper;
        if (pthread_create(&helper, NULL, burn, habit[1]) || pthread_join(helper, NULL)) exit(1);
    } else if (strcmp(habit[0], "nap") == 0) {
        usleep((useconds_t)(atof(habit[1]) * 1e3));
    } else if (strcmp(habit[0], "crash") == 0) {
        _exit(9);
    } else if (strcmp(habit[0], "babble") == 0) {
        say(1, "{oops\n", 6);
    } else if (strcmp(habit[0], "flood") == 0) {
        say(2, memset(noise, 'x', sizeof noise), sizeof noise);
    } else if (strcmp(habit[0], "hang") == 0) {
        sleep(20);
    } else if (orphans++ < 3 && fork() == 0) {
        setsid();
        sleep(20);
        _exit(0);
    }
}

int main(int count, char **arguments) {
    static char input[1 << 16];
    size_t held = 0;
    int fired = 0;
    for (ssize_t got; (got = read(0, input + held, sizeof input - held)) > 0;) {
        char *line = input, *end = input + held + got;
        for (char *newline; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
            if (memcmp(line, "{\"type\":\"turn\"", 14) == 0) {
                if (count > 1) indulge(arguments + 1);
                fire(fired);
                fired += 3;
            } else if (memcmp(line, "{\"type\":\"place\"", 15) == 0) {
                say(1, FLEET, sizeof FLEET - 1);
                fired = 0;
            }
        }
        held = (size_t)(end - line);
        memmove(input, line, held);
    }
    return 0;
}
