// Outlines, kinds of tile, materials for edges and digging, in scenarios and traces and on every engine.
#include "support/program.h"

#include "backend/backend.h"

#define GRID(kinds) "bodies: [{name: level, type: static, tiles: {rows: ['##'], kinds: " kinds "}}]\n"
#define DIG(cell) GRID("{}") "script: [{at: 1, body: level, cells: [" cell "]}]\n"
#define SQUARE "[[0, 0], [4, 0], [4, 4], [0, 4]]"

static const char scene[] =
    "steps: 90\n"
    "materials: {ice: {friction: 0, density: 9}}\n"
    "bodies:\n"
    "  - name: level\n"
    "    type: static\n"
    "    tiles:\n"
    "      rows: ['iiiiiiII##◣']\n"
    "      kinds: {i: {material: ice}, I: ~, ◣: {polygon: [[0, 0], [1, 0], [1, 0], [0, 1]]}}\n"
    "  - {name: road, type: static, position: [0, 5], chain: [[0, 0], [4, 0], [4, 0], [9, 0]], edge_materials: [ice, "
    "~, {}]}\n"
    "  - {name: skater, position: [0.5, 1.2], box: [0.4, 0.4], velocity: [1, 0]}\n"
    "  - {name: glider, position: [0.5, 5.2], circle: 0.2, velocity: [1, 0]}\n"
    "  - {name: stopper, position: [6.5, 1.2], hull: [[-0.2, -0.2], [0.2, 0.2], [0, 0], [0.2, -0.2], [-0.2, 0.2]], "
    "velocity: [1, 0]}\n"
    "  - {name: faller, position: [9.5, 1.2], circle: 0.2}\n"
    "  - {name: frame, position: [20, 0], holes: [[[1, 1], [2, 1], [2, 2], [1, 2]]], outline: " SQUARE "}\n"
    "script:\n"
    "  - {at: 10, body: level, cells: [{for: {i: 8..9}, column: i, row: 0, put: '.'}, {column: 8, row: 0, put: ◣}]}\n"
    "  - {at: 20, body: frame, set: {holes: []}}\n"
    "expect:\n"
    "  - {body: [skater, glider], vx: 1 +- 0.02}\n"
    "  - {body: stopper, vx: 0 +- 0.01, mass: 0.16 +- 1e-5}\n"
    "  - {body: faller, y: ..-1}\n"
    "  - {at: 1, body: frame, mass: 15 +- 1e-4}\n"
    "  - {body: frame, mass: 16 +- 1e-4}\n";

static void every_engine_maps_them(void **state) {
    (void)state;
    write_file("a.yaml", scene);
    for (size_t i = 0; backend_at(i); i++)
        assert_contains(shell_expecting(0, "topple run a.yaml --engine %s", backend_at(i)->name).out, "PASS");
}

static void expanding_and_tracing_lose_nothing(void **state) {
    (void)state;
    write_file("a.yaml", scene);
    shell_expecting(0, "topple validate --expand a.yaml > b.yaml");
    const char *out = shell_expecting(0, "topple run a.yaml b.yaml --json").out;
    assert_true(json_equal(result_field(out, 0, "hash"), result_field(out, 1, "hash")));
    shell_expecting(0, "topple run a.yaml --trace a.trace && topple render a.trace -o a.png");
    shell_expecting(0, "grep -q 'kind kind kind 0 0 1 0 1 0 0 1 rows AAAAAABBC.C$' a.trace");
    shell_expecting(0, "topple accept a.yaml && topple check --exact a.yaml");
}

static void a_trace_names_every_kind(void **state) {
    (void)state;
    text_buffer kinds = {0}, row = {0};
    for (int i = 0; i < TP_MAX_CELL_KINDS; i++) {
        text_printf(&kinds, "\"\\u%04x\": {}, ", 0x100 + i);
        text_printf(&row, "\\u%04x", 0x100 + i);
    }
    char *yaml = string_printf("steps: 1\nbodies: [{type: static, tiles: {rows: \"%s\", kinds: {%s}}}]\n", row.chars,
                               kinds.chars);
    write_file("a.yaml", yaml);
    shell_expecting(0, "topple accept a.yaml && topple check --exact a.yaml && grep -rq 'yz%%37.*%%ff$' .");
    free(yaml);
    text_free(&kinds);
    text_free(&row);
}

static void each_mistake_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"bodies: [{outline: [[0, 0], [2, 2], [2, 0], [0, 2]]}]", "1:20: the outline crosses itself at (1, 1)"},
        {"bodies: [{polygon: [[0, 0], [2, 0], [2, 2], [1, 1], [0, 2]]}]", "make it an outline"},
        {"bodies: [{outline: " SQUARE ", holes: [[1, 1], [2, 1], [2, 2]]}]", "each hole is a list"},
        {"bodies: [{outline: " SQUARE ", holes: [[[1, 1], [2, 1]]]}]", "3 points or more"},
        {"bodies: [{outline: " SQUARE ", radius: 1}]", "'radius' is only for"},
        {"bodies: [{box: [1, 1], holes: []}]", "'holes' is only for an outline"},
        {"bodies: [{type: static, chain: " SQUARE ", edge_materials: [~]}]", "3 edges, and 'edge_materials' lists 1"},
        {"bodies: [{type: static, chain: [[0, 0], [1, 0]], edge_materials: [ice]}]", "is not in 'materials'"},
        {GRID("{ab: {}}"), "one character"},
        {GRID("{'#': {}}"), "has a meaning already"},
        {GRID("{a: {polygon: [[0, 0], [2, 0], [0, 1]]}}"), "[2, 0] is outside the cell"},
        {GRID("{a: {density: 1}}"), "density"},
        {DIG("{column: 2, row: 0, put: '.'}"), "2:48: column 2 is past the grid's last, which is 1"},
        {DIG("{column: 0, row: 0, put: L}"), "'L' is not '#', '-', '.' or one of the grid's kinds"},
        {DIG("{column: 0, row: 0}"), "needs 'put'"},
        {"bodies: [{name: a, circle: 1}]\nscript: [{at: 1, body: a, cells: []}]", "one shape of tiles, and 'a' has 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.yaml", cases[i][0]);
        assert_contains(shell_expecting(2, "topple validate a.yaml").err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_engine_maps_them),
        test_in_folder(expanding_and_tracing_lose_nothing),
        test_in_folder(a_trace_names_every_kind),
        test_in_folder(each_mistake_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
