#include "games/othello/formats/formats.h"

#include <math.h>

#include "base/error.h"
#include "games/othello/formats/ggf_text.h"
#include "games/othello/formats/replay.h"

enum { GLANCE_BYTES = 4096 };

static const char blanks[] = " \t\r\n";

/* Results with komi are rounded to hundredths. */
static const double RESULT_ROUNDING = 0.011;

typedef struct {
    OthelloTable table;
    uint8_t position[1 + OTHELLO_MOST_ACTIONS];
    size_t position_size; /* 0 for the first position */
    char *names[OTHELLO_SEATS];
    guint64 dealt; /* actions */
    double komi;
    double margin; /* Black's; NAN if there is no result */
    char how;      /* the result came about, if not on the board: r(esigned), t(ime), s (agreed) */
} GgfGame;

static void ggf_game_clear(GgfGame *game)
{
    g_free(game->names[OTHELLO_BLACK]);
    g_free(game->names[OTHELLO_WHITE]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GgfGame, ggf_game_clear)

static bool read_board(GgfGame *game, char *value, GError **error)
{
    Squares discs[OTHELLO_SEATS] = {0};
    guint64 size = g_ascii_strtoull(value, &value, 10);
    int count = 0, seat = -1;

    if (size != 8) {
        return fail_input(error, "the board is %" G_GUINT64_FORMAT " squares wide, not 8", size);
    }
    for (value += strspn(value, blanks); *value != '\0' && strchr("*XxOo-", *value) != NULL;
         value += 1 + strspn(value + 1, blanks)) {
        seat = *value == '-' ? -1 : g_ascii_toupper(*value) == 'O';
        if (seat >= 0 && count < SQUARE_COUNT) {
            discs[seat] |= square_bit(count);
        }
        count++;
    }
    if (*value != '\0' || count != SQUARE_COUNT + 1 || seat < 0) {
        return fail_input(error, "BO must have 64 squares (*, O or -) and then the side to move");
    }
    if (game->table.history_length > 0) {
        return fail_input(error, "BO comes after the first move");
    }

    Board board = {discs[seat], discs[!seat]};
    othello_board_position(board, seat, game->position);
    game->position_size = othello_is_first_position(board, seat) ? 0 : OTHELLO_BOARD_POSITION_SIZE;
    othello_replay_begin_at(&game->table, game->position, game->position_size);
    return true;
}

static bool read_move(GgfGame *game, int seat, const char *value, GError **error)
{
    int action = ggf_parse_move(value);

    if (action < 0) {
        return fail_input(error, "\"%.12s\" is neither a square (a1 to h8) nor a pass", value);
    }
    return othello_replay_action_of(&game->table, seat, action, error);
}

static void read_result(GgfGame *game, const char *value)
{
    char *rest = NULL;
    double margin = g_ascii_strtod(value, &rest);

    game->margin = rest > value ? margin : NAN;
    game->how = *rest == ':' ? rest[1] : '\0';
}

static bool read_tag(GgfGame *game, const char *key, char *value, GError **error)
{
    int seat = key[strlen(key) - 1] == 'B' ? OTHELLO_BLACK : OTHELLO_WHITE;

    if (g_str_equal(key, "B") || g_str_equal(key, "W")) {
        return read_move(game, seat, g_strchug(value), error);
    }
    if (g_str_equal(key, "BO")) {
        return read_board(game, value, error);
    }
    if (g_str_equal(key, "GM") && g_ascii_strcasecmp(value, "Othello") != 0 &&
        g_ascii_strcasecmp(value, "Reversi") != 0) {
        return fail_input(error, "a game of \"%.20s\", not Othello", value);
    }
    if (g_str_equal(key, "TY") && strchr(value, 'a') != NULL) {
        return fail_input(error, "a game of anti-Othello, which the fewest discs win");
    }
    if ((g_str_equal(key, "PB") || g_str_equal(key, "PW")) && *value != '\0') {
        g_free(game->names[seat]);
        game->names[seat] = g_utf8_make_valid(value, -1);
    } else if (g_str_equal(key, "PC") && g_str_has_prefix(value, GGF_DEALT_PLACE)) {
        game->dealt = g_ascii_strtoull(value + strlen(GGF_DEALT_PLACE), NULL, 10);
    } else if (g_str_equal(key, "KM")) {
        game->komi = g_ascii_strtod(value, NULL);
    } else if (g_str_equal(key, "RE")) {
        read_result(game, value);
    }
    return true;
}

/* Reads KEY[value] pairs up to the closing ";)", and leaves `*text` after the last good one. */
static bool read_tags(GgfGame *game, const char **text, GError **error)
{
    for (*text += strspn(*text, blanks); strncmp(*text, ";)", 2) != 0;
         *text += strspn(*text, blanks)) {
        char key[8] = "", value[GGF_LONGEST_VALUE + 1];
        size_t key_length = 0, length = 0;

        for (; key_length + 1 < sizeof key && g_ascii_isalnum((*text)[key_length]); key_length++) {
            key[key_length] = g_ascii_toupper((*text)[key_length]);
        }

        const char *open = *text + key_length;
        if (key_length == 0 || *open != '[') {
            return fail_input(error, *open == '\0' || *open == '('
                                         ? "the game is cut off before its \";)\""
                                         : "a KEY[value] pair is damaged");
        }
        for (; length < GGF_LONGEST_VALUE && strchr("[]", open[1 + length]) == NULL; length++) {
            value[length] = open[1 + length];
        }
        value[length] = '\0';
        if (open[1 + length] != ']') {
            return fail_input(error, "%s is not closed with \"]\" within %d bytes", key,
                              GGF_LONGEST_VALUE);
        }
        *text = open + length + 2;
        if (!read_tag(game, key, value, error)) {
            return false;
        }
    }
    return true;
}

/* Komi moves the result, but the game is stored as the board ended. */
static bool check_result(const GgfGame *game, GError **error)
{
    int margin = 2 * othello_score(&game->table, OTHELLO_BLACK) - SQUARE_COUNT;
    int counted = squares_count(othello_discs(&game->table, OTHELLO_BLACK)) -
                  squares_count(othello_discs(&game->table, OTHELLO_WHITE));

    return !game->table.over || isnan(game->margin) || game->how != '\0' ||
           fabs(margin - game->komi - game->margin) < RESULT_ROUNDING || counted == game->margin ||
           fail_input(error, "the moves end at %+g for black, but the record says %+g",
                      margin - game->komi, game->margin);
}

static bool check_game(GgfGame *game, CheckedGame *checked, GError **error)
{
    static const OthelloRules dealt_rules = {.openings = OTHELLO_OPENINGS_BALANCED};
    const OthelloTable *table = &game->table;
    Record *record = &checked->record;
    double lead = table->mover == OTHELLO_BLACK ? game->margin : -game->margin;
    bool resigned = !table->over && lead < 0 && (game->how == 'r' || game->how == 't');

    if (table->history_length == 0 && !resigned) {
        return fail_input(error, "the game has no moves");
    }
    othello_replay_record(table, record);
    if (game->position_size == 0 && game->dealt > 0 && game->dealt <= table->history_length) {
        game->position[0] = OTHELLO_POSITION_OPENING;
        game->position_size = 1 + game->dealt;
        memcpy(game->position + 1, table->history, game->dealt);
        record->rules = &dealt_rules;
        record->actions += game->dealt;
        record->action_count -= game->dealt;
    }
    record->start = (Start){.position = game->position, .position_size = game->position_size};
    if (!check_result(game, error) || !othello_replay_tally(table, resigned, checked, error)) {
        return false;
    }
    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        checked->names[seat] =
            game->names[seat] != NULL ? game->names[seat] : othello_seat_name(seat);
    }
    return true;
}

static void read_game(const char **text, int number, const GameReceiver *receiver)
{
    g_auto(GgfGame) game = {.margin = NAN};
    g_autoptr(GError) error = NULL;
    CheckedGame checked = {0};

    othello_replay_begin(&game.table);
    if (read_tags(&game, text, &error) && check_game(&game, &checked, &error)) {
        receiver->accept(receiver->context, number, &checked);
    } else {
        g_autofree char *reason = g_utf8_make_valid(error->message, -1);

        receiver->reject(receiver->context, number, reason);
    }
}

static bool recognises(const RecordFile *file)
{
    size_t size = MIN(file->size, GLANCE_BYTES);

    return memmem(file->bytes, size, "(;", 2) != NULL &&
           memmem(file->bytes, size, "GM[", 3) != NULL;
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    const char *end = file->bytes + file->size;
    int number = 0;

    for (const char *text = file->bytes; (text = memmem(text, end - text, "(;", 2)) != NULL;) {
        text += 2;
        read_game(&text, ++number, receiver);
    }
}

static bool write_game(const CheckedGame *game, GString *out, GError **error)
{
    g_autofree OthelloTable *table =
        record_replay(&game->record, game->record.action_count, NULL, error);

    if (table != NULL) {
        ggf_write_game(out, table, game->names, game->forfeited);
        g_string_append_c(out, '\n');
    }
    return table != NULL;
}

const Format ggf_format = {
    .name = "ggf",
    .title = "GGF",
    .recognises = recognises,
    .read = read_file,
    .write = write_game,
    .extension = "ggf",
};
