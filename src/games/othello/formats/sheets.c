#include "games/othello/formats/sheets.h"

#include "base/error.h"
#include "base/text.h"
#include "games/othello/formats/move_list.h"
#include "games/othello/formats/replay.h"

#define NO_BREAK_SPACE "\u00a0"

/* Without headings, fewer moves could be an opening that some prose mentions. */
enum { GLANCE_BYTES = 16384, CONVINCING_MOVES = 20, MOST_CELLS = 1024 };

typedef struct {
    const char *row, *next;
    char separator;
    int line, next_line; /* of the row, and of the one after it */
    GPtrArray *cells;    /* of the row, trimmed, without the empty ones that close it */
    int width;           /* of the row, with those */
    bool broken;         /* the row has a quote that is never closed, or too many cells */
    int columns;         /* 0 until there are headings */
    WrittenField fields[MOST_CELLS];
    bool headed[MOST_CELLS];
} Sheet;

static void sheet_clear(Sheet *sheet)
{
    g_clear_pointer(&sheet->cells, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

/* The length of the text between the quotes of a cell, or -1 if no quote closes the cell. */
static gssize quoted_length(const char *text, const char *ends)
{
    const char *quote = strchr(text + 1, '"');

    while (quote != NULL && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    return quote != NULL && (quote[1] == ' ' || strchr(ends, quote[1]) != NULL) ? quote - text - 1
                                                                                : -1;
}

static char *take_cell(Sheet *sheet)
{
    const char ends[] = {sheet->separator, '\r', '\n', '\0'};
    const char *at = sheet->next + strspn(sheet->next, " ");
    gssize quoted = *at == '"' ? quoted_length(at, ends) : -1;
    GString *cell = g_string_new(NULL);

    sheet->broken |= *at == '"' && quoted < 0;
    if (quoted >= 0) {
        for (const char *end = ++at + quoted; at < end; at += 1 + (*at == '"')) {
            g_string_append_c(cell, *at);
            sheet->next_line += *at == '\n';
        }
        at++;
    }
    sheet->next = at + strcspn(at, ends);
    while (at < sheet->next) {
        bool is_space = strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;

        g_string_append_c(cell, is_space ? ' ' : *at);
        at += is_space ? strlen(NO_BREAK_SPACE) : 1;
    }
    return g_strstrip(g_string_free(cell, FALSE));
}

static const char *cell_at(const Sheet *sheet, int column)
{
    return column < (int)sheet->cells->len ? sheet->cells->pdata[column] : "";
}

/* Moves to the next row that is neither empty nor a comment. False at the end. */
static bool take_row(Sheet *sheet)
{
    while (*sheet->next != '\0') {
        if (g_str_has_prefix(sheet->next, BYTE_ORDER_MARK)) {
            sheet->next += strlen(BYTE_ORDER_MARK);
        }
        sheet_clear(sheet);
        sheet->cells = g_ptr_array_new_with_free_func(g_free);
        sheet->row = sheet->next;
        sheet->line = ++sheet->next_line;
        sheet->broken = false;
        for (bool more = true; more; sheet->next += more) {
            g_autofree char *cell = take_cell(sheet);

            sheet->broken |= sheet->cells->len == MOST_CELLS && *cell != '\0';
            if (sheet->cells->len < MOST_CELLS) {
                g_ptr_array_add(sheet->cells, g_steal_pointer(&cell));
            }
            more = *sheet->next == sheet->separator;
        }
        sheet->width = (int)sheet->cells->len;
        sheet->next += *sheet->next == '\r';
        sheet->next += *sheet->next == '\n';
        while (sheet->cells->len > 0 && *cell_at(sheet, (int)sheet->cells->len - 1) == '\0') {
            g_ptr_array_set_size(sheet->cells, (int)sheet->cells->len - 1);
        }

        const char *first = cell_at(sheet, 0);
        bool is_comment = (*first == '#' || *first == '%') &&
                          (first[1] == ' ' || (first[1] == '\0' && sheet->separator == ' '));
        if (sheet->cells->len > 0 && !is_comment) {
            return true;
        }
    }
    return false;
}

static WrittenField field_at(const Sheet *sheet, int column)
{
    return column < sheet->columns ? sheet->fields[column] : FIELD_UNKNOWN;
}

/* Takes the row as the headings if it has a known one. */
static bool take_headings(Sheet *sheet)
{
    int count = sheet->separator == ' ' ? (int)sheet->cells->len : sheet->width;
    bool known = false;

    for (int i = 0; i < count; i++) {
        WrittenField field = written_field(cell_at(sheet, i));

        known |= field == FIELD_MOVES ||
                 (field != FIELD_UNKNOWN && sheet->cells->len > 1 && sheet->columns == 0);
    }
    for (int i = 0; known && i < count; i++) {
        sheet->fields[i] = written_field(cell_at(sheet, i));
        sheet->headed[i] = *cell_at(sheet, i) != '\0';
        sheet->columns = count;
    }
    return known;
}

/* A game may be spread over cells: a move to each, or on into columns that have no heading. */
static bool continues_moves(const Sheet *sheet, int column, bool one_to_a_cell)
{
    const char *cell = cell_at(sheet, column);
    bool is_headed = column < sheet->columns && sheet->headed[column];
    bool is_misspelt = strlen(cell) == 2 && g_ascii_isalpha(cell[0]) && g_ascii_isdigit(cell[1]);
    bool whole = false;
    int count = move_list_count(cell, &whole);

    if (is_headed && (!one_to_a_cell || sheet->fields[column] != FIELD_UNKNOWN)) {
        return false;
    }
    return is_misspelt || (whole && count == 1) || (count > 1 && !is_headed);
}

/* The cells of a row that hold its moves. */
typedef struct {
    int first, end;
    int moves;  /* 0 if no cell has any */
    int others; /* how many other places could be meant */
} Span;

static Span span_from(const Sheet *sheet, int first)
{
    Span span = {first, first + 1, move_list_count(cell_at(sheet, first), NULL)};
    bool one_to_a_cell = span.moves == 1;

    for (; continues_moves(sheet, span.end, one_to_a_cell); span.end++) {
        span.moves += move_list_count(cell_at(sheet, span.end), NULL);
    }
    return span;
}

/* Moves are known by their look, and by their heading where several cells have that look. */
static Span find_moves(const Sheet *sheet)
{
    Span best = {0};
    int lists = 0;

    for (int i = 0; i < (int)sheet->cells->len; i++) {
        WrittenField field = field_at(sheet, i);
        bool whole = false;

        if ((field != FIELD_MOVES && field != FIELD_UNKNOWN) ||
            move_list_count(cell_at(sheet, i), &whole) == 0) {
            continue;
        }

        Span span = span_from(sheet, i);
        if (field == FIELD_MOVES) {
            return span;
        }
        lists += whole;
        if (span.moves > best.moves) {
            best = span;
            best.others = -whole;
        }
        i = span.end - 1;
    }
    best.others += lists;
    return best;
}

static char *join_moves(const Sheet *sheet, Span span)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = span.first; i < span.end; i++) {
        g_string_append_printf(text, "%s ", cell_at(sheet, i));
    }
    return g_utf8_make_valid(g_strchomp(text->str), -1);
}

static bool is_convincing(const Sheet *sheet, Span span)
{
    g_autofree char *moves = join_moves(sheet, span);
    WrittenGame game = {0};

    othello_replay_begin(&game.table);
    return span.others == 0 && move_list_read(&game, moves, NULL) &&
           (game.table.over || span.moves >= CONVINCING_MOVES);
}

typedef enum { FITS_NOT, FITS_WITHOUT_HEADINGS, FITS_WITH_HEADINGS } Fit;

/* Whether the line reads as it stands: it may have a result or a comment after its moves, or the
 * first position before them. */
static bool is_plain_line(const char *line, const char *end)
{
    g_autofree char *row = g_strndup(line, end - line);
    bool whole = false;

    row[strcspn(row, "%#{")] = '\0';
    move_list_count(g_strchomp(row), &whole);
    return whole || strstr(row, "--------") != NULL || strstr(row, "........") != NULL;
}

/* A title above a plain list may have a word such as "moves", and is no heading for that. */
static Fit judge_row(const Sheet *sheet, Span span, bool is_plain)
{
    int count = (int)sheet->cells->len;
    bool is_prose_mark = sheet->separator == ' ' || sheet->separator == ':';

    if (field_at(sheet, span.first) == FIELD_MOVES) {
        bool is_title = sheet->columns == 1 ? g_ascii_isdigit(*cell_at(sheet, 0))
                                            : is_prose_mark && count < sheet->columns;

        return is_title ? FITS_NOT : FITS_WITH_HEADINGS;
    }
    if (count == 1 || (is_plain && (sheet->columns == 0 || is_prose_mark)) ||
        !is_convincing(sheet, span)) {
        return FITS_NOT;
    }
    return sheet->columns > 0 ? FITS_WITH_HEADINGS : FITS_WITHOUT_HEADINGS;
}

/* Judges by the first row that has moves. */
static Fit try_separator(const char *text, char separator)
{
    g_auto(Sheet) sheet = {.next = text, .separator = separator};

    while (take_row(&sheet)) {
        Span span = find_moves(&sheet);

        if (*cell_at(&sheet, 0) == '[' && g_ascii_isalpha(cell_at(&sheet, 0)[1])) {
            return FITS_NOT; /* PGN */
        }
        if (span.moves >= 2) {
            return judge_row(&sheet, span, is_plain_line(sheet.row, sheet.next));
        }
        take_headings(&sheet);
    }
    return FITS_NOT;
}

char sheet_separator(const char *text)
{
    g_autofree char *start = g_strndup(text, GLANCE_BYTES);
    Fit best = FITS_NOT;
    char found = '\0';

    for (const char *separator = ",;\t|: "; *separator != '\0'; separator++) {
        Fit fit = try_separator(start, *separator);

        if (fit > best) {
            best = fit;
            found = *separator;
        }
    }
    return found;
}

static bool check_shape(const Sheet *sheet, Span span, GError **error)
{
    int count = (int)sheet->cells->len;

    if (sheet->broken) {
        return fail_input(
            error, "a cell's quotes are not closed, or the row has more than %d cells", MOST_CELLS);
    }
    /* Cells may then be under the wrong headings. */
    bool overflows = count > sheet->columns && (span.end < count || span.first >= sheet->columns);
    if (sheet->columns > 0 && (overflows || (count < sheet->columns && sheet->separator == ' '))) {
        return fail_input(
            error, "the row has %d cells under %d headings; quote a cell that holds the separator",
            count, sheet->columns);
    }
    if (span.moves == 0) {
        return fail_input(error, "no cell holds moves, such as f5d6c3");
    }
    return span.others == 0 ||
           fail_input(error, "several cells hold moves; head the right column \"moves\"");
}

static bool read_row(const Sheet *sheet, Span span, WrittenGame *game, GError **error)
{
    g_autofree char *moves = join_moves(sheet, span);

    if (!check_shape(sheet, span, error)) {
        return false;
    }
    for (int i = 0; i < sheet->columns; i++) {
        if (sheet->fields[i] >= FIELD_UNUSED) {
            continue;
        }
        if (!g_utf8_validate(cell_at(sheet, i), -1, NULL)) {
            return fail_input(error, "not UTF-8 text; save the sheet as \"CSV UTF-8\"");
        }
        if (!written_game_set(game, sheet->fields[i], cell_at(sheet, i), error)) {
            return false;
        }
    }
    othello_replay_begin(&game->table);
    return move_list_read(game, moves, error);
}

void sheet_read(const char *text, char separator, const GameReceiver *receiver)
{
    g_auto(Sheet) sheet = {.next = text, .separator = separator};
    int number = 0;

    while (take_row(&sheet)) {
        g_autoptr(GError) error = NULL;
        WrittenGame game = {0};
        Span span = find_moves(&sheet);

        /* Titles come before the headings, which joined files repeat. */
        if (span.moves < 2 && (take_headings(&sheet) || (sheet.columns == 0 && number == 0))) {
            continue;
        }
        number++;
        if (!read_row(&sheet, span, &game, &error) ||
            !written_game_accept(&game, number, receiver, &error)) {
            g_prefix_error(&error, "line %d: ", sheet.line);
            receiver->reject(receiver->context, 0, error->message);
        }
    }
}
