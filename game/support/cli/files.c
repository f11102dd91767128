#include "game/support/cli/files.h"

#include "engine/base/file.h"
#include "engine/base/text.h"

#include <string.h>

// Whether two names, of files that need not exist yet, are one name in one folder.
static bool same_place(const char *a, const char *b) {
    hr_path first = hr_link_target(a), second = hr_link_target(b);
    return hr_same_file(a, b) ||
           (strcmp(hr_path_name(first.text), hr_path_name(second.text)) == 0 &&
            hr_same_file(hr_path_folder(first.text).text, hr_path_folder(second.text).text));
}

bool cli_check_outputs(const cli_output_name *outputs, int count, const char *const *inputs,
                       int input_count, hr_error *error) {
    for (const cli_output_name *output = outputs; output < outputs + count; output++) {
        if (!output->file || hr_file_kind_of(output->file) == HR_FILE_STREAM) {
            continue;
        }
        for (int i = 0; i < input_count; i++) {
            if (same_place(output->file, inputs[i])) {
                return hr_fail(error, HR_ERROR_USAGE, "--%s %s: that file is an input",
                               output->option, output->file);
            }
        }
        for (const cli_output_name *earlier = outputs; earlier < output; earlier++) {
            if (earlier->file && same_place(earlier->file, output->file)) {
                return hr_fail(error, HR_ERROR_USAGE, "--%s and --%s: both name %s",
                               earlier->option, output->option, output->file);
            }
        }
    }
    return true;
}

const char *cli_extension(const char *file) {
    const char *dot = strrchr(hr_path_name(file), '.');
    return dot ? dot : strchr(file, '\0');
}

bool cli_check_png_name(const char *command, const char *file, hr_error *error) {
    const char *extension = cli_extension(file);
    return !extension[0] || hr_same_name(extension, ".png") ||
           hr_fail(error, HR_ERROR_USAGE, "%s: %s writes PNG files; end the name with .png", file,
                   command);
}
