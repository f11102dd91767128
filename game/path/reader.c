// A path file as a whole: its heading lines, the order of its times, and the places of mistakes.
#include "game/path/internal/timed_line.h"

#include "engine/base/path.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "game/support/text/text_file.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    path *flight;
    bool format_seen;
} reader;

static bool read_last_number(word_reader *words, const char *what, number_range range,
                             float *number, hr_error *error) {
    if (!words_number(words_next(words), what, range, number, NULL, error)) {
        return false;
    }
    const char *extra = words_next(words);
    return !extra || hr_fail(error, HR_ERROR_FORMAT, "'%.40s' may not follow %s", extra, what);
}

static bool read_format(const char *first_word, word_reader *words, hr_error *error) {
    if (!hr_same_name(first_word, "format")) {
        return hr_fail(error, HR_ERROR_FORMAT, "a path must start with the line 'format %d'",
                       PATH_FORMAT);
    }
    float format = 0;
    if (!read_last_number(words, "the format", (number_range){1, 1e6f, true}, &format, error)) {
        return false;
    }
    return format == PATH_FORMAT ||
           hr_fail(error, HR_ERROR_FORMAT,
                   "format %g needs a newer version of headroom; this one reads format %d", format,
                   PATH_FORMAT);
}

// Copies text that will be printed: trimmed, cut between characters, and without control codes.
static void copy_label(char *label, size_t size, const char *text, size_t length) {
    if (length >= size) {
        for (length = size - 1; length > 0 && (text[length] & 0xc0) == 0x80; length--) {
        }
    }
    for (size_t i = 0; i < length; i++) {
        label[i] = iscntrl((unsigned char)text[i]) ? ' ' : text[i];
    }
    while (length > 0 && label[length - 1] == ' ') {
        length--;
    }
    label[length] = '\0';
}

// In a title a comment begins only at a '#' that stands alone, so "Level #2" stays whole.
static size_t title_length(const char *text) {
    const char *mark = strchr(text, '#');
    while (mark && !(isblank((unsigned char)mark[-1]) && strchr(" \t", mark[1]))) {
        mark = strchr(mark + 1, '#');
    }
    return mark ? (size_t)(mark - text) : strlen(text);
}

static bool read_line(reader *in, char *line, int number, hr_error *error) {
    path *flight = in->flight;
    char title[sizeof flight->title];
    const char *second_word = line + strspn(line, " \t");
    second_word += strcspn(second_word, " \t");
    second_word += strspn(second_word, " \t");
    copy_label(title, sizeof title, second_word, title_length(second_word));

    line[strcspn(line, "#")] = '\0';
    words_make_plain(line);
    word_reader words = {line};
    const char *first = words_next(&words);
    if (!first) {
        return true;
    }
    if (!in->format_seen) {
        in->format_seen = true;
        return read_format(first, &words, error);
    }
    if (hr_same_name(first, "title")) {
        memcpy(flight->title, title, sizeof title);
        return true;
    }
    if (hr_same_name(first, "duration")) {
        if (flight->seconds > 0) {
            return hr_fail(error, HR_ERROR_FORMAT, "the duration is given twice");
        }
        return read_last_number(&words, "the duration",
                                (number_range){0.01f, PATH_SECONDS_MAX, false}, &flight->seconds,
                                error);
    }
    if (isalpha((unsigned char)first[0])) {
        return hr_fail(error, HR_ERROR_FORMAT,
                       "a line starts with a time, 'title' or 'duration', not with '%.40s'", first);
    }
    float seconds = 0;
    number_range times = {-PATH_LEAD_SECONDS_MAX, PATH_SECONDS_MAX, false};
    return words_number(first, "the time", times, &seconds, NULL, error) &&
           read_timed_line(flight, seconds, number, &words, error);
}

// Orders pointers into one list by the time that each item starts with, and then by place.
static int compare_times(const void *a, const void *b) {
    const float *first = *(const float *const *)a, *second = *(const float *const *)b;
    if (*first != *second) {
        return *first < *second ? -1 : 1;
    }
    return (first > second) - (first < second);
}

// Stable, unlike qsort by itself.
static bool sort_by_time(void *list, int count, size_t item_size, hr_error *error) {
    static_assert(offsetof(path_key, seconds) == 0 && offsetof(path_event, seconds) == 0,
                  "items start with their time");
    if (count == 0) {
        return true;
    }
    const void **order = malloc(count * sizeof *order);
    char *copy = malloc(count * item_size);
    bool allocated = order && copy;
    if (allocated) {
        memcpy(copy, list, count * item_size);
        for (int i = 0; i < count; i++) {
            order[i] = copy + i * item_size;
        }
        qsort(order, count, sizeof *order, compare_times);
        for (int i = 0; i < count; i++) {
            memcpy((char *)list + i * item_size, order[i], item_size);
        }
    }
    free(order);
    free(copy);
    return allocated || hr_fail_memory(error);
}

static float natural_duration(const path *flight) {
    float end = flight->keys[flight->key_count - 1].seconds;
    for (int i = 0; i < flight->event_count; i++) {
        const path_event *event = &flight->events[i];
        float delay = event->action == PATH_SHELL ? event->flight_seconds : 0;
        end = hr_maxf(end, event->seconds + delay + PATH_AFTERMATH_SECONDS);
    }
    return hr_clampf(end, 0, PATH_SECONDS_MAX);
}

static bool finish(path *flight, const char *file, hr_error *error) {
    if (flight->key_count == 0) {
        return hr_fail(error, HR_ERROR_FORMAT,
                       "%s: has no camera key, such as '0 camera at 0 ~20 100 look 0 ~2 0'", file);
    }
    if (!sort_by_time(flight->keys, flight->key_count, sizeof(path_key), error) ||
        !sort_by_time(flight->events, flight->event_count, sizeof(path_event), error)) {
        return false;
    }
    if (flight->seconds == 0) {
        flight->seconds = natural_duration(flight);
    }
    const char *name = hr_path_name(file);
    copy_label(flight->file, sizeof flight->file, file, strlen(file));
    const char *dot = strrchr(name, '.');
    copy_label(flight->name, sizeof flight->name, name,
               dot && dot != name ? (size_t)(dot - name) : strlen(name));
    return true;
}

static bool read_lines(path *flight, char *text, const char *file, hr_error *error) {
    reader in = {.flight = flight};
    for (int number = 1; text; number++) {
        char *line = text, *end = strchr(line, '\n');
        text = end ? end + 1 : NULL;
        line[strcspn(line, "\n")] = '\0';
        hr_error cause;
        if (!read_line(&in, line, number, &cause)) {
            return hr_fail(error, cause.kind, "%s:%d: %s", file, number, cause.message);
        }
    }
    return in.format_seen || hr_fail(error, HR_ERROR_FORMAT, "%s: is empty", file);
}

bool path_parse(path *flight, char *text, const char *file, hr_error *error) {
    *flight = (path){0};
    if (read_lines(flight, text, file, error) && finish(flight, file, error)) {
        return true;
    }
    path_free(flight);
    return false;
}

bool path_read(path *flight, const char *file, hr_error *error) {
    text_file text = {0};
    *flight = (path){0};
    bool read = text_file_read(&text, file, PATH_BYTES_MAX, error) &&
                path_parse(flight, text.text, file, error);
    text_file_free(&text);
    return read;
}

bool path_parse_camera(path_key *key, const char *text, hr_error *error) {
    char copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *comma = strchr(copy, ','); comma; comma = strchr(comma, ',')) {
        *comma = ' ';
    }
    *key = (path_key){.camera.fov_degrees = PATH_DEFAULT_FOV_DEGREES};
    word_reader words = {copy};
    float *points[] = {key->camera.eye.raw, key->camera.target.raw};
    bool *tildes[] = {&key->eye_over_ground, &key->target_over_ground};
    for (int i = 0; i < 6; i++) {
        const char *word = words_next(&words);
        if (!word) {
            return hr_fail(error, HR_ERROR_FORMAT, "needs six numbers: X,Y,Z,X,Y,Z");
        }
        if (!words_number(word, "a coordinate", path_coordinate_range, &points[i / 3][i % 3],
                          i % 3 == 1 ? tildes[i / 3] : NULL, error)) {
            return false;
        }
    }
    bool has_fov = words.rest[strspn(words.rest, " \t")] != '\0';
    return (!has_fov || read_last_number(&words, "the field of view", path_fov_range,
                                         &key->camera.fov_degrees, error)) &&
           check_camera_key(key, error);
}
