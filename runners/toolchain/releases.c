// runners/toolchain/releases.c: the table of releases.
#include "runners/toolchain/releases.h"

#include "base/regex.h"

// Commits are those that each `iree-compile --version` prints, and dates those of the builds.
const wh_release_t wh_releases[] = {
    {"20240410.859", "2024-04-10", "b4273a4bfc66ba6dd8f62f6483d74d42a7b936f1"},
    {"20240621.931", "2024-06-21", "ac418d1f45d562bf9e9675bf69606c7d718e2432"},
    {"20240724.964", "2024-07-24", "1b60b62ed4b3f2a3c95f42b397889444c7df318c"},
    {"20240828.999", "2024-08-28", "d6762d431a3930c97961bdd743bd44b83be7e4ac"},
    {"20241104.1068", "2024-11-04", "9c85e30df30d6efcf68a7a1b594e89322bd6085d"},
    {"2.9.0", "2024-11-08", "cf95c943fab43044148e1c47a2839ad765346b7f"},
    {"3.0.0", "2024-11-18", "29c451b00ecc9f9e5466e9d1079e0d69147da700"},
    {"3.1.0", "2025-01-07", "d2242207764230ad398585a5771f9d54ce91b4c8"},
    {"3.2.0", "2025-02-06", "f3bef2de123f08b4fc3b0ce691494891bd6760d0"},
    {"3.3.0", "2025-03-20", "9f4212cc3a64487c5bc7b003e5e197295a8fddf5"},
    {"3.4.0", "2025-04-30", "aacf93a3f9ac1ba7c3bfde6ba493d89b3221bd99"},
    {"3.5.0", "2025-06-09", "2e8738e81cb205197eb636440038d0c4e37b6f4d"},
    {"3.6.0", "2025-07-18", "af56a4793d8e9eb0dca7b7bfc7f41ec50d4d23c1"},
    {"3.7.1", "2025-09-08", "cb2048e0e7694c76ac1af36d5e3450aa3625995c", "3.7.0"},
    {"3.8.0", "2025-10-10", "afe01bda52cf977a8e371caf147e38a38542622d"},
    {"3.9.0", "2025-11-25", "1a6681936a78138f7ae2b0fd9309d28dfe01ac5b"},
    {"3.10.0", "2026-01-07", "ae97779f59a81bc56f804927be57749bb22548fa"},
    {"3.11.0", "2026-03-16", "e4a3b0405d7d23554da26403658d0e8c3c5ecf25"},
    {"3.12.0", "2026-09-17", "2b05c5dbb2f2ecb27c0d3941e80ee8d2f16e890d"},
    {"3.13.0", "2026-10-16", "89ece87b89852100c0a4ac3d515e14842d090967"},
    {"3.14.0", "2026-11-15", "5332c68297a68fafd596277d7686f91009ebf1cb"},
};
const size_t wh_release_count = WH_COUNT_OF(wh_releases);

const wh_release_t *wh_release_find(const char *version) {
  for (size_t i = 0; i < wh_release_count; i++) {
    if (wh_string_equal(wh_releases[i].version, version)) return &wh_releases[i];
  }
  return NULL;
}

const wh_release_t *wh_release_of_commit(const char *commit) {
  for (size_t i = 0; i < wh_release_count; i++) {
    if (wh_string_equal(wh_releases[i].commit, commit)) return &wh_releases[i];
  }
  return NULL;
}

const wh_release_t *wh_release_newest(void) {
  return &wh_releases[wh_release_count - 1];
}

bool wh_version_is_valid(const char *word) {
  return wh_regex_test("\\A(\\d+\\.\\d+\\.\\d+(rc\\d+)?|\\d{8}\\.\\d+)\\z", word);
}

const char *wh_version_date(wh_arena_t *arena, const char *version) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("(?:^|rc)(\\d{4})(\\d\\d)(\\d\\d)\\b"), wh_text_of(version),
                     &match))
    return NULL;
  return wh_match_expand(arena, &match, "$1-$2-$3");
}

const char *wh_version_package(const char *version) {
  return wh_regex_test("^\\d{8}\\.", version) ? "iree" : "iree-base";
}
