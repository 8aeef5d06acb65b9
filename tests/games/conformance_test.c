/* What every registered game must do, under each of its presets. */
#include <string.h>

#include "games/record.h"
#include "games/registry.h"
#include "players/preview.h"
#include "support/files.h"

enum { GAMES = 12, MOST_ACTIONS = 20000, TURNS_BETWEEN_SHUFFLES = 7, TURNS_BETWEEN_PROMPTS = 91 };

typedef struct {
    const Game *game;
    const Preset *preset;
} Subject;

typedef void (*TurnCheck)(const Game *game, const void *state, int seat, size_t turn);

typedef struct {
    Record record;
    uint8_t position[MAX_DEALT_POSITION];
    Action actions[MOST_ACTIONS];
    Tallies tallies;
} Played;

static Action bot_choice(const Bot *bot, const Choice *choice, uint64_t seed)
{
    g_autofree void *settings = g_malloc0(bot->settings_size);
    Rng rng = rng_new(seed);

    options_init(bot->options, settings);
    return choice->legal_count > 1 ? bot->choose(settings, choice, &rng) : choice->legal[0];
}

/* Random play seldom wins a mahjong hand, so in every other game `greedy` makes most moves. Returns
 * the final state. */
static void *play(const Game *game, const void *rules, uint64_t deal, TurnCheck check,
                  Played *played)
{
    const Simulator *simulator = game->simulator;
    const Bot *greedy = game_find_bot(game, "greedy", NULL);
    void *state = g_malloc0(simulator->state_size);
    Sink sink = {game->tallies->receive, &played->tallies};
    Record *record = &played->record;
    Rng rng = rng_new(deal);

    *record = (Record){game, rules, game_deal(game, rules, 99, deal, played->position),
                       played->actions, 0};
    played->tallies = (Tallies){0};
    g_assert_true(simulator->start(state, rules, &record->start, &sink));
    for (SeatSet seats; (seats = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(seats);
        const Bot *bot = deal % 2 == 1 && rng_below(&rng, 10) > 0 ? greedy : &random_bot;
        Choice choice;

        g_assert_cmpuint(record->action_count, <, MOST_ACTIONS);
        g_assert_cmpuint(seats, <, 1U << simulator->seats);
        choice_init(&choice, simulator, state, seat, REVEAL_NONE);
        g_assert_cmpint(choice.legal_count, >=, 1);
        if (check != NULL) {
            check(game, state, seat, record->action_count);
        }
        played->actions[record->action_count] = bot_choice(bot, &choice, rng_next(&rng));
        simulator->apply(state, seat, played->actions[record->action_count++], &sink);
    }
    return state;
}

static void play_all(const Subject *subject, int games, TurnCheck check)
{
    g_autofree void *rules = game_new_rules(subject->game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);

    for (int deal = 0; deal < games; deal++) {
        g_autofree void *state = play(subject->game, rules, deal, check, played);

        g_assert_cmpstr(subject->game->simulator->audit(state), ==, NULL);
    }
}

static void check_audit(const Game *game, const void *state, G_GNUC_UNUSED int seat,
                        G_GNUC_UNUSED size_t turn)
{
    g_assert_cmpstr(game->simulator->audit(state), ==, NULL);
}

static void test_ends_and_conserves(gconstpointer subject)
{
    play_all(subject, GAMES, check_audit);
}

static void test_replays_identically(gconstpointer data)
{
    const Subject *subject = data;
    const Simulator *simulator = subject->game->simulator;
    g_autofree void *rules = game_new_rules(subject->game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);

    for (int deal = 0; deal < GAMES; deal++) {
        g_autofree void *state = play(subject->game, rules, deal, NULL, played);
        Record *record = &played->record;
        g_autofree void *replayed = record_replay(record, record->action_count, NULL, NULL);
        Tallies tallies;
        int firsts = 0;

        g_assert_cmpmem(replayed, simulator->state_size, state, simulator->state_size);
        g_assert_true(record_tally(record, &tallies, NULL));
        g_assert_cmpmem(&tallies, sizeof tallies, &played->tallies, sizeof tallies);
        for (int seat = 0; seat < simulator->seats; seat++) {
            g_assert_cmpint(tallies.counts[seat][TALLY_PLACEMENT], >=, 1);
            g_assert_cmpint(tallies.counts[seat][TALLY_PLACEMENT], <=, simulator->seats);
            firsts += tallies.counts[seat][TALLY_PLACEMENT] == 1;
        }
        g_assert_cmpint(firsts, >=, 1);

        played->actions[record->action_count++] = played->actions[0];
        g_assert_false(record_tally(record, &tallies, NULL));
    }
}

static void check_bots(const Game *game, const void *state, int seat, size_t turn)
{
    Choice choice;

    choice_init(&choice, game->simulator, state, seat, (Reveal)(turn % 3));
    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        Action action = bot_choice(*bot, &choice, turn);

        g_assert_nonnull(memchr(choice.legal, action, choice.legal_count));
        g_assert_cmpint(bot_choice(*bot, &choice, turn), ==, action);
    }
}

static void test_bots_play_legally(gconstpointer subject)
{
    play_all(subject, 2, check_bots);
}

static char *prompts(const Game *game, const Choice *choice)
{
    g_autoptr(json_t) spec = json_pack("{s:s, s:s}", "model", "ollama/any", "method", "atomic");
    const char *bad_key;
    g_autoptr(Player) player = player_new(game, "model", spec, NULL, NULL, &bad_key, NULL);
    g_autoptr(GPtrArray) requests =
        player_preview(player, &(Decision){.choice = *choice}, NULL, NULL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < requests->len; i++) {
        g_string_append(text, ((const Request *)requests->pdata[i])->body);
    }
    return g_string_free(text, FALSE);
}

static void check_same_choice(const Game *game, const void *state, const void *shuffled, int seat,
                              size_t turn)
{
    Choice before;
    Choice after;

    choice_init(&before, game->simulator, state, seat, REVEAL_NONE);
    choice_init(&after, game->simulator, shuffled, seat, REVEAL_NONE);
    g_assert_cmpmem(after.legal, after.legal_count, before.legal, before.legal_count);
    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        g_assert_cmpint(bot_choice(*bot, &after, turn), ==, bot_choice(*bot, &before, turn));
    }
    if (turn % TURNS_BETWEEN_PROMPTS == 0 && before.legal_count > 1) {
        g_autofree char *first = prompts(game, &before);
        g_autofree char *second = prompts(game, &after);

        g_assert_cmpstr(second, ==, first);
    }
}

static void check_secrecy(const Game *game, const void *state, int acting, size_t turn)
{
    const Simulator *simulator = game->simulator;
    Rng rng = rng_new(turn);

    for (int seat = 0; turn % TURNS_BETWEEN_SHUFFLES == 0 && seat < simulator->seats; seat++) {
        g_autofree void *shuffled = g_memdup2(state, simulator->state_size);
        View before;
        View after;

        simulator->shuffle_hidden(shuffled, seat, &rng);
        g_assert_cmpint(memcmp(shuffled, state, simulator->state_size), !=, 0);
        simulator->view(state, seat, REVEAL_NONE, &before);
        simulator->view(shuffled, seat, REVEAL_NONE, &after);
        g_assert_null(before.undealt);
        for (int other = 0; other < simulator->seats; other++) {
            g_assert_true((before.hands[other] != NULL) == (other == seat));
        }
        g_assert_cmpmem(after.public_part, simulator->public_size, before.public_part,
                        simulator->public_size);
        g_assert_cmpmem(after.hands[seat], simulator->hand_size, before.hands[seat],
                        simulator->hand_size);
        if (seat == acting) {
            check_same_choice(game, state, shuffled, seat, turn);
        }
    }
}

static void test_hidden_things_change_no_view(gconstpointer subject)
{
    play_all(subject, 4, check_secrecy);
}

static void check_forfeit(const Game *game, const void *state, int seat, G_GNUC_UNUSED size_t turn)
{
    Tallies tallies = {0};

    game->tallies->forfeit(&tallies, state, seat);
    for (int other = 0; other < game->simulator->seats; other++) {
        g_assert_true((tallies.counts[other][TALLY_PLACEMENT] == game->simulator->seats) ==
                      (other == seat));
    }
}

static void test_a_forfeit_comes_last(gconstpointer subject)
{
    play_all(subject, 2, check_forfeit);
}

static void add(Subject subject, const char *name, GTestDataFunc test)
{
    g_autofree char *path =
        g_strjoin("/", "/conformance", subject.game->name, subject.preset->name, name, NULL);

    g_test_add_data_func_full(path, g_memdup2(&subject, sizeof subject), test, g_free);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        for (const Preset *preset = (*game)->presets; preset->name != NULL; preset++) {
            Subject subject = {*game, preset};

            add(subject, "ends-and-conserves", test_ends_and_conserves);
            add(subject, "replays-identically", test_replays_identically);
            add(subject, "bots-play-legally", test_bots_play_legally);
            add(subject, "a-forfeit-comes-last", test_a_forfeit_comes_last);
            if ((*game)->simulator->shuffle_hidden != NULL) {
                add(subject, "hidden-things-change-no-view", test_hidden_things_change_no_view);
            }
        }
    }
    return g_test_run();
}
