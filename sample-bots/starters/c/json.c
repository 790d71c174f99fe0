#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The next value, or NULL at the end of a list or an object. */
static Json value_from(const char *at) {
    at += strspn(at, " \t\r\n,:");
    return strchr("]}", *at) ? NULL : at;
}

static const char *end_of(Json value) {
    if (*value == '"') {
        for (value++; *value && *value != '"'; value++) {
            value += *value == '\\' && value[1];
        }
    } else if (*value == '[' || *value == '{') {
        for (value++; value_from(value);) {
            value = end_of(value_from(value));
        }
        value += strcspn(value, "]}");
    } else {
        return value + strcspn(value, " ,]}");
    }
    return *value ? value + 1 : value;
}

Json json_first(Json list) {
    return list && (*list == '[' || *list == '{') ? value_from(list + 1) : NULL;
}

Json json_next(Json item) {
    return item ? value_from(end_of(item)) : NULL;
}

Json json_get(Json object, const char *key) {
    for (Json name = json_first(object); name; name = json_next(json_next(name))) {
        if (json_is(name, key)) {
            return json_next(name);
        }
    }
    return NULL;
}

int json_number(Json value) {
    return value ? atoi(value) : 0;
}

bool json_is(Json value, const char *text) {
    if (!value) {
        return false;
    }
    size_t quote = *value == '"', length = strlen(text);
    return (size_t)(end_of(value) - value) == length + 2 * quote && strncmp(value + quote, text, length) == 0;
}

void json_copy(Json string, char *text, size_t size) {
    bool present = string && *string == '"';
    snprintf(text, size, "%.*s", present ? (int)(end_of(string) - string) - 2 : 0, present ? string + 1 : "");
}

/* The bytes in the UTF-8 character at `at`, or 0 if there is none. */
static size_t character_length(const unsigned char *at) {
    size_t length = *at < 0x80 ? 1 : *at < 0xc2 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++) {
        int low = i > 1 ? 0x80 : *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
        int high = i > 1 ? 0xbf : *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;
        if (at[i] < low || at[i] > high) {
            return 0;
        }
    }
    return length;
}

void json_write_string(const char *text, FILE *file) {
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = character_length(at);
        if (length == 0 || *at < ' ' || *at == '"' || *at == '\\') {
            fprintf(file, "\\u%04x", length == 0 ? '?' : *at);
            at++;
        } else {
            fwrite(at, 1, length, file);
            at += length;
        }
    }
    fputc('"', file);
}
