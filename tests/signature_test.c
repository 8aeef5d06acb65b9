/* Digests of what users publish: every bot's games, the prompts, luck and grades. Work that only
 * moves code or speeds it up must leave them all as they are. A bot's line never changes; another
 * changes only together with an entry in CHANGELOG.md. */
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

#define GAMES "SELECT id, hex(actions), tallies FROM games ORDER BY id"
#define LUCK "SELECT * FROM stretches ORDER BY game, last_turn, seat"
#define GRADES "SELECT game, turn, best, round(loss, 3) FROM grades ORDER BY game, turn"

#define MAHJONG_BOTS                                                                               \
    "game: mahjong\nplayers: {a: random, b: tsumogiri, c: greedy, d: cautious}\ngames: 40\n"
#define MAHJONG_MISTAKES                                                                           \
    "game: mahjong\nplayers: {a: {bot: cautious, slips: 0.3, blunders: 0.1}, b: cautious}\n"       \
    "games: 8\n"
#define OTHELLO_MISTAKES                                                                           \
    "game: othello\nplayers: {a: greedy, b: {bot: search, depth: 2}}\ngames: 4\n"

typedef struct {
    const char *name;
    const char *experiment;
    const char *review; /* its flags, or NULL for none */
    const char *query;
    const char *digest;
} RunSignature;

static const RunSignature runs[] = {
    {"mahjong-bots", MAHJONG_BOTS, NULL, GAMES, "8e076d805cf4dd19"},
    {"mahjong-south", MAHJONG_BOTS "rules: tenhou-south\n", NULL, GAMES, "1b11bc147b1c13b2"},
    {"mahjong-options",
     "game: mahjong\ngames: 20\nplayers:\n  a: {bot: cautious, reveal: hands}\n"
     "  b: {bot: cautious, reveal: all}\n  c: {bot: cautious, slips: 0.3, blunders: 0.1}\n"
     "  d: {bot: greedy, slips: 0.3}\n",
     NULL, GAMES, "6c8c3208e8d259d3"},
    {"mahjong-experts",
     "game: mahjong\ngames: 8\nplayers:\n  a: expert\n  b: expert-quick\n"
     "  c: {bot: expert, reveal: hands, slips: 0.1}\n  d: {bot: expert-quick, blunders: 0.1}\n",
     NULL, GAMES, "4f8e2f3566e45c9a"},
    {"othello-bots",
     "game: othello\ngames: 6\nplayers:\n  a: random\n  b: greedy\n  c: {bot: search, depth: 1}\n"
     "  d: search\n  e: {bot: search, depth: 6}\n",
     NULL, GAMES, "aace72a98c4aa98c"},
    {"mahjong-luck", MAHJONG_MISTAKES, "--rollouts 8 --no-grades", LUCK, "97e2169b5297e303"},
    {"mahjong-grades", MAHJONG_MISTAKES, "--rollouts 8", GRADES, "91617dbb53d30e1e"},
    {"othello-grades", OTHELLO_MISTAKES, "--exact-from 12", GRADES, "c62a7574176eef3d"},
};

static void assert_digest(const char *text, const char *expected)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    g_assert_cmpstr(text, !=, "");
    digest[16] = '\0';
    g_assert_cmpstr(digest, ==, expected);
}

static void test_run(gconstpointer data)
{
    const RunSignature *row = data;

    scratch_enter();
    scratch_write("run.yaml", row->experiment);
    expect_magure(0, NULL, "run run.yaml --seed 7 --out run.db --format json");
    if (row->review != NULL) {
        expect_magure(0, NULL, "review run.db --format json %s", row->review);
    }

    g_autofree char *rows = run_file_query("run.db", row->query);
    assert_digest(rows, row->digest);
}

typedef struct {
    const char *name;
    const char *game, *flags;
    const char *digest;
} PromptSignature;

static const PromptSignature prompts[] = {
    {"mahjong", "mahjong", "", "35cb692de72cc485"},
    {"mahjong-call", "mahjong", "--kind call", "6e02d4bad285630d"},
    {"mahjong-riichi", "mahjong", "--kind riichi --reveal all", "952749ddb3b44f98"},
    {"mahjong-japanese", "mahjong", "--language ja", "b6d4e5df998efa59"},
    {"othello", "othello", "", "6aeade093884370f"},
    {"othello-japanese", "othello", "--language ja", "ac5a5e713b75100e"},
};

/* What a model is told, by every method. How that is sent to a service is free to change. */
static void test_prompts(gconstpointer data)
{
    const PromptSignature *row = data;
    const char *const methods[] = {"basic", "strategy-v1", "strategy",
                                   "vote",  "atomic",      "computed"};
    g_autoptr(GString) said = g_string_new(NULL);

    scratch_enter();
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(json_t) shown =
            magure_json("prompt %s ollama/model random --format json --method %s %s", row->game,
                        methods[i], row->flags);
        size_t r, m;
        const json_t *request, *message;

        json_array_foreach (json_object_get(shown, "requests"), r, request) {
            json_array_foreach (member(request, "body.messages"), m, message) {
                g_string_append(said, json_string_value(member(message, "content")));
            }
        }
    }
    assert_digest(said->str, row->digest);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/signature", runs, test_run);
    add_test_rows("/signature/prompts", prompts, test_prompts);
    return g_test_run();
}
