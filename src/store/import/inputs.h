/* The files that an import reads: those that the user names, and those in the folders named. */
#pragma once

#include <glib.h>

enum { IMPORT_FOLDER_DEPTH_LIMIT = 32 };

typedef struct {
    char *path;
    bool in_folder; /* found there, not named by the user */
    char *problem;  /* why a folder cannot be searched */
} Input;

/* Input, with a folder's files in order of name. The caller owns the array, and it its contents. */
GArray *inputs_list(const char *const *paths);
