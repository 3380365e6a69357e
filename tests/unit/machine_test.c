// tests/unit/machine_test.c: the limits of control groups, on folders that are laid out like them.
#include "base/machine.h"

#include <math.h>

#include "base/file.h"
#include "base/janitor.h"
#include "tests/unit/expect.h"

// `files` has a path and then its text, for each. The first is the process's membership.
static wh_group_limits_t limits_of(wh_strings_t files) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err = {""};
  const char *root = "";
  bool is_made = wh_scratch_folder(arena, &root, &err) == WH_OK;
  for (size_t i = 0; is_made && i < files.count; i += 2) {
    const char *path = wh_path_join(arena, root, files.items[i]);
    is_made = wh_folder_make(wh_path_folder(arena, path), &err) == WH_OK &&
              wh_file_write(path, wh_text_of(files.items[i + 1]), &err) == WH_OK;
  }
  EXPECT(is_made, err.message);
  wh_group_limits_t limits = wh_group_limits_read(root, wh_path_join(arena, root, files.items[0]));
  wh_arena_destroy(arena);
  return limits;
}

int main(void) {
  wh_group_limits_t limits =
      limits_of(WH_STRINGS("self", "0::/slurm/job_7/task_0\n", "slurm/job_7/memory.max", "4096\n",
                           "slurm/job_7/task_0/memory.max", "max\n", "slurm/job_7/task_0/cpu.max",
                           "150000 100000\n", "slurm/job_8/memory.max", "1\n"));
  EXPECT(limits.bytes == 4096 && limits.cores == 1.5, "a task of version 2, below its job");

  limits = limits_of(WH_STRINGS("self", "5:memory:/job\n4:cpu,cpuacct:/job\n",
                                "memory/job/memory.limit_in_bytes", "8192\n",
                                "cpu,cpuacct/job/cpu.cfs_quota_us", "200000\n",
                                "cpu,cpuacct/job/cpu.cfs_period_us", "100000\n"));
  EXPECT(limits.bytes == 8192 && limits.cores == 2, "version 1");

  limits = limits_of(
      WH_STRINGS("self", "0::/unseen\n", "memory.max", "1024\n", "cpu.max", "max 100000\n"));
  EXPECT(limits.bytes == 1024 && isinf(limits.cores), "a container, which sees only its own group");
  return failures != 0;
}
