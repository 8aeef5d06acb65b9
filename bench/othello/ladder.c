/* Rates the rungs of `search` against each other, the simple bots and GRhino, if it is installed.
 * Arguments: [OPENINGS [DEEPEST]]. Each opening is played with both colours. */
#include <gio/gio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/othello/rules/simulator.h"
#include "games/registry.h"
#include "stats/ratings.h"

enum { MOST_ENTRANTS = 32, SEED = 1 };

typedef struct {
    char name[32];
    const Bot *bot; /* NULL for GRhino */
    int64_t settings[4];
    GSubprocess *process;
    GDataInputStream *replies;
    int known; /* actions of this game that GRhino has been told */
    double seconds;
    int moves;
} Entrant;

typedef struct {
    const Game *game;
    const void *rules;
    int openings;
    Entrant entrants[MOST_ENTRANTS];
    int count;
    GArray *rankings;
} Ladder;

static int add_bot(Ladder *ladder, const char *name, int depth, double blunders)
{
    Entrant *entrant = &ladder->entrants[ladder->count];

    entrant->bot = game_find_bot(ladder->game, name, NULL);
    g_assert(entrant->bot->settings_size <= sizeof entrant->settings);
    g_strlcpy(entrant->name, name, sizeof entrant->name);
    if (depth > 0) {
        g_autoptr(json_t) settings = json_pack("{si sf}", "depth", depth, "blunders", blunders);

        if (!options_read(entrant->bot->options, entrant->settings, settings, NULL)) {
            g_error("no such depth: %d", depth);
        }
        g_snprintf(entrant->name, sizeof entrant->name, "depth %d, blunders %g", depth, blunders);
    }
    return ladder->count++;
}

/* -1 if it cannot be started. */
static int add_grhino(Ladder *ladder, const char *level)
{
    const char *path = g_getenv("MAGURE_PEER_GRHINO");
    Entrant *entrant = &ladder->entrants[ladder->count];

    entrant->process = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
        path != NULL ? path : "/usr/games/gtp-rhino", "-b", "0", "-l", level, NULL);
    if (entrant->process == NULL) {
        return -1;
    }
    entrant->replies = g_data_input_stream_new(g_subprocess_get_stdout_pipe(entrant->process));
    g_snprintf(entrant->name, sizeof entrant->name, "GRhino %s", level);
    return ladder->count++;
}

/* Sends a GTP command and returns the square in the reply, if any. */
static int ask(const Entrant *entrant, const char *verb, const char *side, const char *square)
{
    g_output_stream_printf(g_subprocess_get_stdin_pipe(entrant->process), NULL, NULL, NULL,
                           "%s %s %s\n", verb, side, square);
    g_autofree char *reply = g_data_input_stream_read_line(entrant->replies, NULL, NULL, NULL);
    g_autofree char *blank = g_data_input_stream_read_line(entrant->replies, NULL, NULL, NULL);

    if (blank == NULL || reply[0] != '=') {
        g_error("%s refused \"%s %s %s\"", entrant->name, verb, side, square);
    }
    return square_parse(reply + strspn(reply, "= "));
}

static Action choose(Entrant *entrant, const Choice *choice, Rng *rng)
{
    const OthelloTable *table = choice->view.public_part;

    if (choice->legal_count == 1) {
        return choice->legal[0];
    }
    if (entrant->bot != NULL) {
        clock_t started = clock();
        Action action = entrant->bot->choose(entrant->settings, choice, rng);

        entrant->seconds += (double)(clock() - started) / CLOCKS_PER_SEC;
        entrant->moves++;
        return action;
    }
    if (entrant->known == 0) {
        ask(entrant, "clear_board", "", "");
    }
    for (int i = entrant->known; i < table->history_length; i++) {
        if (table->history[i] != OTHELLO_PASS) {
            ask(entrant, "play", othello_seat_name(i % OTHELLO_SEATS),
                square_name(table->history[i]));
        }
    }
    int square = ask(entrant, "genmove", othello_seat_name(table->mover), "");

    g_assert(memchr(choice->legal, square, choice->legal_count) != NULL);
    entrant->known = table->history_length + 1;
    return square;
}

/* Returns Black's lead. */
static int play(Ladder *ladder, int black, int white, int deal)
{
    uint8_t position[MAX_DEALT_POSITION];
    Start start = game_deal(ladder->game, ladder->rules, SEED, deal, position);
    Rng rng = rng_new(seed_mix(SEED, ladder->rankings->len));
    OthelloTable table;
    Choice choice;

    ladder->entrants[black].known = ladder->entrants[white].known = 0;
    othello_simulator.start(&table, ladder->rules, &start, NULL);
    while (!table.over) {
        Entrant *entrant = &ladder->entrants[table.mover == OTHELLO_BLACK ? black : white];

        othello_simulator.view(&table, table.mover, REVEAL_NONE, &choice.view);
        choice.legal_count = othello_simulator.legal(&table, table.mover, choice.legal);
        othello_simulator.apply(&table, table.mover, choose(entrant, &choice, &rng), NULL);
    }
    int lead = 2 * othello_score(&table, OTHELLO_BLACK) - SQUARE_COUNT;
    Ranking ranking = {
        ladder->rankings->len / 2, {black, white}, {lead < 0 ? 2 : 1, lead > 0 ? 2 : 1}};

    g_array_append_val(ladder->rankings, ranking);
    return lead;
}

static void meet(Ladder *ladder, int a, int b)
{
    int first_deal = (int)ladder->rankings->len / 2;
    int wins = 0;
    int losses = 0;

    for (int game = 0; game < 2 * ladder->openings; game++) {
        int deal = first_deal + game / 2;
        int lead = game % 2 == 0 ? play(ladder, a, b, deal) : -play(ladder, b, a, deal);

        wins += lead > 0;
        losses += lead < 0;
    }
    printf("%-22s against %-22s %d-%d-%d\n", ladder->entrants[a].name, ladder->entrants[b].name,
           wins, 2 * ladder->openings - wins - losses, losses);
    fflush(stdout);
}

static void print_ratings(const Ladder *ladder)
{
    int slots[MOST_ENTRANTS] = {0};
    Rating ratings[MOST_ENTRANTS];

    for (int i = 0; i < ladder->count; i++) {
        slots[i] = i;
    }
    ratings_fit(&g_array_index(ladder->rankings, Ranking, 0), ladder->rankings->len, slots,
                ladder->count, 0.05, ratings);
    puts("rating above random, half the 95% interval about the field's mean, and time a move");
    for (int i = 0; i < ladder->count; i++) {
        const Entrant *entrant = &ladder->entrants[i];

        printf("%-22s %5.0f  %4.0f", entrant->name, ratings[i].value - ratings[0].value,
               (ratings[i].interval.high - ratings[i].interval.low) / 2);
        if (entrant->moves > 0) {
            printf("  %.3f ms", 1e3 * entrant->seconds / entrant->moves);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    static const char *const levels[] = {"1", "2", "3"};
    static const double blunders[] = {0.6, 0.4, 0.2, 0.1};
    const Game *game = registry_find("othello", NULL);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(GArray) rankings = g_array_new(false, false, sizeof(Ranking));
    Ladder ladder = {game, rules, argc > 1 ? MAX((int)strtol(argv[1], NULL, 10), 2) : 10,
                     .rankings = rankings};
    int deepest = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 5;
    int random = add_bot(&ladder, "random", 0, 0);
    int greedy = add_bot(&ladder, "greedy", 0, 0);

    meet(&ladder, greedy, random);
    for (size_t i = 0; i < G_N_ELEMENTS(blunders); i++) {
        int rung = add_bot(&ladder, "search", 1, blunders[i]);

        meet(&ladder, rung, random);
        meet(&ladder, rung, rung - 1);
    }

    int below_depth_1 = ladder.count - 1;
    for (int depth = 1; depth <= deepest; depth++) {
        int rung = add_bot(&ladder, "search", depth, 0);

        meet(&ladder, rung, random);
        meet(&ladder, rung, rung - 1);
    }
    for (size_t level = 0; level < G_N_ELEMENTS(levels); level++) {
        int grhino = add_grhino(&ladder, levels[level]);

        /* Only rungs of about its strength: a match that one side always wins says little. */
        for (int depth = (int)level + 1; grhino >= 0 && depth <= MIN((int)level + 3, deepest);
             depth++) {
            meet(&ladder, below_depth_1 + depth, grhino);
        }
    }
    print_ratings(&ladder);
    return 0;
}
