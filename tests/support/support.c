#include "tests/support/support.h"

#include "engine/base/file.h"
#include "engine/base/system.h"

#include <stdlib.h>
#include <unistd.h>

static char scratch_folder[512];

static test_path join(const char *folder, const char *name) {
    test_path path;
    assert_in_range(snprintf(path.text, sizeof path.text, "%s/%s", folder, name), 1,
                    sizeof path.text - 1);
    return path;
}

// A link is removed, and not followed.
static void remove_entry(void *folder, const char *name) {
    test_path path = join(folder, name);
    if (unlink(path.text) != 0) {
        hr_list_folder(path.text, remove_entry, path.text);
        rmdir(path.text);
    }
}

static void remove_scratch_folder(void) {
    hr_list_folder(scratch_folder, remove_entry, scratch_folder);
    rmdir(scratch_folder);
}

test_path scratch_path(const char *name) {
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/headroom-test-%d-%llx",
                 parent ? parent : "/tmp", hr_process_id(), (long long)hr_now_ns());
        assert_true(hr_make_folders(scratch_folder, NULL));
        atexit(remove_scratch_folder);
    }
    return join(scratch_folder, name);
}

test_path scratch_file(const char *name, const char *text) {
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

FILE *scratch_open(void) {
    FILE *file = fopen(scratch_path("printed").text, "wb");
    assert_non_null(file);
    return file;
}

static const char *text_of(const char *path) {
    static hr_bytes bytes;
    free(bytes.data);
    assert_true(hr_read_file(&bytes, path, INT32_MAX, NULL));
    return bytes.data;
}

const char *scratch_close(FILE *file) {
    assert_int_equal(fclose(file), 0);
    return text_of(scratch_path("printed").text);
}

void assert_file_holds(const char *path, const char *text) {
    const char *found = text_of(path);
    assert_string_equal(found, text);
}

test_path sample_path(const char *name) {
    const char *folder = getenv("HEADROOM_SAMPLES");
    if (!folder) {
        skip();
        return (test_path){0};
    }
    return join(folder, name);
}
