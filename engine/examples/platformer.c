/* A platformer's loop, with a script for a player. It crosses a hill, pushes a crate to a wall and climbs on it, walks
 * over a see-saw, takes a lift, jumps through a ledge for a coin, drops back, and digs its way to the flag.
 *
 * Given the name of a file, it records the play there. */
#include <topple/topple.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float DT = 1.0f / 60;
static const float RUN_SPEED = 4, JUMP_SPEED = 9, GRAVITY = 25, SKID_RATE = 5;
static const float CRATE_FRICTION = 0.6f;
static const float LIFT_BOTTOM = 1.9f, LIFT_TOP = 5.9f, LIFT_SPEED = 2;

enum { COLUMNS = 40, ROWS = 10 };

/* # is rock, - a one-way ledge, u and d slopes, and : dirt. */
static const char *const MAP[ROWS] = {
    "                                 ####  #", "                                 ####  #",
    "                                 ::::  #", "                             --- ::::  #",
    "                           #############", "                           #############",
    "             ###           #############", "   u##d      ###           #############",
    "#########################  #############", "########################################",
};
static const char CELL_MARKS[] = " #-ud:"; /* in the order of TP_CELL_*, and then of the kinds */
enum { CELL_DIRT = TP_CELL_KIND + 2 };

enum { TAG_NONE, TAG_LEVEL, TAG_CRATE, TAG_SEESAW, TAG_LIFT, TAG_COIN, TAG_FLAG };
static const char *const NAMES[] = {"hero", "level", "crate", "seesaw", "lift", "coin", "flag"}; /* by tag */

typedef struct game {
    tp_world *world;
    uint8_t cells[ROWS * COLUMNS];
    tp_body hero, lift, seesaw;
    tp_vec2 velocity;    /* the hero's, besides its running */
    tp_move_result move; /* its last */
    int coins, cells_dug;
    bool has_won;
} game;

static void check(tp_status status) {
    if (status != TP_OK) {
        fprintf(stderr, "%s\n", tp_last_error());
        exit(EXIT_FAILURE);
    }
}

static tp_body_state state_of(const game *self, tp_body body) {
    tp_body_state state;
    check(tp_body_get_state(self->world, body, &state));
    return state;
}

/* ---- The level */

static tp_body_def body_at(tp_body_type type, float x, float y, uint64_t tag) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = (tp_vec2){x, y};
    def.tag = tag;
    return def;
}

static tp_body add(game *self, tp_body_def body_def, tp_geometry_def geometry) {
    tp_body body;
    tp_shape_def shape_def = tp_shape_def_default();
    shape_def.inline_geometry = &geometry;
    shape_def.density = 20;
    shape_def.sensor = body_def.tag >= TAG_COIN ? TP_SENSOR_ON : TP_SENSOR_OFF;
    if (body_def.tag == TAG_CRATE) {
        shape_def.material.friction = CRATE_FRICTION;
    }
    check(tp_body_create(self->world, &body_def, &body));
    check(tp_body_set_name(self->world, body, NAMES[body_def.tag]));
    check(tp_shape_create(self->world, body, &shape_def, NULL));
    return body;
}

static void add_tiles(game *self) {
    static const tp_vec2 slopes[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 0}, {0, 1}};
    static const tp_cell_kind kinds[] = {{.point_count = 3}, {.first_point = 3, .point_count = 3}, {.point_count = 0}};
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        self->cells[i] = (uint8_t)(strchr(CELL_MARKS, MAP[i / COLUMNS][i % COLUMNS]) - CELL_MARKS);
    }
    tp_geometry_def tiles = tp_tiles(self->cells, COLUMNS, ROWS, 1);
    tiles.points = slopes;
    tiles.point_count = sizeof slopes / sizeof *slopes;
    tiles.kinds = kinds;
    tiles.kind_count = sizeof kinds / sizeof *kinds;
    add(self, body_at(TP_STATIC, 0, 0, TAG_LEVEL), tiles);
}

static void add_seesaw(game *self) {
    tp_body_def plank = body_at(TP_DYNAMIC, 20.5f, 2.55f, TAG_SEESAW);
    plank.angle = 0.18f;
    self->seesaw = add(self, plank, tp_box(5, 0.2f));
    tp_joint_def pivot = tp_joint_def_default(TP_JOINT_HINGE);
    pivot.b = self->seesaw;
    pivot.anchor = plank.position;
    pivot.use_anchor = true;
    check(tp_joint_create(self->world, &pivot, NULL));
}

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

static void build(game *self, FILE *recording) {
    tp_world_def world = tp_world_def_default();
    world.settings.gravity = (tp_vec2){0, -GRAVITY};
    check(tp_world_create(&world, &self->world));
    if (recording != NULL) {
        check(tp_world_record(self->world, &(tp_sink){write_to_file, recording}));
    }
    add_tiles(self);
    add_seesaw(self);
    add(self, body_at(TP_DYNAMIC, 9, 2.5f, TAG_CRATE), tp_box(1, 1));
    add(self, body_at(TP_STATIC, 30.5f, 9, TAG_COIN), tp_circle(0.3f));
    add(self, body_at(TP_STATIC, 38.5f, 7, TAG_FLAG), tp_box(0.1f, 2));
    self->lift = add(self, body_at(TP_KINEMATIC, 26, LIFT_BOTTOM, TAG_LIFT), tp_box(2, 0.2f));

    tp_body_def hero = body_at(TP_KINEMATIC, 1.5f, 3, TAG_NONE);
    hero.character.step_height = hero.character.snap = 0.3f;
    hero.character.pushes = true;
    hero.character.push_force = 800;
    hero.character.mass = 60;
    hero.character.weight = 60 * GRAVITY;
    self->hero = add(self, hero, tp_capsule(0.6f, 1.8f));
}

/* ---- A frame */

typedef struct buttons {
    bool right, jump, down, dig;
} buttons;

/* The lift rises while it is stood on, and otherwise goes back down. */
static void run_lift(game *self) {
    tp_vec2 at = state_of(self, self->lift).pose.position;
    bool is_boarded = self->move.ground.target.body_tag == TAG_LIFT;
    float y = at.y + (is_boarded ? LIFT_SPEED : -LIFT_SPEED) * DT;
    at.y = y > LIFT_TOP ? LIFT_TOP : y < LIFT_BOTTOM ? LIFT_BOTTOM : y;
    check(tp_body_move_to(self->world, self->lift, at, 0));
}

/* A hit says which cell it met. */
static void dig(game *self, const tp_hit *wall) {
    if (wall->target.body_tag == TAG_LEVEL && self->cells[wall->part] == CELL_DIRT) {
        tp_cell_edit edit = {wall->part % COLUMNS, wall->part / COLUMNS, TP_CELL_EMPTY};
        check(tp_shape_set_cells(self->world, wall->target.shape, &edit, 1, TP_EDIT_DEFAULT));
        self->cells[wall->part] = TP_CELL_EMPTY;
        self->cells_dug++;
    }
}

/* The game owns the velocity. It keeps pulling down on the ground, which is how the move finds the ground again. */
static void move_hero(game *self, buttons held) {
    tp_move_result *move = &self->move;
    tp_vec2 *velocity = &self->velocity;
    if (held.down) {
        check(tp_body_drop_through(self->world, self->hero));
    }
    if (held.jump && move->ground.hit) {
        *velocity = (tp_vec2){move->ground_velocity.x, move->ground_velocity.y + JUMP_SPEED};
    }
    velocity->y -= GRAVITY * DT;
    tp_vec2 motion = {(velocity->x + (held.right ? RUN_SPEED : 0)) * DT, velocity->y * DT};
    check(tp_body_move(self->world, self->hero, motion, NULL, move));
    if (move->ground.hit || (move->ceiling.hit && velocity->y > 0)) {
        *velocity = (tp_vec2){velocity->x * (1 - SKID_RATE * DT), 0};
    }
    *velocity = (tp_vec2){velocity->x + move->gained_velocity.x, velocity->y + move->gained_velocity.y};
    if (held.dig) {
        dig(self, &move->wall);
    }
}

static void collect(game *self) {
    tp_events events;
    check(tp_world_get_events(self->world, &events));
    for (uint32_t i = 0; i < events.sensor_begin_count; i++) {
        const tp_party *sensor = &events.sensor_begins[i].sensor;
        self->has_won |= sensor->body_tag == TAG_FLAG;
        if (sensor->body_tag == TAG_COIN) {
            self->coins++;
            check(tp_body_destroy(self->world, sensor->body));
        }
    }
}

static void play_frame(game *self, buttons held) {
    run_lift(self);
    move_hero(self, held);
    check(tp_world_step(self->world, DT));
    collect(self);
}

/* ---- The player */

/* It holds some buttons until the hero stands on a body, past a place. */
typedef struct goal {
    const char *name;
    buttons held;
    uint64_t ground;
    float least_x, least_y, most_y;
} goal;

static const goal GOALS[] = {
    {"is on the hill", {.right = true}, TAG_LEVEL, 4.5f, 3, 3},
    {"has pushed the crate to the wall", {.right = true}, TAG_LEVEL, 11.69f, 2, 2},
    {"is on the crate", {.right = true, .jump = true}, TAG_CRATE, 12, 3, 3},
    {"is on the wall", {.right = true, .jump = true}, TAG_LEVEL, 13, 4, 4},
    {"has tipped the see-saw", {.right = true}, TAG_SEESAW, 22.5f, 2, 2.3f},
    {"is on the lift", {.right = true}, TAG_LIFT, 26, 2, 3},
    {"has ridden it up", {.right = false}, TAG_LIFT, 26, 6, 6},
    {"is under the ledge", {.right = true}, TAG_LEVEL, 30.4f, 6, 6},
    {"is on the ledge", {.jump = true}, TAG_LEVEL, 30, 7, 7},
    {"has dropped through it", {.down = true}, TAG_LEVEL, 30, 6, 6},
    {"has dug to the flag", {.right = true, .dig = true}, TAG_LEVEL, 38.5f, 6, 6},
};
enum { GOAL_COUNT = sizeof GOALS / sizeof *GOALS, MOST_FRAMES = 1200 };

static bool has_reached(const game *self, const goal *next) {
    const tp_hit *ground = &self->move.ground;
    return ground->hit && ground->target.body_tag == next->ground && ground->point.x >= next->least_x &&
           ground->point.y > next->least_y - 0.01f && ground->point.y < next->most_y + 0.01f;
}

int main(int argc, char **argv) {
    static game self;
    FILE *recording = argc > 1 ? fopen(argv[1], "wb") : NULL;
    if (argc > 1 && recording == NULL) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    build(&self, recording);
    int reached = 0;
    for (int frame = 0; frame < MOST_FRAMES && reached < GOAL_COUNT && !self.move.crushed; frame++) {
        play_frame(&self, GOALS[reached].held);
        if (has_reached(&self, &GOALS[reached])) {
            printf("frame %d: the hero %s\n", frame, GOALS[reached++].name);
        }
    }
    printf("The game is %s. Coins: %d. Cells dug: %d.\n", self.has_won ? "won" : "lost", self.coins, self.cells_dug);
    check(tp_world_stop_recording(self.world));
    tp_world_destroy(self.world);
    if (recording != NULL) {
        fclose(recording);
    }
    return self.has_won && reached == GOAL_COUNT && self.coins == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
