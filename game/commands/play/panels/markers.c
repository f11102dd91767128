// What follows things in a game's scene: badges, health, fronts, points, and the pointer's tag.
#include "game/commands/play/panels/panels.h"

#include "game/hud/theme.h"
#include "game/sim/plane.h"

#define POPUP_RISE 50.0f
#define BADGE_RADIUS 19.0f
#define BADGE_HEIGHT 5.0f // metres over a flag's foot or a gun
#define DOWNWARDS ((vec2s){{0, 1}})
#define RIGHTWARDS ((vec2s){{1, 0}})
enum { MAX_BADGES = SIM_MAX_SQUADS + SIM_MAX_STRUCTURES, TAG_HEIGHT = 34, TOP_ROOM = 215 };

// Whether `position` is on the screen, and where, in layout units.
static bool project(const hud_frame *frame, const hr_ui *ui, vec3s position, hr_ui_point *point) {
    vec2s pixel = {0};
    bool ahead = view_project(frame->shown, position, &pixel);
    *point = (hr_ui_point){pixel.x / hr_ui_scale(ui), pixel.y / hr_ui_scale(ui)};
    return ahead && hr_ui_contains(hr_ui_screen(ui), *point);
}

static vec3s above(vec3s position, float metres) {
    position.y += metres;
    return position;
}

typedef struct shown_badge {
    badge what;
    hr_ui_point at;
} shown_badge;

// Squads always have one. What can be upgraded has between waves, or while that tool is held.
static int list_badges(const hud_frame *frame, const hr_ui *ui, shown_badge *list) {
    const match *field = frame->field;
    const sim_status *status = sim_get_status(field->battle);
    const sim_state *state = sim_get_state(field->battle);
    int count = 0;
    for (int i = 0; i < SIM_MAX_SQUADS && !sim_is_over(status); i++) {
        list[count].what = (badge){BADGE_SQUAD, i, status->squads[i].flag};
        count += status->squads[i].count > 0 &&
                 project(frame, ui, above(status->squads[i].flag, BADGE_HEIGHT), &list[count].at);
    }
    bool asked = field->player.tool == SIM_TOOL_UPGRADE;
    bool offered = status->stage == SIM_STAGE_RESPITE && status->wave > 1;
    for (int i = 0; i < state->structure_count && (asked || offered); i++) {
        const sim_structure *gun = &state->structures[i];
        if (i == 0 || sim_is_tower(gun)) {
            sim_verdict verdict =
                sim_preview_tool(field->battle, SIM_TOOL_UPGRADE, place_of(gun->position)).verdict;
            list[count].what = (badge){BADGE_UPGRADE, 0, gun->position};
            count += (verdict == SIM_ALLOWED || (asked && verdict == SIM_TOO_DEAR)) &&
                     project(frame, ui, above(gun->pivot, BADGE_HEIGHT), &list[count].at);
        }
    }
    return count;
}

badge markers_badge_under_pointer(const hud_frame *frame, const hr_ui *ui) {
    shown_badge list[MAX_BADGES + 1];
    for (int i = list_badges(frame, ui, list) - 1; i >= 0; i--) {
        if (hypotf(list[i].at.x - frame->pointer.x, list[i].at.y - frame->pointer.y) <
            BADGE_RADIUS + 3) {
            return list[i].what;
        }
    }
    return (badge){0};
}

static void draw_badges(const hud_frame *frame, hr_ui *ui) {
    const commander *player = &frame->field->player;
    const sim_squad *squads = sim_get_status(frame->field->battle)->squads;
    shown_badge list[MAX_BADGES + 1];
    for (int i = 0, count = list_badges(frame, ui, list); i < count; i++) {
        const badge *what = &list[i].what;
        bool squad = what->kind == BADGE_SQUAD;
        bool lit =
            (player->pointed.kind && glms_vec3_eqv(player->pointed.position, what->position)) ||
            (squad && player->has_squad && player->squad == what->squad);
        hr_ui_colour colour = squad ? THEME_BLUE : THEME_ACCENT;
        hr_ui_disc(ui, list[i].at, BADGE_RADIUS, lit ? colour : THEME_PANEL);
        hr_ui_ring(ui, list[i].at, BADGE_RADIUS, 2, 1, colour);
        icon_draw(ui, squad ? (icon_name)(ICON_FOOTMAN + squads[what->squad].kind) : ICON_UPGRADE,
                  list[i].at, 21, lit ? THEME_INK : colour);
        if (squad && lessons_current(frame->field->battle, true) == LESSON_SQUAD) {
            hr_ui_ring(ui, list[i].at, BADGE_RADIUS + 8, 3, 1, THEME_GOOD);
        }
    }
}

static void draw_health(const hud_frame *frame, hr_ui *ui) {
    const sim_state *state = sim_get_state(frame->field->battle);
    for (int i = SIM_FORT_GUNS; i < state->structure_count; i++) {
        const sim_structure *built = &state->structures[i];
        bool enemy = built->kind == SIM_SIEGE_GUN;
        hr_ui_point at;
        if (built->health > 0 && (enemy || built->health < 1) &&
            project(frame, ui, above(built->pivot, 3.5f), &at)) {
            hr_ui_rect bar = {at.x - 22, at.y - 3, 44, 6};
            hr_ui_box(ui, hr_ui_inset(bar, -2), 4, THEME_PANEL);
            theme_bar(ui, bar, built->health, enemy ? THEME_BAD : THEME_GOOD);
        }
    }
}

// From afar a cart is lost among its escort.
static void draw_carts(const hud_frame *frame, hr_ui *ui) {
    const float plain_within = 70, radius = 13;
    const sim_state *state = sim_get_state(frame->field->battle);
    for (const sim_cart *cart = state->carts; cart < state->carts + state->cart_count; cart++) {
        hr_ui_point at;
        if (glms_vec3_distance(cart->position, frame->shown->camera.eye) > plain_within &&
            project(frame, ui, above(cart->position, BADGE_HEIGHT), &at)) {
            at = (hr_ui_point){rintf(at.x), rintf(at.y) - radius};
            hr_ui_disc(ui, at, radius, THEME_YELLOW);
            icon_draw(ui, ICON_CART, at, 1.4f * radius, THEME_INK);
        }
    }
}

static bool overlap(hr_ui_rect a, hr_ui_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

void markers_spread(hr_ui_rect *boxes, int count) {
    for (int i = 1; i < count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (overlap(boxes[i], boxes[earlier])) {
                boxes[i].y = boxes[earlier].y - boxes[i].height - 2;
                earlier = -1;
            }
        }
    }
}

static void draw_popups(const hud_frame *frame, hr_ui *ui) {
    struct {
        char text[48];
        hr_ui_style style;
        float opacity;
    } tags[FEEDBACK_POPUPS];
    hr_ui_rect boxes[FEEDBACK_POPUPS];
    int count = 0;
    for (int i = FEEDBACK_POPUPS - 1; i >= 0; i--) {
        const popup *points = &frame->field->effects.popups[i];
        hr_ui_point at;
        if (points->seconds_left > 0 && project(frame, ui, points->position, &at)) {
            float left = points->seconds_left / FEEDBACK_POPUP_SECONDS;
            bool chained = points->chain > 1;
            tags[count].opacity = hr_minf(4 * left, 1);
            tags[count].style = theme_centred(
                theme_bold(chained ? THEME_LARGE : 19, chained ? THEME_ACCENT : THEME_TEXT));
            snprintf(tags[count].text, sizeof tags[count].text, chained ? "+%s  chain ×%d" : "+%s",
                     theme_number(points->points).text, points->chain);
            float width = hr_ui_text_width(ui, tags[count].style, tags[count].text) + 18;
            boxes[count] = (hr_ui_rect){
                hr_clampf(at.x - width / 2, 0, hr_ui_screen(ui).width - width),
                at.y - POPUP_RISE * (2.4f - left * left), width, tags[count].style.size + 9};
            count++;
        }
    }
    markers_spread(boxes, count);
    for (int i = 0; i < count; i++) {
        hr_ui_point middle = hr_ui_middle(boxes[i]);
        hr_ui_set_opacity(ui, tags[i].opacity);
        hr_ui_box(ui, boxes[i], 8, THEME_PANEL);
        hr_ui_text(ui, middle.x, middle.y, tags[i].style, tags[i].text);
    }
    hr_ui_set_opacity(ui, 1);
}

// Draws a pointer along `way` at `position`, or at the edge of the view on the way there. Returns
// the place for a label of `width` behind it.
static hr_ui_rect point_out(const hud_frame *frame, hr_ui *ui, vec3s position, vec2s way,
                            float width, hr_ui_colour colour) {
    hr_ui_rect screen = hr_ui_screen(ui);
    hr_ui_rect area = {THEME_MARGIN, TOP_ROOM, screen.width - 2 * THEME_MARGIN,
                       frame->floor - TOOLBAR_HEIGHT - 50 - TOP_ROOM};
    hr_ui_point tip, middle = hr_ui_middle(area);
    if (!project(frame, ui, position, &tip) || !hr_ui_contains(area, tip)) {
        bool ahead = view_project(frame->shown, position, &(vec2s){0});
        vec3s offset = glms_vec3_sub(position, frame->field->view.eye);
        float angle = atan2f(offset.x, -offset.z) - frame->field->view.yaw;
        way = ahead ? heading((vec2s){{middle.x, middle.y}}, (vec2s){{tip.x, tip.y}})
                    : (vec2s){{sinf(angle), -cosf(angle)}};
        float reach = hr_minf(area.width / 2 / fabsf(way.x), area.height / 2 / fabsf(way.y));
        tip = (hr_ui_point){middle.x + reach * way.x, middle.y + reach * way.y};
    }
    hr_ui_point base = {tip.x - 18 * way.x, tip.y - 18 * way.y};
    hr_ui_triangle(ui, tip, (hr_ui_point){base.x + 11 * way.y, base.y - 11 * way.x},
                   (hr_ui_point){base.x - 11 * way.y, base.y + 11 * way.x}, colour);
    float back = hr_minf((width / 2 + 4) / fabsf(way.x), (TAG_HEIGHT / 2.0f + 4) / fabsf(way.y));
    float left = base.x - back * way.x - width / 2;
    return (hr_ui_rect){hr_clampf(left, area.x, area.x + area.width - width),
                        base.y - back * way.y - TAG_HEIGHT / 2.0f, width, TAG_HEIGHT};
}

// Who is yet to land there, kind by kind, and how many seconds late.
static void draw_front(const hud_frame *frame, const sim_front *front, hr_ui *ui) {
    enum { ICON_ROOM = 28, GAP = 12 };
    static const icon_name icons[] = {ICON_FOOTMAN, ICON_RUNNER, ICON_GIANT, ICON_MUSKETEER,
                                      ICON_CART,    ICON_MORTAR, ICON_SLOW};
    const int *soldiers = front->soldiers;
    const int counts[] = {
        soldiers[SIM_FOOTMAN], soldiers[SIM_RUNNER], soldiers[SIM_GIANT], soldiers[SIM_MUSKETEER],
        front->carts,          front->guns,          front->delay};
    hr_ui_style style = theme_bold(19, THEME_TEXT);
    float width = GAP;
    for (int i = 0; i < HR_COUNT(counts); i++) {
        width += counts[i]
                     ? ICON_ROOM + hr_ui_text_width(ui, style, theme_number(counts[i]).text) + GAP
                     : 0;
    }
    hr_ui_rect tag =
        point_out(frame, ui, front->route[front->landing], DOWNWARDS, width, THEME_VIOLET);
    theme_panel(ui, tag);
    float x = tag.x + GAP, y = hr_ui_middle(tag).y;
    for (int i = 0; i < HR_COUNT(counts); i++) {
        if (counts[i]) {
            icon_draw(ui, icons[i], (hr_ui_point){x + 11, y}, 22, THEME_ORANGE);
            x += ICON_ROOM + hr_ui_text(ui, x + ICON_ROOM, y, style, theme_number(counts[i]).text) +
                 GAP;
        }
    }
}

static void draw_tag(hr_ui *ui, hr_ui_rect tag, hr_ui_colour colour, const char *text) {
    theme_panel(ui, tag);
    hr_ui_text(ui, hr_ui_middle(tag).x, hr_ui_middle(tag).y, theme_centred(theme_bold(19, colour)),
               text);
}

static float tag_width(hr_ui *ui, const char *text) {
    return hr_ui_text_width(ui, theme_bold(19, 0), text) + 24;
}

static void label_place(const hud_frame *frame, hr_ui *ui, vec3s position, vec2s way,
                        hr_ui_colour colour, const char *text) {
    draw_tag(ui, point_out(frame, ui, position, way, tag_width(ui, text), colour), colour, text);
}

// Those in the yard may be hidden by its buildings, and those at the walls be off the screen.
static void draw_threat(const hud_frame *frame, hr_ui *ui) {
    const sim_state *state = sim_get_state(frame->field->battle);
    vec3s threat = sim_get_status(frame->field->battle)->threat;
    int inside = 0;
    for (const sim_soldier *one = state->soldiers; one < state->soldiers + state->soldier_count;
         one++) {
        inside += one->team == SIM_ATTACKERS && one->animation != SIM_FALL &&
                  one->animation != SIM_FLAIL &&
                  fabsf(one->position.x - WORLD_FORT_X) < WORLD_FORT_HALF_SIZE &&
                  fabsf(one->position.z - WORLD_FORT_Z) < WORLD_FORT_HALF_SIZE;
    }
    hr_ui_point at;
    if (inside > 0) {
        char text[48];
        snprintf(text, sizeof text, "%s inside the walls", theme_number(inside).text);
        label_place(frame, ui, above(threat, 3), DOWNWARDS, THEME_BAD, text);
    } else if (state->standing[SIM_ATTACKERS] > 0 &&
               glms_vec2_distance(place_of(threat), beacon_place()) < 3 * WORLD_FORT_HALF_SIZE &&
               (!project(frame, ui, threat, &at) || at.y > frame->floor - TOOLBAR_HEIGHT)) {
        label_place(frame, ui, threat, DOWNWARDS, THEME_BAD, "At the walls");
    }
}

// What a press would do wrong, or cost.
static void draw_pointer_tag(const hud_frame *frame, hr_ui *ui) {
    static const char *const refusals[SIM_GAME_OVER + 1] = {
        [SIM_TOO_FAR] = "Too far from the beacon",
        [SIM_NO_ROOM] = "No room here",
        [SIM_NOTHING_TO_UPGRADE] = "Nothing to upgrade here",
        [SIM_AT_LIMIT] = "You have as many as you can"};
    const commander *player = &frame->field->player;
    const sim_preview *preview = &player->preview;
    hr_ui_colour colour = THEME_BAD;
    char text[64] = "";
    if (!player->previews) {
        return;
    }
    if (refusals[preview->verdict]) {
        snprintf(text, sizeof text, "%s", refusals[preview->verdict]);
    } else if (preview->verdict == SIM_TOO_DEAR) {
        snprintf(text, sizeof text, "Needs %d cogs", preview->cost);
    } else if (preview->harms_beacon) {
        snprintf(text, sizeof text, "Hits the beacon");
    } else if (preview->friends > 0) {
        snprintf(text, sizeof text, "Hits %d of yours", preview->friends);
    } else if (player->shown_tool == SIM_TOOL_UPGRADE) {
        snprintf(text, sizeof text, "Upgrade the %s for %d cogs",
                 preview->upgraded < SIM_FORT_GUNS ? "fort's guns" : "tower", preview->cost);
        colour = THEME_ACCENT;
    }
    if (text[0]) {
        hr_ui_rect tag = {frame->pointer.x + 24, frame->pointer.y + 24, tag_width(ui, text),
                          TAG_HEIGHT};
        tag.x = hr_minf(tag.x, hr_ui_screen(ui).width - tag.width);
        draw_tag(ui, tag, colour, text);
    }
}

void markers_draw(const hud_frame *frame, hr_ui *ui) {
    const match *field = frame->field;
    const sim_status *status = sim_get_status(field->battle);
    if (sim_is_over(status)) {
        return;
    }
    draw_health(frame, ui);
    draw_carts(frame, ui);
    draw_badges(frame, ui);
    for (const sim_front *front = status->fronts; front < status->fronts + SIM_FRONTS; front++) {
        if (front->total > 0) {
            draw_front(frame, front, ui);
        }
    }
    vec2s place;
    if (lessons_place(field->battle, &place)) {
        // From the side, where it covers neither what stands there nor a preview.
        vec2s right = right_of(unit_or(place_of(frame->shown->camera.look), RIGHTWARDS));
        static const char *const labels[LESSON_NONE] = {"Fire here", "Build here", "Send it here"};
        label_place(frame, ui,
                    sim_surface(field->battle, moved(place, right, -1.5f * LESSON_RING_RADIUS)),
                    RIGHTWARDS, THEME_GOOD, labels[lessons_current(field->battle, true)]);
    } else if (status->stage == SIM_STAGE_WAVE) {
        draw_threat(frame, ui);
    }
    draw_popups(frame, ui);
    draw_pointer_tag(frame, ui);
}
