/* A run file as a file: who may have it open, and the log that SQLite keeps beside it.
 *
 * At rest a run is one file in SQLite's rollback mode, which any tool can read from any folder.
 * During play on a local disk it is in WAL mode, so that readers and the writer never wait for each
 * other. WAL mode needs memory that all of them share, so a network folder does without it. */
#pragma once

#include "store/store.h"

enum { APPLICATION_ID = 0x4d475245 }; /* "MGRE" */

/* These connect to the file at `store->path`, unless it is foreign or too new. */
bool connection_open_to_read(Store *store, GError **error);
bool connection_open_to_write(Store *store, GError **error);

/* See store_reopen(). */
bool connection_reopen_to_read(Store *store, GError **error);

/* Whether any magure has the file open for writing. Safe while other threads read it. */
bool connection_has_writer(const char *path);

/* A number that differs once another connection has written to the file. -1 after a failure. */
int64_t connection_data_version(const Store *store);

/* Readies a writer for play. `*log` becomes a descriptor of the write-ahead log, which the caller
 * closes, or -1 if there is none. */
bool connection_start_log(Store *store, int *log, GError **error);

/* A writer leaves the file whole by itself, and a reader leaves it as it was. */
void connection_close(Store *store);
