/* The report of `magure mistakes`, on a run, imported games or a probe. */
#pragma once

#include "report/common/output.h"
#include "store/store.h"

typedef struct {
    int player;
    int rival; /* -1 for the best of the others */
    int count; /* of decisions; 0 for the usual number */
} MistakesQuery;

/* Prints to standard output. The game must have a judge. */
bool mistakes_print(const Store *store, MistakesQuery query, ReportStyle style, GError **error);
