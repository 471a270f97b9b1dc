/* prefab/ adds the contents of a save to a live world. A prefab is a world that is never stepped, and a copy is made
 * through the public calls, as a game would make it, so that a recording holds those and needs no prefab. */
#include "def/def.h"
#include "world/world.h"

#include <string.h>

struct tp_prefab {
    tp_world *world;
    key_array groups; /* the filter groups that it uses, each once and in order */
};

static tp_status list_groups(tp_prefab *prefab) {
    tp_world *own = prefab->world;
    key_array *groups = &prefab->groups;
    TP_TRY(array_reserve(&own->memory, groups, 2 * (size_t)own->shapes.table.head.alive + 1));
    FOR_EACH_ROW (index, &own->shapes) {
        array_push(groups, own->shapes.records[index].group);
    }
    tpi_sort_keys(groups->items, groups->items + groups->count, groups->count, ALL_BITS);
    uint32_t count = groups->count;
    groups->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (groups->items[i] != (groups->count > 0 ? groups->items[groups->count - 1] : 0)) {
            array_push(groups, groups->items[i]);
        }
    }
    return TP_OK;
}

static tp_status fill_prefab(tp_world *own, const void *bytes, size_t size, tp_prefab **out) {
    tp_prefab *made;
    TP_TRY(tp_world_load(own, bytes, size));
    TP_TRY(tpi_memory_zeroed(&own->memory, &made, sizeof *made));
    made->world = own;
    TP_TRY(list_groups(made));
    *out = made;
    return TP_OK;
}

tp_status tp_prefab_create(const tp_world *world, const void *bytes, size_t size, tp_prefab **out) {
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(out);
    tp_world_def def = tp_world_def_default();
    def.allocator = world->memory.hooks;
    def.id = 1; /* so that it uses up none; the load brings its own */
    tp_world *own;
    TP_TRY(tp_world_create(&def, &own));
    tp_status status = fill_prefab(own, bytes, size, out);
    if (status != TP_OK) {
        tp_world_destroy(own);
    }
    return status;
}

void tp_prefab_destroy(tp_prefab *prefab) {
    tp_world_destroy(prefab != NULL ? prefab->world : NULL);
}

tp_prefab_def tp_prefab_def_default(void) {
    return (tp_prefab_def){0};
}

uint32_t tp_prefab_part_count(const tp_prefab *prefab) {
    return prefab != NULL ? prefab->world->bodies.table.head.alive + prefab->world->joints.table.head.alive : 0;
}

typedef struct copying {
    tp_world *world;
    const tp_world *from;
    const key_array *groups;
    tp_prefab_def def;
    tp_pose pose;
    uint32_t first_group;
    tp_body *bodies; /* what was made of each row of the prefab */
    tp_joint *joints;
} copying;

static uint64_t tag_for(const copying *job, uint64_t saved) {
    return job->def.tag != 0 ? job->def.tag : saved;
}

static tp_status copy_shape(const copying *job, uint32_t index, tp_body body) {
    tp_shape_def def;
    tp_geometry_def geometry;
    TP_TRY(tp_shape_get_def(job->from, shape_handle(job->from, index), &def));
    TP_TRY(tp_shape_get_geometry(job->from, shape_handle(job->from, index), &geometry));
    def.geometry = (tp_geometry){0};
    def.inline_geometry = &geometry;
    def.tag = tag_for(job, def.tag);
    if (def.filter.group != 0 && !job->def.keep_groups) {
        uint32_t place = lower_bound(job->groups->items, job->groups->count, def.filter.group);
        def.filter.group = (job->first_group + place) | 1u << 31;
    }
    def.one_way_normal = rotate(job->pose.rotation, def.one_way_normal);
    def.field.gravity = rotate(job->pose.rotation, def.field.gravity);
    def.field.flow = rotate(job->pose.rotation, def.field.flow);
    return tp_shape_create(job->world, body, &def, NULL);
}

static tp_status copy_body(const copying *job, uint32_t index) {
    tp_body_def def;
    TP_TRY(tp_body_get_def(job->from, body_handle(job->from, index), &def));
    def.tag = tag_for(job, def.tag);
    def.position = to_world(job->pose, def.position);
    def.angle += job->def.angle;
    def.velocity =
        add(rotate(job->pose.rotation, def.velocity), def.type == TP_DYNAMIC ? job->def.velocity : (vec2){0});
    def.asleep = false;
    TP_TRY(tp_body_create(job->world, &def, &job->bodies[index]));
    FOR_EACH_SHAPE (each, job->from, index) {
        TP_TRY(copy_shape(job, each, job->bodies[index]));
    }
    const char *name = tpi_name_text(job->from, job->from->bodies.names[index]);
    return name[0] != '\0' ? tp_body_set_name(job->world, job->bodies[index], name) : TP_OK;
}

/* Moves what a def gives in the world's frame. */
static void place_joint(const copying *job, tp_joint_def *def) {
    tp_joint_type type = def->type;
    bool is_to_world = def->a.bits == 0 && type != TP_JOINT_GEAR;
    if (type == TP_JOINT_TARGET) {
        def->target = to_world(job->pose, def->target);
    } else if (is_to_world) {
        def->anchor_a = type != TP_JOINT_GROOVE ? to_world(job->pose, def->anchor_a) : def->anchor_a;
        def->axis =
            type == TP_JOINT_SLIDER || type == TP_JOINT_WHEEL ? rotate(job->pose.rotation, def->axis) : def->axis;
        def->velocity = rotate(job->pose.rotation, def->velocity);
        def->reference_angle += def->use_reference_angle ? job->def.angle : 0;
    }
    for (int end = 0; end < 2 && (type == TP_JOINT_PULLEY || (type == TP_JOINT_GROOVE && is_to_world)); end++) {
        def->groove[end] = to_world(job->pose, def->groove[end]);
    }
}

/* A gear is younger than the joints that it couples, so they have been copied. */
static tp_status copy_joint(const copying *job, uint32_t index) {
    tp_joint_def def;
    TP_TRY(tp_joint_get_def(job->from, joint_handle(job->from, index), &def));
    tpi_drop_idle_settings(&def, settings_of_joint(job->from, index));
    place_joint(job, &def);
    for (int side = 0; side < LEG_COUNT; side++) {
        def.couples[side] = job->joints[find_joint(job->from, def.couples[side])];
    }
    def.tag = tag_for(job, def.tag);
    def.a = job->bodies[find_body(job->from, def.a)];
    def.b = job->bodies[find_body(job->from, def.b)];
    TP_TRY(tp_joint_create(job->world, &def, &job->joints[index]));
    const char *name = tpi_name_text(job->from, job->from->joints.names[index]);
    return name[0] != '\0' ? tp_joint_set_name(job->world, job->joints[index], name) : TP_OK;
}

/* Making a joint wakes its bodies, so sleepers are put back last. */
static tp_status copy_all(copying *job) {
    const tp_world *from = job->from;
    TP_TRY(tpi_memory_zeroed(&job->world->memory, &job->bodies, from->bodies.table.head.used * sizeof(tp_body)));
    TP_TRY(tpi_memory_zeroed(&job->world->memory, &job->joints, from->joints.table.head.used * sizeof(tp_joint)));
    FOR_EACH_ROW (index, &from->bodies) {
        TP_TRY(copy_body(job, index));
    }
    FOR_EACH_ROW (index, &from->joints) {
        TP_TRY(copy_joint(job, index));
    }
    FOR_EACH_ROW (index, &from->bodies) {
        bool sleeps = job->def.keep_asleep && (flags_of(from, index) & BODY_ASLEEP);
        TP_TRY(sleeps ? tp_body_sleep(job->world, job->bodies[index]) : TP_OK);
    }
    return TP_OK;
}

static void list_parts(const copying *job, tp_prefab_part *parts, uint32_t capacity) {
    const tp_world *from = job->from;
    uint32_t count = 0;
    FOR_EACH_ROW (index, &from->bodies) {
        if (count < capacity) {
            parts[count++] = (tp_prefab_part){tpi_name_text(from, from->bodies.names[index]), job->bodies[index]};
        }
    }
    FOR_EACH_ROW (index, &from->joints) {
        if (count < capacity) {
            parts[count++] =
                (tp_prefab_part){tpi_name_text(from, from->joints.names[index]), .joint = job->joints[index]};
        }
    }
}

static tp_status check_prefab_def(const tp_prefab_def *def) {
    TP_TRY(tpi_check_length("position", def->position));
    TP_TRY(tpi_check_finite("angle", def->angle));
    TP_TRY(tpi_check_vector("velocity", def->velocity));
    return tpi_check_reserved("tp_prefab_def", def->reserved, sizeof def->reserved);
}

/* Every piece takes a serial, so no two copies can have a group in common. */
tp_status tp_world_add_prefab(tp_world *world, const tp_prefab *prefab, const tp_prefab_def *def, tp_prefab_part *parts,
                              uint32_t capacity, uint32_t *count) {
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(prefab);
    USE_STANDARD_FLOAT_MODE();
    TP_TRY(tpi_check_buffer(parts, capacity, count));
    copying job = {world, prefab->world, &prefab->groups, def != NULL ? *def : tp_prefab_def_default(),
                   .first_group = world->next_serial};
    TP_TRY(check_prefab_def(&job.def));
    job.pose = (tp_pose){job.def.position, tpi_rotation_of(job.def.angle)};
    tp_status status = copy_all(&job);
    *count = status == TP_OK ? tp_prefab_part_count(prefab) : 0;
    list_parts(&job, parts, min_u32(capacity, *count));
    for (uint32_t i = 0; status != TP_OK && job.bodies != NULL && i < job.from->bodies.table.head.used; i++) {
        (void)tp_body_destroy(world, job.bodies[i]);
    }
    tpi_memory_release(&world->memory, &job.bodies);
    tpi_memory_release(&world->memory, &job.joints);
    return status;
}

static tp_prefab_part find_part(const tp_prefab_part *parts, uint32_t count, const char *name, bool is_joint) {
    for (uint32_t i = 0; parts != NULL && name != NULL && i < count; i++) {
        if ((is_joint ? parts[i].joint.bits : parts[i].body.bits) != 0 && strcmp(parts[i].name, name) == 0) {
            return parts[i];
        }
    }
    return (tp_prefab_part){0};
}

tp_body tp_prefab_find_body(const tp_prefab_part *parts, uint32_t count, const char *name) {
    return find_part(parts, count, name, false).body;
}

tp_joint tp_prefab_find_joint(const tp_prefab_part *parts, uint32_t count, const char *name) {
    return find_part(parts, count, name, true).joint;
}
