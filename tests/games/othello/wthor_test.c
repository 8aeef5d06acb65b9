#include <string.h>

#include "games/othello/formats/formats.h"
#include "games/othello/tallies.h"
#include "support/cli.h"
#include "support/files.h"

enum { HEADER = 16, GAME = 68, SCORE = HEADER + 6, MOVES = HEADER + 8, ONE_GAME = HEADER + GAME };

/* One game, in which player 1 takes every disc from player 2 in nine moves. */
static const uint8_t clean[ONE_GAME + 1] = {
    20,
    19,
    7,
    27,
    1,
    [12] = 8,
    [HEADER + 2] = 1,
    [HEADER + 4] = 2,
    [SCORE] = 64,
    [MOVES] = 65,
    46,
    35,
    66,
    57,
    64,
    75,
    56,
    53,
};

typedef struct {
    int accepted, cut_short, draws;
    char names[64];
    char reason[200];
} Findings;

static void accept(void *context, G_GNUC_UNUSED int number, const CheckedGame *game)
{
    Findings *findings = context;

    findings->accepted++;
    findings->cut_short += game->cut_short;
    findings->draws += game->tallies.counts[0][OTHELLO_TALLY_DRAWS];
    g_snprintf(findings->names, sizeof findings->names, "%s/%s", game->names[0], game->names[1]);
}

static void reject(void *context, int number, const char *reason)
{
    Findings *findings = context;

    g_snprintf(findings->reason, sizeof findings->reason, "%d: %s", number, reason);
}

static Findings read_bytes(const void *bytes, size_t size)
{
    RecordFile file = {"games.wtb", bytes, size};
    Findings findings = {0};

    g_assert_true(wthor_format.recognises(&file));
    wthor_format.read(&file, &(GameReceiver){accept, reject, &findings});
    return findings;
}

typedef struct {
    const char *name;
    size_t place;
    uint8_t value;
    size_t size;
    int accepted;
    const char *reason;
} Damage;

static const Damage damages[] = {
    {"none", SCORE, 64, ONE_GAME, 1, ""},
    {"stops-early", MOVES + 8, 0, ONE_GAME, 1, ""},
    {"score", SCORE, 13, ONE_GAME, 0,
     "1: the moves end with 64 discs for black, but the record says 13"},
    {"illegal", MOVES + 1, 11, ONE_GAME, 0, "1: move 2: a1 flips no discs for white"},
    {"occupied", MOVES + 2, 65, ONE_GAME, 0, "1: move 3: e6 is occupied"},
    {"off-board", MOVES, 59, ONE_GAME, 0, "1: move 1: 59 is not a square (11 to 88)"},
    {"gap", MOVES + 3, 0, ONE_GAME, 0, "1: move 4: 0 is not a square (11 to 88)"},
    {"after-the-end", MOVES + 9, 11, ONE_GAME, 0, "1: move 10: a1 comes after the end of the game"},
    {"game-missing", 4, 2, ONE_GAME, 1, "0: the file ends after 1 of its 2 games"},
    {"cut-in-a-game", 4, 1, ONE_GAME - 1, 0, "0: the file ends after 0 of its 1 games"},
    {"cut-in-header", 4, 1, 9, 0, "0: the file ends inside its header"},
    {"uncounted", 4, 0, ONE_GAME, 1,
     "0: the file goes on after the 0 games that its header counts"},
    {"larger-board", 12, 10, ONE_GAME, 0, "0: the board is 10 squares wide, not 8"},
    {"puzzles", 13, 1, ONE_GAME, 0, "0: this WTHOR file holds puzzles, not games"},
};

static void test_damage(gconstpointer data)
{
    const Damage *damage = data;
    uint8_t bytes[sizeof clean];

    memcpy(bytes, clean, sizeof clean);
    bytes[damage->place] = damage->value;
    Findings findings = read_bytes(bytes, damage->size);

    g_assert_cmpint(findings.accepted, ==, damage->accepted);
    g_assert_cmpstr(findings.reason, ==, damage->reason);
}

static void test_names(void)
{
    char list[HEADER + 2 * 20] = {20, 19, 7, 27, [8] = 2};

    scratch_enter();
    g_assert_false(wthor_format.recognises(&(RecordFile){"WTHOR.JOU", list, sizeof list}));

    auto unnamed = read_bytes(clean, ONE_GAME);
    g_assert_cmpstr(unnamed.names, ==, "player 1/player 2");
    g_strlcpy(list + HEADER + 20, "Ren\xe9 ", 20);
    g_assert_true(g_file_set_contents("WTHOR.JOU", list, sizeof list, NULL));

    auto named = read_bytes(clean, ONE_GAME);
    g_assert_cmpstr(named.names, ==, "René/player 2");
}

typedef struct {
    const char *name;
    int games, unfinished, draws;
} Year;

static const Year years[] = {
    {"WTH_1985.wtb", 954, 8, 30},
    {"WTH_2018.wtb", 2429, 0, 64},
    {"WTH_2019.wtb", 1949, 0, 54},
};

static void test_tournament_games_replay(gconstpointer data)
{
    const Year *year = data;
    g_autofree char *name = g_strconcat("othello/wthor/", year->name, NULL);
    g_autofree char *path = shared_data(name);
    g_autofree char *bytes = NULL;
    size_t size = 0;

    if (path == NULL) {
        return;
    }
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    Findings findings = read_bytes(bytes, size);

    g_assert_cmpstr(findings.reason, ==, "");
    g_assert_cmpint(findings.accepted, ==, year->games);
    g_assert_cmpint(findings.cut_short, ==, year->unfinished);
    g_assert_cmpint(findings.draws, ==, year->draws);
}

static void test_import_finds_the_format(void)
{
    scratch_enter();
    g_assert_true(g_file_set_contents("games", (const char *)clean, ONE_GAME, NULL));
    g_autoptr(json_t) result = magure_json("import games --out run.db --format json");

    g_assert_cmpint(json_integer_value(json_object_get(result, "imported")), ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/othello/wthor/damage", damages, test_damage);
    add_test_rows("/othello/wthor/replays", years, test_tournament_games_replay);
    g_test_add_func("/othello/wthor/names", test_names);
    g_test_add_func("/othello/wthor/import", test_import_finds_the_format);
    return g_test_run();
}
