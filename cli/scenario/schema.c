#include "scenario/schema.h"

#include "keys/json_schema.h"
#include "scenario/sections.h"

json_t *scenario_schema(void) {
    return json_schema_of(&scenario_type, json_sprintf("A Topple scenario, format %d", SCENARIO_FORMAT));
}
