// UTF-8, and names as users type them.
#pragma once

#include "engine/base/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

HR_BEGIN_C

#define HR_UTF8_REPLACEMENT "\xef\xbf\xbd" // U+FFFD, which stands in for what is not valid

// The length of the character that starts `text`, 1 to 4 bytes, or 0 if it is not valid UTF-8.
// Reads no further than `size` bytes (at least 1) or a NUL. `code_point` may be NULL.
int hr_utf8_decode(const char *text, size_t size, uint32_t *code_point);

// The same for a text that ends with a NUL.
static inline int hr_utf8_length(const char *text) {
    return hr_utf8_decode(text, SIZE_MAX, NULL);
}

// Converts UTF-16 that starts with a byte order mark, which it drops. `text` needs room for
// size * 3 / 2 bytes, and gets no NUL. Returns its length, or SIZE_MAX if the bytes are damaged.
size_t hr_utf8_from_utf16(char *text, const void *bytes, size_t size);

// Whether two names differ at most in the case of A to Z, and in '-', '_' or ' ' for each other.
bool hr_same_name(const char *a, const char *b);

// Whether `part` occurs in `name`, by the same rule.
bool hr_name_contains(const char *name, const char *part);

HR_END_C
