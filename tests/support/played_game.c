#include "support/played_game.h"

PlayedGame *played_game_new(const Game *game, const void *rules, uint64_t deal, int lapse,
                            guint most_actions)
{
    const Simulator *simulator = game->simulator;
    const Bot *greedy = game_find_bot(game, "greedy", NULL);
    g_autofree void *settings = bot_new_settings(greedy);
    g_autofree void *state = g_malloc0(simulator->state_size);
    PlayedGame *played = g_new0(PlayedGame, 1);
    Start start = game_deal(game, rules, 1, deal, played->position);
    Sink sink = {game->tallies->receive, &played->game.tallies};
    GByteArray *actions = played->actions = g_byte_array_new();
    Rng rng = rng_new(deal);

    simulator->start(state, rules, &start, &sink);
    while (simulator->to_act(state) != 0 && actions->len < most_actions) {
        const Bot *bot = rng_below(&rng, lapse) == 0 ? &random_bot : greedy;
        Choice choice;

        choice_init(&choice, simulator, state, seat_set_first(simulator->to_act(state)),
                    REVEAL_NONE);
        Action action =
            choice.legal_count > 1 ? bot->choose(settings, &choice, &rng) : choice.legal[0];
        g_byte_array_append(actions, &action, 1);
        simulator->apply(state, choice.view.seat, action, &sink);
    }
    played->game.record = (Record){game, rules, start, actions->data, actions->len};
    played->game.cut_short = simulator->to_act(state) != 0;
    memcpy(played->game.names, (const char *[MAX_SEATS]){"Ann", "Bo", "千代", "Di"},
           sizeof played->game.names);
    return played;
}

void played_game_free(PlayedGame *played)
{
    g_byte_array_unref(played->actions);
    g_free(played);
}

static void keep_game(void *findings, G_GNUC_UNUSED int number, const CheckedGame *game)
{
    CheckedGame *copy = g_memdup2(game, sizeof *game);

    copy->record = record_copy(&game->record);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        copy->names[seat] = g_strdup(game->names[seat]);
    }
    g_ptr_array_add(((Findings *)findings)->games, copy);
}

static void free_game(void *data)
{
    CheckedGame *game = data;

    record_clear(&game->record);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        g_free((char *)game->names[seat]);
    }
    g_free(game);
}

static void keep_reason(void *findings, G_GNUC_UNUSED int number, const char *reason)
{
    g_ptr_array_add(((Findings *)findings)->reasons, g_strdup(reason));
}

Findings *format_read_text(const Format *format, const char *text, size_t size)
{
    Findings *findings = g_new(Findings, 1);

    findings->games = g_ptr_array_new_with_free_func(free_game);
    findings->reasons = g_ptr_array_new_with_free_func(g_free);
    format->read(&(RecordFile){"record", text, size},
                 &(GameReceiver){keep_game, keep_reason, findings});
    return findings;
}

void findings_free(Findings *findings)
{
    g_ptr_array_unref(findings->games);
    g_ptr_array_unref(findings->reasons);
    g_free(findings);
}

char *format_write_text(const Format *format, const CheckedGame *game)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    format->write(game, text, &error);
    g_assert_no_error(error);
    return g_string_free(text, FALSE);
}
