/* GGF and transcripts. */
#include "games/othello/formats/ggf.h"
#include "games/othello/formats/transcripts.h"
#include "games/registry.h"
#include "support/files.h"
#include "support/played_game.h"

/* Black's quickest wipe-out, 13-0. */
#define MOVES "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]"
#define PLAIN "e6f4e3f6g5d6e7f5c5"
#define GAME(tags) "(;GM[Othello]" tags ";)\n"
#define EMPTY "--------"
#define BOARD(middle, side) "BO[8 " EMPTY EMPTY EMPTY middle EMPTY EMPTY EMPTY " " side "]"

typedef struct {
    const char *name;
    const Format *format;
    const char *text;
    const char
        *found; /* "BLACK-WHITE SCORE" or "BLACK-WHITE cut" for each game, then each reason */
} Case;

static const Case cases[] = {
    {"ggf/plain", &ggf_format, GAME("PB[a]PW[b]RE[+64.000]" MOVES), "a-b 64;"},
    {"ggf/counted-and-wrapped", &ggf_format,
     "\uFEFF2 (;GM[Othello]\r\n " MOVES "\r\n;) " GAME(MOVES), "black-white 64;black-white 64;"},
    {"ggf/closing-passes", &ggf_format, GAME(MOVES "W[PA]B[pass//0.1]"), "black-white 64;"},
    {"ggf/empties-uncounted", &ggf_format, GAME("RE[13]" MOVES), "black-white 64;"},
    {"ggf/komi", &ggf_format, GAME("KB[a1/2.00]KM[-3.133]RE[67.13]" MOVES), "black-white 64;"},
    {"ggf/own-board", &ggf_format, GAME(BOARD("---O*---" EMPTY, "O") "RE[-64]W[F4]"),
     "black-white 0;"},
    {"ggf/resigned", &ggf_format, GAME("RE[+64:r]B[f5]"), "black-white 64;"},
    {"ggf/agreed", &ggf_format, GAME("RE[+2:s]B[f5]"), "black-white cut;"},
    {"ggf/wrong-result", &ggf_format, GAME("RE[+62]" MOVES) GAME(MOVES),
     "black-white 64;the moves end at +64 for black, but the record says +62;"},
    {"ggf/wrong-side", &ggf_format, GAME("B[f5]B[d6]"),
     "d6 is written as black's move, but it is not that side's turn;"},
    {"ggf/illegal", &ggf_format, GAME("B[a1]"), "move 1: a1 flips no discs for black;"},
    {"ggf/anti", &ggf_format, GAME("TY[8a]" MOVES),
     "a game of anti-Othello, which the fewest discs win;"},
    {"ggf/short-board", &ggf_format, GAME(BOARD(EMPTY, "*")),
     "BO must have 64 squares (*, O or -) and then the side to move;"},
    {"ggf/cut-off", &ggf_format, "(;GM[Othello]B[f5]\n" GAME(MOVES),
     "black-white 64;the game is cut off before its \";)\";"},
    {"transcript/lines", &transcripts_format, PLAIN "\r\nF5 D6\r\n",
     "black-white 64;black-white cut;"},
    {"transcript/pgn", &transcripts_format,
     "[Black \"a #1\"]\n[White \"b\"]\n[Result \"13-0\"]\n1. E6 F4\n2. E3 F6 G5 D6 E7 F5 "
     "C5\n\n[Event \"\"]\n" PLAIN " 1-0",
     "a #1-b 64;black-white 64;"},
    {"transcript/wrong-result", &transcripts_format, PLAIN " 33-31",
     "line 1: the moves end with 64 discs for black, but the record says 33;"},
    {"transcript/bad-line", &transcripts_format, "f5d6a1\n" PLAIN,
     "black-white 64;line 1: move 3: a1 flips no discs for black;"},
    {"transcript/bad-pgn-game", &transcripts_format,
     "[Black \"a\"]\n1. F5 A1\n2. C3 D3\n[Event \"\"]\n" PLAIN,
     "black-white 64;line 2: move 2: a1 flips no discs for white;"},
};

static void test_case(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(Findings) findings = format_read_text(row->format, row->text, strlen(row->text));
    g_autoptr(GString) found = g_string_new(NULL);

    g_assert_true(row->format->recognises(&(RecordFile){"record", row->text, strlen(row->text)}));
    for (guint i = 0; i < findings->games->len; i++) {
        const CheckedGame *game = findings->games->pdata[i];
        g_autofree char *score = g_strdup_printf("%d", game->tallies.counts[0][TALLY_SCORE]);

        g_string_append_printf(found, "%s-%s %s;", game->names[0], game->names[1],
                               game->cut_short ? "cut" : score);
    }
    for (guint i = 0; i < findings->reasons->len; i++) {
        g_string_append_printf(found, "%s;", (char *)findings->reasons->pdata[i]);
    }
    g_assert_cmpstr(found->str, ==, row->found);
}

static void test_round_trip(void)
{
    const Game *othello = registry_find("othello", NULL);
    g_autofree void *rules = game_new_rules(othello, NULL, NULL);

    for (int deal = 0; deal < 100; deal++) {
        g_autoptr(PlayedGame) played =
            played_game_new(othello, rules, deal, 1, deal % 10 == 0 ? deal / 2 : G_MAXINT);
        CheckedGame *game = &played->game;

        game->forfeited = game->cut_short && deal % 20 == 0;
        game->names[1] = "x]W[a1];)\n";
        g_autofree char *text = format_write_text(&ggf_format, game);
        g_autoptr(Findings) findings = format_read_text(&ggf_format, text, strlen(text));
        g_assert_cmpuint(findings->games->len, ==, 1);

        const CheckedGame *read = findings->games->pdata[0];
        g_assert_cmpuint(record_digest(&read->record), ==, record_digest(&game->record));
        g_assert_cmpmem(read->record.rules, othello->simulator->rules_size, rules,
                        othello->simulator->rules_size);
        g_assert_cmpint(read->forfeited, ==, game->forfeited);
        g_assert_cmpstr(read->names[1], ==, "x_W_a1__)_");

        g_autofree char *moves = format_write_text(&transcripts_format, game);
        g_autoptr(Findings) plain = format_read_text(&transcripts_format, moves, strlen(moves));
        g_assert_cmpuint(plain->games->len, ==, 1);
        g_assert_cmpint(((CheckedGame *)plain->games->pdata[0])->tallies.counts[0][TALLY_SCORE], ==,
                        game->tallies.counts[0][TALLY_SCORE]);
    }
}

/* Each byte that is no UTF-8 becomes three, so a name can outgrow the value that held it. */
static void test_long_name(void)
{
    g_autofree char *name = g_strnfill(1000, '\xff');
    g_autofree char *text = g_strdup_printf(GAME("PB[%s]" MOVES), name);
    g_autoptr(Findings) findings = format_read_text(&ggf_format, text, strlen(text));
    g_autofree char *written = format_write_text(&ggf_format, findings->games->pdata[0]);
    g_autoptr(Findings) again = format_read_text(&ggf_format, written, strlen(written));

    g_assert_cmpuint(again->games->len, ==, 1);
    g_assert_cmpuint(strlen(((CheckedGame *)again->games->pdata[0])->names[0]), ==, 1023);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/text-formats", cases, test_case);
    g_test_add_func("/text-formats/round-trip", test_round_trip);
    g_test_add_func("/text-formats/long-name", test_long_name);
    return g_test_run();
}
