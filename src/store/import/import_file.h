/* Writes a run file of other people's games. */
#pragma once

#include "store/store.h"

typedef struct ImportFile ImportFile;

/* Adds to the file at `path`, or creates it. Refuses a file that holds anything but imported games
 * of this game. */
ImportFile *import_file_open(const char *path, const Game *game, GError **error);

/* Stores a checked record under its players' names, by seat. `source` says where it came from.
 * A game that the file already holds is not stored again, and `*added` says which happened. */
bool import_file_add(ImportFile *file, const Record *record, const char *const *names,
                     const Tallies *tallies, Ending ending, const char *source, bool *added,
                     GError **error);

/* Until this succeeds, nothing is added. */
bool import_file_commit(ImportFile *file, GError **error);

void import_file_free(ImportFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportFile, import_file_free)
