// suite/config/json5.h: reads JSON5, and edits its lists without disturbing comments.
#ifndef WH_SUITE_CONFIG_JSON5_H
#define WH_SUITE_CONFIG_JSON5_H

#include "base/json.h"

// The value lives as long as `arena`. A message starts with the line, as in "7: ".
wh_status_t wh_json5_parse(wh_arena_t *arena, wh_text_t text, json_t **out_value, wh_error_t *err);

// The rest are for an object that parses, and its own keys.

// Of the key, or of the item at `position` in its list. SIZE_MAX asks for the key's.
size_t wh_json5_line(wh_arena_t *arena, wh_text_t text, const char *key, size_t position);

// Takes the items at `dropped` out of a list of strings, and appends `added`. The key may be new.
wh_text_t wh_json5_edit_list(wh_arena_t *arena, wh_text_t text, const char *key,
                             wh_indices_t dropped, wh_strings_t added);

#endif
