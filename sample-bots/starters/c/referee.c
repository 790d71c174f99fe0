#define _POSIX_C_SOURCE 200809L

#include "referee.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "options.h"

enum { LINE_SIZE = 1 << 16, UTF16_LITTLE = 0xff, UTF16_BIG = 0xfe };

static FILE *input;
/* It tells the encoding of a file. Windows PowerShell's > saves UTF-16. */
static int first_byte;

FILE *referee_connect(void) {
    const char *file = option_text("--input");
    input = file ? fopen(file, "rb") : stdin;
    if (!input) {
        fputs("cannot read ", stderr);
        perror(file);
        exit(1);
    }
    first_byte = file ? ungetc(getc(input), input) : 0;
    FILE *replies = fdopen(dup(fileno(stdout)), "w");
    dup2(fileno(stderr), fileno(stdout));
    setvbuf(stdout, NULL, _IONBF, 0);
    return replies;
}

static long read_utf16_unit(void) {
    long first = getc(input), second = getc(input);
    return second == EOF ? EOF : first_byte == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

/* Reads a line of UTF-16, and writes it as UTF-8. */
static bool read_utf16_line(char *line) {
    long code = 0;
    char *at = line;
    while (at < line + LINE_SIZE - 5 && code != '\n' && (code = read_utf16_unit()) != EOF) {
        if (code >> 10 == 0xd800 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (read_utf16_unit() & 0x3ff);
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *at++ = (char)(more ? 0xff80 >> more | code >> 6 * more : code);
        while (more--) {
            *at++ = (char)(0x80 | (code >> 6 * more & 0x3f));
        }
    }
    *at = 0;
    return at > line;
}

const char *referee_read_line(void) {
    static char line[LINE_SIZE];
    bool is_wide = first_byte == UTF16_LITTLE || first_byte == UTF16_BIG;
    bool was_read = is_wide ? read_utf16_line(line) : fgets(line, LINE_SIZE, input) != NULL;
    /* A byte-order mark may stand before the first message. */
    return was_read ? line + strcspn(line, "{") : NULL;
}
