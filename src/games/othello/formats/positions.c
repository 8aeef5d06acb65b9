#include "games/othello/formats/positions.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "games/othello/formats/replay.h"

enum { LONGEST_LINE = 64 * 1024, LONGEST_QUOTE = 12 };

static const char blanks[] = " \t\"',";
static const char move_separators[] = " \t\"',;/-";
static const char digits[] = "0123456789";

typedef struct {
    WrittenVisitor visit;
    void *context;
    bool stopped;
    int line;
    WrittenGame game;    /* the latest; its line is 0 once it has been visited */
    bool may_continue;   /* that game is a transcript that the next line may go on with */
    bool after_pgn_tags; /* so it runs over lines until its result or the next tags */
} Reader;

/* Visits the latest game, unless that is done, and forgets its tags. */
static void hand_over(Reader *reader, const GError *fault)
{
    WrittenGame *game = &reader->game;

    if (game->line > 0 || fault != NULL) {
        reader->stopped = reader->stopped || !reader->visit(game, fault, reader->context);
        game->line = 0;
        game->black_score = -1;
        memset(game->names, 0, sizeof game->names);
    }
}

static char *quote_start(const char *text)
{
    g_autofree char *word = g_strndup(text, strcspn(text, " \t"));

    return g_utf8_substring(word, 0, MIN(g_utf8_strlen(word, -1), LONGEST_QUOTE));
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

/* The side to move, from what follows a board's squares; -1 if that is anything else. */
static int read_side(const char *text)
{
    static const char *const names[] = {"black to move", "white to move", "black", "white", NULL};

    text += strspn(text, blanks);
    int seat = seat_of(*text);

    if (seat >= 0) {
        text += MAX(match_word(text, names), 1);
        text += strspn(text, blanks);
    }
    return *text == '\0' || *text == ';' ? seat : -1;
}

static bool read_board(Reader *reader, const char *text, GError **error)
{
    Squares discs[OTHELLO_SEATS] = {0};
    int square = 0;

    for (; square < SQUARE_COUNT && *text != '\0' && *text != ';'; square++) {
        if (seat_of(*text) >= 0) {
            discs[seat_of(*text)] |= square_bit(square);
        } else if (*text != '-' && *text != '.') {
            g_autofree char *word = quote_start(text);

            return fail_input(
                error, "\"%s\" is neither a move (such as f5) nor a square of a board (X, O or -)",
                word);
        }
        text += 1 + strspn(text + 1, " \t/");
    }
    int mover = read_side(text);

    if (mover < 0) {
        return fail_input(
            error,
            "a board has 64 squares and then the side to move (X or O), on one line; this has %s",
            square < SQUARE_COUNT || *text == '\0' || *text == ';' ? "too few"
                                                                   : "too many, or no side");
    }
    reader->game.table = (OthelloTable){.board = {discs[mover], discs[!mover]}, .mover = mover};
    reader->game.line = reader->line;
    reader->game.is_board = true;
    reader->may_continue = reader->after_pgn_tags = false;
    return true;
}

/* The length of a move number such as "12." or "12)", or 0. */
static size_t match_move_number(const char *text)
{
    size_t length = strspn(text, digits);
    size_t marks = strspn(text + length, ".): \t");

    return length > 0 && (marks > 0 || text[length] == '\0') ? length + marks : 0;
}

/* Whether all that is left is a result, such as "33-31", or PGN's mark for none. */
static bool is_result(const char *text)
{
    size_t length = strspn(text, digits);

    if (length > 0 && text[length] == '-') {
        length += 1 + strspn(text + length + 1, digits);
    } else {
        length = *text == '*';
    }
    return length > 0 && text[length + strspn(text + length, move_separators)] == '\0';
}

/* "1-0" tells only who won. */
static void read_result(WrittenGame *game, const char *text)
{
    char *rest = NULL;
    guint64 black = g_ascii_strtoull(text, &rest, 10);

    if (*rest == '-' && black <= SQUARE_COUNT && black + g_ascii_strtoull(rest + 1, NULL, 10) > 1) {
        game->black_score = (int)black;
    }
}

static bool read_moves(Reader *reader, const char *text, GError **error)
{
    static const char *const passes[] = {"pass", "pa", "ps", "@@", NULL};

    for (text += strspn(text, move_separators); *text != '\0';
         text += strspn(text, move_separators)) {
        if (is_result(text)) {
            read_result(&reader->game, text);
            reader->may_continue = reader->after_pgn_tags = false;
            return true;
        }
        if (match_move_number(text) > 0) {
            text += match_move_number(text);
            continue;
        }
        size_t pass_length = match_word(text, passes);
        int action = pass_length > 0 ? OTHELLO_PASS : square_parse(text);

        if (action < 0) {
            g_autofree char *word = quote_start(text);

            return fail_input(error, "\"%s\" is not a square (a1 to h8)", word);
        }
        if (!othello_replay_action(&reader->game.table, action, error)) {
            return false;
        }
        text += MAX(pass_length, 2);
    }
    return true;
}

/* A line goes on with the transcript above it inside a PGN game, or if its number is the next
 * move's or the next pair's. */
static bool continues(const Reader *reader, const char *text)
{
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    guint64 actions = reader->game.table.history_length;
    guint64 moves = squares_count(~board_empties(reader->game.table.board)) - 4;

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
    /* What is left of a faulty game goes by. */
    return reader->game.line == 0 || read_moves(reader, text, error);
}

static bool looks_like_moves(const Reader *reader, const char *text)
{
    const char *move = text + match_move_number(text);

    move += strspn(move, blanks);
    return (g_ascii_isalpha(move[0]) && g_ascii_isdigit(move[1])) || continues(reader, text);
}

/* A line such as [Black "Tamenori"]. */
static bool read_tag(Reader *reader, const char *tag, GError **error)
{
    static const char *const keys[] = {[OTHELLO_BLACK] = "[Black ", [OTHELLO_WHITE] = "[White "};
    const char *open = strchr(tag, '"');
    g_autofree char *value =
        open != NULL ? g_strndup(open + 1, strcspn(open + 1, "\"")) : g_strdup("");

    hand_over(reader, NULL);
    reader->may_continue = false;
    reader->after_pgn_tags = true;
    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        if (g_ascii_strncasecmp(tag, keys[seat], strlen(keys[seat])) == 0) {
            g_utf8_strncpy(reader->game.names[seat], value, WRITTEN_NAME_LENGTH);
        }
    }
    if (g_ascii_strncasecmp(tag, "[Result ", 8) == 0) {
        read_result(&reader->game, value);
    }
    return g_ascii_strncasecmp(tag, "[FEN ", 5) != 0 ||
           fail_input(error,
                      "a PGN game must begin at the first position; give others as OBF lines");
}

static bool read_line(Reader *reader, const char *line, GError **error)
{
    if (strlen(line) > LONGEST_LINE) {
        hand_over(reader, NULL);
        return fail_input(error, "longer than %d bytes", LONGEST_LINE);
    }
    /* Normalising turns full-width letters and no-break spaces into plain ones. */
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    char *text = plain;

    text[strcspn(text, "%#")] = '\0';
    text += strspn(text, blanks);
    if (*text == '\0') {
        return true;
    }
    if (*text == '[') {
        return read_tag(reader, strchr(valid, '[') != NULL ? strchr(valid, '[') : text, error);
    }
    if (reader->may_continue && is_result(text)) {
        return reader->game.line == 0 || read_moves(reader, text, error);
    }
    if (looks_like_moves(reader, text)) {
        return read_transcript(reader, text, error);
    }
    hand_over(reader, NULL);
    return read_board(reader, text, error);
}

void othello_each_written(const char *text, size_t size, WrittenVisitor visit, void *context)
{
    Reader reader = {visit, context, .game.black_score = -1};
    g_autoptr(GError) fault = NULL;

    if (strlen(text) != size) {
        fail_input(&fault, "not UTF-8 text; if it is UTF-16 (\"Unicode\"), save it as UTF-8");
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
