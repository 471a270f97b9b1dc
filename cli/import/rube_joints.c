// R.U.B.E.'s joints. Each has references only where the pose in the file is not its zero.
#include "import/rube.h"

#include "geometry/plane.h"
#include "geometry/trigonometry.h"

typedef struct joint_builder {
    importer *in;
    const json_t *given;
    json_t *entry;
    tp_pose a, b;
    double turn;         // b's angle less a's, through whole turns
    float rate;          // steps in a second
    const json_t *named; // the entries of the file's joints, by their places; null for one that there is not
} joint_builder;

static float number(const joint_builder *self, const char *key) {
    return rube_number(self->in, self->given, key, 0);
}

static tp_vec2 vector(const joint_builder *self, const char *key) {
    return rube_vector(self->in, self->given, key);
}

static void set_number(const joint_builder *self, const char *key, float value) {
    json_object_set_new(self->entry, key, rube_json_number(value));
}

static void set_vector(const joint_builder *self, const char *key, tp_vec2 value) {
    json_object_set_new(self->entry, key, rube_json_vector(value));
}

static void set_anchors(const joint_builder *self) {
    set_vector(self, "anchor_a", vector(self, "anchorA"));
    set_vector(self, "anchor_b", vector(self, "anchorB"));
}

static void set_reference(const joint_builder *self) {
    float reference = number(self, "refAngle");
    if (fabs(self->turn - (double)reference) > 1e-6) set_number(self, "reference_angle", reference);
}

static void set_limits(const joint_builder *self) {
    float lower = number(self, "lowerLimit"), upper = number(self, "upperLimit");
    if (flag_at(self->given, "enableLimit", false))
        set_vector(self, "limits", (tp_vec2){fminf(lower, upper), fmaxf(lower, upper)});
}

static void set_motor(const joint_builder *self, const char *force) {
    if (!flag_at(self->given, "enableMotor", false)) return;
    json_object_set_new(self->entry, "motor",
                        json_pack("{s:o, s:o}", "speed", rube_json_number(number(self, "motorSpeed")), "max_force",
                                  rube_json_number(fabsf(number(self, force)))));
}

// A frequency of 0 is no spring. `prefix` goes before the spring's keys.
static void set_spring(const joint_builder *self, const char *prefix, float hertz, float ratio) {
    if (!(hertz > 0)) return;
    json_object_set_new(self->entry, "spring",
                        json_pack("{s+:o, s+:o}", prefix, "hertz", rube_json_number(hertz), prefix, "damping_ratio",
                                  rube_json_number(fmaxf(ratio, 0))));
}

static void set_axis(const joint_builder *self) {
    tp_vec2 axis = vector(self, json_object_get(self->given, "localAxisA") ? "localAxisA" : "localAxis1");
    if (plane_equal(axis, (tp_vec2){0})) import_refuse(self->in, "its axis has no length");
    set_vector(self, "axis", axis);
    tp_vec2 apart =
        tp_sub(tp_to_world(self->b, vector(self, "anchorB")), tp_to_world(self->a, vector(self, "anchorA")));
    float along = tp_dot(apart, tp_rotate(self->a.rotation, plane_unit(axis)));
    if (fabsf(along) > 1e-6f) set_number(self, "reference_translation", 0);
}

// ---- The types

static void read_revolute(const joint_builder *self) {
    set_anchors(self);
    set_reference(self);
    set_limits(self);
    set_motor(self, "maxMotorTorque");
}

static void read_prismatic(const joint_builder *self) {
    set_anchors(self);
    set_reference(self);
    set_axis(self);
    set_limits(self);
    set_motor(self, "maxMotorForce");
}

static void read_wheel(const joint_builder *self) {
    set_anchors(self);
    set_axis(self);
    set_spring(self, "", number(self, "springFrequency"), number(self, "springDampingRatio"));
    set_motor(self, "maxMotorTorque");
}

static void read_distance(const joint_builder *self) {
    set_anchors(self);
    set_number(self, "length", fmaxf(number(self, "length"), 0));
    set_spring(self, "", number(self, "frequency"), number(self, "dampingRatio"));
}

static void read_rope(const joint_builder *self) {
    set_anchors(self);
    set_number(self, "length", fmaxf(number(self, "maxLength"), 0));
}

// Box2D's is soft in its angle alone.
static void read_weld(const joint_builder *self) {
    set_anchors(self);
    set_reference(self);
    set_spring(self, "angular_", number(self, "frequency"), number(self, "dampingRatio"));
}

static void read_friction(const joint_builder *self) {
    set_anchors(self);
    set_number(self, "max_force", fabsf(number(self, "maxForce")));
    set_number(self, "max_torque", fabsf(number(self, "maxTorque")));
}

// Box2D's closes a share of its error in each step. A critically damped spring of w = 2 share / dt trails a moving goal
// by as much. Before R.U.B.E. 1.7 the offset was written as the first anchor.
static void read_motor(const joint_builder *self) {
    set_vector(self, "anchor_a",
               vector(self, json_object_get(self->given, "linearOffset") ? "linearOffset" : "anchorA"));
    set_reference(self);
    set_spring(self, "", fminf(number(self, "correctionFactor"), 1) * self->rate / (float)PI, 1);
    set_number(self, "max_force", fabsf(number(self, "maxForce")));
    set_number(self, "max_torque", fabsf(number(self, "maxTorque")));
}

// Its anchor is a point of the world.
static void read_mouse(const joint_builder *self) {
    json_object_del(self->entry, "a");
    json_object_del(self->entry, "collide");
    set_vector(self, "anchor", vector(self, "anchorB"));
    set_vector(self, "target", vector(self, "target"));
    set_number(self, "max_force", fabsf(number(self, "maxForce")));
    set_spring(self, "", number(self, "frequency"), number(self, "dampingRatio"));
}

static void read_pulley(const joint_builder *self) {
    set_anchors(self);
    set_vector(self, "ground_a", vector(self, "groundAnchorA"));
    set_vector(self, "ground_b", vector(self, "groundAnchorB"));
    float ratio = number(self, "ratio"), length = number(self, "lengthA") + ratio * number(self, "lengthB");
    if (!(ratio > 0)) import_refuse(self->in, "its ratio is not above 0");
    set_number(self, "ratio", ratio);
    if (length > 0 && length < 1e30f) set_number(self, "length", length);
}

static json_t *coupled_name(const joint_builder *self, const char *key) {
    const json_t *entry = json_array_get(self->named, (size_t)whole_at(self->in, self->given, key, 0));
    if (strcmp(text_at(entry, "type"), "hinge") != 0 && strcmp(text_at(entry, "type"), "slider") != 0)
        import_refuse(self->in, "'%s' is not a revolute or a prismatic joint", key);
    return json_object_get(entry, "name");
}

// Box2D's holds first + ratio * second.
static void read_gear(const joint_builder *self) {
    json_t *first = coupled_name(self, "joint1"), *second = coupled_name(self, "joint2");
    json_object_set_new(self->entry, "couples", json_pack("[O?, O?]", first, second));
    if (fabsf(number(self, "ratio")) < 1e-30f) import_refuse(self->in, "its ratio is 0");
    if (self->in->status == EXIT_OK) set_number(self, "ratio", -1 / number(self, "ratio"));
}

static const struct joint_reader {
    const char *given, *type;
    void (*read)(const joint_builder *self);
} readers[] = {
    {"revolute", "hinge", read_revolute}, {"prismatic", "slider", read_prismatic},
    {"wheel", "wheel", read_wheel},       {"distance", "distance", read_distance},
    {"rope", "rope", read_rope},          {"weld", "weld", read_weld},
    {"friction", "motor", read_friction}, {"motor", "motor", read_motor},
    {"mouse", "target", read_mouse},      {"pulley", "pulley", read_pulley},
    {"gear", "gear", read_gear},
};

// ---- Any joint

// Returns the body's angle.
static double attach(joint_builder *self, const json_t *world, const char *key, const char *end, tp_pose *pose) {
    importer *in = self->in;
    int64_t index = whole_at(in, self->given, key, 0);
    const json_t *body = json_array_get(json_object_get(world, "body"), (size_t)index);
    if (!body)
        import_refuse(in, "'%s' is %lld, and there are %zu bodies", key, (long long)index, json_array_size(in->bodies));
    json_object_set(self->entry, end, json_object_get(json_array_get(in->bodies, (size_t)index), "name"));
    float angle = rube_number(in, body, "angle", 0);
    *pose = (tp_pose){rube_vector(in, body, "position"), tp_rotation_from_angle(angle)};
    return angle;
}

// Null if it is left out.
static json_t *read_joint(joint_builder self, const json_t *world, size_t index) {
    importer *in = self.in;
    const char *type = text_at(self.given, "type"), *wanted = text_at(self.given, "name");
    const char *name = import_name(in, in->joint_names, NULL, *wanted ? wanted : import_text(in, "joint%zu", index));
    const struct joint_reader *reader = readers;
    while (reader < readers + COUNT_OF(readers) && strcmp(reader->given, type) != 0) reader++;
    in->place = import_text(in, "joint '%s'", name);
    rube_name_properties(in, self.given);
    if (reader == readers + COUNT_OF(readers)) {
        import_leave_out(in, "joints of an unknown type", "%s (%s)", name, type);
        return json_null();
    }
    self.entry = json_pack("{s:s, s:s}", "name", name, "type", reader->type);
    if (reader->read != read_gear) {
        double angle_a = attach(&self, world, "bodyA", "a", &self.a);
        self.turn = attach(&self, world, "bodyB", "b", &self.b) - angle_a;
        if (flag_at(self.given, "collideConnected", false)) json_object_set(self.entry, "collide", json_true());
    }
    reader->read(&self);
    if (json_equal(json_object_get(self.entry, "a"), json_object_get(self.entry, "b")))
        import_leave_out(in, "joints of a body to itself", "%s", name);
    else if (import_spend_points(in, 8))
        json_array_append(in->joints, self.entry);
    return self.entry;
}

void rube_add_joints(importer *self, const json_t *world, float rate) {
    json_t *named = json_array();
    for (int gears = 0; gears < 2; gears++) {
        FOR_EACH_ITEM(self, given, list_at(self, world, "joint")) {
            if (!gears) json_array_append(named, json_null());
            if ((strcmp(text_at(given, "type"), "gear") == 0) == gears)
                json_array_set_new(
                    named, given_index,
                    read_joint((joint_builder){self, given, .rate = rate, .named = named}, world, given_index));
        }
    }
    json_decref(named);
}
