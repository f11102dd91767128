#include "game/commands/play/profile/ini_file.h"

#include "engine/base/file.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

typedef struct reading {
    text_file lines;  // a copy, since cutting lines out changes the text
    const char *line; // the one that inih has
    ini_visitor *visit;
    void *context;
    bool unknown_format;
    int fault_line; // the first, or 0
    hr_error fault;
} reading;

bool ini_file_load(text_file *file, const char *path, hr_error *error) {
    *file = (text_file){0};
    hr_file_kind kind = hr_file_kind_of(path);
    if (kind == HR_FILE_FOLDER || kind == HR_FILE_STREAM) {
        return hr_fail(error, HR_ERROR_FILE, "%s: is not an ordinary file", path);
    }
    return kind == HR_FILE_MISSING ||
           text_file_read_verbatim(file, path, INI_FILE_BYTES_MAX, error);
}

static void note_fault(reading *state, int line, const char *cause) {
    if (!state->fault_line || line < state->fault_line) {
        state->fault_line = line;
        hr_error_set(&state->fault, HR_ERROR_FORMAT, "%s", cause);
    }
}

// inih would take an indented line as more of the value before it, a long one as two, and only ';'
// as the start of a comment after a value.
static char *give_line(char *buffer, int size, void *context) {
    reading *state = context;
    char *line = state->unknown_format ? NULL : text_next_line(&state->lines);
    if (!line) {
        return NULL;
    }
    for (char *odd = strpbrk(line, "\f\v"); odd; odd = strpbrk(odd, "\f\v")) {
        *odd = ' '; // inih counts these as indentation too
    }
    state->line = text_trim(line);
    snprintf(buffer, hr_mini(size, INI_FILE_LINE_MAX + 1), "%s", state->line);
    for (char *letter = buffer; *letter; letter++) {
        if (isblank((unsigned char)letter[0]) && letter[1] == '#') {
            letter[1] = ';';
        }
    }
    return buffer;
}

static char *unquoted(char *value) {
    size_t length = strlen(value);
    if (length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0]) {
        value[length - 1] = '\0';
        return value + 1;
    }
    return value;
}

static int take_entry(void *context, const char *section, const char *key, const char *value) {
    reading *state = context;
    char parts[3][INI_FILE_LINE_MAX + 1];
    snprintf(parts[0], sizeof parts[0], "%s", section);
    snprintf(parts[1], sizeof parts[1], "%s", key);
    snprintf(parts[2], sizeof parts[2], "%s", value);
    // inih has found both in this line. The comment is what it has left over.
    const char *comment = strstr(strpbrk(state->line, "=:") + 1, value) + strlen(value);
    ini_entry entry = {text_trim(parts[0]), text_trim(parts[1]), unquoted(text_trim(parts[2])),
                       comment, state->lines.line};
    hr_error cause;
    if (!strchr(";#", comment[strspn(comment, " \t")])) {
        note_fault(state, entry.line, "the line is too long");
    } else if (hr_same_name(entry.key, "format")) {
        state->unknown_format = strtod(entry.value, NULL) != INI_FILE_FORMAT;
        if (state->unknown_format) {
            hr_error_set(&cause, HR_ERROR_FORMAT, "format '%.20s' is not %d, which this game reads",
                         entry.value, INI_FILE_FORMAT);
            note_fault(state, entry.line, cause.message);
        }
    } else if (!state->visit(state->context, &entry, &cause)) {
        note_fault(state, entry.line, cause.message);
    }
    return true;
}

bool ini_file_visit(const text_file *file, const char *name, ini_visitor *visit, void *context,
                    hr_error *error) {
    if (!file->text) {
        return true;
    }
    reading state = {.lines = {.text = strdup(file->text), .size = file->size},
                     .visit = visit,
                     .context = context};
    if (!state.lines.text) {
        return hr_fail_memory(error);
    }
    int bad_line = ini_parse_stream(give_line, &state, take_entry, &state);
    free(state.lines.text);
    if (bad_line > 0) {
        note_fault(&state, bad_line, "expected 'key = value' or '[section]'");
    }
    return !state.fault_line || hr_fail(error, HR_ERROR_FORMAT, "%s:%d: %s", name, state.fault_line,
                                        state.fault.message);
}
