/* What a judge made of the moves of one decision, as reports show it. */
#pragma once

#include "games/judge.h"
#include "report/common/page.h"

/* With no more digits than its error allows. */
double loss_rounded(double loss, double standard_error);
NumberText loss_number(double loss, double standard_error);

/* Such as "1,200 ± 300", with no more digits than the error allows, or "as good" if the loss is
 * within noise. The caller owns the result. */
char *loss_text(double loss, double standard_error, Language language);

/* A table of the best few of valuation_to_json()'s `moves`, and of those that are named in
 * `played`, a list that ends with NULL. */
void move_values_draw(const Page *page, const char *key, const json_t *moves,
                      const char *const *played);

/* How grades of this version were made. */
const char *judge_method(const Judge *judge, int version, Language language);
