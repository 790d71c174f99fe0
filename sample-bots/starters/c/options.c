#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **words;

void set_options(char **arguments) {
    words = arguments;
}

const char *option_text(const char *name) {
    char **word = words;
    while (*word && strcmp(*word, name) != 0) {
        word++;
    }
    if (*word && !word[1]) {
        fprintf(stderr, "%s must be followed by a value\n", name);
        exit(1);
    }
    return *word ? word[1] : NULL;
}

double option_number(const char *name, double fallback) {
    const char *text = option_text(name);
    if (!text) {
        return fallback;
    }
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end) {
        fprintf(stderr, "%s must be followed by a number\n", name);
        exit(1);
    }
    return value;
}
