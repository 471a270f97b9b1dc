/* A platformer's loop, with a script for a player: up a kerb, across a pit on a raft, up through a one-way ledge, down
 * through it again, and on to a coin. */
#include <topple/topple.h>

#include <stdio.h>
#include <stdlib.h>

static const float DT = 1.0f / 60;
static const float RUN_SPEED = 4, JUMP_SPEED = 11, GRAVITY = 25; /* a game's own, and livelier than the world's */

enum { TAG_NONE, TAG_RAFT, TAG_LEDGE, TAG_COIN };

static void check(tp_status status) {
    if (status != TP_OK) {
        fprintf(stderr, "%s\n", tp_last_error());
        exit(EXIT_FAILURE);
    }
}

static tp_body add(tp_world *world, tp_body_def body_def, tp_shape_def shape_def, tp_geometry_def geometry) {
    tp_body body;
    shape_def.inline_geometry = &geometry;
    check(tp_body_create(world, &body_def, &body));
    check(tp_shape_create(world, body, &shape_def, NULL));
    return body;
}

static tp_body_def body_at(tp_body_type type, float x, float y, uint64_t tag) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = (tp_vec2){x, y};
    def.tag = tag;
    return def;
}

/* Returns the raft. */
static tp_body build_level(tp_world *world) {
    static const uint8_t cells[] = {1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    tp_shape_def solid = tp_shape_def_default();
    tp_shape_def one_way = solid;
    tp_shape_def sensor = solid;
    one_way.one_way = true;
    sensor.sensor = TP_SENSOR_ON;
    add(world, body_at(TP_STATIC, 0, -1, TAG_NONE), solid, tp_tiles(cells, sizeof cells, 1, 1));
    add(world, body_at(TP_STATIC, 3.5f, 0.125f, TAG_NONE), solid, tp_box(1, 0.25f));
    add(world, body_at(TP_STATIC, 15, 2, TAG_LEDGE), one_way, tp_box(3, 0.2f));
    add(world, body_at(TP_STATIC, 19, 1, TAG_COIN), sensor, tp_circle(0.3f));
    return add(world, body_at(TP_KINEMATIC, 7, -0.1f, TAG_RAFT), solid, tp_box(2, 0.2f));
}

typedef struct buttons {
    bool right, jump, down;
} buttons;

static buttons play(int frame) {
    return (buttons){.right = frame < 90 || (frame >= 210 && frame < 270) || frame >= 400,
                     .jump = frame == 280,
                     .down = frame == 350};
}

typedef struct player {
    tp_body body;
    float rise_speed;
    tp_hit ground;
} player;

/* The game owns the velocity. It keeps pulling down on the ground, which is how the move finds the ground again. */
static void move_player(tp_world *world, player *hero, buttons held) {
    if (held.down) {
        check(tp_body_drop_through(world, hero->body));
    }
    hero->rise_speed = held.jump && hero->ground.hit ? JUMP_SPEED : hero->rise_speed - GRAVITY * DT;
    tp_vec2 motion = {held.right ? RUN_SPEED * DT : 0, hero->rise_speed * DT};
    tp_move_result result;
    check(tp_body_move(world, hero->body, motion, NULL, &result));
    if (result.ground.hit || (result.ceiling.hit && hero->rise_speed > 0)) {
        hero->rise_speed = 0;
    }
    hero->ground = result.ground;
}

static bool takes_coin(const tp_world *world) {
    tp_events events;
    check(tp_world_get_events(world, &events));
    return events.sensor_begin_count > 0 && events.sensor_begins[0].sensor.body_tag == TAG_COIN;
}

int main(void) {
    static const char *const names[] = {"the ground", "the raft", "the ledge"};
    tp_world *world;
    check(tp_world_create(NULL, &world));
    tp_body raft = build_level(world);
    tp_body_def def = body_at(TP_KINEMATIC, 1, 1, TAG_NONE);
    def.character.step_height = 0.3f;
    def.character.snap = 0.3f;
    player hero = {add(world, def, tp_shape_def_default(), tp_capsule(0.6f, 1.8f))};

    bool won = false;
    bool visited[TAG_COIN] = {false};
    for (int frame = 0; frame < 600 && !won; frame++) {
        check(tp_body_set_velocity(world, raft, (tp_vec2){frame >= 90 && frame < 210 ? 2.0f : 0, 0}));
        move_player(world, &hero, play(frame));
        check(tp_world_step(world, DT));
        won = takes_coin(world);
        if (hero.ground.hit && !visited[hero.ground.target.body_tag]) {
            visited[hero.ground.target.body_tag] = true;
            printf("frame %d: on %s at x = %.2f\n", frame, names[hero.ground.target.body_tag], hero.ground.point.x);
        }
    }
    puts(won ? "The coin is taken." : "The coin was missed.");
    tp_world_destroy(world);
    return won && visited[TAG_RAFT] && visited[TAG_LEDGE] ? EXIT_SUCCESS : EXIT_FAILURE;
}
