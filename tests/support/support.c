#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char scratch_folder[512];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static test_path join(const char *folder, const char *name) {
    test_path path;
    assert_in_range(snprintf(path.text, sizeof path.text, "%s/%s", folder, name), 1,
                    sizeof path.text - 1);
    return path;
}

test_path scratch_path(const char *name) {
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/headroom-test-XXXXXX",
                 parent ? parent : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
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

test_path sample_path(const char *name) {
    const char *folder = getenv("HEADROOM_SAMPLES");
    if (!folder) {
        skip();
        return (test_path){0};
    }
    return join(folder, name);
}
