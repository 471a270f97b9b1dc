// A car that was tuned as a scenario goes into the game as a prefab, and drives 100 km of hills that are made as it
// comes to them. The origin follows it, so the last lap is as smooth as the first.
//
//     topple run car.yaml --set track=0 --steps 0 --save car.save
//     example_road car.save
#include <stdio.h>
#include <stdlib.h>
#include <topple/topple.h>

enum { CHUNK_METERS = 64, CHUNKS_KEPT = 4, LAP_METERS = 1024, LAPS = 98, MOST_PARTS = 16 };
#define DT (1.0f / 60)

static void must(tp_status status) {
    if (status == TP_OK) return;
    fprintf(stderr, "%s\n", tp_last_error());
    exit(1);
}

// ---- The road

typedef struct road {
    tp_world *world;
    long origin; // the metre of the road that is at x = 0
    long next;   // the first chunk that has not been laid
    tp_body chunks[CHUNKS_KEPT];
} road;

static float wave(long meter, int count) {
    return 1 - tp_rotation_from_angle(6.2831853f * (float)(meter * count % LAP_METERS) / LAP_METERS).cos;
}

// Every lap has the same hills.
static float height_at(long meter) {
    return 3 * wave(meter, 5) + 0.6f * wave(meter, 17);
}

// In place of the oldest.
static void lay_chunk(road *self) {
    long first = self->next * CHUNK_METERS;
    tp_vec2 points[CHUNK_METERS + 1];
    for (int i = 0; i <= CHUNK_METERS; i++) points[i] = tp_vec((float)i, height_at(first + i));
    tp_geometry_def chain = tp_chain(points, CHUNK_METERS + 1);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &chain;
    shape.material.friction = 1;
    tp_body_def body = tp_body_def_default();
    body.type = TP_STATIC;
    body.position.x = (float)(first - self->origin);
    tp_body *chunk = &self->chunks[self->next++ % CHUNKS_KEPT];
    must(tp_body_destroy(self->world, *chunk));
    must(tp_body_create(self->world, &body, chunk));
    must(tp_shape_create(self->world, *chunk, &shape, NULL));
}

// Gives the metre of the road that the car has reached.
static long follow(road *self, tp_body car) {
    tp_pose pose;
    must(tp_body_get_pose(self->world, car, &pose));
    long meter = self->origin + (long)pose.position.x;
    while (self->next < meter / CHUNK_METERS + CHUNKS_KEPT - 1) lay_chunk(self);
    if (pose.position.x > LAP_METERS / 4.0f) {
        must(tp_world_shift_origin(self->world, tp_vec(LAP_METERS / 4.0f, 0)));
        self->origin += LAP_METERS / 4;
    }
    return meter;
}

// ---- The car

static tp_prefab *read_prefab(const tp_world *world, const char *path) {
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    tp_prefab *prefab;
    must(tp_prefab_create(world, bytes, size, &prefab));
    return prefab;
}

static tp_body add_car(tp_world *world, const tp_prefab *prefab, tp_vec2 position) {
    tp_prefab_def def = tp_prefab_def_default();
    def.position = position;
    tp_prefab_part parts[MOST_PARTS];
    uint32_t count;
    must(tp_world_add_prefab(world, prefab, &def, parts, MOST_PARTS, &count));
    count = count < MOST_PARTS ? count : MOST_PARTS;
    must(tp_joint_set_motor(world, tp_prefab_find_joint(parts, count, "axle.0"), -45, 900));
    must(tp_joint_set_motor(world, tp_prefab_find_joint(parts, count, "axle.1"), -45, 900));
    return tp_prefab_find_body(parts, count, "chassis");
}

// Gives the root mean square of what a camera on the car would show: the change in its acceleration from one frame to
// the next, in mm.
static double drive_lap(road *self, tp_body car, long lap) {
    enum { MOST_STEPS = 10000 };
    double x[4] = {0}, y[4] = {0}, sum = 0;
    int steps = 0;
    for (; follow(self, car) < (lap + 1) * LAP_METERS; steps++) {
        tp_pose pose;
        if (steps == MOST_STEPS) return INFINITY;
        must(tp_world_step(self->world, DT));
        must(tp_body_get_pose(self->world, car, &pose));
        for (int i = 3; i > 0; i--) x[i] = x[i - 1], y[i] = y[i - 1];
        x[0] = (double)self->origin + pose.position.x, y[0] = pose.position.y;
        double across = x[0] - 3 * x[1] + 3 * x[2] - x[3], up = y[0] - 3 * y[1] + 3 * y[2] - y[3];
        if (steps >= 3) sum += across * across + up * up;
    }
    return 1000 * sqrt(sum / steps);
}

int main(int count, char **arguments) {
    if (count != 2) return fputs("usage: example_road CAR.save\n", stderr), 2;
    road self = {0};
    must(tp_world_create(NULL, &self.world));
    tp_prefab *prefab = read_prefab(self.world, arguments[1]);
    tp_body car = add_car(self.world, prefab, tp_vec(5, height_at(5) + 0.1f));
    tp_prefab_destroy(prefab);

    drive_lap(&self, car, 0); // from a standstill
    double first = drive_lap(&self, car, 1), last = first;
    for (long lap = 2; lap < LAPS && isfinite((float)last); lap++) last = drive_lap(&self, car, lap);
    printf("After %.1f km the car shakes by %.3f mm a frame, and at the start it shook by %.3f mm.\n",
           (double)follow(&self, car) / 1000, last, first);
    tp_world_destroy(self.world);
    return last < 1.1 * first ? 0 : 1;
}
