// The JSON Schema of scenario files, made from the tables that read them.
#ifndef TOPPLE_SCENARIO_SCHEMA_H
#define TOPPLE_SCENARIO_SCHEMA_H

#include "text/json.h"

json_t *scenario_schema(void);

#endif
