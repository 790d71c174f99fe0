/* Just enough JSON for the referee's lines, which are always well formed. You need not read this. */

#ifndef JSON_H
#define JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Points at a value within a line. NULL, for one that is missing, reads as 0, "" or an empty list. */
typedef const char *Json;

Json json_get(Json object, const char *key);
Json json_first(Json list);
Json json_next(Json item);
int json_number(Json value);
/* Whether the value is that string, or that word, such as true. */
bool json_is(Json value, const char *text);
/* Copies a string with its escapes as they are, so that it can be sent back unchanged. */
void json_copy(Json string, char *text, size_t size);
/* Writes text in quotes. A byte that is not UTF-8 becomes a question mark. */
void json_write_string(const char *text, FILE *file);

#endif
