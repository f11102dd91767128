// The renderer's memory, and the order of its stages.
#include "engine/render/renderer.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "engine/render/internal/plan.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// The stages of one list. A list's last is the post pass, or the filling of its texture.
enum { STAGE_PLAN, STAGE_GEOMETRY, STAGE_TILES, STAGE_CONTACT, STAGE_FINISH, STAGES_PER_LIST };

struct hr_renderer {
    hr_frame frame; // each list of a call uses it in turn
    hr_jobs *jobs;
    hr_arena arena; // lasts for a call
    hr_planes unfinished;
    vec4s *bloom;
    uint32_t *guide_words; // for contact darkening, from its first use
    size_t guide_size;
    hr_error error; // the first of a call
};

// One list of a call, and where it goes.
typedef struct task {
    hr_renderer *renderer;
    const hr_draw_list *list;
    hr_planes planes;
    hr_image image;
    hr_guide guide;
    hr_stage *stages;
} task;

hr_renderer *hr_renderer_create(hr_jobs *jobs, hr_isa isa, hr_error *error) {
    assert(hr_isa_supported(isa));
    hr_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        hr_fail_memory(error);
        return NULL;
    }
    hr_frame *frame = &renderer->frame;
    renderer->jobs = jobs;
    frame->isa = isa;
    int wanted = hr_jobs_worker_count(jobs);
    frame->workers = hr_allocate_large(wanted * sizeof *frame->workers);
    for (; frame->workers && frame->worker_count < wanted; frame->worker_count++) {
        frame->workers[frame->worker_count].stock = &frame->stock;
        frame->workers[frame->worker_count].scratch = hr_allocate_large(HR_SCRATCH_BYTES);
        if (!frame->workers[frame->worker_count].scratch) {
            break;
        }
    }
    if (frame->worker_count < wanted) {
        hr_renderer_destroy(renderer);
        hr_fail_memory(error);
        return NULL;
    }
    return renderer;
}

void hr_renderer_destroy(hr_renderer *renderer) {
    if (!renderer) {
        return;
    }
    for (int i = 0; i < renderer->frame.worker_count; i++) {
        hr_worker *worker = &renderer->frame.workers[i];
        hr_arena_free(&worker->arena);
        hr_arena_free(&worker->passing);
        free(worker->items.entries);
        free(worker->items.first_tiles);
        free(worker->items.reaches);
        hr_free_large(worker->scratch);
    }
    hr_free_large(renderer->frame.workers);
    hr_free_large(renderer->frame.stock.bytes);
    hr_arena_free(&renderer->arena);
    hr_planes_free(&renderer->unfinished);
    free(renderer->bloom);
    hr_free_large(renderer->guide_words);
    free(renderer);
}

static bool check_size(int width, int height, hr_error *error) {
    assert(width > 0 && height > 0);
    return (width <= HR_RENDER_MAX_SIDE && height <= HR_RENDER_MAX_SIDE) ||
           hr_fail(error, HR_ERROR_LIMIT, "cannot render %dx%d: the limit is %d on each side",
                   width, height, HR_RENDER_MAX_SIDE);
}

static void reset_arenas(hr_frame *frame) {
    frame->stock.taken = 0;
    for (int i = 0; i < frame->worker_count; i++) {
        hr_arena_reset(&frame->workers[i].arena);
        frame->workers[i].piece_left = 0;
    }
}

// New memory can take milliseconds to touch, which the first heavy frame cannot spare: in a virtual
// machine one block of an arena took 5 ms.
static bool reserve_geometry(hr_frame *frame) {
    enum { STOCK_BYTES = 16 << 20 }; // the built-in paths take up to 15 MiB at medium quality
    if (frame->stock.bytes) {
        return true;
    }
    char *bytes = hr_allocate_large(STOCK_BYTES);
    if (!bytes) {
        return false;
    }
    frame->stock.bytes = memset(bytes, 0, STOCK_BYTES);
    frame->stock.size = STOCK_BYTES;
    for (int i = 0; i < frame->worker_count; i++) {
        hr_arena_allocate(&frame->workers[i].passing, 1);
    }
    return true;
}

static bool reserve_planes(hr_renderer *renderer, int width, int height, hr_error *error) {
    hr_planes *planes = &renderer->unfinished;
    if (width <= planes->width && height <= planes->height) {
        return true;
    }
    if (!check_size(width, height, error)) {
        return false;
    }
    width = hr_maxi(width, planes->width);
    height = hr_maxi(height, planes->height);
    hr_planes_free(planes);
    free(renderer->bloom);
    renderer->bloom = calloc((size_t)hr_divide_up(width, HR_BLOOM_CELL) * sizeof(vec4s),
                             hr_divide_up(height, HR_BLOOM_CELL));
    return renderer->bloom ? hr_planes_create(planes, width, height, error) : hr_fail_memory(error);
}

bool hr_renderer_reserve(hr_renderer *renderer, int width, int height, hr_error *error) {
    return (reserve_geometry(&renderer->frame) || hr_fail_memory(error)) &&
           reserve_planes(renderer, width, height, error);
}

static bool needs_post(const task *work) {
    return !work->image.pixels && (work->list->view.bloom > 0 || work->list->view.smooth_edges);
}

static bool needs_contact(const task *work) {
    return work->planes.width && work->list->view.contact_darkness > 0;
}

// Points the frame at a task's list and target, and tells the later stages how many jobs they have.
static void plan_job(void *context, int index, int worker) {
    (void)index;
    (void)worker;
    task *work = context;
    hr_renderer *renderer = work->renderer;
    hr_frame *frame = &renderer->frame;
    const hr_camera *camera = &work->list->view.camera;
    frame->list = work->list;
    frame->image = work->image;
    frame->guide = work->guide;
    frame->post = needs_post(work);
    frame->planes = frame->post ? renderer->unfinished : work->planes;
    frame->post_target = work->planes;
    frame->width = work->image.width ? work->image.width : work->planes.width;
    frame->height = work->image.width ? work->image.height : work->planes.height;
    frame->columns = hr_divide_up(frame->width, HR_TILE_WIDTH);
    frame->rows = hr_divide_up(frame->height, HR_TILE_HEIGHT);
    frame->bands = hr_divide_up(frame->height, HR_BAND_ROWS);
    frame->scale_x = (float)frame->width / (float)camera->output_width;
    frame->scale_y = (float)frame->height / (float)camera->output_height;
    frame->bloom = renderer->bloom;
    frame->bloom_columns = hr_divide_up(frame->width, HR_BLOOM_CELL);
    frame->bloom_rows = hr_divide_up(frame->height, HR_BLOOM_CELL);
    reset_arenas(frame);
    hr_plan_frame(frame, &renderer->arena, renderer->error.kind ? NULL : &renderer->error);
    work->stages[STAGE_GEOMETRY].count = frame->first_slice[HR_PASS_BACKGROUND];
    work->stages[STAGE_TILES].count = hr_plan_tile_jobs(frame);
    work->stages[STAGE_CONTACT].count = needs_contact(work) ? frame->bands : 0;
    work->stages[STAGE_FINISH].count = frame->post || work->list->target ? frame->bands : 0;
}

static void fill_texture_job(void *context, int index, int worker) {
    (void)worker;
    const hr_frame *frame = context;
    int end = index + 1 == frame->bands ? frame->height + 2 : (index + 1) * HR_BAND_ROWS;
    hr_texture_fill(frame->list->target, 0, &frame->image, index * HR_BAND_ROWS, end);
}

static void prepare_job(void *context, int index, int worker) {
    const hr_stage *preparation = context;
    for (; index >= preparation->count; preparation++) {
        index -= preparation->count;
    }
    preparation->run(preparation->context, index, worker);
}

static void add_stages(task *work, hr_stage *stages) {
    hr_frame *frame = &work->renderer->frame;
    work->stages = stages;
    stages[STAGE_PLAN] = (hr_stage){.name = "plan", .run = plan_job, .context = work, .count = 1};
    stages[STAGE_GEOMETRY] = (hr_stage){
        .name = "geometry", .run = HR_PICK_KERNEL(hr_geometry_job, frame->isa), .context = frame};
    stages[STAGE_TILES] = (hr_stage){
        .name = "tiles", .run = HR_PICK_KERNEL(hr_tile_job, frame->isa), .context = frame};
    stages[STAGE_CONTACT] = (hr_stage){
        .name = "contact", .run = HR_PICK_KERNEL(hr_contact_job, frame->isa), .context = frame};
    stages[STAGE_FINISH] = (hr_stage){
        .name = work->list->target ? "fill" : "post",
        .run = work->list->target ? fill_texture_job : HR_PICK_KERNEL(hr_post_job, frame->isa),
        .context = frame};
}

static bool add_offscreen(hr_renderer *renderer, const hr_draw_list *list, hr_stage *stages) {
    task *work = hr_arena_allocate(&renderer->arena, sizeof *work);
    hr_image image = {.width = list->depth_target.size, .height = list->depth_target.size};
    if (list->target) {
        image = (hr_image){.width = list->target->width, .height = list->target->height};
        image.pitch = 4 * image.width;
        image.pixels = hr_arena_allocate(&renderer->arena, (size_t)image.pitch * image.height);
    }
    if (!work || (list->target && !image.pixels)) {
        return false;
    }
    *work = (task){.renderer = renderer, .list = list, .image = image};
    add_stages(work, stages);
    return true;
}

static bool find_guide(task *work) {
    work->guide = work->list->view.guide;
    if (work->guide.words || !needs_contact(work)) {
        return true;
    }
    hr_renderer *renderer = work->renderer;
    int pitch = (int)hr_round_up(work->planes.width, HR_TILE_WIDTH);
    size_t size = sizeof *renderer->guide_words * pitch * work->planes.height;
    if (size > renderer->guide_size) { // it is as large as the planes, so that it seldom grows
        size_t reserved = sizeof *renderer->guide_words * renderer->unfinished.height *
                          hr_round_up(renderer->unfinished.width, HR_TILE_WIDTH);
        size = size > reserved ? size : reserved;
        hr_free_large(renderer->guide_words);
        renderer->guide_words = hr_allocate_large(size);
        renderer->guide_size = renderer->guide_words ? size : 0;
    }
    work->guide = (hr_guide){renderer->guide_words, pitch};
    return work->guide.words != NULL;
}

// Sums and clears the workers' counts. Returns false if one ran out of memory.
static bool collect(hr_frame *frame, hr_render_stats *stats) {
    bool complete = true;
    for (hr_worker *worker = frame->workers; worker < frame->workers + frame->worker_count;
         worker++) {
        stats->triangles += worker->counts.triangles;
        stats->triangles_drawn += worker->counts.triangles_drawn;
        stats->pixels_shaded += worker->counts.pixels_shaded;
        stats->pixels_blended += worker->counts.pixels_blended;
        complete &= !worker->out_of_memory;
        worker->counts = (hr_render_stats){0};
        worker->out_of_memory = false;
    }
    return complete;
}

// All stages of all lists are one run, so the workers never wait for this thread in between.
static bool run_task(task *work, hr_render_stats *stats, hr_error *error) {
    hr_renderer *renderer = work->renderer;
    const hr_draw_list *list = work->list;
    assert(!list->owner);
    int stage_count = 1 + STAGES_PER_LIST;
    for (const hr_draw_list *other = list->offscreen; other; other = other->next) {
        stage_count += STAGES_PER_LIST;
    }
    hr_arena_reset(&renderer->arena);
    renderer->error.kind = HR_OK;
    hr_stage *stages = hr_arena_allocate(&renderer->arena, stage_count * sizeof *stages);
    if (!stages || list->out_of_memory || !find_guide(work)) {
        return hr_fail_memory(error);
    }
    stages[0] =
        (hr_stage){.name = "prepare", .run = prepare_job, .context = (void *)list->preparations};
    for (int i = 0; i < list->preparation_count; i++) {
        stages[0].count += list->preparations[i].count;
    }
    hr_stage *last = stages + 1;
    for (const hr_draw_list *other = list->offscreen; other; other = other->next) {
        if (!add_offscreen(renderer, other, last)) {
            return hr_fail_memory(error);
        }
        last += STAGES_PER_LIST;
    }
    add_stages(work, last);
    hr_jobs_run(renderer->jobs, HR_PRIORITY_NORMAL, stages, stage_count);

    hr_render_stats sums = {
        .prepare_ns = stages[0].elapsed_ns,
        .geometry_ns = last[STAGE_PLAN].elapsed_ns + last[STAGE_GEOMETRY].elapsed_ns,
        .tiles_ns = last[STAGE_TILES].elapsed_ns,
        .post_ns = last[STAGE_CONTACT].elapsed_ns + last[STAGE_FINISH].elapsed_ns};
    for (const hr_stage *stage = stages + 1; stage < last; stage++) {
        sums.offscreen_ns += stage->elapsed_ns;
    }
    bool complete = collect(&renderer->frame, &sums);
    if (stats) {
        *stats = sums;
    }
    if (renderer->error.kind) {
        return hr_fail(error, renderer->error.kind, "%s", renderer->error.message);
    }
    return complete || hr_fail_memory(error);
}

bool hr_render(hr_renderer *renderer, const hr_draw_list *list, const hr_planes *target,
               hr_render_stats *stats, hr_error *error) {
    task work = {.renderer = renderer, .list = list, .planes = *target};
    return check_size(target->width, target->height, error) &&
           (!needs_post(&work) || reserve_planes(renderer, target->width, target->height, error)) &&
           run_task(&work, stats, error);
}

bool hr_render_image(hr_renderer *renderer, const hr_draw_list *list, const hr_image *target,
                     hr_render_stats *stats, hr_error *error) {
    task work = {.renderer = renderer, .list = list, .image = *target};
    return check_size(target->width, target->height, error) && run_task(&work, stats, error);
}
