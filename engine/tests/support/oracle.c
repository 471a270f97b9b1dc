#include "oracle.h"

#include <stdlib.h>

static uint64_t dice;

void oracle_seed(uint64_t seed) {
    dice = seed * 0x9e3779b97f4a7c15u + 1;
}

int oracle_rounds(int usual) {
    const char *scale = getenv("TOPPLE_TEST_SCALE");
    return scale ? usual * (int)strtol(scale, NULL, 10) : usual;
}

float oracle_between(float low, float high) {
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(dice >> 40) / (float)(1 << 24);
}

bool oracle_chance(float share) {
    return oracle_between(0, 1) < share;
}

// Often along an axis, since exact zeros are where searches go wrong.
tp_vec2 oracle_direction(void) {
    static const tp_vec2 axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    tp_rotation any = tp_rotation_from_angle(oracle_between(-PI, PI));
    return oracle_chance(0.2f) ? axes[(int)oracle_between(0, 4) % 4] : V(any.cos, any.sin);
}

outline outline_of_points(const tp_vec2 *points, int count, double radius) {
    outline made = {.count = count, .radius = radius};
    for (int i = 0; i < count; i++) {
        made.x[i] = points[i].x;
        made.y[i] = points[i].y;
    }
    return made;
}

outline outline_of_box(tp_vec2 min, tp_vec2 max) {
    return outline_of_points((tp_vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, 0);
}

static void sample_polygon(sample *out, int count, float width, float height) {
    for (int i = 0; i < count; i++) {
        tp_rotation at = tp_rotation_from_angle(2 * PI * ((float)i + oracle_between(0, 0.5f)) / (float)count);
        out->points[i] = V(at.cos * width / 2, at.sin * height / 2);
    }
    out->geometry = count == 2 ? tp_segment(out->points) : tp_polygon(out->points, (uint32_t)count);
    out->outline = outline_of_points(out->points, count, 0);
}

void oracle_sample(sample *out, float size) {
    float width = size * oracle_between(0.2f, 1), height = size * oracle_between(0.2f, 1);
    float least = fminf(width, height);
    tp_vec2 end = {(width - least) / 2, (height - least) / 2};
    switch ((int)oracle_between(0, 5)) {
    case 0:
        out->geometry = tp_circle(width / 2);
        out->outline = outline_of_points(&V(0, 0), 1, width / 2);
        return;
    case 1:
        out->geometry = tp_capsule(width, height);
        out->outline = outline_of_points((tp_vec2[]){{-end.x, -end.y}, end}, 2, least / 2);
        break;
    case 2:
        out->geometry = tp_box(width, height);
        out->outline = outline_of_box(V(-width / 2, -height / 2), V(width / 2, height / 2));
        break;
    case 3: sample_polygon(out, 2, width, height); break;
    default: sample_polygon(out, (int)oracle_between(3, OUTLINE_POINTS), width, height);
    }
    out->geometry.radius = oracle_chance(0.3f) ? size * oracle_between(0.01f, 0.2f) : 0;
    out->outline.radius += out->geometry.radius;
}

outline outline_placed(outline local, tp_pose pose) {
    outline placed = local;
    for (int i = 0; i < local.count; i++) {
        placed.x[i] = pose.position.x + pose.rotation.cos * local.x[i] - pose.rotation.sin * local.y[i];
        placed.y[i] = pose.position.y + pose.rotation.sin * local.x[i] + pose.rotation.cos * local.y[i];
    }
    return placed;
}

outline outline_shifted(outline from, tp_vec2 direction, double distance) {
    for (int i = 0; i < from.count; i++) {
        from.x[i] += direction.x * distance;
        from.y[i] += direction.y * distance;
    }
    return from;
}

// Over the edges of `a`: the most that one parts it from `b`, and the least distance from one to a point of `b`.
static void compare_edges(const outline *a, const outline *b, double *parting, double *nearest_squared) {
    for (int i = 0; i < a->count; i++) {
        double along_x = a->x[(i + 1) % a->count] - a->x[i], along_y = a->y[(i + 1) % a->count] - a->y[i];
        double squared = along_x * along_x + along_y * along_y, lowest = INFINITY;
        for (int j = 0; j < b->count; j++) {
            double x = b->x[j] - a->x[i], y = b->y[j] - a->y[i];
            double share = squared > 0 ? (x * along_x + y * along_y) / squared : 0;
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            double off_x = x - share * along_x, off_y = y - share * along_y, height = x * along_y - y * along_x;
            if (off_x * off_x + off_y * off_y < *nearest_squared) *nearest_squared = off_x * off_x + off_y * off_y;
            if (height < lowest) lowest = height;
        }
        if (squared > 0) *parting = fmax(*parting, lowest / sqrt(squared));
    }
}

double outline_gap(const outline *a, const outline *b) {
    const double noise = 1e-9;
    double parting = -INFINITY, nearest_squared = INFINITY;
    compare_edges(a, b, &parting, &nearest_squared);
    compare_edges(b, a, &parting, &nearest_squared);
    return (isfinite(parting) && parting < -noise ? parting : sqrt(nearest_squared)) - a->radius - b->radius;
}

double outline_gap_to_point(const outline *a, tp_vec2 point) {
    outline dot = outline_of_points(&point, 1, 0);
    return outline_gap(a, &dot);
}

double outline_reach(const outline *of, tp_vec2 direction) {
    double most = -INFINITY;
    for (int i = 0; i < of->count; i++) most = fmax(most, of->x[i] * direction.x + of->y[i] * direction.y);
    return most + of->radius;
}

// A point leaves a trail, so that it can be seen to have crossed a shape with no thickness.
static double gap_after(const outline *moving, tp_vec2 direction, double distance, const outline *fixed) {
    outline moved = outline_shifted(*moving, direction, distance);
    if (moved.count == 1 && moved.radius == 0) {
        moved.x[1] = moving->x[0];
        moved.y[1] = moving->y[0];
        moved.count = 2;
    }
    return outline_gap(&moved, fixed);
}

static bool passes_wide(const outline *moving, tp_vec2 direction, const outline *fixed, double gap) {
    tp_vec2 left = {-direction.y, direction.x}, right = {direction.y, -direction.x};
    return outline_reach(moving, left) + outline_reach(fixed, right) < -gap ||
           outline_reach(moving, right) + outline_reach(fixed, left) < -gap;
}

// The gap falls and then rises, so a ternary search finds its least value, and bisection the way down to it.
double outline_travel(const outline *moving, tp_vec2 direction, double length, const outline *fixed, double gap) {
    if (passes_wide(moving, direction, fixed, gap)) return INFINITY;
    double low = 0, high = length;
    for (int i = 0; i < 40 && (moving->count > 1 || moving->radius > 0); i++) {
        double early = low + (high - low) / 3, late = high - (high - low) / 3;
        if (gap_after(moving, direction, early, fixed) < gap_after(moving, direction, late, fixed))
            high = late;
        else
            low = early;
    }
    if (gap_after(moving, direction, high, fixed) > gap) return INFINITY;
    low = 0;
    for (int i = 0; i < 30; i++) {
        double middle = (low + high) / 2;
        *(gap_after(moving, direction, middle, fixed) > gap ? &low : &high) = middle;
    }
    return high;
}
