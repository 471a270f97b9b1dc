// The operators that maths.h gives C++. It prints each one that is wrong.
#include <topple/topple.h>

#include <cstdio>

static int wrong;

static void check(bool holds, const char *what) {
    if (!holds) wrong++, std::printf("wrong: %s\n", what);
}

static bool is(tp_vec2 value, float x, float y) {
    return value.x == x && value.y == y;
}

#define CHECK(condition) check(condition, #condition)

int main() {
    const tp_vec2 a = {6, -8}, b = {1, 2};
    CHECK(is(a + b, 7, -6));
    CHECK(is(a - b, 5, -10));
    CHECK(is(-a, -6, 8));
    CHECK(is(a * 3, 18, -24));
    CHECK(is(0.5f * a, 3, -4));
    CHECK(is(a / 4, 1.5f, -2));
    CHECK(a == tp_vec(6, -8) && !(a == tp_vec(6, 8)) && !(a == tp_vec(0, -8)));
    CHECK(a != tp_vec(6, 8) && a != tp_vec(0, -8) && !(a != tp_vec(6, -8)));
    tp_vec2 c = a;
    CHECK(&(c += b) == &c && is(c, 7, -6));
    CHECK(&(c -= a) == &c && is(c, 1, 2));
    CHECK(&(c *= 6) == &c && is(c, 6, 12));
    CHECK(&(c /= 3) == &c && is(c, 2, 4));
    return wrong != 0;
}
