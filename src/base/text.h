/* Text that comes from outside, such as a file that an editor on any system saved. */
#pragma once

#include <stddef.h>

#define BYTE_ORDER_MARK "\uFEFF"

/* Takes a line, which LF, CRLF or CR ends, off the front of `*text`. It comes without byte-order
 * marks, of which joined files have one at each seam. The caller owns it. */
char *text_take_line(const char **text);

/* How many of the first `length` bytes are printable ASCII or newlines, before any other. */
size_t text_plain_length(const char *text, size_t length);

/* Valid UTF-8 cut down to at most so many characters. The caller owns the result. */
char *text_beginning(const char *text, int characters);
