// Tiled's maps. The expected places are worked out from its reference: Y down, and tiles anchored at the lower left.
#include "support/imported.h"

#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>

// 10 pixels to a tile.
static void write_map(int width, int height, const char *inside) {
    char *text =
        string_printf("<map orientation='orthogonal' width='%d' height='%d' tilewidth='10' tileheight='10'>%s</map>",
                      width, height, inside);
    write_file("m.tmx", text);
    free(text);
}

static void write_packed(int width, const char *method, const uint8_t *bytes, size_t size) {
    size_t packed_size = size + 1000;
    uint8_t *packed = memory_zeroed(packed_size, 1);
    if (strcmp(method, "zstd") == 0) {
        packed_size = ZSTD_compress(packed, packed_size, bytes, size, 1);
    } else if (*method) {
        z_stream stream = {(Bytef *)(uintptr_t)bytes, (uInt)size, .next_out = packed, .avail_out = (uInt)packed_size};
        deflateInit2(&stream, 1, Z_DEFLATED, *method == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        packed_size = stream.total_out;
        deflateEnd(&stream);
    } else {
        memcpy(packed, bytes, packed_size = size);
    }
    char *digits = memory_zeroed(BASE64_ENCODE_RAW_LENGTH(packed_size) + 1, 1);
    base64_encode_raw(digits, packed_size, packed);
    char *layer = string_printf("<layer name='L'><data encoding='base64' compression='%s'>\n  %s\n</data></layer>",
                                method, digits);
    write_map(width, 1, layer);
    free(layer);
    free(digits);
    free(packed);
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    const char *methods[] = {"", "zlib", "gzip", "zstd"};
    const uint8_t bytes[] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0x80, 0, 0, 0, 0x10};
    for (size_t i = 0; i < COUNT_OF(methods) + 2; i++) {
        if (i < COUNT_OF(methods))
            write_packed(4, methods[i], bytes, sizeof bytes);
        else
            write_map(4, 1,
                      i % 2 ? "<layer name='L'><data><tile gid='1'/><tile/><tile gid='9'/><tile/></data></layer>"
                            : "<layer name='L'><data encoding='csv'>1,0,\r\n2147483904,0</data></layer>");
        imported("m.tmx");
        assert_contains(read_file("_level.yaml"), "rows: |\n        #.#.\n");
    }
}

static void bombs_and_damaged_data_are_refused(void **state) {
    (void)state;
    enum { BOMB = 32 << 20 };
    const char *methods[] = {"zlib", "gzip", "zstd"};
    uint8_t *zeros = memory_zeroed(BOMB, 1);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        write_packed(4, methods[i], zeros, BOMB);
        assert_import_refused("m.tmx", "layer 'L': its data holds more than the 4 tiles");
        write_packed(4, methods[i], zeros, 12);
        assert_import_refused("m.tmx", "holds 3 tiles, and its size gives 4");
    }
    free(zeros);
    const char *const cases[][2] = {
        {"<data encoding='base64' compression='zlib'>AAAAAAAA</data>", "zlib data is damaged"},
        {"<data encoding='base64' compression='lzma'>AAAA</data>", "'lzma' is not zlib"},
        {"<data encoding='base64'>A?AA</data>", "not valid base64"},
        {"<data encoding='csv'>1,x</data>", "tile 2 of its data is not a number"},
        {"<data encoding='csv'>1,1,1</data>", "more than the 2 tiles"},
        {"<data><chunk x='0' width='1' height='1'>1</chunk><chunk x='900000' width='1' height='1'>1</chunk></data>",
         "past the limit"},
        {"<data>", "not valid XML at line 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *layer = string_printf("<layer name='L'>%s</layer>", cases[i][0]);
        write_map(2, 1, layer);
        free(layer);
        assert_import_refused("m.tmx", cases[i][1]);
    }
    write_map(100000, 100000, "");
    assert_import_refused("m.tmx", "100000 by 100000 cells is past the limit");
}

// The tile's shape is at x from 0 to 2 and y from 0 to 6, so each of the eight flips puts it elsewhere.
static void flips_move_a_tiles_shape(void **state) {
    (void)state;
    for (uint32_t flips = 0; flips < 8; flips++) {
        char *inside =
            string_printf("<tileset firstgid='5' tilewidth='10' tileheight='10'><tile id='2'><objectgroup><object "
                          "width='2' height='6'/>"
                          "</objectgroup></tile></tileset><layer name='L'><data encoding='csv'>%u</data></layer>",
                          flips << 29 | 7);
        write_map(1, 1, inside);
        free(inside);
        imported("m.tmx");
        double x = flips & 1 ? 0.3 : 0.1, y = flips & 1 ? 0.1 : 0.3;
        x = flips & 4 ? 1 - x : x;
        y = flips & 2 ? y : 1 - y;
        assert_solid_at(x, y, "L");
        assert_solid_at(1 - x, y, "");
        assert_solid_at(x, 1 - y, "");
    }
}

static void chunks_groups_and_large_tiles_are_placed(void **state) {
    (void)state;
    imported(LEVELS "yard.tmj");
    assert_solid_at(7, 1.5, "Stones"); // column -4, moved by 10.5 and up by 1
    assert_solid_at(7.7, 1.8, "Stones");
    assert_solid_at(8.2, 1.2, "");
    assert_solid_at(16.4, 3.9, "Stones"); // the far corner of the tile of 2 by 3 cells
    assert_solid_at(16.6, 3.9, "");
    assert_solid_at(16.4, 4.1, "");
    imported(LEVELS "yard.tmj --scale 5");
    assert_solid_at(32.9, 7.9, "Stones");
    assert_solid_at(33.1, 7.9, "");
}

static void objects_keep_their_shapes(void **state) {
    (void)state;
    const char *report = imported(LEVELS "yard.tmj");
    assert_contains(report, "texts: Things.sign\n");
    assert_contains(report, "custom properties: loot\n");
    assert_contains(report, "cross themselves: Things.knot\n");
    assert_level_passes("steps: 1\nexpect:\n"
                        "  - {at: 0, body: Things.beam, x: -0.5 +- 1e-5, y: 12 +- 1e-5, angle: -pi/2 +- 1e-5}\n"
                        "  - {ray: {from: [9, 13], to: [12, 13]}, hit: Things.egg, x: 10 +- 1e-3}\n"
                        "  - {ray: {from: [12, 20], to: [12, 13]}, hit: Things.egg, y: 14 +- 1e-3}\n"
                        "  - {ray: {from: [21, 20], to: [21, 0]}, hit: Things.notch, y: 11 +- 1e-3}\n"
                        "  - {ray: {from: [31.5, 20], to: [31.5, 0]}, hit: Things.wire, y: 11.5 +- 1e-3}\n"
                        "  - {ray: {from: [40, 14], to: [50, 14]}, hit: Things.lamp, x: 43 +- 1e-3}\n"
                        "  - {ray: {from: [50, 20], to: [50, 0]}, hit: none}\n"
                        "  - {body: Things.start, x: 50 +- 1e-5, y: 12 +- 1e-5}\n"
                        "  - {body: Things.crate, mass: 6 +- 1e-4, vy: ..-0.1}\n");
}

static void a_template_brings_its_own_tileset(void **state) {
    (void)state;
    write_file("art/set.tsj",
               "{\"type\": \"tileset\", \"tilewidth\": 10, \"tileheight\": 10, \"objectalignment\": \"topright\","
               "\"tiles\": [{\"id\": 0, \"type\": \"post\"}]}");
    write_file("art/t/post.tx",
               "<template><tileset firstgid='1' source='..\\set.tsj'/><object gid='1' width='10' height='20'>"
               "<properties><property name='bodyType' value='dynamic'/><property name='density' "
               "value='2'/></properties></object></template>");
    write_map(9, 9,
              "<objectgroup name='O'><object template='art/t/post.tx' x='30' y='10'/><object template='art/t/post.tx' "
              "x='80' width='30'>"
              "<properties><property name='density' value='5'/></properties></object></objectgroup>");
    imported("m.tmx");
    assert_level_passes("expect:\n  - {at: 0, body: O.post, x: 2.5 +- 1e-5, y: 7 +- 1e-5, mass: 4 +- 1e-4}\n"
                        "  - {at: 0, body: O.post_2, x: 6.5 +- 1e-5, mass: 30 +- 1e-3}\n");
    assert_contains(shell_expecting(2, "topple import m.tmx -o art/set.tsj").err, "it is an input");
}

static void what_is_missing_or_endless_is_refused(void **state) {
    (void)state;
    write_map(1, 1, "<tileset firstgid='1' source='gone.tsx'/>");
    assert_import_refused("m.tmx", "cannot read the tileset gone.tsx");
    shell_expecting(0, "mkfifo gone.tsx");
    assert_import_refused("m.tmx", "not an ordinary file");
    shell_expecting(0, "rm gone.tsx; echo '{hunter2' > gone.tsx");
    assert_null(strstr(shell_expecting(2, "topple import m.tmx").err, "hunter2"));
    write_file("a.tx", "<template><object template='b.tx'/></template>");
    write_file("b.tx", "<template><object template='./a.tx'/></template>");
    write_map(1, 1, "<objectgroup name='O'><object id='4' template='a.tx'/></objectgroup>");
    assert_import_refused("m.tmx", "layer 'O', object 4: its templates form a cycle");
    assert_import_refused("a.tx", "it is a Tiled template");
    write_file("m.tmx", "<map orientation='hexagonal'/>");
    assert_import_refused("m.tmx", "its orientation is hexagonal");
    write_file("m.tmx", "<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>");
    assert_import_refused("m.tmx", "declares an entity");
}

static void the_map_or_the_options_say_what_is_solid(void **state) {
    (void)state;
    write_map(4, 1,
              "<layer name='Art'><data encoding='csv'>1,1,0,0</data></layer>"
              "<layer name='myCollisions' visible='0'><data encoding='csv'>0,0,2,3</data></layer>");
    assert_contains(imported("m.tmx"), "in layers: Art\n");
    assert_solid_at(0.5, 0.5, "");
    assert_solid_at(2.5, 0.5, "myCollisions");
    assert_contains(imported("m.tmx --layer art"), "does not name: myCollisions\n");
    assert_solid_at(0.5, 0.5, "Art");
    imported("m.tmx --solid 1,3");
    assert_solid_at(0.5, 0.5, "Art");
    assert_solid_at(2.5, 0.5, "");
    assert_solid_at(3.5, 0.5, "myCollisions");
    assert_import_refused("m.tmx --layer Art,Walls", "--layer 'Walls' picks nothing; there is Art, myCollisions");

    // In the form of before Tiled 1.2.
    write_file("m.json",
               "{\"width\": 2, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [{\"firstgid\": 1, "
               "\"tileproperties\": {\"1\": {\"collides\": true}}}], \"layers\": [{\"type\": \"tilelayer\", \"name\": "
               "\"L\", \"data\": [1, 2]}]}");
    imported("m.json");
    assert_solid_at(0.5, 0.5, "");
    assert_solid_at(1.5, 0.5, "L");
}

static void the_floor_of_a_full_layer_is_open(void **state) {
    (void)state;
    text_buffer layer = {0};
    text_append(&layer, "<layer name='L'><data encoding='csv'>2");
    for (int i = 1; i < 64; i++) text_append(&layer, ",7");
    text_append(&layer, "</data></layer>");
    write_map(8, 8, layer.chars);
    text_free(&layer);
    assert_contains(imported("m.tmx"), "tile 7 of L");
    assert_solid_at(0.5, 7.5, "L");
    assert_solid_at(4.5, 4.5, "");
}

static void names_stay_text(void **state) {
    (void)state;
    write_map(1, 1,
              "<objectgroup name='a.b (*)'><object name='x}&#10;steps: 1&#x2028;y: 2'/><object name='yes'/><object "
              "name='012'/>"
              "<object name='#3'/><object name='&amp;é, !x'><properties><property name='p&#10;steps: "
              "2&#x85;::error::'/></properties></object></objectgroup>");
    assert_contains(imported("m.tmx"), "custom properties: p steps: 2 :");
    assert_level_passes("expect:\n  - {body: a_b ___.yes, exists: true}\n  - {bodies: 5}\n");
    skip_unless("/usr/bin/python3 -c 'import yaml'");
    write_file("names.py", "import yaml\nscene = yaml.safe_load(open('_level.yaml', encoding='utf-8'))\n"
                           "assert list(scene) == ['description', 'groups']\n"
                           "names = [body['name'] for body in scene['groups'][0]['bodies']]\n"
                           "assert names == ['x} steps: 1 y: 2', 'yes', '012', '_3', '&\\xe9, !x'], names\n");
    shell_expecting(0, "/usr/bin/python3 names.py");
}

static void only_an_earlier_import_is_replaced(void **state) {
    (void)state;
    imported(LEVELS "cave.tmx");
    const char *json = imported(LEVELS "cave.tmx --json");
    assert_int_equal(json_integer_value(result_field(json, 0, "bodies")), 3);
    assert_non_null(json_object_get(result_field(json, 0, "left_out"), "image layers"));
    write_file("mine.yaml", "steps: 1\n");
    shell_expecting(2, "topple import " LEVELS "cave.tmx -o mine.yaml");
    assert_string_equal(read_file("mine.yaml"), "steps: 1\n");
    write_file("bad.tmx", "<map");
    shell_expecting(0, "cp _level.yaml before; ! topple import bad.tmx -o _level.yaml && cmp before _level.yaml");
}

// The first block of YAML in the page is the imported level, and the second the game.
static void the_manual_can_be_followed(void **state) {
    (void)state;
    shell_expecting(0, "for n in 1 2; do awk -v n=$n '/^```/ {on = /yaml/ && ++seen == n; next} on' "
                       "\"$SOURCE/docs/import.md\" > $n.yaml; done;"
                       "cp " LEVELS "cave.tmx . && topple import cave.tmx -o _cave.yaml && diff _cave.yaml 1.yaml");
    shell_expecting(0, "echo 'keys: {right: 1..200}\nexpect: [{body: hero, x: 14.7 +- 0.02, y: 1.45 +- 0.02}, {bodies: "
                       "2}]' >> 2.yaml && topple run --strict 2.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_encoding_gives_the_same_cells),
        test_in_folder(bombs_and_damaged_data_are_refused),
        test_in_folder(flips_move_a_tiles_shape),
        test_in_folder(chunks_groups_and_large_tiles_are_placed),
        test_in_folder(objects_keep_their_shapes),
        test_in_folder(a_template_brings_its_own_tileset),
        test_in_folder(what_is_missing_or_endless_is_refused),
        test_in_folder(the_map_or_the_options_say_what_is_solid),
        test_in_folder(the_floor_of_a_full_layer_is_open),
        test_in_folder(names_stay_text),
        test_in_folder(only_an_earlier_import_is_replaced),
        test_in_folder(the_manual_can_be_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
