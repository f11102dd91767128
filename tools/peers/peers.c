#include "tools/peers/peers.h"

#include "engine/base/sort.h"
#include "engine/base/system.h"
#include "engine/image/metrics.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { WARM_UP_ROUNDS = 2, AUTOMATIC_ROUNDS_MIN = 9, AUTOMATIC_MS = 1000 };

bool peers_wants(const peers_run *run, const peers_result *result) {
    const char *only = run->options.only;
    return !only || strcasecmp(result->kind, only) == 0 || strcasestr(result->name, only);
}

static float time_ms(peers_side side) {
    int64_t start = hr_now_ns();
    side.work(side.context);
    return (float)(hr_now_ns() - start) / 1e6f;
}

static bool is_enough(const peers_options *options, int rounds, float spent_ms) {
    if (options->rounds) {
        return rounds >= options->rounds;
    }
    return rounds == PEERS_ROUNDS_MAX ||
           (rounds >= AUTOMATIC_ROUNDS_MIN && spent_ms > AUTOMATIC_MS);
}

void peers_time(const peers_run *run, peers_side ours, peers_side peer, peers_result *result) {
    for (int i = 0; i < WARM_UP_ROUNDS; i++) {
        ours.work(ours.context);
        peer.work(peer.context);
    }
    float ours_ms[PEERS_ROUNDS_MAX], peer_ms[PEERS_ROUNDS_MAX], spent_ms = 0;
    int rounds = 0;
    do {
        ours_ms[rounds] = time_ms(ours);
        peer_ms[rounds] = time_ms(peer);
        spent_ms += ours_ms[rounds] + peer_ms[rounds];
    } while (!is_enough(&run->options, ++rounds, spent_ms));
    result->ours_ms = hr_median_floats(ours_ms, rounds);
    result->peer_ms = hr_median_floats(peer_ms, rounds);
    result->rounds = rounds;
}

static bool save_picture(const char *folder, const char *name, const char *side,
                         const hr_image *picture, hr_error *error) {
    char stem[NAME_MAX] = "", file[2 * PATH_MAX];
    for (int i = 0; name[i]; i++) {
        stem[i] = (char)(isalnum((unsigned char)name[i]) ? name[i] : '-');
    }
    snprintf(file, sizeof file, "%s/%s.%s.png", folder, stem, side);
    return hr_image_save_png(picture, file, error);
}

bool peers_report(peers_run *run, const peers_result *result, const hr_image *ours,
                  const hr_image *peer, hr_error *error) {
    assert(run->count < PEERS_CASES_MAX);
    peers_result *kept = &run->results[run->count++];
    *kept = *result;
    kept->psnr_db = hr_psnr(ours, peer);
    fprintf(stderr, "%s: %.2fx\n", kept->name, kept->peer_ms / kept->ours_ms);
    const char *folder = run->options.pictures;
    return !folder || (save_picture(folder, kept->name, "ours", ours, error) &&
                       save_picture(folder, kept->name, kept->peer, peer, error));
}
