// Any bytes as a benchmark's baseline: it is refused with a reason, or it can be compared with
// and ranked.
// Links: game_bench
#include "game/commands/bench/chart/ranking.h"
#include "game/commands/bench/write/summary.h"
#include "game/support/text/text_file.h"
#include "tests/fuzz/driver.h"

#include <assert.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hr_error error = {0};
    text_file file = {0};
    json_t *old = text_file_decode(&file, data, size, "old.json", &error)
                      ? result_file_parse(file.text, "old.json", &error)
                      : NULL;
    text_file_free(&file);
    assert(old || (error.kind != HR_OK && error.message[0]));
    if (!old) {
        return 0;
    }
    bench_case flown = {.flight = &(path){.name = "vista"}, .label = "vista", .run_count = 1};
    bench_results results = {.options = {.baseline = "old.json", .variants = 1},
                             .settings = loop_default_settings(),
                             .cases = &flown,
                             .cases_run = 1};
    FILE *stream = tmpfile();
    assert(stream);
    summary_print(&results, old, stream);
    assert(ftell(stream) > 0);
    fclose(stream);
    ranking ranks = {0};
    assert(ranking_add(&ranks, old, "old.json", &error) ? ranks.count > 0 : error.message[0]);
    ranking_sort(&ranks);
    ranking_free(&ranks);
    json_decref(old);
    return 0;
}
