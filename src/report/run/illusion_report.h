/* A scan of equal players, for people and for programs. The caller owns each result. */
#pragma once

#include "analysis/results/illusion.h"
#include "draw/document.h"

json_t *illusion_to_json(const Illusion *illusion);
Document *illusion_to_document(const Illusion *illusion, Language language);
