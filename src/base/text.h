/* Text files as an editor on any system saved them. */
#pragma once

#define BYTE_ORDER_MARK "\uFEFF"

/* Takes a line, which LF, CRLF or CR ends, off the front of `*text`. It comes without byte-order
 * marks, of which joined files have one at each seam. The caller owns it. */
char *text_take_line(const char **text);
