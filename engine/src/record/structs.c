/* The layout of each struct that a call takes. A def's own table gives its values, so only its pointers are here. A
 * test fails until every byte of each struct is accounted for. */
#include "record/layout.h"

#include "batch/batch.h"

#define LAYOUT(type, ...) const layout tpi_layout_##type = {#type, sizeof(type), __VA_ARGS__}
/* clang-format off */
#define VALUES(...) (const field[]){__VA_ARGS__, {0}}
#define POINTERS(...) (const pointer[]){__VA_ARGS__, {0}}
#define SPARE(type, member) FIELD(type, member, IGNORED)

LAYOUT(tp_settings, tpi_settings_fields);
LAYOUT(tp_body_def, tpi_body_def_fields);
LAYOUT(tp_joint_def, tpi_joint_def_fields);
LAYOUT(tp_shape_def, tpi_shape_def_fields,
       POINTERS(POINTER_IN(tp_shape_def, inline_geometry, tp_geometry_def, .length = 1)));

#define MATERIAL_IN(type, path)                                                                                        \
    VALUE_IN(type, path()friction), VALUE_IN(type, path()restitution), VALUE_IN(type, path()friction_combine),         \
    VALUE_IN(type, path()restitution_combine), VALUE_IN(type, path()surface_speed),                                    \
    VALUE_IN(type, path()rolling_resistance), VALUE_IN(type, path()break_impulse), SPARE(type, path()reserved)
#define ITSELF()
#define ITS_MATERIAL() material.

LAYOUT(tp_material, VALUES(MATERIAL_IN(tp_material, ITSELF)));

LAYOUT(tp_filter,
       VALUES(VALUE_IN(tp_filter, layer), VALUE_IN(tp_filter, mask), VALUE_IN(tp_filter, group),
              SPARE(tp_filter, reserved)));

LAYOUT(tp_field,
       VALUES(VALUE_IN(tp_field, gravity), VALUE_IN(tp_field, attraction), VALUE_IN(tp_field, density),
              VALUE_IN(tp_field, drag), VALUE_IN(tp_field, flow), VALUE_IN(tp_field, use_gravity),
              SPARE(tp_field, reserved)));

LAYOUT(tp_explosion,
       VALUES(VALUE_IN(tp_explosion, mask), VALUE_IN(tp_explosion, position), VALUE_IN(tp_explosion, radius),
              VALUE_IN(tp_explosion, falloff), VALUE_IN(tp_explosion, impulse), SPARE(tp_explosion, reserved)));

LAYOUT(tp_query_filter,
       VALUES(VALUE_IN(tp_query_filter, mask), VALUE_IN(tp_query_filter, layer), VALUE_IN(tp_query_filter, ignore),
              VALUE_IN(tp_query_filter, sensors), VALUE_IN(tp_query_filter, hit_inside),
              SPARE(tp_query_filter, reserved)));

LAYOUT(tp_cell_kind,
       VALUES(MATERIAL_IN(tp_cell_kind, ITS_MATERIAL), VALUE_IN(tp_cell_kind, overrides),
              VALUE_IN(tp_cell_kind, first_point), VALUE_IN(tp_cell_kind, point_count), VALUE_IN(tp_cell_kind, tag),
              VALUE_IN(tp_cell_kind, one_way), SPARE(tp_cell_kind, reserved)));

LAYOUT(tp_cell_edit,
       VALUES(VALUE_IN(tp_cell_edit, column), VALUE_IN(tp_cell_edit, row), VALUE_IN(tp_cell_edit, cell)));

static uint64_t count_cells(const void *def) {
    return cell_count(def);
}

/* Only a sound def says how long its arrays are. */
static void narrow_geometry(void *copy) {
    tp_geometry_def *def = copy;
    *def = tpi_outline_check(def) == TP_OK ? tpi_used_fields(def) : (tp_geometry_def){0};
}

LAYOUT(tp_geometry_def,
       VALUES(VALUE_IN(tp_geometry_def, kind), VALUE_IN(tp_geometry_def, radius), VALUE_IN(tp_geometry_def, size),
              VALUE_IN(tp_geometry_def, point_count), VALUE_IN(tp_geometry_def, columns),
              VALUE_IN(tp_geometry_def, rows), VALUE_IN(tp_geometry_def, loop), VALUE_IN(tp_geometry_def, one_sided),
              SPARE(tp_geometry_def, unused), VALUE_IN(tp_geometry_def, hole_count),
              VALUE_IN(tp_geometry_def, kind_count), SPARE(tp_geometry_def, reserved)),
       POINTERS(POINTER_IN(tp_geometry_def, points, tp_vec2, .length_at = offsetof(tp_geometry_def, point_count)),
                POINTER_IN(tp_geometry_def, cells, uint8_t, .length_of = count_cells),
                POINTER_IN(tp_geometry_def, holes, uint32_t, .length_at = offsetof(tp_geometry_def, hole_count)),
                POINTER_IN(tp_geometry_def, kinds, tp_cell_kind, .length_at = offsetof(tp_geometry_def, kind_count))),
       narrow_geometry);

static void narrow_command(void *copy) {
    tpi_command_narrow(copy);
}

LAYOUT(tp_command,
       VALUES(VALUE_IN(tp_command, kind), VALUE_IN(tp_command, flags), VALUE_IN(tp_command, body),
              VALUE_IN(tp_command, shape), VALUE_IN(tp_command, joint), VALUE_IN(tp_command, tag),
              VALUE_IN(tp_command, place), VALUE_IN(tp_command, place_a), VALUE_IN(tp_command, vector),
              VALUE_IN(tp_command, point), VALUE_IN(tp_command, scalar), VALUE_IN(tp_command, option),
              VALUE_IN(tp_command, other), SPARE(tp_command, reserved)),
       POINTERS(POINTER_IN(tp_command, body_def, tp_body_def, .length = 1),
                POINTER_IN(tp_command, shape_def, tp_shape_def, .length = 1),
                POINTER_IN(tp_command, joint_def, tp_joint_def, .length = 1),
                POINTER_IN(tp_command, filter, tp_query_filter, .length = 1),
                POINTER_IN(tp_command, name, char, .length = 0)),
       narrow_command);
/* clang-format on */
