#include "players/sample.h"

#include <string.h>

#include "games/wording.h"

enum { MOST_GAMES = 5000, MOVES_PER_RANDOM_ONE = 6 };

typedef struct {
    const Game *game;
    const Bot *bot;
    void *bot_settings;
    int kind;
    Rng rng;
    int found; /* how many decisions have fitted; each has had the same chance to be kept */
    SampleDecision *kept;
    void *scratch;
    GByteArray *played;
} Search;

static void consider(Search *search, const void *state, const Choice *choice)
{
    const Wording *wording = search->game->wording;
    Action moves[MAX_LEGAL_ACTIONS];

    if (wording_kind(wording, choice) == search->kind &&
        wording_offered(wording, choice, moves) > 1 &&
        rng_below(&search->rng, ++search->found) == 0) {
        SampleDecision *kept = search->kept;

        memcpy(kept->state, state, search->game->simulator->state_size);
        kept->seat = choice->view.seat;
        g_byte_array_set_size(kept->actions, 0);
        g_byte_array_append(kept->actions, search->played->data, search->played->len);
    }
}

/* The rarest kinds follow an unusual choice at an unusual decision, so try each of those. */
static void consider_sequels(Search *search, const void *state, const Choice *choice)
{
    const Simulator *simulator = search->game->simulator;

    for (int i = 0; i < choice->legal_count; i++) {
        Choice next;

        memcpy(search->scratch, state, simulator->state_size);
        simulator->apply(search->scratch, choice->view.seat, choice->legal[i], NULL);

        SeatSet seats = simulator->to_act(search->scratch);
        if (seats != 0) {
            choice_init(&next, simulator, search->scratch, seat_set_first(seats), REVEAL_NONE);
            g_byte_array_append(search->played, &choice->legal[i], 1);
            consider(search, search->scratch, &next);
            g_byte_array_set_size(search->played, search->played->len - 1);
        }
    }
}

/* A bot makes the positions lifelike, and random moves bring the ones that it avoids. */
static void play_out(Search *search, void *state)
{
    const Simulator *simulator = search->game->simulator;

    for (SeatSet seats; (seats = simulator->to_act(state)) != 0;) {
        Choice choice;

        choice_init(&choice, simulator, state, seat_set_first(seats), REVEAL_NONE);
        Action action = choice.legal[0];
        if (choice.legal_count > 1) {
            bool random = rng_below(&search->rng, MOVES_PER_RANDOM_ONE) == 0;

            consider(search, state, &choice);
            if (search->found == 0 && wording_kind(search->game->wording, &choice) != 0) {
                consider_sequels(search, state, &choice);
            }
            action = (random ? &random_bot : search->bot)
                         ->choose(search->bot_settings, &choice, &search->rng);
        }
        simulator->apply(state, choice.view.seat, action, NULL);
        g_byte_array_append(search->played, &action, 1);
    }
}

void sample_decision_free(SampleDecision *sample)
{
    g_free(sample->state);
    g_byte_array_unref(sample->actions);
    g_free(sample);
}

SampleDecision *sample_decision(const Game *game, const void *rules, uint64_t seed, int kind)
{
    const Bot *greedy = game_find_bot(game, "greedy", NULL);
    const Bot *bot = greedy != NULL ? greedy : &random_bot;
    g_autofree void *settings = bot_new_settings(bot);
    g_autofree void *state = g_malloc0(game->simulator->state_size);
    g_autofree void *scratch = g_malloc(game->simulator->state_size);
    g_autoptr(GByteArray) played = g_byte_array_new();
    g_autoptr(SampleDecision) kept = g_new0(SampleDecision, 1);
    Search search = {game, bot, settings, kind, rng_new(seed), 0, kept, scratch, played};
    Start start = {0};

    kept->state = g_malloc0(game->simulator->state_size);
    kept->actions = g_byte_array_new();
    for (int deal = 0; deal < MOST_GAMES && search.found == 0; deal++) {
        start = game_deal(game, rules, seed, deal, kept->position);
        g_byte_array_set_size(played, 0);
        game->simulator->start(state, rules, &start, NULL);
        play_out(&search, state);
    }
    kept->record = (Record){game, rules, start, kept->actions->data, kept->actions->len};
    return search.found > 0 ? g_steal_pointer(&kept) : NULL;
}
