// LDtk's projects.
#include "support/imported.h"

static void values_and_entities_are_placed(void **state) {
    (void)state;
    const char *report = imported(LEVELS "tower.ldtk");
    assert_contains(report, "(see --level): Cellar\n");
    assert_contains(report, "(see --layer): Paint\n");
    assert_contains(report, "custom fields: Hero.lives\n");
    assert_contains(read_file("_level.yaml"), "        ....\n        1122\n");
    assert_solid_at(0.5, 0.5, "Walls");
    assert_solid_at(3.5, 1.5, "");
    assert_level_passes("expect:\n  - {body: Things.Hero, x: 1.5 +- 1e-5, y: 1.5 +- 1e-5}\n"
                        "  - {overlap: {circle: 0.1, position: [3.5, 2.5]}, sensors: true, hits: Walls_ladder}\n");
}

static void a_value_takes_the_material_of_its_name(void **state) {
    (void)state;
    imported(LEVELS "tower.ldtk");
    assert_level_passes("steps: 30\nmaterials: {ice: {friction: 0}}\nbodies:\n"
                        "  - {name: puck, for: {i: 2}, position: [0.5 + 2*i, 1.1], velocity: [1, 0], box: [0.2, 0.2]}\n"
                        "expect:\n  - {body: puck.0, vx: 0 +- 0.01}\n  - {body: puck.1, vx: 1 +- 0.01}\n");
}

static void options_pick_levels_and_values(void **state) {
    (void)state;
    imported(LEVELS "tower.ldtk --level '*'");
    assert_solid_at(0.5, 0.5, "Hall.Walls");
    assert_solid_at(4.5, -0.5, "Cellar.Walls");
    imported(LEVELS "tower.ldtk --level cellar --scale 4");
    assert_solid_at(1.9, 1.9, "Walls");
    assert_solid_at(2.1, 1.9, "");
    imported(LEVELS "tower.ldtk --solid ladder,2");
    assert_solid_at(0.5, 0.5, "");
    assert_solid_at(2.5, 0.5, "Walls");
    assert_solid_at(3.5, 2.5, "Walls");
    imported(LEVELS "tower.ldtk --one-way ice");
    assert_level_passes(
        "steps: 20\nbodies:\n  - {name: dart, for: {i: 2}, position: [0.5 + 2*i, -1], velocity: [0, 12], circle: 0.1}\n"
        "expect:\n  - {body: dart.0, y: ..0}\n  - {body: dart.1, y: 2..}\n");
    imported(LEVELS "tower.ldtk --layer Paint");
    assert_solid_at(0.5, 2.5, "Paint");
    assert_import_refused(LEVELS "tower.ldtk --level Attic", "--level 'Attic' picks nothing; there is Hall, Cellar");
}

static void levels_may_be_files_of_their_own(void **state) {
    (void)state;
    write_file("game.ldtk",
               "{\"defaultGridSize\": 8, \"defs\": {\"layers\": [{\"uid\": 1, \"intGridValues\": [{\"value\": 1, "
               "\"identifier\": \"mud\"}]}]},"
               "\"levels\": [], \"worlds\": [{\"worldLayout\": \"LinearHorizontal\", \"levels\": ["
               "{\"identifier\": \"A\", \"pxWid\": 16, \"pxHei\": 8, \"layerInstances\": null, \"externalRelPath\": "
               "\"game/A.ldtkl\"},"
               "{\"identifier\": \"B\", \"pxWid\": 16, \"pxHei\": 8, \"externalRelPath\": \"game/A.ldtkl\"}]}]}");
    assert_import_refused("game.ldtk", "level 'A': cannot read the level game/A.ldtkl");
    write_file(
        "game/A.ldtkl",
        "{\"identifier\": \"A\", \"pxHei\": 8, \"layerInstances\": [{\"__identifier\": \"G\", \"__type\": \"IntGrid\","
        "\"layerDefUid\": 1, \"__cWid\": 2, \"__cHei\": 1, \"__gridSize\": 8, \"intGridCsv\": [0, 1]}]}");
    imported("game.ldtk --level A,B");
    assert_solid_at(1.5, 0.5, "A.G");
    assert_solid_at(2.5, 0.5, "");
    assert_solid_at(3.5, 0.5, "B.G");
    imported("game/A.ldtkl");
    assert_contains(read_file("_level.yaml"), "{material: mud}");
    shell_expecting(0, "sed 's/0, 1]/0, 1, 1]/' game/A.ldtkl > long.ldtkl");
    assert_import_refused("long.ldtkl", "layer 'G': it has 3 values, and its size gives 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(values_and_entities_are_placed),
        test_in_folder(a_value_takes_the_material_of_its_name),
        test_in_folder(options_pick_levels_and_values),
        test_in_folder(levels_may_be_files_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
