#include "games/othello/formats/positions.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "games/othello/formats/replay.h"

enum { LONGEST_LINE = 64 * 1024 };

static const char blanks[] = " \t\"',";

typedef struct {
    WrittenVisitor visit;
    void *context;
    bool stopped;
    int line;
    WrittenGame game;    /* the latest; its line is 0 once it has been visited */
    bool may_continue;   /* that game is a transcript that the next line may go on with */
    bool after_pgn_tags; /* so it runs over lines until its result or the next tags */
    int comment_line;    /* where the "{" is that has not been closed yet, or 0 */
    int variations;      /* how many of PGN's "(" are open */
    int variation_line;
} Reader;

/* Visits the latest game, unless that is done, and forgets its tags. */
static void hand_over(Reader *reader, const GError *fault)
{
    WrittenGame *game = &reader->game;

    if (game->line > 0 || fault != NULL) {
        reader->stopped = reader->stopped || !reader->visit(game, fault, reader->context);
        *game = (WrittenGame){.table = game->table};
    }
}

/* The length of the first of `words` that `text` begins with, in any case, or 0. */
static size_t match_word(const char *text, const char *const *words)
{
    for (; *words != NULL; words++) {
        if (g_ascii_strncasecmp(text, *words, strlen(*words)) == 0) {
            return strlen(*words);
        }
    }
    return 0;
}

/* The seat whose disc a character stands for, or -1. */
static int seat_of(char character)
{
    if (character != '\0' && strchr("Xx*Bb", character) != NULL) {
        return OTHELLO_BLACK;
    }
    return character != '\0' && strchr("OoWw", character) != NULL ? OTHELLO_WHITE : -1;
}

/* Takes the side to move off what follows a board's squares; -1 if that is anything else. */
static int take_side(const char **text)
{
    static const char *const names[] = {"black to move", "white to move", "black", "white", NULL};
    const char *at = *text + strspn(*text, blanks);
    int seat = seat_of(*at);

    if (seat < 0) {
        return -1;
    }
    at += MAX(match_word(at, names), 1);
    at += strspn(at, blanks);
    if (*at != '\0' && *at != ';' && move_list_count(at, NULL) == 0) {
        return -1;
    }
    *text = at;
    return seat;
}

static bool read_board(Reader *reader, const char *text, GError **error)
{
    Squares discs[OTHELLO_SEATS] = {0};
    int square = 0;

    for (; square < SQUARE_COUNT && *text != '\0' && *text != ';'; square++) {
        if (seat_of(*text) >= 0) {
            discs[seat_of(*text)] |= square_bit(square);
        } else if (*text != '-' && *text != '.') {
            g_autofree char *word = written_quote(text);

            return fail_input(
                error, "\"%s\" is neither a move (such as f5) nor a square of a board (X, O or -)",
                word);
        }
        text += 1 + strspn(text + 1, " \t/");
    }
    int mover = take_side(&text);

    if (mover < 0) {
        return fail_input(
            error,
            "a board has 64 squares and then the side to move (X or O), on one line; this has %s",
            square < SQUARE_COUNT || *text == '\0' || *text == ';' ? "too few"
                                                                   : "too many, or no side");
    }
    othello_replay_begin_on(&reader->game.table, (Board){discs[mover], discs[!mover]}, mover);
    reader->game.line = reader->line;
    reader->game.is_board = *text == '\0' || *text == ';';
    reader->may_continue = reader->after_pgn_tags = false;
    return reader->game.is_board || move_list_read(&reader->game, text, error);
}

/* What is left of a faulty game goes by. A result closes a game. */
static bool read_moves(Reader *reader, const char *text, GError **error)
{
    const char *last_word = strrchr(text, ' ');

    if (move_list_is_result(last_word != NULL ? last_word + 1 : text)) {
        reader->may_continue = reader->after_pgn_tags = false;
    }
    return reader->game.line == 0 || move_list_read(&reader->game, text, error);
}

/* A line goes on with the transcript above it inside a PGN game, or if its number is the next
 * move's or the next pair's. */
static bool continues(const Reader *reader, const char *text)
{
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    guint64 actions = reader->game.table.history_length;
    guint64 moves = squares_count(~board_empties(reader->game.table.board)) - 4;

    /* In a numbered list of games, the 31st follows one of 30 pairs. */
    if (reader->game.table.over && !reader->after_pgn_tags && move_list_count(text, NULL) > 2) {
        return false;
    }
    return reader->may_continue &&
           (reader->after_pgn_tags || number == moves + 1 || number == actions + 1 ||
            (number > 1 && (number == moves / 2 + 1 || number == (actions + 1) / 2 + 1)));
}

static bool read_transcript(Reader *reader, const char *text, GError **error)
{
    if (!continues(reader, text)) {
        hand_over(reader, NULL);
        othello_replay_begin(&reader->game.table);
        reader->game.line = reader->line;
        reader->game.is_board = false;
        reader->may_continue = true;
    }
    return read_moves(reader, text, error);
}

static bool looks_like_moves(const Reader *reader, const char *text)
{
    const char *move = text + strspn(text, "0123456789.):+[ \t\"',");

    return (g_ascii_isalpha(move[0]) && g_ascii_isdigit(move[1])) || continues(reader, text);
}

/* Takes a tag such as [Black "Tamenori"] off the text. */
static bool take_tag(Reader *reader, const char **text, GError **error)
{
    const char *at = *text + 1 + strcspn(*text + 1, "\"]");
    g_autofree char *label = g_strndup(*text + 1, at - *text - 1);
    g_autoptr(GString) value = g_string_new(NULL);

    if (*at == '"') {
        for (at++; *at != '\0' && *at != '"'; at++) {
            at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
            g_string_append_c(value, *at);
        }
    }
    at += strcspn(at, "]");
    *text = at + strspn(at, "] \t");
    hand_over(reader, NULL);
    reader->may_continue = false;
    reader->after_pgn_tags = true;
    if (written_field(label) == FIELD_START) {
        return fail_input(error,
                          "a PGN game must begin at the first position; give others as OBF lines");
    }
    return written_game_set(&reader->game, written_field(label), value->str, error);
}

/* Blanks out comments in braces and, in PGN, variations; both may run over lines. */
static void remove_comments(Reader *reader, char *line)
{
    for (char *at = line; *at != '\0'; at++) {
        bool is_aside = reader->comment_line > 0 || reader->variations > 0 || *at == '{';

        if (reader->comment_line > 0) {
            reader->comment_line = *at == '}' ? 0 : reader->comment_line;
        } else if (*at == '{') {
            reader->comment_line = reader->line;
        } else if (*at == '%' || *at == '#' ||
                   (*at == ';' && reader->after_pgn_tags && (at == line || at[-1] == ' '))) {
            *at = '\0';
            return;
        } else if (*at == '(' && reader->after_pgn_tags) {
            reader->variation_line =
                reader->variations++ == 0 ? reader->line : reader->variation_line;
            is_aside = true;
        } else if (*at == ')' && reader->variations > 0) {
            reader->variations--;
        }
        *at = is_aside ? ' ' : *at;
    }
}

/* A bracket that is left open would hide the rest of its game, and so is a fault. */
static void close_comments(Reader *reader)
{
    g_autoptr(GError) fault = NULL;

    if (reader->comment_line > 0 || reader->variations > 0) {
        fail_input(&fault, "line %d: \"%c\" is never closed",
                   reader->comment_line > 0 ? reader->comment_line : reader->variation_line,
                   reader->comment_line > 0 ? '{' : '(');
        reader->comment_line = reader->variations = 0;
        hand_over(reader, fault);
    }
}

static bool read_line(Reader *reader, const char *line, GError **error)
{
    if (strlen(line) > LONGEST_LINE) {
        hand_over(reader, NULL);
        return fail_input(error, "longer than %d bytes", LONGEST_LINE);
    }

    g_autofree char *valid = g_utf8_make_valid(line, -1);
    const char *rest = valid;

    while (g_unichar_isspace(g_utf8_get_char(rest)) || *rest == '"') {
        rest = g_utf8_next_char(rest);
    }
    while (*rest == '[' && g_ascii_isalpha(rest[1]) && !g_ascii_isdigit(rest[2]) &&
           (reader->comment_line == 0 || strchr(rest, '"') != NULL)) {
        close_comments(reader);
        if (!take_tag(reader, &rest, error)) {
            return false;
        }
    }

    /* Normalising turns full-width letters and no-break spaces into plain ones. */
    g_autofree char *plain = g_utf8_normalize(rest, -1, G_NORMALIZE_NFKC);
    remove_comments(reader, plain);
    g_strchomp(g_strdelimit(plain, "\t", ' '));

    const char *text = plain + strspn(plain, blanks);
    if (*text == '\0') {
        return true;
    }
    if (reader->may_continue && move_list_is_result(text)) {
        return read_moves(reader, text, error);
    }
    if (looks_like_moves(reader, text)) {
        return read_transcript(reader, text, error);
    }
    hand_over(reader, NULL);
    return read_board(reader, text, error);
}

void othello_each_written(const char *text, size_t size, WrittenVisitor visit, void *context)
{
    Reader reader = {visit, context};
    g_autoptr(GError) fault = NULL;

    if (strlen(text) != size) {
        fail_input(&fault, "not UTF-8 text, since it has a NUL byte; if it is UTF-16 "
                           "(\"Unicode\"), save it as UTF-8");
        hand_over(&reader, fault);
        return;
    }
    while (*text != '\0' && !reader.stopped) {
        g_autofree char *line = text_take_line(&text);

        reader.line++;
        if (*line != '\0' && !read_line(&reader, line, &fault)) {
            g_prefix_error(&fault, "line %d: ", reader.line);
            hand_over(&reader, fault);
            g_clear_error(&fault);
        }
    }
    close_comments(&reader);
    hand_over(&reader, NULL);
}

typedef struct {
    GArray *positions;
    GError *error;
} Collection;

static bool collect(const WrittenGame *game, const GError *fault, void *context)
{
    Collection *collection = context;
    WrittenPosition position = {game->table.board, game->table.mover, game->line};

    g_array_append_val(collection->positions, position);
    collection->error = fault != NULL ? g_error_copy(fault) : NULL;
    return fault == NULL;
}

GArray *othello_read_positions(const char *text, size_t size, GError **error)
{
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(WrittenPosition));
    Collection collection = {positions};

    othello_each_written(text, size, collect, &collection);
    if (collection.error != NULL) {
        g_propagate_error(error, collection.error);
        return NULL;
    }
    if (positions->len == 0) {
        fail_input(error, "holds no position");
        return NULL;
    }
    return g_steal_pointer(&positions);
}
