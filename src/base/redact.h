/* Keeps secrets and the user's folders out of what is stored or shown. A secret becomes "***", and
 * /home/me/bot.py becomes ".../bot.py". Texts are valid UTF-8, and the caller owns each result. */
#pragma once

#include <glib.h>

/* One word of a NULL-terminated command, or one of a list of set-up lines. */
char *redact_word(const char *const *words, int index);

bool redact_word_holds_secret(const char *const *words, int index);

/* What a program printed, without the secrets that its command holds. */
char *redact_reply(const char *text, const char *const *command);

/* The same for a complaint from a program that ran in `folder`. Folders go too, and anything that
 * looks like a secret. */
char *redact_complaint(const char *text, const char *const *command, const char *folder);
