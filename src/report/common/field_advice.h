/* What to say when two players are compared through opponents that are far too strong or weak. */
#pragma once

#include "analysis/verdicts/pair_evidence.h"

/* "too-strong" or "too-weak"; NULL if the field fits. */
const char *field_fit_name(FieldFit fit);

/* Says what is wrong with a field that does not fit, and names a better one. The caller owns the
 * result. */
char *field_advice(const PairEvidence *evidence, Language language);
