/* GGF, SGF, and lists of moves in lines, PGN, sheets and JSON. */
#include "games/othello/formats/formats.h"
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
    {"transcript/illegal-start", &transcripts_format, "a1b2c3d4",
     "line 1: move 1: a1 flips no discs for black;"},
    {"transcript/own-board", &transcripts_format,
     EMPTY EMPTY EMPTY "---OX---" EMPTY EMPTY EMPTY EMPTY " O F4", "black-white 0;"},
    {"pgn/asides", &transcripts_format,
     "[Black \"a \\\"x\\\"\"] [White \"b\"]\n1. e6! {c4 is\n50% (worse} f4 $2 (1... d6 (f6)\n2. "
     "c5) ; d3\n2. e3 f6 g5 d6 e7 f5 c5 1-0",
     "a \"x\"-b 64;"},
    {"pgn/open-comment", &transcripts_format,
     "[Black \"a\"]\ne6 f4 {oops\ne3\n[Black \"b\"]\n" PLAIN,
     "b-white 64;line 2: \"{\" is never closed;"},
    {"pgn/resigned", &transcripts_format,
     "[Result \"0-1\"]\nf5 d6\n[Result \"1-0\"]\nf5 d6\n[Result \"1/2-1/2\"]\nf5 d6 1/2-1/2",
     "black-white 0;black-white cut;black-white cut;"},
    {"pgn/wrong-winner", &transcripts_format, PLAIN " 0-1",
     "line 1: the moves end in a win for black, but the record has a win for white (\"0-1\");"},
    {"logbook/signed", &transcripts_format, "+e6-f4+e3-f6+g5-d6+e7-f5+c5: +64 10\n+f5 -d6 +c3",
     "black-white 64;black-white cut;"},
    {"logbook/wrong-side", &transcripts_format, "+f5-d6-c3",
     "line 1: c3 is written as white's move, but it is not that side's turn;"},
    {"logbook/wrong-margin", &transcripts_format, "+e6-f4+e3-f6+g5-d6+e7-f5+c5: -02 10",
     "line 1: the moves end at +64 for black, but the record says -2;"},
    {"sheet/any-order", &transcripts_format,
     "\uFEFFMy games\r\n\r\nWhite;Moves;Note;Black Player\r\nb;" PLAIN
     ";\"two\nlines\";\"a;\"\"x\"\"\"\r\n;;;\r\n",
     "a;\"x\"-b 64;"},
    {"transcript/numbered-games", &transcripts_format, "4. " PLAIN "\n5. " PLAIN,
     "black-white 64;black-white 64;"},
    {"sheet/move-beside-the-game", &transcripts_format, "moves,best,,\ne6f4e3f6g5d6e7f5,c5,a note",
     "black-white cut;"},
    {"sheet/unquoted-moves", &transcripts_format, "moves,black\nf5d6,c3,a",
     "line 2: the row has 3 cells under 2 headings; quote a cell that holds the separator;"},
    {"sheet/tabs", &transcripts_format, "opening\ttranscript\tblack\ne6f4\t" PLAIN "\tSmith, A",
     "Smith, A-white 64;"},
    {"sheet/spaces", &transcripts_format, "black white moves\na  b  e6 f4 e3 f6 g5 d6 e7 f5 c5",
     "a-b 64;"},
    {"sheet/one-column", &transcripts_format, "moves\nf5,d6,c3\n" PLAIN,
     "black-white cut;black-white 64;"},
    {"sheet/no-headings", &transcripts_format, "7|x|" PLAIN "|2024-01-05\n8|y|f5d6|2024-01-06",
     "black-white 64;black-white cut;"},
    {"sheet/cell-for-each-move", &transcripts_format,
     "black,1,2,3,4,5,6,7,8,9\na,e6,f4,e3,f6,g5,d6,e7,f5,c5\nb,f5,d6,j9",
     "a-white 64;line 3: \"j9\" is not a square (a1 to h8);"},
    {"sheet/winner", &transcripts_format,
     "black,white,winner,moves\nw,b,b,f5d6\nw,b,-1,f5d6\nw,b,-1," PLAIN,
     "w-b 0;w-b cut;line 4: the moves end in a win for black, but the record has a win for white "
     "(\"-1\");"},
    {"sheet/shifted", &transcripts_format, "black,white,moves\na,b,f5d6\nSmith, A,b,f5d6\na,b,",
     "a-b cut;line 3: the row has 4 cells under 3 headings; quote a cell that holds the "
     "separator;line 4: no cell holds moves, such as f5d6c3;"},
    {"sheet/two-lists", &transcripts_format, "1," PLAIN ",x\n2,f5d6,x,f5f6",
     "black-white 64;line 2: several cells hold moves; head the right column \"moves\";"},
    {"sheet/not-utf-8", &transcripts_format, "black,moves\nRen\xe9,f5d6",
     "line 2: not UTF-8 text; save the sheet as \"CSV UTF-8\";"},
    {"sgf/main-line", &sgf_format,
     "(;GM[2]PB[a\\]]C[(;B[a1\\])]RE[B+R];B[fe](;W[df];B[cc])(;W[f6]))(;GM[2]RE[B+2];B[f5])",
     "a]-white 64;black-white cut;"},
    {"sgf/refusals", &sgf_format, "(;GM[1];B[dd])(;GM[2]SZ[10])(;GM[2];B[f5]",
     "GM[1] is another game than Othello, which is GM[2];the board is 10 squares wide, not 8;the "
     "game is cut off before its \")\";"},
    {"json/list", &json_moves_format,
     "{\"games\": [{\"white\": {\"name\": \"b\"}, \"moves\": \"" PLAIN
     "\"}, {\"moves\": [\"f5\", 43]}]}",
     "black-b 64;item 2 of the moves is not a square, such as \"f5\";"},
    {"json/cut-off", &json_moves_format, "{\"moves\": [\"f5\",\n{\"moves\": \"" PLAIN "\"}",
     "black-white 64;the JSON is cut off (']' expected near end of file);"},
    {"json/colours", &json_moves_format,
     "{\"players\": [{\"name\": \"b\", \"color\": \"white\"}, {\"name\": \"a\", \"color\": "
     "\"black\"}], \"moves\": [{\"m\": \"f5\"}, {\"s\": \"end\"}]}",
     "a-b cut;"},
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

static void test_prose_is_no_sheet(void)
{
    static const char prose[] = "Notes on the moves\nThe tiger, f5d6c3d3c4, is common.\n";

    g_assert_false(transcripts_format.recognises(&(RecordFile){"README", prose, strlen(prose)}));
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
    g_test_add_func("/text-formats/prose-is-no-sheet", test_prose_is_no_sheet);
    g_test_add_func("/text-formats/round-trip", test_round_trip);
    g_test_add_func("/text-formats/long-name", test_long_name);
    return g_test_run();
}
