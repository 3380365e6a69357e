// runners/installation.c: finds whittle's installed files. Every path starts from the program's
// own, so an installation can move.
//
// CMakeLists.txt defines WH_DATA_PLACE and WH_LIBRARY_PLACE, relative to the program's folder.
#include "runners/installation.h"

#include "base/file.h"

const char *wh_own_program(wh_arena_t *arena) {
  const char *path = wh_path_real(arena, "/proc/self/exe");
  return path ? path : "whittle";
}

const char *wh_own_folder(wh_arena_t *arena) {
  return wh_path_folder(arena, wh_own_program(arena));
}

static const char *folder_at(wh_arena_t *arena, const char *place) {
  const char *path = wh_path_join(arena, wh_own_folder(arena), place);
  return wh_file_is_folder(path) ? wh_path_real(arena, path) : NULL;
}

const char *wh_own_data(wh_arena_t *arena, const char *name) {
  const char *in_build_tree = folder_at(arena, name);
  return in_build_tree ? in_build_tree : folder_at(arena, wh_path_join(arena, WH_DATA_PLACE, name));
}

const char *wh_own_libraries(wh_arena_t *arena) {
  return folder_at(arena, WH_LIBRARY_PLACE);
}

const char *wh_own_python(wh_arena_t *arena) {
  // Its link stays unresolved: that is how Python knows its environment.
  const char *path = wh_path_join(arena, wh_own_folder(arena), "python3");
  return wh_file_is_program(path) ? path : wh_path_of_program(arena, "python3");
}
