/* Reads other people's record files, on several threads, into a run file. The result is the same
 * on any number of threads. */
#pragma once

#include "games/game.h"

enum {
    IMPORT_FILE_LIMIT = 64 << 20,     /* bytes, once unpacked */
    IMPORT_REJECTIONS_PER_FILE = 100, /* further ones are counted in one last rejection */
};

typedef struct {
    char *file;
    char *reason;
} Rejection;

typedef struct {
    const Game *game;   /* of the run file; NULL if there is none */
    int64_t imported;   /* games added */
    int64_t cut_short;  /* of those */
    int64_t duplicates; /* good games that the run file already held */
    GArray *rejected;   /* Rejection, in the order of the files */
    GPtrArray *skipped; /* paths, found in a folder, of files in no known format */
} ImportSummary;

/* Called after each file, by one thread at a time. */
typedef void (*ImportProgress)(int64_t files_read, int64_t files);

/* `paths` are files, or folders to search. A run file holds one game: the one it has already, or
 * else that of the first good record. It is not created without one. A bad record is a rejection,
 * not a failure; after a failure nothing has been added. */
ImportSummary *import_paths(const char *const *paths, const char *out, int threads,
                            ImportProgress progress, GError **error);

void import_summary_free(ImportSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportSummary, import_summary_free)
