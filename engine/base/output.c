#include "engine/base/output.h"

#include "engine/base/internal/port.h"
#include "engine/base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_NUMBER_MAX = 999999999 };

static bool fail_to_write(hr_output *output, const char *path, hr_error *error) {
    hr_error_set(error, HR_ERROR_FILE, "%s: cannot write: %s", path, strerror(errno ? errno : EIO));
    hr_output_discard(output);
    return false;
}

static bool open_file(hr_output *output, const char *path) {
    hr_path target = hr_link_target(path), temporary;
    if (!hr_path_format(&temporary, NULL, "%s.headroom-%d-%llx.part",
                        hr_path_folder(target.text).text, hr_process_id(),
                        (long long)hr_now_ns())) {
        errno = ENAMETOOLONG;
        return false;
    }
    output->path = strdup(target.text);
    output->temporary = strdup(temporary.text);
    return output->path && output->temporary && hr_open_temporary(output);
}

static bool open_stream(hr_output *output, const char *path) {
    output->path = strdup(path);
    output->file = output->path ? hr_open_stream_to_write(path) : NULL;
    return output->file != NULL;
}

bool hr_output_open(hr_output *output, const char *path, hr_error *error) {
    *output = (hr_output){0};
    hr_file_kind kind = hr_file_kind_of(path);
    bool opened = false;
    if (kind == HR_FILE_REGULAR || (kind == HR_FILE_MISSING && path[0])) {
        opened = open_file(output, path);
    } else if (kind == HR_FILE_STREAM) {
        opened = open_stream(output, path);
    } else if (kind == HR_FILE_FOLDER) {
        errno = EISDIR;
    }
    return opened || fail_to_write(output, path, error);
}

bool hr_output_commit(hr_output *output, hr_error *error) {
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (output->temporary && !hr_put_in_place(output))) {
        return fail_to_write(output, output->path, error);
    }
    free(output->temporary);
    output->temporary = NULL;
    hr_output_discard(output);
    return true;
}

void hr_output_discard(hr_output *output) {
    if (output->file) {
        fclose(output->file);
    }
    if (output->temporary) {
        remove(output->temporary);
    }
    free(output->temporary);
    free(output->path);
    *output = (hr_output){0};
}

typedef struct numbering {
    const char *stem;
    long highest;
} numbering;

static void note_number(void *context, const char *name) {
    numbering *files = context;
    size_t length = strlen(files->stem);
    if (strncmp(name, files->stem, length) == 0 && name[length] == '-') {
        long number = strtol(name + length + 1, NULL, 10);
        if (number > files->highest && number <= FILE_NUMBER_MAX) {
            files->highest = number;
        }
    }
}

bool hr_claim_numbered(hr_path *file, const char *folder, const char *stem, int digits,
                       const char *extension, hr_error *error) {
    if (folder && !hr_make_folders(folder, error)) {
        return false;
    }
    numbering files = {.stem = stem};
    hr_list_folder(folder ? folder : ".", note_number, &files);
    while (hr_path_format(file, error, "%s%s%s-%0*ld.%s", folder ? folder : "", folder ? "/" : "",
                          stem, digits, ++files.highest, extension)) {
        if (hr_create_new(file->text)) {
            return true;
        }
        if (errno != EEXIST) {
            hr_error_set(error, HR_ERROR_FILE, "%s: cannot write: %s", file->text, strerror(errno));
            break;
        }
    }
    file->text[0] = '\0'; // not ours to release
    return false;
}

void hr_release_claim(const hr_path *file) {
    if (hr_file_kind_of(file->text) == HR_FILE_REGULAR && hr_known_size(file->text) == 0) {
        remove(file->text);
    }
}
