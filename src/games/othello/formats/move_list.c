#include "games/othello/formats/move_list.h"

#include "base/error.h"
#include "base/text.h"
#include "games/othello/formats/replay.h"

enum { LONGEST_QUOTE = 12, DRAW = OTHELLO_SEATS, NO_WINNER };

static const char separators[] = " \t\r\n\"',;/-[]!?";
static const char digits[] = "0123456789";

typedef enum { TOKEN_MOVE, TOKEN_RESULT, TOKEN_MARGIN, TOKEN_END, TOKEN_UNKNOWN } TokenType;

typedef struct {
    TokenType type;
    const char *text;
    Action action;
    char sign; /* the character before a move */
} Token;

char *written_quote(const char *text)
{
    g_autofree char *word = g_utf8_make_valid(text, (gssize)strcspn(text, " \t"));

    return text_beginning(word, LONGEST_QUOTE);
}

bool move_list_is_result(const char *text)
{
    size_t length = strspn(text, digits);

    if (g_str_has_prefix(text, "1/2-1/2")) {
        length = strlen("1/2-1/2");
    } else if (length > 0 && text[length] == '-') {
        length += 1 + strspn(text + length + 1, digits);
    } else {
        length = *text == '*';
    }
    return length > 0 && text[length + strspn(text + length, separators)] == '\0';
}

/* A logbook's line closes with a colon, Black's margin and perhaps more numbers. */
static bool is_margin(const char *text)
{
    return *text == ':' && text[1 + strspn(text + 1, " \t+-0123456789")] == '\0' &&
           strpbrk(text, digits) != NULL;
}

/* The length of a move's number, such as "12." or "12)", or of PGN's "$1"; otherwise 0. */
static size_t match_number(const char *text)
{
    size_t mark = *text == '$';
    size_t length = mark + strspn(text + mark, digits);
    size_t marks = strspn(text + length, ".): \t");

    return length > mark && (marks > 0 || text[length] == '\0') ? length + marks : 0;
}

static size_t match_pass(const char *text)
{
    static const char *const passes[] = {"pass", "pa", "ps", "@@"};

    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
        if (g_ascii_strncasecmp(text, passes[i], strlen(passes[i])) == 0) {
            return strlen(passes[i]);
        }
    }
    return 0;
}

/* Moves `*text` past a move, and no other token. */
static Token take_token(const char **text)
{
    const char *at = *text + strspn(*text, separators);

    while (!move_list_is_result(at) && match_number(at) > 0) {
        at += match_number(at);
        at += strspn(at, separators);
    }
    at += *at == '+' && g_ascii_isalpha(at[1]);

    size_t pass = match_pass(at);
    if (pass > 0 || square_parse(at) >= 0) {
        char sign = at > *text ? at[-1] : '\0';

        *text = at + MAX(pass, 2);
        return (Token){TOKEN_MOVE, at, pass > 0 ? OTHELLO_PASS : square_parse(at), sign};
    }
    return (Token){*at == '\0'               ? TOKEN_END
                   : move_list_is_result(at) ? TOKEN_RESULT
                   : is_margin(at)           ? TOKEN_MARGIN
                                             : TOKEN_UNKNOWN,
                   at};
}

int move_list_count(const char *text, bool *whole)
{
    int count = 0;
    Token token;

    while ((token = take_token(&text)).type == TOKEN_MOVE) {
        count++;
    }
    if (whole != NULL) {
        *whole = token.type != TOKEN_UNKNOWN;
    }
    return count;
}

/* Black's figure comes first, and "1-0" tells only who won. */
static void read_result(WrittenGame *game, const char *text)
{
    char *rest = NULL;
    guint64 black = g_ascii_strtoull(text, &rest, 10);
    guint64 white = *rest == '-' ? g_ascii_strtoull(rest + 1, NULL, 10) : 0;

    if (*rest == '/') {
        g_strlcpy(game->winner, "draw", sizeof game->winner);
    } else if (black + white == 1) {
        g_strlcpy(game->winner, black == 1 ? "1-0" : "0-1", sizeof game->winner);
    } else if (black + white > 1 && black <= SQUARE_COUNT) {
        game->has_score = true;
        game->black_score = (int)black;
    }
}

/* Signs name the side, + for Black, only in a list that has a plus: a dash also parts moves. */
bool move_list_read(WrittenGame *game, const char *text, GError **error)
{
    bool is_signed = false;
    Token token;

    while ((token = take_token(&text)).type == TOKEN_MOVE) {
        is_signed |= token.sign == '+';

        bool names_side = is_signed && (token.sign == '+' || token.sign == '-');
        if (!(names_side
                  ? othello_replay_action_of(&game->table, token.sign == '-', token.action, error)
                  : othello_replay_action(&game->table, token.action, error))) {
            return false;
        }
    }
    if (token.type == TOKEN_RESULT) {
        read_result(game, token.text);
    } else if (token.type == TOKEN_MARGIN) {
        gint64 margin = g_ascii_strtoll(token.text + 1, NULL, 10);

        game->has_margin = true;
        game->black_margin = (int)CLAMP(margin, G_MININT16, G_MAXINT16);
    } else if (token.type == TOKEN_UNKNOWN) {
        g_autofree char *word = written_quote(token.text);

        return fail_input(error, "\"%s\" is not a square (a1 to h8)", word);
    }
    return true;
}

/* The index of the list that has the word, or `count`. Lists have a space around each word. Case,
 * width and the characters in `ignored` do not count. */
static int find_word(const char *word, const char *ignored, const char *const *lists, int count)
{
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) key = g_string_new(" ");
    int index = 0;

    for (const char *at = plain; *at != '\0'; at++) {
        if (strchr(ignored, *at) == NULL) {
            g_string_append_c(key, g_ascii_tolower(*at));
        }
    }
    g_string_append_c(key, ' ');
    while (index < count && strstr(lists[index], key->str) == NULL) {
        index++;
    }
    return index;
}

WrittenField written_field(const char *label)
{
    static const char *const labels[FIELD_UNKNOWN] = {
        [FIELD_BLACK] = " black blackname blackplayer blackplayername playerblack 黒 黒番 ",
        [FIELD_WHITE] = " white whitename whiteplayer whiteplayername playerwhite 白 白番 ",
        [FIELD_MOVES] = " moves gamemoves movelist movesequence sequence transcript kifu 棋譜 ",
        [FIELD_RESULT] = " result score finalscore 結果 ",
        [FIELD_WINNER] = " winner 勝者 ",
        [FIELD_BLACK_SCORE] = " blackscore scoreblack blackdiscs ",
        [FIELD_START] = " fen startpos startposition ",
        [FIELD_UNUSED] = " id gameid date event ",
    };

    return find_word(label, " \t_-.", labels, FIELD_UNKNOWN);
}

bool written_game_set(WrittenGame *game, WrittenField field, const char *value, GError **error)
{
    guint64 number = 0;

    if (*value == '\0') {
        return true;
    }
    if (field == FIELD_BLACK || field == FIELD_WHITE) {
        g_utf8_strncpy(game->names[field], value, WRITTEN_NAME_LENGTH);
    } else if (field == FIELD_WINNER) {
        g_utf8_strncpy(game->winner, value, WRITTEN_NAME_LENGTH);
    } else if (field == FIELD_RESULT && move_list_is_result(value)) {
        read_result(game, value);
    } else if (field == FIELD_BLACK_SCORE &&
               g_ascii_string_to_unsigned(value, 10, 0, SQUARE_COUNT, &number, NULL)) {
        game->has_score = true;
        game->black_score = (int)number;
    }
    return field != FIELD_START ||
           fail_input(error, "the game must begin at the first position; write any other on a line "
                             "of text, as 64 squares and the side to move");
}

/* A seat, DRAW or NO_WINNER. Sites number the sides in several ways, so a number is only checked
 * against a finished board, and never makes a forfeit. */
static int stated_winner(const WrittenGame *game)
{
    static const char *const words[] = {" black b 1-0 黒 ", " white w 0-1 白 ",
                                        " draw tie 引き分け "};
    static const char *const numbers[] = {" 1 +1 ", " -1 ", " 0 "};
    bool is_black = g_str_equal(game->winner, game->names[OTHELLO_BLACK]);

    if (*game->winner != '\0' &&
        is_black != g_str_equal(game->winner, game->names[OTHELLO_WHITE])) {
        return is_black ? OTHELLO_BLACK : OTHELLO_WHITE;
    }

    int winner = find_word(game->winner, " ", words, NO_WINNER);
    return winner == NO_WINNER && game->table.over
               ? find_word(game->winner, " ", numbers, NO_WINNER)
               : winner;
}

/* A stated score or margin may leave the empty squares uncounted. */
static bool check_result(const WrittenGame *game, GError **error)
{
    static const char *const outcomes[] = {"a win for black", "a win for white", "a draw"};
    int score = othello_score(&game->table, OTHELLO_BLACK);
    int margin = 2 * score - SQUARE_COUNT;
    int black = squares_count(othello_discs(&game->table, OTHELLO_BLACK));
    int white = squares_count(othello_discs(&game->table, OTHELLO_WHITE));
    int winner = margin > 0 ? OTHELLO_BLACK : margin < 0 ? OTHELLO_WHITE : DRAW;
    int stated = stated_winner(game);

    if (game->has_score && game->black_score != score && game->black_score != black) {
        return othello_refuse_score(&game->table, game->black_score, error);
    }
    if (game->has_margin && game->black_margin != margin && game->black_margin != black - white) {
        return fail_input(error, "the moves end at %+d for black, but the record says %+d", margin,
                          game->black_margin);
    }
    return stated == NO_WINNER || stated == winner ||
           fail_input(error, "the moves end in %s, but the record has %s (\"%s\")",
                      outcomes[winner], outcomes[stated], game->winner);
}

bool written_game_accept(const WrittenGame *game, int number, const GameReceiver *receiver,
                         GError **error)
{
    const OthelloTable *table = &game->table;
    uint8_t position[OTHELLO_BOARD_POSITION_SIZE];
    CheckedGame checked = {0};

    if (game->is_board || table->history_length == 0) {
        return fail_input(error, "a position without moves is not a game");
    }
    if (table->over && !check_result(game, error)) {
        return false;
    }
    othello_replay_record(table, &checked.record);
    if (!othello_is_first_position(table->origin, table->first_mover)) {
        othello_board_position(table->origin, table->first_mover, position);
        checked.record.start = (Start){.position = position, .position_size = sizeof position};
    }
    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        checked.names[seat] =
            *game->names[seat] != '\0' ? game->names[seat] : othello_seat_name(seat);
    }

    bool resigned = !game->by_count && stated_winner(game) == !table->mover;
    if (!othello_replay_tally(table, resigned, &checked, error)) {
        return false;
    }
    receiver->accept(receiver->context, number, &checked);
    return true;
}
