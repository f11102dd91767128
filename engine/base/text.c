#include "engine/base/text.h"

int hr_utf8_decode(const char *text, size_t size, uint32_t *code_point) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000}; // by length
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t code = bytes[0];
    int length = 1 + (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
    if (code >= 0xf8 || (code >= 0x80 && length == 1) || (size_t)length > size) {
        return 0;
    }
    code &= length > 1 ? 0x7fu >> length : 0x7fu;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < smallest[length] || code > 0x10ffff || surrogate) {
        return 0;
    }
    if (code_point) {
        *code_point = code;
    }
    return length;
}

static int utf8_encode(char *text, uint32_t code) {
    static const uint8_t first_byte[] = {[2] = 0xc0, [3] = 0xe0, [4] = 0xf0}; // by length
    int length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = length - 1; i > 0; i--, code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3f));
    }
    text[0] = (char)(first_byte[length] | code);
    return length;
}

size_t hr_utf8_from_utf16(char *text, const void *bytes, size_t size) {
    const uint8_t *units = bytes;
    int high = units[0] == 0xff; // which byte of a unit
    uint32_t lead = 0;           // the first half of a surrogate pair
    size_t length = 0;
    for (size_t at = 2; at + 1 < size; at += 2) {
        uint32_t unit = (uint32_t)units[at + high] << 8 | units[at + !high];
        if (((unit & 0xfc00) == 0xdc00) != (lead != 0)) {
            return SIZE_MAX;
        }
        if ((unit & 0xfc00) == 0xd800) {
            lead = unit;
            continue;
        }
        uint32_t code = lead ? 0x10000 + ((lead & 0x3ff) << 10 | (unit & 0x3ff)) : unit;
        length += utf8_encode(text + length, code);
        lead = 0;
    }
    return lead || size % 2 ? SIZE_MAX : length;
}

static int name_letter(char letter) {
    if (letter == '_' || letter == ' ') {
        return '-';
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// What follows `start` in `name`, or NULL if `name` does not begin with it.
static const char *after(const char *name, const char *start) {
    while (*start && name_letter(*name) == name_letter(*start)) {
        name++;
        start++;
    }
    return *start ? NULL : name;
}

bool hr_same_name(const char *a, const char *b) {
    const char *rest = after(a, b);
    return rest && !*rest;
}

bool hr_name_contains(const char *name, const char *part) {
    while (*name && !after(name, part)) {
        name++;
    }
    return after(name, part) != NULL;
}
