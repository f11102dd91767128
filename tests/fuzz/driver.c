// Stands in for libFuzzer: runs the entry point on each file named, whole and cut short.
#include "tests/fuzz/driver.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { CUTS = 16 };

// The block has the exact size, so that a sanitizer sees any read past its end.
static bool run_start_of(FILE *file, size_t size) {
    uint8_t *data = malloc(size ? size : 1);
    rewind(file);
    bool complete = data && fread(data, 1, size, file) == size;
    if (complete) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return complete;
}

static bool run_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    struct stat status;
    bool complete = fstat(fileno(file), &status) == 0;
    for (int cut = 0; complete && cut <= CUTS; cut++) {
        complete = run_start_of(file, (size_t)status.st_size * cut / CUTS);
    }
    fclose(file);
    return complete;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("no inputs: put at least one seed in tests/fuzz/inputs/NAME\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 1; i < argc; i++) {
        printf("%s\n", argv[i]);
        fflush(stdout);
        if (!run_file(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
