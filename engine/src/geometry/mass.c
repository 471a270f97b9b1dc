/* A hull is a fan of triangles, a strip along each face, and a sector of a disc at each corner. */
#include "geometry/hull.h"

/* Integrals of 1, of position and of squared distance over a region, measured from the hull's first corner. */
typedef struct moments {
    double area, x, y, second;
} moments;

/* Adds a region whose moments were measured from `origin`. */
static void add_region(moments *sum, vec2 origin, moments region) {
    double x = origin.x;
    double y = origin.y;
    sum->area += region.area;
    sum->x += region.x + region.area * x;
    sum->y += region.y + region.area * y;
    sum->second += region.second + 2 * (region.x * x + region.y * y) + region.area * (x * x + y * y);
}

static moments triangle(vec2 a, vec2 b) {
    double area = ((double)a.x * b.y - (double)a.y * b.x) / 2;
    double spread = (double)dot(a, a) + dot(a, b) + dot(b, b);
    return (moments){area, area * ((double)a.x + b.x) / 3, area * ((double)a.y + b.y) / 3, area * spread / 6};
}

static moments strip(double width, double height) {
    return (moments){.area = width * height, .second = width * height * (width * width + height * height) / 12};
}

static moments sector(vec2 from, vec2 to, double angle, double radius) {
    double third = radius * radius * radius / 3;
    return (moments){angle * radius * radius / 2, third * (to.y - from.y), third * (from.x - to.x),
                     angle * radius * radius * radius * radius / 4};
}

mass_data tpi_hull_mass(hull of, float density) {
    vec2 origin = of.corners[0].point;
    moments sum = {0};
    for (uint32_t i = 0; i < of.count; i++) {
        corner next = of.corners[next_corner(of, i)];
        vec2 normal = of.corners[i].normal;
        vec2 a = sub(of.corners[i].point, origin);
        vec2 b = sub(next.point, origin);
        float turn = fabsf(tpi_angle_of((tp_rotation){dot(normal, next.normal), cross(normal, next.normal)}));
        add_region(&sum, (vec2){0, 0}, triangle(a, b));
        add_region(&sum, add_scaled(mul(add(a, b), 0.5f), normal, of.radius / 2), strip(length(sub(b, a)), of.radius));
        add_region(&sum, b, sector(normal, next.normal, of.count == 1 ? TAU : turn, of.radius));
    }
    if (!(sum.area * density > 0)) {
        return (mass_data){0};
    }
    double x = sum.x / sum.area;
    double y = sum.y / sum.area;
    return (mass_data){(float)(density * sum.area),
                       {(float)(origin.x + x), (float)(origin.y + y)},
                       (float)(density * (sum.second - sum.area * (x * x + y * y)))};
}

mass_data tpi_add_masses(mass_data a, mass_data b) {
    if (a.mass == 0 || b.mass == 0) {
        return a.mass == 0 ? b : a;
    }
    float share = b.mass / (a.mass + b.mass);
    vec2 apart = sub(b.center, a.center);
    return (mass_data){a.mass + b.mass, add_scaled(a.center, apart, share),
                       a.inertia + b.inertia + a.mass * share * dot(apart, apart)};
}
