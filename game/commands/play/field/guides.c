#include "game/commands/play/field/guides.h"

#include "game/commands/play/field/lessons.h"
#include "game/sim/plane.h"

#define LINE_WIDTH 0.0028f // for each metre from the eye: about three pixels at 1080p
#define NEAREST_PEG 18.0f  // a nearer one would hide the faces
#define LIFT 0.25f
#define MARCH_RATE 0.7f // of a route's arrows, in points a second
enum { ARC_BEADS = 28, MOST_PEGS = 1000, SOLDIERS_TO_A_BANNER = 56, MOST_BANNERS = 300 };

static float width_at(const guide_layout *layout, vec3s point) {
    return 0.02f + LINE_WIDTH * glms_vec3_distance(point, layout->eye);
}

static vec3s over_ground(const guide_layout *layout, vec2s place) {
    float dent = sim_dent_at(&sim_get_state(layout->battle)->ruins, place.x, place.y);
    // Over a crater's hollow, where its rim would hide a mark.
    return point_at(place, sim_surface(layout->battle, place).y + LIFT - hr_minf(dent, 0));
}

// `weight` is its width in lines.
static void add_mark(const guide_layout *layout, view_shape shape, view_tint tint, vec3s from,
                     vec3s to, float weight) {
    view_guides *guides = layout->guides;
    if (guides->mark_count < VIEW_MAX_MARKS) {
        guides->marks[guides->mark_count++] =
            (view_mark){from, to, weight * width_at(layout, from), shape, tint};
    }
}

static void add_bead(const guide_layout *layout, view_tint tint, vec3s point, float weight) {
    vec3s top = point;
    top.y += weight * width_at(layout, point);
    add_mark(layout, VIEW_BEAD, tint, point, top, weight);
}

// It flies to the viewer's right, and is never smaller than a thumbnail.
static void add_flag(const guide_layout *layout, view_tint tint, vec3s foot) {
    const float least_weight = 3.2f;
    vec2s side = right_of(heading(place_of(layout->eye), place_of(foot)));
    add_mark(layout, VIEW_FLAG, tint, foot, glms_vec3_add(foot, point_at(side, 0)),
             hr_maxf(least_weight, 0.8f / width_at(layout, foot)));
}

// Some of the attackers carry banners, by which an army is known from any distance.
static void add_banners(const guide_layout *layout) {
    const sim_state *state = sim_get_state(layout->battle);
    for (int i = 0, count = 0; i < state->soldier_count && count < MOST_BANNERS; i++) {
        const sim_soldier *bearer = &state->soldiers[i];
        if (bearer->seed % SOLDIERS_TO_A_BANNER == 0 && bearer->team == SIM_ATTACKERS &&
            bearer->animation != SIM_FALL && bearer->animation != SIM_FLAIL) {
            add_flag(
                layout, VIEW_TINT_ATTACKERS,
                glms_vec3_lerp(bearer->previous_position, bearer->position, layout->step_share));
            count++;
        }
    }
}

static void add_ring(const guide_layout *layout, view_tint tint, vec3s centre, float radius,
                     bool dashed) {
    int pieces = hr_clampi((int)(1.2f * radius), 24, 120);
    float angle = 2 * HR_PI / (float)pieces;
    for (int i = 0; i < pieces; i++) {
        vec3s ends[2];
        for (int end = 0; end < 2; end++) {
            float turn = angle * ((float)i + (float)end * (dashed ? 0.5f : 1));
            ends[end] = over_ground(
                layout, moved(place_of(centre), (vec2s){{cosf(turn), sinf(turn)}}, radius));
        }
        add_mark(layout, VIEW_BAR, tint, ends[0], ends[1], dashed ? 0.7f : 1);
    }
}

static float flow(const guide_layout *layout, double rate) {
    return (float)fmod(layout->seconds * rate, 1);
}

static void add_arc(const guide_layout *layout, view_tint tint, const sim_shell *shell) {
    for (int i = 0; i < ARC_BEADS; i++) {
        float share = ((float)i + flow(layout, 2)) / ARC_BEADS;
        add_bead(layout, tint, sim_shell_position(shell, shell->flight * share), 1.5f);
    }
}

// A peg for each soldier.
static void add_block(const guide_layout *layout, view_tint tint, const sim_troop *troop) {
    sim_block block = sim_troop_block(layout->battle, troop);
    float height = troop->kind == SIM_GIANT ? 4 : 1.2f;
    for (int i = 0; i < hr_mini(block.count, MOST_PEGS); i++) {
        vec3s foot = over_ground(layout, sim_block_spot(&block, i)), top = foot;
        top.y += height;
        if (glms_vec3_distance(foot, layout->eye) > NEAREST_PEG) {
            add_mark(layout, VIEW_BEAD, tint, foot, top, 0.7f * height / width_at(layout, foot));
        }
    }
    float front = (float)block.ranks * block.spacing / 2 + 1;
    vec3s tail = over_ground(layout, moved(block.middle, block.facing, front));
    float size = 10 * width_at(layout, tail);
    add_mark(layout, VIEW_ARROW, tint, tail,
             over_ground(layout, moved(place_of(tail), block.facing, 0.7f * size)), 10);
}

// Arrows from where they land; before that, a trail of dots.
static void add_route(const guide_layout *layout, const sim_front *front) {
    for (int i = 0; i + 1 < front->route_length; i++) {
        vec2s from = place_of(front->route[i]), to = place_of(front->route[i + 1]);
        vec3s tail = over_ground(layout, glms_vec2_lerp(from, to, flow(layout, MARCH_RATE)));
        float size = hr_clampf(9 * width_at(layout, tail), 1.2f, 6);
        if (i < front->landing) {
            add_bead(layout, VIEW_TINT_ROUTE, tail, 2);
        } else {
            add_mark(layout, VIEW_ARROW, VIEW_TINT_ROUTE, tail,
                     over_ground(layout, moved(place_of(tail), heading(from, to), 0.8f * size)),
                     size / width_at(layout, tail));
        }
    }
    add_ring(layout, VIEW_TINT_ROUTE, front->route[front->landing], 14, true);
}

static void add_preview(const guide_layout *layout, const commander *player) {
    const sim_preview *preview = &player->preview;
    bool fine = preview->verdict == SIM_ALLOWED || preview->verdict == SIM_RELOADING;
    bool warns = !fine || preview->friends > 0 || preview->harms_beacon;
    view_tint aim = warns ? VIEW_TINT_WARNING : VIEW_TINT_AIM;
    view_tint own = warns ? VIEW_TINT_WARNING : VIEW_TINT_DEFENDERS;
    if (preview->danger > 0) {
        add_ring(layout, aim, preview->place, preview->danger, preview->verdict == SIM_RELOADING);
    }
    if (preview->shell.flight > 0) {
        add_arc(layout, aim, &preview->shell);
    }
    if (preview->range > 0) {
        add_ring(layout, own, preview->place, preview->range, true);
    }
    if (preview->troop.count > 0) {
        add_block(layout, own, &preview->troop);
    }
    if (preview->plan.health > 0) {
        layout->guides->plan = preview->plan;
        add_ring(layout, own, preview->place, preview->plan.kind == SIM_BARRICADE ? 6.5f : 4,
                 false);
    }
    if (preview->verdict == SIM_TOO_FAR) {
        add_ring(layout, VIEW_TINT_AIM, point_at(beacon_place(), 0), SIM_BUILDING_RANGE, true);
    }
}

void guides_for_game(const guide_layout *layout, const commander *player) {
    const sim_status *status = sim_get_status(layout->battle);
    for (int i = 0; i < SIM_MAX_SQUADS; i++) {
        vec3s flag = status->squads[i].flag;
        if (status->squads[i].count > 0) {
            add_flag(layout, VIEW_TINT_DEFENDERS, flag);
        }
    }
    add_banners(layout);
    if (sim_is_over(status)) {
        return;
    }
    vec2s hinted;
    if (lessons_place(layout->battle, &hinted)) {
        add_ring(layout, VIEW_TINT_HINT, point_at(hinted, 0), LESSON_RING_RADIUS, false);
    }
    if (player->has_squad) {
        add_ring(layout, VIEW_TINT_DEFENDERS, status->squads[player->squad].flag, 10, false);
    }
    if (player->previews) {
        add_preview(layout, player);
    }
    for (int front = 0; front < SIM_FRONTS; front++) {
        if (status->fronts[front].total > 0) {
            add_route(layout, &status->fronts[front]);
        }
    }
}

void guides_for_sandbox(const guide_layout *layout, const sandbox *box, vec3s pointed_at) {
    const float cart_radius = 2;
    if (box->previews && box->shown_tool == SANDBOX_TROOP) {
        bool defenders = box->shown_troop.team == SIM_DEFENDERS;
        add_block(layout, defenders ? VIEW_TINT_DEFENDERS : VIEW_TINT_ATTACKERS, &box->shown_troop);
    } else if (box->previews) {
        add_ring(layout, VIEW_TINT_AIM, pointed_at,
                 box->shown_tool == SANDBOX_CART ? cart_radius : box->blast_size, false);
    }
}
