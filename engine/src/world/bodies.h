/* Bodies, and the lists that say which of them the step visits. */
#ifndef TOPPLE_WORLD_BODIES_H
#define TOPPLE_WORLD_BODIES_H

#include "base/base.h"
#include "geometry/geometry.h"
#include "world/names.h"

/* Row 0 is the world itself: a static body at the origin, to which joints may be fixed. */
enum { WORLD_BODY = 0 };

enum {
    BODY_TYPE = 3, /* a tp_body_type */
    BODY_DISABLED = 1 << 2,
    BODY_ASLEEP = 1 << 3,
    BODY_FIXED_ROTATION = 1 << 4,
    BODY_BULLET = 1 << 5,
    BODY_SLEEPLESS = 1 << 6,
    BODY_JOINTED = 1 << 7,
    BODY_RESHAPED = 1 << 8,    /* its extents and contacts are out of date until the next step */
    BODY_FORCE_SPENT = 1 << 9, /* its force is that of the last step, and is kept only to be shown */
    BODY_TARGETED = 1 << 10,   /* by move_to */
    BODY_DROPPING = 1 << 11,   /* by drop_through, until the next step */
    BODY_FAST = 1 << 12,       /* too fast for speculative contacts, so its impacts are found by sweeping */
    BODY_GROUNDED = 1 << 13,
    BODY_QUEUED = 1 << 14, /* only within one call */
    BODY_LOCK_X = 1 << 24,
    BODY_LOCK_Y = 1 << 25,
    BODY_LOCKS = BODY_LOCK_X | BODY_LOCK_Y,
    /* For how many steps running its island has kept the Newton solve busy. Once it is full, it stays so. */
    BODY_BUSY_STEP = 1 << 26,
    BODY_HEAPED = 7 * BODY_BUSY_STEP,
};

/* What edits have left for the next step. These are not state: a restore starts them again from zero. */
enum {
    PENDING_MASS = 1 << 0,     /* `shaped` and the inertias are out of date: see tpi_body_settle_mass */
    PENDING_PAIRS = 1 << 1,    /* every piece is known to be in the list of refreshed pieces */
    PENDING_TELEPORT = 1 << 2, /* it is in the list of recent teleports */
};

/* Any bounds margin below zero is used up. */
#define MARGIN_USED_UP (-1.0f)

/* A quad, though not of floats. */
typedef struct body_status {
    uint32_t flags;
    float bounds_margin; /* how far its forecast may shift before a piece could leave its box */
    uint32_t colours;    /* a bit for each colour among its solved contacts */
    uint32_t first_piece;
} body_status;

/* What the step seldom reads. */
typedef struct body_record {
    vec2 scale;
    float given_mass, given_inertia; /* 0 where the shapes decide */
    mass_data shaped;                /* of the solid shapes; kept only while the body is dynamic */
    uint32_t first_shape;
    uint32_t first_joint, first_dormant; /* nodes: 2 * row + side */
    uint32_t place;                      /* in the awake or the kinematic list */
    uint32_t bulk_place;                 /* 1 + its first place in the bulk order, or 0 */
    uint32_t extra;
} body_record;

/* Each of these is a quad, so that lanes can gather it. */
typedef struct body_velocity {
    float x, y, spin; /* of the centre of mass */
    float sleep_time; /* seconds for which it has been slow enough to sleep */
} body_velocity;

/* All 0 unless the body is dynamic. */
typedef struct body_inertia {
    float inverse_mass, inverse_inertia;
    vec2 local_center; /* of mass */
} body_inertia;

typedef struct body_load {
    float x, y, torque; /* at the centre of mass */
    float gravity_scale;
} body_load;

typedef struct body_traits {
    float linear_damping, angular_damping;
    float max_extent; /* from the centre of mass to the furthest corner */
    float min_extent; /* the least half width of any piece */
} body_traits;

/* What one step leaves for the next to go on from. */
typedef struct body_carry {
    vec2 position;    /* what rounding has kept out of its pose, so that slow motion far from the origin adds up */
    float rest_speed; /* of its fastest point, which must stay steady for it to sleep */
    float slow_time;  /* seconds for which it has been slow, steady or not */
} body_carry;

/* How a body moves over one step. It repeats the extent, which turns the angle into a distance. */
typedef struct displacement {
    float x, y, angle; /* of the centre of mass */
    float max_extent;
} displacement;

/* The furthest that any point of the body goes. */
static inline float travel(displacement move) {
    return length((vec2){move.x, move.y}) + fabsf(move.angle) * move.max_extent;
}

static inline bool is_motionless(displacement move) {
    return move.x == 0 && move.y == 0 && move.angle == 0;
}

typedef struct body_table {
    table table;
    body_record *records;
    body_status *statuses;
    uint64_t *tags;
    tp_pose *poses;      /* of the origin */
    tp_pose *last_poses; /* before the last step */
    body_velocity *velocities;
    body_inertia *inertias;
    body_load *loads;
    body_traits *traits;
    displacement *forecasts; /* expected of one step; 0 unless it is awake or kinematic */
    displacement *moves;     /* of the last step; likewise */
    body_carry *carries;
    object_name *names;
    uint32_t *slots;          /* derived: the solver's; 0 unless it is awake or kinematic */
    _Atomic uint8_t *pending; /* derived: PENDING_* */
} body_table;

/* What a character's last move leaves for the step, and for its next move. Pieces and bodies are named by handles
 * with no world id, so that they go stale by themselves. */
typedef struct ground_state {
    uint64_t ground;               /* the piece that it rides */
    uint64_t dropped;              /* the one-way piece that it is falling through */
    uint64_t mask, layer, ignored; /* the move's filter, which holds for the ride too; 0 before any move */
} ground_state;

/* What passes between a kinematic body's moves and the steps. Vectors are in m unless they are velocities. */
typedef struct character_motion {
    /* From the moves since the last step. */
    vec2 stride;            /* how far they have taken it */
    vec2 push;              /* the rest of their way, which bodies that may give way have blocked */
    vec2 reported_velocity; /* gained, and given to the game too late for those moves */
    /* From the steps since the last move. */
    vec2 headway, shoved, gained_velocity;
    /* From the last step. */
    vec2 velocity, wall_velocity; /* its own, and that at which walls drove it */
    float spin;
    float push_speed;   /* the most at which it tries to push, having been held back; otherwise 0 */
    float borne_weight; /* N; what its ground was last pressed with */
    /* Within a slice of a step. */
    vec2 course;      /* what it is expected to travel, besides by its velocity */
    vec2 attempt;     /* the part of that which is a push */
    float push_force; /* behind its push: its own, or that of a character which is pushing it */
    bool is_pushed;   /* by a character */
    bool is_led;      /* it is a character, and no move_to has taken it over */
    bool is_due;      /* it has yet to be put where it really ends */
    bool is_yielding; /* the solver may let dynamic bodies into it, and it must then give way */
    bool stalled;     /* its last push went less than half of its way */
    bool crushed;
    uint8_t padding[2];
} character_motion;

/* What few bodies need. Row 0 holds the defaults. */
typedef struct body_extra {
    tp_character character;
    tp_pose target; /* while BODY_TARGETED */
    ground_state ground_state;
    character_motion motion;
    vec2 center_of_mass; /* as given */
    bool use_center_of_mass;
    uint8_t center_padding[7];
} body_extra;

typedef struct body_extra_table {
    table table;
    body_extra *records;
} body_extra_table;

/* Decides which list and which index a body and its pieces are in. */
typedef enum solver_set { SET_DISABLED, SET_STATIC, SET_ASLEEP, SET_AWAKE, SET_KINEMATIC } solver_set;

static inline solver_set set_for_flags(uint32_t flags) {
    if (flags & BODY_DISABLED) {
        return SET_DISABLED;
    }
    if ((flags & BODY_TYPE) == TP_DYNAMIC) {
        return flags & BODY_ASLEEP ? SET_ASLEEP : SET_AWAKE;
    }
    return (flags & BODY_TYPE) == TP_STATIC ? SET_STATIC : SET_KINEMATIC;
}

/* What is left of a dynamic body's velocity, impulse or move by the locks on its axes. */
static inline vec2 unlocked_part(uint32_t flags, vec2 of) {
    return (vec2){flags & BODY_LOCK_X ? 0 : of.x, flags & BODY_LOCK_Y ? 0 : of.y};
}

static inline bool is_active(solver_set where) {
    return where >= SET_AWAKE;
}

tp_status tpi_bodies_init(tp_world *world);
tp_status tpi_bodies_reserve(tp_world *world, size_t more);
/* A disabled body with no shapes, at rest at the origin. */
uint32_t tpi_bodies_insert(tp_world *world);
/* Its shapes and joints must be gone. Its row stays readable until the next step has reported its ends. */
void tpi_bodies_retire(tp_world *world, uint32_t index);

/* Changes the flags, and moves the body, its pieces and its joints to where that puts them. It wakes nothing else. */
void tpi_body_set_flags(tp_world *world, uint32_t index, uint32_t flags);
/* A teleport. It wakes nothing, and it ignores a pose that has overflowed. */
void tpi_body_place(tp_world *world, uint32_t index, tp_pose pose);

/* The same for a kinematic body that has no pairs and touches nothing that could make one, and that has come by a
 * `stride`. Its boxes are kept while they hold it, and are otherwise stretched ahead, so that few moves touch the
 * index. */
void tpi_body_advance(tp_world *world, uint32_t index, vec2 position, vec2 stride);

/* Has the next step look again at every pair of the body. A second call before then costs nothing. */
void tpi_body_refresh(tp_world *world, uint32_t index);

/* Gives the body an extra of its own, if it has none. */
tp_status tpi_body_reserve_extra(tp_world *world, uint32_t index);

/* body_mass.c */
/* After any change to the body's shapes, or to what it says of its mass. The shapes are added up only when the mass is
 * next needed, so that many edits of one body cost one pass. */
void tpi_body_update_mass(tp_world *world, uint32_t index);
/* The same after one shape was appended, which seldom needs a pass. */
void tpi_body_add_shape_mass(tp_world *world, uint32_t index, uint32_t shape_index);
/* Whoever reads `shaped`, the inertias or the centre of mass outside a step calls one of these first. They may run
 * concurrently with each other and with queries. */
void tpi_body_settle_mass(const tp_world *world, uint32_t index);
void tpi_world_settle_masses(const tp_world *world);
/* Of a dynamic body whose mass is settled. An inertia of 0 means that it cannot turn. */
mass_data tpi_body_mass(const tp_world *world, uint32_t index);
/* Brings a BODY_RESHAPED body's extents up to date, and refreshes its pieces. */
void tpi_body_update_extents(tp_world *world, uint32_t index);

#endif
