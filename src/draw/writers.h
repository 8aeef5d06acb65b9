/* A document, written out. Whatever its strings hold stays text: nothing in them drives a terminal,
 * becomes markup or runs as a formula. The caller owns each result. */
#pragma once

#include "base/messages.h"
#include "draw/document.h"

/* Within 100 columns: sentences wrap, and a wide table goes on below under the same row names. */
char *document_to_text(const Document *document);

/* GitHub's dialect. */
char *document_to_markdown(const Document *document);

/* One value a line, unrounded, under the header table,row,column,value,low,high. */
char *document_to_csv(const Document *document);

/* The same without the header and the title, to go on with a file that is too long to hold. */
char *document_to_csv_records(const Document *document);

/* One file that asks for no other. */
char *document_to_html(const Document *document, Language language);

/* An <article> without style attributes, for a page that has the asset web/report.css. */
char *document_to_html_fragment(const Document *document);

/* The lines (char *) of `text`, each at most `width` terminal columns wide; none for NULL. */
GPtrArray *writer_wrap(const char *text, int width);
