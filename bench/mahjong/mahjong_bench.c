/* Times shanten, scoring and self-play on one thread, in CPU time.
 *
 * The hands and wins are those met in seeded `greedy` games. Given a file name, it also writes them
 * there, so that another library can be timed on the same ones:
 *   hand COUNTS MELD_COUNT
 *   win COUNTS KIND TSUMO SEAT_WIND ROUND_WIND [MELD_TYPE MELD_KIND]... */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "games/luck.h"
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/rules/event.h"
#include "games/mahjong/rules/shanten.h"
#include "games/record.h"

enum { HANDS = 100000, WINS = 10000, GAMES_PER_ROUND = 1000, ROUNDS = 15 };

typedef struct {
    uint8_t counts[KINDS];
    uint8_t meld_count;
} CountedHand;

typedef struct {
    Win win;
    Tiles tiles;
    Melds melds;
    Tile indicators[2][MAX_INDICATORS];
} KeptWin;

extern const Game mahjong_game;

static CountedHand hands[HANDS];
static KeptWin wins[WINS];
static int hand_count, win_count;
static const MahjongRules *rules;
static volatile long consumed;

static void keep_win(KeptWin *kept, const Win *win)
{
    *kept = (KeptWin){.win = *win, .tiles = *win->tiles, .melds = *win->melds};
    kept->win.tiles = &kept->tiles;
    kept->win.melds = &kept->melds;
    kept->win.indicators = memcpy(kept->indicators[0], win->indicators, win->indicator_count);
    if (win->ura_indicators != NULL) {
        kept->win.ura_indicators =
            memcpy(kept->indicators[1], win->ura_indicators, win->indicator_count);
    }
}

static void collect(G_GNUC_UNUSED void *context, const void *received)
{
    const MahjongEvent *event = received;

    if (event->type == EVENT_DRAW && hand_count < HANDS) {
        memcpy(hands[hand_count].counts, event->state->hands[event->seat].tiles.counts, KINDS);
        hands[hand_count++].meld_count = event->state->table.seats[event->seat].melds.count;
    } else if (event->type == EVENT_WIN && win_count < WINS) {
        keep_win(&wins[win_count++], &event->win->hand);
    }
}

/* Returns the number of hands. */
static int play(const Bot *bot, uint64_t deal, const Sink *sink)
{
    MahjongState state;
    Choice choice;
    Rng rng = rng_new(deal);

    mahjong_simulator.start(&state, rules, &(Start){.seed = 1, .deal = deal}, sink);
    while (state.to_act != 0) {
        int seat = seat_set_first(state.to_act);

        choice_init(&choice, &mahjong_simulator, &state, seat, REVEAL_NONE);
        mahjong_simulator.apply(
            &state, seat, choice.legal_count > 1 ? bot->choose(NULL, &choice, &rng) : *choice.legal,
            sink);
    }
    return state.table.hands_played;
}

static long run_shanten(G_GNUC_UNUSED const Bot *bot)
{
    long sum = 0;

    for (int i = 0; i < HANDS; i++) {
        sum += shanten_of_counts(hands[i].counts, hands[i].meld_count);
    }
    consumed = sum;
    return HANDS;
}

static long run_scoring(G_GNUC_UNUSED const Bot *bot)
{
    for (int i = 0; i < WINS; i++) {
        Score score;

        score_win(&wins[i].win, &score);
        consumed = score.base;
    }
    return WINS;
}

static long run_self_play(const Bot *bot)
{
    long played = 0;

    for (int deal = 0; deal < GAMES_PER_ROUND / luck_slowness(&mahjong_game, bot); deal++) {
        played += play(bot, deal, NULL);
    }
    return played;
}

/* The best of several rounds, which a busy machine disturbs least. */
static void measure(const char *name, const char *unit, long (*run)(const Bot *), const Bot *bot)
{
    double best = 0;

    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        long count = run(bot);

        best = MAX(best, (double)count * CLOCKS_PER_SEC / (double)(clock() - start));
    }
    printf("%-10s %12.0f %s/s\n", name, best, unit);
}

static void write_counts(FILE *file, const char *label, const uint8_t counts[KINDS])
{
    fprintf(file, "%s ", label);
    for (int kind = 0; kind < KINDS; kind++) {
        fputc('0' + counts[kind], file);
    }
}

static bool write_work(const char *path)
{
    FILE *file = fopen(path, "w");

    if (file == NULL) {
        return false;
    }
    for (int i = 0; i < HANDS; i++) {
        write_counts(file, "hand", hands[i].counts);
        fprintf(file, " %d\n", hands[i].meld_count);
    }
    for (int i = 0; i < WINS; i++) {
        const Win *win = &wins[i].win;

        write_counts(file, "win", win->tiles->counts);
        fprintf(file, " %d %d %d %d", tile_kind(win->tile), win->tsumo, win->seat_wind,
                win->round_wind);
        for (int j = 0; j < win->melds->count; j++) {
            fprintf(file, " %d %d", win->melds->items[j].type, win->melds->items[j].kind);
        }
        fputc('\n', file);
    }
    return fclose(file) == 0;
}

int main(int argc, char **argv)
{
    rules = game_new_rules(&mahjong_game, NULL, NULL);
    for (uint64_t deal = 0; hand_count < HANDS || win_count < WINS; deal++) {
        play(&mahjong_greedy_bot, deal, &(Sink){.receive = collect});
    }
    if (argc > 1 && !write_work(argv[1])) {
        perror(argv[1]);
        return 1;
    }
    measure("shanten", "hands", run_shanten, NULL);
    measure("scoring", "wins", run_scoring, NULL);
    for (const Bot *const *bot = mahjong_game.bots; *bot != NULL; bot++) {
        measure((*bot)->name, "hands", run_self_play, *bot);
    }
    return 0;
}
