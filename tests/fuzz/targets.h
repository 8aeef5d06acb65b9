/* Fuzz targets: one for each parser written here. scripts/fuzz runs them under libFuzzer, and the
 * ordinary tests run them on their seeds. A target aborts if it finds a fault. */
#pragma once

#include "games/format.h"

typedef struct FuzzTarget FuzzTarget;

struct FuzzTarget {
    const char *name;

    /* `text` has a NUL after its `size` bytes. Scratch files go into the working directory. */
    void (*run)(const FuzzTarget *target, const char *text, size_t size);

    /* Adds good inputs to an array of GBytes. */
    void (*seed)(const FuzzTarget *target, GPtrArray *seeds);

    const Format *format; /* for a reader of records */
};

/* FuzzTarget. The caller owns the array. */
GArray *fuzz_targets(void);

/* The caller owns the array and its GBytes. */
GPtrArray *fuzz_seeds(const FuzzTarget *target);

void fuzz_run(const FuzzTarget *target, const void *data, size_t size);

/* For the targets themselves. Lists end with a NULL name. */
extern const FuzzTarget fuzz_input_targets[], fuzz_reply_targets[], fuzz_store_targets[];
FuzzTarget fuzz_format_target(const Format *format);

/* Each ' stands for ". */
void fuzz_add_text(GPtrArray *seeds, const char *text);

void fuzz_write_file(const char *path, const char *bytes, size_t size);

/* One of the registered games. */
const Game *fuzz_pick_game(uint8_t number);
