#include "def/declare.h"

#define DEF tp_settings
#define PASS_COUNT FROM_TO(1, 64)

/* The world keeps the struct whole. */
const field tpi_settings_fields[] = {
    DECLARE(gravity, FLOAT, FINITE, DEFAULT_METERS(0, -9.81f)),
    DECLARE(up, FLOAT, FINITE),
    DECLARE(substeps, WORD, PASS_COUNT, DEFAULT(4)),
    DECLARE(iterations, WORD, PASS_COUNT, DEFAULT(1)),
    DECLARE(relax_iterations, WORD, PASS_COUNT, DEFAULT(1)),
    DECLARE(restitution_threshold, FLOAT, NOT_NEGATIVE, DEFAULT_METERS(1)),
    DECLARE(push_speed, FLOAT, NOT_NEGATIVE, DEFAULT_METERS(3)),
    DECLARE(max_speed, FLOAT, POSITIVE, DEFAULT_METERS(10000)),
    DECLARE(max_spin, FLOAT, POSITIVE, DEFAULT(1e5f)),
    DECLARE(sleep_speed, FLOAT, NOT_NEGATIVE, DEFAULT_METERS(0.05f)),
    DECLARE(sleep_spin, FLOAT, NOT_NEGATIVE, DEFAULT(0.05f)),
    DECLARE(sleep_time, FLOAT, NOT_NEGATIVE, DEFAULT(0.5f)),
    DECLARE(contact_hertz, FLOAT, POSITIVE, DEFAULT(33)),
    DECLARE(contact_damping, FLOAT, NOT_NEGATIVE, DEFAULT(10)),
    DECLARE(slop, FLOAT, FROM_TO(0, LARGEST_LENGTH), DEFAULT_METERS(0.005f)),
    DECLARE(skin, FLOAT, NOT_NEGATIVE, DEFAULT_METERS(0.002f)),
    DECLARE(units_per_meter, FLOAT, FROM_TO(1e-6f, 1e6f), DEFAULT_METERS(1)),
    DECLARE(continuous, FLAG, DEFAULT(true)),
    DECLARE(sleep, FLAG, DEFAULT(true)),
    DECLARE(unused, RESERVED),
    DECLARE(hit_speed, FLOAT, NOT_NEGATIVE, DEFAULT_METERS(1)),
    DECLARE(reserved, RESERVED),
    {0},
};
#define FIELDS TABLE_OF(tpi_settings_fields)

tp_settings tpi_default_settings(float units_per_meter) {
    tp_settings settings = {0};
    fields_default(FIELDS, units_per_meter, &settings);
    return settings;
}

tp_status tpi_check_settings(const tp_settings *settings) {
    REQUIRE_GIVEN(settings);
    TP_TRY(tpi_check_positive("units_per_meter", settings->units_per_meter)); /* first, as it spoils the defaults */
    return fields_check(FIELDS, settings);
}
