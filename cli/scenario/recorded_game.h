// A game's recording, as a scenario whose script is the game's own calls.
#ifndef TOPPLE_SCENARIO_RECORDED_GAME_H
#define TOPPLE_SCENARIO_RECORDED_GAME_H

#include "scenario/scenario.h"

#define RECORDING_EXTENSION ".recording"

// By its contents or its name, so that one that is cut or damaged at its start is not reported as bad YAML.
bool is_recording(const char *path, const void *bytes, size_t size);
bool is_recording_file(const char *path);

// Keeps and opens the bytes, and fills in the steps and the settings as they are at the first step. Unless
// `header_only`, it replays them all to list every body and joint that ever exists. On failure, `cause` says why.
tp_status read_recorded_game(scenario *scene, const void *bytes, size_t size, bool header_only, const char **cause);

// Tells the user if it was cut short, or is of another simulation version.
void remark_on_recording(const char *path, const tp_recording *recording);

#endif
