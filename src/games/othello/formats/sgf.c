#include "games/othello/formats/formats.h"

#include "base/error.h"
#include "games/othello/formats/move_list.h"
#include "games/othello/formats/replay.h"

enum { GLANCE_BYTES = 4096 };

typedef struct {
    WrittenGame written;
    Squares discs[OTHELLO_SEATS]; /* as set up */
    int first_mover;              /* -1 unless stated */
    bool begun;
} SgfGame;

/* SGF's own "dc" is column d, row 3, which Othello's programs write "d3". -1 if it is neither. */
static int parse_square(const char *value)
{
    if (strlen(value) != 2) {
        return -1;
    }
    return square_parse((char[]){
        value[0], g_ascii_islower(value[1]) ? (char)(value[1] - 'a' + '1') : value[1], '\0'});
}

static void begin_play(SgfGame *game, int seat)
{
    int mover = game->first_mover >= 0 ? game->first_mover : seat;

    game->begun = true;
    if ((game->discs[OTHELLO_BLACK] | game->discs[OTHELLO_WHITE]) == 0) {
        othello_replay_begin(&game->written.table);
    } else {
        othello_replay_begin_on(&game->written.table,
                                (Board){game->discs[mover], game->discs[!mover]}, mover);
    }
}

static bool read_move(SgfGame *game, int seat, const char *value, GError **error)
{
    static const char *const passes[] = {"", "tt", "pa", "pass", NULL};
    g_autofree char *lower = g_ascii_strdown(value, -1);
    int action = g_strv_contains(passes, lower) ? OTHELLO_PASS : parse_square(lower);

    if (action < 0) {
        g_autofree char *word = written_quote(value);

        return fail_input(error, "\"%s\" is neither a square (a1 to h8) nor a pass", word);
    }
    if (!game->begun) {
        begin_play(game, seat);
    }
    return othello_replay_action_of(&game->written.table, seat, action, error);
}

static bool set_up(SgfGame *game, char colour, const char *value, GError **error)
{
    int square = parse_square(value);

    if (square < 0 || game->begun) {
        return fail_input(error, "A%c must name single squares, before the first move", colour);
    }
    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        game->discs[seat] &= ~square_bit(square);
        game->discs[seat] |= colour == "BW"[seat] ? square_bit(square) : 0;
    }
    return true;
}

/* Such as "W+14", "B+R" for a resignation, or "0" for a draw. */
static void read_result(WrittenGame *game, const char *value)
{
    guint64 margin = 0;

    if ((*value == 'B' || *value == 'W') && value[1] == '+') {
        g_strlcpy(game->winner, *value == 'B' ? "1-0" : "0-1", sizeof game->winner);
        game->has_margin =
            g_ascii_string_to_unsigned(value + 2, 10, 0, SQUARE_COUNT, &margin, NULL);
        game->black_margin = *value == 'B' ? (int)margin : -(int)margin;
        game->by_count = g_ascii_isdigit(value[2]);
    } else if (g_str_equal(value, "0") || g_str_equal(value, "Draw")) {
        g_strlcpy(game->winner, "draw", sizeof game->winner);
    }
}

static bool read_property(SgfGame *game, const char *key, const char *value, GError **error)
{
    if (g_str_equal(key, "B") || g_str_equal(key, "W")) {
        return read_move(game, *key == 'W', value, error);
    }
    if (g_str_equal(key, "AB") || g_str_equal(key, "AW") || g_str_equal(key, "AE")) {
        return set_up(game, key[1], value, error);
    }
    if (g_str_equal(key, "PB") || g_str_equal(key, "PW")) {
        return written_game_set(&game->written, key[1] == 'B' ? FIELD_BLACK : FIELD_WHITE, value,
                                error);
    }
    if (g_str_equal(key, "PL")) {
        game->first_mover = g_ascii_toupper(*value) == 'W';
    } else if (g_str_equal(key, "RE")) {
        read_result(&game->written, value);
    }

    g_autofree char *word = written_quote(value);
    if (g_str_equal(key, "GM") && !g_str_equal(value, "2")) {
        return fail_input(error, "GM[%s] is another game than Othello, which is GM[2]", word);
    }
    return !g_str_equal(key, "SZ") || g_str_equal(value, "8") ||
           fail_input(error, "the board is %s squares wide, not 8", word);
}

/* Takes "[...]" off the text, and returns what is inside it. */
static char *take_value(const char **text)
{
    g_autoptr(GString) value = g_string_new(NULL);
    const char *at = *text + 1;

    for (; *at != '\0' && *at != ']'; at++) {
        at += *at == '\\' && at[1] != '\0';
        g_string_append_c(value, *at);
    }
    *text = at + (*at == ']');
    return g_strstrip(g_utf8_make_valid(value->str, -1));
}

/* Reads a tree from its "(" to its ")". The game is its main line, which the first ")" ends. */
static bool read_tree(SgfGame *game, const char **text, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    bool in_main_line = true, good = true, after_value = false;
    int depth = 0;

    do {
        char next = **text;

        if (next == '[') {
            g_autofree char *value = take_value(text);

            good = good && (!in_main_line || read_property(game, key->str, value, error));
            after_value = true;
            continue;
        }
        if (g_ascii_isupper(next)) {
            g_string_truncate(key, after_value ? 0 : key->len);
            g_string_append_c(key, next);
            after_value = false;
        }
        depth += (next == '(') - (next == ')');
        in_main_line &= next != ')';
        ++*text;
    } while (depth > 0 && **text != '\0');
    return good && (depth == 0 || fail_input(error, "the game is cut off before its \")\""));
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    int number = 0;

    for (const char *text = file->bytes; (text = strchr(text, '(')) != NULL;) {
        g_autoptr(GError) error = NULL;
        SgfGame game = {.first_mover = -1};

        number++;
        if (!read_tree(&game, &text, &error) ||
            !written_game_accept(&game.written, number, receiver, &error)) {
            receiver->reject(receiver->context, number, error->message);
        }
    }
}

/* GGF names its game, where SGF numbers it. */
static bool recognises(const RecordFile *file)
{
    g_autofree char *start = g_strndup(file->bytes, GLANCE_BYTES);
    const char *game = strstr(start, "GM[");

    return game != NULL && g_ascii_isdigit(game[3]) && memchr(start, '(', game - start) != NULL;
}

const Format sgf_format = {
    .name = "sgf",
    .title = "SGF",
    .recognises = recognises,
    .read = read_file,
};
