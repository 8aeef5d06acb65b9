/* What a person at the table is shown of a game, as the JSON that web/play.js reads.
 *
 * Where a game hides anything, the frames go only as far as the seat's own latest turn, or the
 * start of the latest hand. They therefore never grow while another seat is deciding, which would
 * show who is, and a frame never changes once it has been given out. */
#pragma once

#include "report/replay/commentary.h"

/* For `seen`, from a page that has no frame yet: it gets only the latest. */
enum { SEEN_NOTHING = -1 };

/* A text of human/human.ini. */
const char *human_word(Language language, const char *key);

/* An object with the `frames` after the first `seen`, and the next value of `seen`. Unless
 * `question` is 0, the seat is being asked, and `controls` holds what the person clicks. The caller
 * owns the result. Fails if the record does not replay. */
json_t *frames_to_json(const Commentary *commentary, const Viewpoint *viewpoint, int seen,
                       int question, GError **error);
