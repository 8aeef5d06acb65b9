/* What users write: experiment files, templates, positions and the values of flags. */
#include <stdio.h>

#include "base/template.h"
#include "experiment/experiment.h"
#include "fuzz/targets.h"
#include "games/mahjong/formats/json_shapes.h"
#include "games/othello/formats/positions.h"
#include "games/position.h"
#include "games/position_filter.h"
#include "games/registry.h"
#include "run/shard.h"

/* An experiment that is accepted must come back the same from its stored form. What follows a form
 * feed is the file "w" beside it. */
static void read_experiment(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const char *wording = memchr(text, '\f', size);
    size_t length = wording != NULL ? (size_t)(wording - text) : size;
    g_autoptr(GString) lower = g_string_ascii_down(g_string_new_len(text, (gssize)length));
    g_autoptr(GError) error = NULL;

    /* A key such as template_file must not have it read whatever path the fuzzer makes up. */
    g_string_replace(lower, "_file: w\n", "", 0);
    if (strstr(lower->str, "file") != NULL) {
        return;
    }
    fuzz_write_file("fuzz.yaml", text, length);
    fuzz_write_file("w", text + MIN(length + 1, size), size - MIN(length + 1, size));

    g_autoptr(Experiment) experiment = experiment_read_file("fuzz.yaml", NULL, &error);
    g_assert_true((experiment == NULL) == (error != NULL));
    if (experiment != NULL) {
        g_autoptr(json_t) stored = experiment_to_json(experiment);
        g_autoptr(Experiment) again = experiment_from_json(stored, &error);

        g_assert_no_error(error);
        g_autoptr(json_t) stored_again = experiment_to_json(again);
        g_assert_true(json_equal(stored, stored_again));
    }
}

static void seed_experiment(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(
        seeds,
        "game: mahjong\ngames: 8\nseed: 3\nrules: {preset: tenhou-south, uma: [3, 1, -1, -3]}\n"
        "players:\n  a: &a {bot: cautious, reveal: hands}\n  b: {<<: *a}\n  c: greedy\nfield: "
        "c\nprimary: placement\nmargin: 0.1\n");
    fuzz_add_text(
        seeds,
        "game: othello\ngames: auto\nbudget: 5\nstop: decided\nconcurrency: 4\nplayers:\n"
        "  a: {model: typesafe/jev-1.14.0, method: computed, language: ja}\n"
        "  b: {model: anthropic/claude-haiku-5-5, effort: medium, max_tokens: 900, timeout: 9}\n"
        "  c: {first: a, then: b, threshold: 0.5}\n  d: {bot: search, depth: 3}\n"
        "tables:\n  - [a, b]\n  - [c, d]\ncomparisons: [[a, b]]\n");
    fuzz_add_text(seeds, "{'game': 'othello', 'pairing': 'none', 'seats': 'fixed', 'players': "
                         "{'r': 'random', 'm': {'model': 'openai/m',"
                         " 'base_url': 'http://127.0.0.1:1/v1', 'price': {'input': 0, 'output': "
                         "0}, 'method': 'strategy', 'principles': ['x', 'y']}}}");
    fuzz_add_text(
        seeds,
        "game: othello\nplayers:\n  e: {command: [engine, -l, '3'], protocol: gtp}\n  g: greedy\n");
    fuzz_add_text(seeds,
                  "game: othello\nplayers:\n  g: greedy\n  m:\n    model: typesafe/jev-1.14.0\n"
                  "    system: You play {side}.\n    facts: [corner]\n"
                  "    facts_command: python3 facts.py\n    principles: [Edges.]\n"
                  "    template_omits: [board]\n    template_file: w\n"
                  "\f{question}\r\n{options}\r\n{facts}\r\n");
}

static bool look_up(const char *name, GString *out, G_GNUC_UNUSED void *context)
{
    g_string_append(out, "{value}");
    return *name != 'x';
}

static void expand_template(G_GNUC_UNUSED const FuzzTarget *target, const char *text,
                            G_GNUC_UNUSED size_t size)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    bool expanded = template_expand(text, look_up, NULL, out, &error);

    g_assert_true(expanded == (error == NULL));
    g_assert_true(strchr(text, '{') != NULL || g_str_equal(out->str, text));
}

static void seed_template(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "{board}\nAnswer as {'move': {moves_2}} {x}");
}

static void read_positions(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) positions = othello_read_positions(text, size, &error);

    g_assert_true((positions == NULL) == (error != NULL));
    for (guint i = 0; positions != NULL && i < positions->len; i++) {
        const WrittenPosition *position = &g_array_index(positions, WrittenPosition, i);

        g_assert_true((position->board.own & position->board.other) == 0 && position->line > 0);
    }
}

static void seed_positions(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(
        seeds,
        "% a board\n---------------------------OX------XO--------------------------- X; F5:+0;\n");
    fuzz_add_text(seeds, "[Event 'a']\n1. F5 D6\n2. C3 *\nd3c3b3b2f5a3a1c1 pa e3\nｆ５　ｄ６\n");
}

static void read_hands(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Game *game = registry_find("mahjong", NULL);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(GPtrArray) positions = position_list_new();
    g_autoptr(GError) error = NULL;
    bool read = game->position_parser->read(game, rules, text, size, 1, positions, &error);

    g_assert_true(read == (error == NULL));
    for (guint i = 0; read && i < positions->len; i++) {
        Choice choice;
        g_autofree void *state =
            position_open(position_record(positions->pdata[i]), REVEAL_NONE, &choice);

        g_assert_true(state != NULL && game->simulator->audit(state) == NULL);
    }
}

static void seed_hands(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "round: E2\nseat: south\ndora: 5p\nhand: 2346m3479p2258s1z\ndraw: 0m\n"
                         "scores: 25000 24000 26000 24000\nwest river: 1m 9s' 4z 2p 6m* 1z\n"
                         "north melds: pon 555z from east\n");
    fuzz_add_text(seeds, "1112m; melds: closed kan 7777z, 435p, kan 9999s; offer: 3m; turn: 9; "
                         "riichi: across");
}

/* As --where and as --shard, for the game that the first byte picks. */
static void read_flags(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    g_autofree char *value = g_utf8_make_valid(text + (size > 0), -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(PositionFilter) filter = position_filter_new(fuzz_pick_game(*text), value, &error);
    Shard shard;

    g_assert_true((filter == NULL) == (error != NULL));
    if (shard_read(value, &shard, NULL)) {
        g_assert_true(shard.index >= 1 && shard.index <= shard.count);
    }
}

static void seed_flags(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "0phase=late, kind=call, shanten=1-2");
    fuzz_add_text(seeds, "1phase=endgame,empties=10-18");
    fuzz_add_text(seeds, "02/16");
}

static void read_by_shape(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    JsonShapes *shapes = json_shapes_new();
    size_t length = 0;
    const json_t *object = json_shapes_read(shapes, text, size, &length);
    json_error_t end;
    g_autoptr(json_t) parsed = json_loadb(text, size, JSON_DISABLE_EOF_CHECK, &end);

    g_assert_true(object == NULL || (json_equal(object, parsed) && length == (size_t)end.position));
    json_shapes_free(shapes);
}

static void seed_shapes(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "{'type':'hora', 'deltas' : [0,-1000],'a':{'b':[true,null,'']}}\n{");
}

const FuzzTarget fuzz_input_targets[] = {
    {"experiment", read_experiment, seed_experiment},
    {"template", expand_template, seed_template},
    {"obf", read_positions, seed_positions},
    {"typed-hands", read_hands, seed_hands},
    {"flags", read_flags, seed_flags},
    {"json-shapes", read_by_shape, seed_shapes},
    {0},
};
