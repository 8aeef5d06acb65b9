#include "games/othello/formats/formats.h"

#include <string.h>

#include "games/othello/formats/ggf_text.h"
#include "games/othello/formats/replay.h"

/* Both protocols put the move after one or more equals signs. */
static int read_move(const EngineTurn *turn, const char *answer)
{
    int action = ggf_parse_move(answer + strspn(answer, "= \t"));

    if (action < 0) {
        return MOVE_UNREADABLE;
    }
    return choice_allows(turn->choice, action) ? action : MOVE_ILLEGAL;
}

static bool write_gtp(const EngineTurn *turn)
{
    const OthelloTable *table = turn->choice->view.public_part;

    if (!othello_is_first_position(table->origin, table->first_mover)) {
        return false;
    }
    g_string_append(turn->script, "boardsize 8\nclear_board\n");
    for (int i = 0; i < table->history_length; i++) {
        /* GRhino takes a pass for a syntax error, and infers it from the next colour. */
        if (table->history[i] != OTHELLO_PASS) {
            g_string_append_printf(turn->script, "play %s %s\n",
                                   othello_seat_name(i % OTHELLO_SEATS),
                                   square_name(table->history[i]));
        }
    }
    g_string_append_printf(turn->script, "genmove %s\n", othello_seat_name(table->mover));
    return true;
}

static int tell_gtp(const char *news, G_GNUC_UNUSED Heard heard, GString *out)
{
    int commands = 0;

    g_string_append(out, news);
    for (; *news != '\0'; news++) {
        commands += *news == '\n';
    }
    return commands;
}

static LineKind classify_gtp(const char *line)
{
    if (*line == '?') {
        return LINE_REFUSAL;
    }
    /* Not a banner's row of equals signs. */
    return line[0] == '=' && line[1] != '=' ? LINE_ANSWER : LINE_CHATTER;
}

const Protocol gtp_protocol = {
    .name = "gtp",
    .dialect = {.tell = tell_gtp, .classify = classify_gtp},
    .takes_setup = true,
    .write = write_gtp,
    .read = read_move,
};

static bool write_nboard(const EngineTurn *turn)
{
    const char *names[] = {othello_seat_name(OTHELLO_BLACK), othello_seat_name(OTHELLO_WHITE)};

    g_string_append(turn->script, "set game ");
    ggf_write_game(turn->script, turn->choice->view.public_part, names, false);
    g_string_append(turn->script, "\ngo\n");
    return true;
}

static int tell_nboard(const char *news, Heard heard, GString *out)
{
    g_string_append(out, heard == HEARD_NOTHING ? "nboard 2\n" : "");
    g_string_append(out, news);
    return 1;
}

static LineKind classify_nboard(const char *line)
{
    return g_str_has_prefix(line, "=== ") ? LINE_ANSWER : LINE_CHATTER;
}

const Protocol nboard_protocol = {
    .name = "nboard",
    .dialect = {.tell = tell_nboard, .classify = classify_nboard},
    .takes_setup = true,
    .write = write_nboard,
    .read = read_move,
};
