#include "game/support/text/text_file.h"

#include "engine/base/file.h"
#include "engine/base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char utf8_mark[] = "\xef\xbb\xbf";
static const char no_break_space[] = "\xc2\xa0";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool convert_utf16(text_file *file, const char *name, hr_error *error) {
    char *text = malloc(file->size * 3 / 2 + 1);
    if (!text) {
        return hr_fail_memory(error);
    }
    size_t length = hr_utf8_from_utf16(text, file->text, file->size);
    bool converted = length != SIZE_MAX;
    free(file->text);
    *file = (text_file){.text = text, .size = converted ? length : 0};
    text[file->size] = '\0';
    return converted || hr_fail(error, HR_ERROR_FORMAT,
                                "%s: not a text file, or a damaged one; save it as UTF-8", name);
}

// Drops the mark, and turns CRLF and CR into LF.
static void normalise(text_file *file) {
    const char *from = file->text, *end = file->text + file->size;
    from += starts_with(from, utf8_mark) ? strlen(utf8_mark) : 0;
    char *to = file->text;
    while (from < end) {
        size_t run = strcspn(from, "\r");
        memmove(to, from, run);
        to += run;
        from += run;
        if (from < end && *++from != '\n') {
            *to++ = '\n';
        }
    }
    *to = '\0';
    file->size = (size_t)(to - file->text);
}

// `file` holds raw bytes with a NUL after them. Frees it on failure.
static bool decode(text_file *file, const char *name, hr_error *error) {
    bool decoded = true;
    if (starts_with(file->text, "\xff\xfe") || starts_with(file->text, "\xfe\xff")) {
        decoded = convert_utf16(file, name, error);
    }
    if (decoded && strlen(file->text) != file->size) {
        decoded = hr_fail(error, HR_ERROR_FORMAT,
                          "%s: not a text file (it holds zero bytes); save it as UTF-8", name);
    }
    if (!decoded) {
        text_file_free(file);
        return false;
    }
    normalise(file);
    return true;
}

// The number of bytes before the first that is not UTF-8, or before `end`, where there is a NUL.
static size_t valid_length(const char *text, const char *end) {
    const char *at = text;
    for (int length = 1; at < end && length > 0; at += length) {
        uint64_t eight = UINT64_MAX; // long files are ASCII, which passes eight bytes at a time
        if (end - at >= (int)sizeof eight) {
            memcpy(&eight, at, sizeof eight);
        }
        length = eight & 0x8080808080808080 ? hr_utf8_length(at) : (int)sizeof eight;
    }
    return (size_t)(at - text);
}

char *text_as_utf8(const char *text) {
    const size_t replacement = strlen(HR_UTF8_REPLACEMENT);
    const char *end = strchr(text, '\0');
    char *valid = malloc((size_t)(end - text) * replacement + 1), *to = valid;
    while (valid) {
        size_t length = valid_length(text, end);
        memcpy(to, text, length + 1);
        if (!text[length]) {
            break;
        }
        memcpy(to + length, HR_UTF8_REPLACEMENT, replacement + 1);
        to += length + replacement;
        text += length + 1;
    }
    return valid;
}

bool text_file_repair(text_file *file, const char *name, hr_error *error) {
    size_t valid = file->text ? valid_length(file->text, file->text + file->size) : 0;
    if (valid == file->size) {
        return true;
    }
    int line = 1;
    for (size_t at = 0; at < valid; at++) {
        line += file->text[at] == '\n';
    }
    fprintf(
        stderr,
        "headroom: warning: %s: line %d has letters that cannot be shown; save the file as UTF-8\n",
        name, line);
    char *text = text_as_utf8(file->text);
    free(file->text);
    *file = (text_file){.text = text, .size = text ? strlen(text) : 0};
    return text || hr_fail_memory(error);
}

bool text_file_decode(text_file *file, const void *bytes, size_t size, const char *name,
                      hr_error *error) {
    *file = (text_file){.text = malloc(size + 1), .size = size};
    if (!file->text) {
        return hr_fail_memory(error);
    }
    if (size > 0) {
        memcpy(file->text, bytes, size);
    }
    file->text[size] = '\0';
    return decode(file, name, error) && text_file_repair(file, name, error);
}

bool text_file_read_verbatim(text_file *file, const char *path, size_t limit_bytes,
                             hr_error *error) {
    hr_bytes bytes;
    bool read = hr_read_file(&bytes, path, limit_bytes, error);
    *file = (text_file){.text = bytes.data, .size = bytes.size};
    return read && decode(file, path, error);
}

bool text_file_read(text_file *file, const char *path, size_t limit_bytes, hr_error *error) {
    return text_file_read_verbatim(file, path, limit_bytes, error) &&
           text_file_repair(file, path, error);
}

char *text_next_line(text_file *file) {
    if (file->next >= file->size) {
        return NULL;
    }
    char *line = file->text + file->next;
    size_t length = strcspn(line, "\n");
    line[length] = '\0';
    file->next += length + 1;
    file->line++;
    return line;
}

void text_file_free(text_file *file) {
    free(file->text);
    *file = (text_file){0};
}

// The bytes in the blank that starts `text`; 0 if none does.
static size_t blank_length(const char *text) {
    if (text[0] == ' ' || text[0] == '\t') {
        return 1;
    }
    return text[0] == no_break_space[0] && text[1] == no_break_space[1] ? 2 : 0;
}

char *text_trim(char *text) {
    while (blank_length(text) > 0) {
        text += blank_length(text);
    }
    char *end = strchr(text, '\0');
    while (end > text &&
           (blank_length(end - 1) || (end - text > 1 && blank_length(end - 2) == 2))) {
        end -= blank_length(end - 1) ? 1 : 2;
    }
    *end = '\0';
    return text;
}
