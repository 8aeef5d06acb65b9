/* Measures a weights file before it is built in: its strength, its speed and its forecasts. */
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "base/error.h"
#include "base/threads.h"
#include "calibration.h"
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/expert/choose.h"
#include "games/record.h"

extern const Game mahjong_game;

typedef struct {
    char *weights, *player, *opponent, *preset;
    int games, seed, threads, reveal;
    gboolean calibrate;
} Request;

/* A bot, and the networks that it is given as its settings, if any. */
typedef struct {
    const Bot *bot;
    const ExpertNetworks *networks;
} Entrant;

typedef struct {
    Request request;
    const MahjongRules *rules;
    const ExpertNetworks *networks;
    Entrant player, opponent;
    atomic_int next_deal;

    GMutex lock;
    double deals, placements, squares, scores, decisions, seconds;
    Calibration calibration;
} Evaluation;

static Action choose_fully(const void *networks, const Choice *choice, G_GNUC_UNUSED Rng *rng)
{
    return expert_choose_with(networks, choice, DEPTH_FULL);
}

static Action choose_quickly(const void *networks, const Choice *choice, G_GNUC_UNUSED Rng *rng)
{
    return expert_quick_choose_with(networks, choice);
}

static bool find_entrant(const char *name, const ExpertNetworks *networks, Entrant *entrant,
                         GError **error)
{
    static const Bot loaded[] = {{.name = "expert", .choose = choose_fully},
                                 {.name = "expert-quick", .choose = choose_quickly}};

    for (size_t i = 0; i < G_N_ELEMENTS(loaded); i++) {
        if (g_str_equal(name, loaded[i].name)) {
            *entrant = (Entrant){&loaded[i], networks};
            return true;
        }
    }
    *entrant = (Entrant){game_find_bot(&mahjong_game, name, error)};
    return entrant->bot != NULL;
}

static double thread_seconds(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* One deal four times, with the player in each seat. */
static void play_block(Evaluation *evaluation, const Start *start)
{
    double begun = thread_seconds();
    double placement = 0;
    double score = 0;
    int decisions = 0;
    Rng rng = rng_new(start->deal);

    for (int own = 0; own < MAHJONG_SEATS; own++) {
        MahjongState state;

        mahjong_simulator.start(&state, evaluation->rules, start, NULL);
        while (state.to_act != 0) {
            int seat = seat_set_first(state.to_act);
            const Entrant *entrant = seat == own ? &evaluation->player : &evaluation->opponent;
            Choice choice;

            choice_init(&choice, &mahjong_simulator, &state, seat,
                        seat == own ? evaluation->request.reveal : REVEAL_NONE);
            decisions += choice.legal_count > 1;
            mahjong_simulator.apply(&state, seat,
                                    choice.legal_count > 1
                                        ? entrant->bot->choose(entrant->networks, &choice, &rng)
                                        : choice.legal[0],
                                    NULL);
        }
        placement += table_placement(&state.table, own) / (double)MAHJONG_SEATS;
        score += state.table.scores[own] / (double)MAHJONG_SEATS;
    }
    g_mutex_lock(&evaluation->lock);
    evaluation->deals++;
    evaluation->placements += placement;
    evaluation->squares += placement * placement;
    evaluation->scores += score;
    evaluation->decisions += decisions;
    evaluation->seconds += thread_seconds() - begun;
    g_mutex_unlock(&evaluation->lock);
}

static void *work(void *context)
{
    Evaluation *evaluation = context;
    const Request *request = &evaluation->request;
    int deals = request->calibrate ? request->games : request->games / MAHJONG_SEATS;
    Calibration calibration = {};

    for (int deal = evaluation->next_deal++; deal < deals; deal = evaluation->next_deal++) {
        Start start = {.seed = request->seed, .deal = deal};
        MahjongState state;

        if (request->calibrate) {
            mahjong_simulator.start(&state, evaluation->rules, &start, NULL);
            calibration_play(&calibration, evaluation->networks, &state);
        } else {
            play_block(evaluation, &start);
        }
    }
    g_mutex_lock(&evaluation->lock);
    calibration_add(&evaluation->calibration, &calibration);
    g_mutex_unlock(&evaluation->lock);
    return NULL;
}

static void print_strength(const Evaluation *evaluation)
{
    const Request *request = &evaluation->request;
    double mean = evaluation->placements / evaluation->deals;
    double variance = evaluation->squares / evaluation->deals - mean * mean;

    printf("%s against three %s, %.0f %s games: placement %.4f, standard error %.4f, score %.0f; "
           "%.1f us of CPU a decision over all seats\n",
           request->player, request->opponent, MAHJONG_SEATS * evaluation->deals, request->preset,
           mean, sqrt(MAX(variance, 0) / (evaluation->deals - 1)),
           evaluation->scores / evaluation->deals,
           1e6 * evaluation->seconds / evaluation->decisions);
}

static bool evaluate(const Request *request, GError **error)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, request->preset, error);
    g_autofree char *weights = NULL;
    size_t size = 0;

    if (rules == NULL || (request->weights != NULL &&
                          !g_file_get_contents(request->weights, &weights, &size, error))) {
        return false;
    }

    ExpertNetworks networks =
        weights != NULL ? expert_networks_new((const int16_t *)weights) : *expert_networks();
    Evaluation evaluation = {.request = *request, .rules = rules, .networks = &networks};
    if (weights != NULL && size != networks.weight_count * sizeof(int16_t)) {
        return fail_input(error, "%s does not hold weights for these networks", request->weights);
    }
    if (!find_entrant(request->player, &networks, &evaluation.player, error) ||
        !find_entrant(request->opponent, &networks, &evaluation.opponent, error)) {
        return false;
    }
    threads_run("evaluate", request->threads, work, &evaluation);
    if (request->calibrate) {
        calibration_print(&evaluation.calibration);
    } else {
        print_strength(&evaluation);
    }
    return true;
}

static bool read_request(Request *request, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"weights", 0, 0, G_OPTION_ARG_FILENAME, &request->weights, "Default: built in", "FILE"},
        {"player", 0, 0, G_OPTION_ARG_STRING, &request->player, "Default: expert", "BOT"},
        {"opponent", 0, 0, G_OPTION_ARG_STRING, &request->opponent, "Default: cautious", "BOT"},
        {"rules", 0, 0, G_OPTION_ARG_STRING, &request->preset, "Default: east", "PRESET"},
        {"reveal", 0, 0, G_OPTION_ARG_INT, &request->reveal, "1 for hands, 2 the wall too", "N"},
        {"calibrate", 0, 0, G_OPTION_ARG_NONE, &request->calibrate, "Check forecasts instead"},
        {"games", 0, 0, G_OPTION_ARG_INT, &request->games, "Default: 4000", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &request->seed, "Of the deals", "N"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &request->threads, "Default: one for each core", "N"},
        {},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- measure the expert mahjong bot");

    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        return false;
    }
    if (argc > 1 || request->games < 2 * MAHJONG_SEATS || request->threads < 1 ||
        request->reveal < REVEAL_NONE || request->reveal > REVEAL_ALL) {
        return fail_input(error, "give at least 8 games and 1 thread; see --help");
    }
    request->player = request->player != NULL ? request->player : g_strdup("expert");
    request->opponent = request->opponent != NULL ? request->opponent : g_strdup("cautious");
    request->preset = request->preset != NULL ? request->preset : g_strdup("east");
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    Request request = {.games = 4000, .seed = 1, .threads = (int)g_get_num_processors()};

    if (!read_request(&request, argc, argv, &error) || !evaluate(&request, &error)) {
        fprintf(stderr, "expert_evaluate: %s\n", error->message);
        return 1;
    }
    return 0;
}
