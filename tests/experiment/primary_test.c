#include "base/error.h"
#include "experiment/texts.h"
#include "support/cli.h"
#include "support/files.h"

#define MAHJONG "game: mahjong\nfield: greedy\nplayers:\n"
#define BOT "  bot: random\n"
#define PAID "  paid: anthropic/claude-haiku-5-5\n"
#define OTHER "  other: anthropic/claude-haiku-5-5\n"
#define FREE "  free: {model: openai/m, price: {input: 0, output: 0}}\n"
#define SEER "  seer: {bot: cautious, reveal: all}\n"

typedef struct {
    const char *name;
    const char *stored; /* NULL for a new run */
    const char *text;
    const char *expected; /* the primary metric, or a part of the error */
    bool luck;
} Case;

static Experiment *read_case(const Case *row, GError **error)
{
    g_autoptr(Experiment) stored = row->stored != NULL ? experiment_from_text(row->stored) : NULL;
    g_autoptr(Experiment) wanted = experiment_try_text(row->text, NULL, error);

    return stored != NULL && wanted != NULL ? experiment_extend(stored, wanted, error)
                                            : g_steal_pointer(&wanted);
}

static const Case accepted[] = {
    {"bots", NULL, MAHJONG BOT, "placement", false},
    {"free", NULL, MAHJONG FREE, "placement", false},
    {"paid", NULL, MAHJONG PAID, "adjusted_placement", true},
    {"paid-othello", NULL, "game: othello\nplayers:\n" PAID BOT, "score_rate", false},
    {"paid-unseated", NULL, "game: mahjong\ntables: [[bot]]\nplayers:\n" PAID BOT, "placement",
     false},
    {"another-metric", NULL, MAHJONG PAID "primary: placement", "placement", true},
    {"turned-off", NULL, MAHJONG PAID "luck: off", "placement", false},
    {"turned-on", NULL, MAHJONG BOT "luck: on", "placement", true},
    {"asked-for", NULL, MAHJONG BOT "primary: adjusted-placement", "adjusted_placement", true},
    {"wall", NULL, MAHJONG PAID SEER, "placement", false},
    {"two-in-a-field", NULL, MAHJONG PAID OTHER, "adjusted_points_per_hand", true},
    {"two-at-a-table", NULL, "game: mahjong\nplayers:\n" PAID OTHER, "adjusted_placement", true},
    {"margin-in-placement", NULL, MAHJONG PAID OTHER "margin: 0.2", "adjusted_placement", true},
    {"margin-in-points", NULL, MAHJONG PAID OTHER "margin: 150", "adjusted_points_per_hand", true},
    {"second-joins", MAHJONG PAID, MAHJONG PAID OTHER, "adjusted_placement", true},
    {"seer-joins-two", MAHJONG PAID OTHER, MAHJONG PAID OTHER SEER, "adjusted_points_per_hand",
     true},
    {"paid-joins", MAHJONG BOT, MAHJONG BOT PAID, "placement", false},
    {"seer-joins", MAHJONG PAID, MAHJONG PAID SEER, "adjusted_placement", true},
    {"stays-off", MAHJONG PAID "luck: off", MAHJONG PAID, "placement", false},
    {"on-later", MAHJONG PAID "luck: off", MAHJONG PAID "luck: on", "placement", true},
};

static void test_accepts(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) experiment = read_case(row, &error);

    g_assert_no_error(error);
    g_assert_cmpstr(experiment->primary, ==, row->expected);
    g_assert_cmpint(experiment->measures_luck, ==, row->luck);
}

static const Case refused[] = {
    {"othello", NULL, "game: othello\nluck: on\nplayers: [random]",
     .expected = "x.yaml:2: othello has no luck"},
    {"off", NULL, MAHJONG BOT "primary: adjusted_placement\nluck: off",
     .expected = "x.yaml:6: luck cannot be off"},
    {"wall", NULL, MAHJONG SEER "primary: adjusted_placement",
     .expected = "\"seer\" sees the wall; use primary: placement"},
    {"off-later", MAHJONG PAID, MAHJONG PAID "luck: off", .expected = "luck cannot be off"},
    {"raw-later", MAHJONG PAID, MAHJONG PAID "primary: placement",
     .expected = "primary: \"adjusted_placement\" -> \"placement\""},
};

static void test_refuses(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) experiment = read_case(row, &error);

    g_assert_null(experiment);
    g_assert_error(error, MAGURE_ERROR, MAGURE_ERROR_INPUT);
    assert_contains(error->message, row->expected);
}

typedef struct {
    const char *name, *stored, *text;
    Pairing expected;
} PairingCase;

static const PairingCase pairings[] = {
    {"paid", NULL, MAHJONG PAID, PAIRING_GAMES},
    {"named", NULL, MAHJONG PAID "pairing: blocks", PAIRING_BLOCKS},
    {"shared-table", NULL, "game: mahjong\nplayers:\n" PAID OTHER, PAIRING_BLOCKS},
    {"raw", NULL, MAHJONG PAID "primary: placement", PAIRING_BLOCKS},
    {"bots", NULL, MAHJONG BOT "primary: adjusted_placement", PAIRING_BLOCKS},
    {"othello", NULL, "game: othello\nplayers:\n" PAID BOT, PAIRING_BLOCKS},
    {"slow-field", NULL, "game: mahjong\nfield: expert\nplayers:\n" PAID "  expert: expert\n",
     PAIRING_BLOCKS},
    {"stored-in-blocks", MAHJONG PAID "pairing: blocks", MAHJONG PAID, PAIRING_BLOCKS},
    {"seer-joins", MAHJONG PAID, MAHJONG PAID SEER, PAIRING_GAMES},
};

static void test_pairing(gconstpointer data)
{
    const PairingCase *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) experiment = read_case(&(Case){NULL, row->stored, row->text}, &error);

    g_assert_no_error(error);
    g_assert_cmpint(experiment->pairing, ==, row->expected);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/primary/accepts", accepted, test_accepts);
    add_test_rows("/primary/refuses", refused, test_refuses);
    add_test_rows("/primary/pairing", pairings, test_pairing);
    return g_test_run();
}
