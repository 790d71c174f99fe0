/* What the system itself costs, with no referee. Prints the seconds taken.
 *   bare pipes COUNT CORE   round trips with two children in turn, all on the CORE-th usable core
 *   bare spawn COUNT CORE   spawns and reaps two children that exit at once, COUNT times */
#define _GNU_SOURCE
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REQUEST = 120, REPLY = 60 };

static void must(int holds) {
    if (!holds) {
        perror("bare");
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void pin(int skipped) {
    cpu_set_t usable, only;
    must(sched_getaffinity(0, sizeof usable, &usable) == 0);
    CPU_ZERO(&only);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &usable) && skipped-- == 0) CPU_SET(core, &only);
    must(sched_setaffinity(0, sizeof only, &only) == 0);
}

static void pipes(long count) {
    char buffer[4096] = {0};
    int down[2][2], up[2][2];
    for (int child = 0; child < 2; child++) {
        must(pipe(down[child]) == 0 && pipe(up[child]) == 0);
        if (fork() == 0) {
            for (int each = 0; each <= child; each++) close(down[each][1]);
            while (read(down[child][0], buffer, sizeof buffer) > 0) must(write(up[child][1], buffer, REPLY) == REPLY);
            _exit(0);
        }
    }
    for (long trip = 0; trip < count; trip++) {
        must(write(down[trip % 2][1], buffer, REQUEST) == REQUEST);
        must(read(up[trip % 2][0], buffer, sizeof buffer) == REPLY);
    }
}

static void spawn(long count, char *program) {
    char *arguments[] = {program, NULL};
    for (long pair = 0; pair < count; pair++) {
        pid_t children[2];
        for (int child = 0; child < 2; child++)
            must(posix_spawn(&children[child], program, NULL, NULL, arguments, environ) == 0);
        for (int child = 0; child < 2; child++) must(waitpid(children[child], NULL, 0) > 0);
    }
}

int main(int count, char **arguments) {
    if (count != 4) return 0;
    pin(atoi(arguments[3]));
    double begun = now();
    if (strcmp(arguments[1], "pipes") == 0)
        pipes(atol(arguments[2]));
    else
        spawn(atol(arguments[2]), arguments[0]);
    printf("%f\n", now() - begun);
    return 0;
}
