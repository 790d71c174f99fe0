#include "debug.h"

#include <stdarg.h>
#include <string.h>

#include "json.h"

/* With these limits a reply always fits on the 64 KiB that a line may take. */
enum { MAX_FIGURES = 32, MAX_FIGURE_NAME = 40, MAX_TEXT = 2000 };

static struct {
    bool is_used;
    bool has_heat[MAX_SIDE][MAX_SIDE];
    double heat[MAX_SIDE][MAX_SIDE];
    int figure_count;
    char names[MAX_FIGURES][MAX_FIGURE_NAME + 1];
    double figures[MAX_FIGURES];
    char text[MAX_TEXT + 1];
} shown;

/* False for NaN and infinity, which JSON cannot hold. */
static bool is_number(double value) {
    return value > -1e300 && value < 1e300;
}

void debug_heat(Cell cell, double value) {
    if (is_number(value) && cell.column >= 0 && cell.column < MAX_SIDE && cell.row >= 0 && cell.row < MAX_SIDE) {
        shown.is_used = shown.has_heat[cell.row][cell.column] = true;
        shown.heat[cell.row][cell.column] = value;
    }
}

void debug_figure(const char *name, double value) {
    int i = 0;
    while (i < shown.figure_count && strncmp(shown.names[i], name, MAX_FIGURE_NAME) != 0) {
        i++;
    }
    if (is_number(value) && i < MAX_FIGURES) {
        shown.is_used = true;
        shown.figure_count += i == shown.figure_count;
        snprintf(shown.names[i], sizeof shown.names[i], "%s", name);
        shown.figures[i] = value;
    }
}

void debug_text(const char *format, ...) {
    size_t length = strlen(shown.text);
    if (length > 0 && length < MAX_TEXT) {
        shown.text[length++] = '\n';
    }
    va_list values;
    va_start(values, format);
    vsnprintf(shown.text + length, sizeof shown.text - length, format, values);
    va_end(values);
    shown.is_used = true;
}

void debug_write(const Rules *rules, FILE *replies) {
    if (!shown.is_used) {
        return;
    }
    fputs(",\"debug\":{\"heat\":{", replies);
    for (int i = 0, written = 0; i < rules->rows * rules->columns; i++) {
        int row = i / rules->columns, column = i % rules->columns;
        if (shown.has_heat[row][column]) {
            fprintf(replies, "%s\"%c%d\":%.4g", written++ ? "," : "", 'a' + column, row + 1, shown.heat[row][column]);
        }
    }
    fputs("},\"figures\":{", replies);
    for (int i = 0; i < shown.figure_count; i++) {
        fputs(i > 0 ? "," : "", replies);
        json_write_string(shown.names[i], replies);
        fprintf(replies, ":%.15g", shown.figures[i]);
    }
    fputs("},\"text\":", replies);
    json_write_string(shown.text, replies);
    fputc('}', replies);
    memset(&shown, 0, sizeof shown);
}
