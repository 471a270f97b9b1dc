/* Rollback netcode in small. The other player's input arrives late, so each frame is stepped on a guess. When the
 * guess proves wrong, the world goes back to that frame and steps forward again. */
#include <topple/topple.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 300, LAG = 6, RING = LAG + 1, CRATES = 8 };

typedef struct game {
    tp_world *world;
    tp_body player; /* made before the first snapshot, so every restore keeps it valid */
} game;

static void check(tp_status status) {
    if (status != TP_OK) {
        fprintf(stderr, "%s\n", tp_last_error());
        exit(EXIT_FAILURE);
    }
}

static tp_body add_body(tp_world *world, tp_body_type type, tp_geometry_def outline, float x, float y) {
    tp_body body;
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = (tp_vec2){x, y};
    check(tp_body_create(world, &def, &body));
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &outline;
    check(tp_shape_create(world, body, &shape, NULL));
    return body;
}

static game open_game(void) {
    game made;
    check(tp_world_create(NULL, &made.world));
    add_body(made.world, TP_STATIC, tp_box(200, 1), 0, -0.5f);
    for (int i = 0; i < CRATES; i++) {
        add_body(made.world, TP_DYNAMIC, tp_box(1, 1), 3, 0.5f + (float)i);
    }
    made.player = add_body(made.world, TP_DYNAMIC, tp_circle(1), 0, 1);
    return made;
}

static void advance(game *playing, float stick) {
    check(tp_body_apply_force(playing->world, playing->player, (tp_vec2){60 * stick, 0}));
    check(tp_world_step(playing->world, 1.0f / 60));
}

/* Stands in for the network. */
static float true_input(int frame) {
    return frame / 25 % 3 == 2 ? -1 : 1;
}

/* Returns how often it rolled back. */
static int play_with_lag(game *playing) {
    tp_snapshot *before[RING]; /* by frame */
    for (int i = 0; i < RING; i++) {
        check(tp_snapshot_create(playing->world, &before[i]));
    }
    int rollbacks = 0;
    float guess = 0; /* the last input that is known */
    for (int now = 0; now < FRAMES + LAG; now++) {
        int heard = now - LAG;
        int frame = now;
        if (heard >= 0 && true_input(heard) != guess) {
            guess = true_input(heard);
            frame = heard;
            check(tp_snapshot_restore(before[frame % RING], playing->world));
            rollbacks++;
        }
        for (; frame <= now && frame < FRAMES; frame++) {
            check(tp_snapshot_take(before[frame % RING], playing->world));
            advance(playing, guess);
        }
    }
    for (int i = 0; i < RING; i++) {
        tp_snapshot_destroy(before[i]);
    }
    return rollbacks;
}

static uint64_t close_game(game *played) {
    uint64_t hash;
    check(tp_world_hash(played->world, &hash));
    tp_world_destroy(played->world);
    return hash;
}

int main(void) {
    game host = open_game();
    for (int frame = 0; frame < FRAMES; frame++) {
        advance(&host, true_input(frame));
    }
    game guest = open_game();
    int rollbacks = play_with_lag(&guest);
    uint64_t hosts = close_game(&host);
    uint64_t guests = close_game(&guest);
    printf("host  %016" PRIx64 "\nguest %016" PRIx64 ", after %d rollbacks\n", hosts, guests, rollbacks);
    return hosts == guests ? EXIT_SUCCESS : EXIT_FAILURE;
}
