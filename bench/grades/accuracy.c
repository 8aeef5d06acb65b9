/* Checks the mahjong judge on the games of a run file: its chances to deal in against the real
 * hands, and its losses against fresh rollouts and against those of `cautious`. Arguments: RUN.db
 * [STEP]. Every decision is graded and one in STEP is played out again; 0 grades none. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/grades/values.h"
#include "games/mahjong/rules/action.h"
#include "stats/sample.h"
#include "store/store.h"

enum { BANDS = 6, FRESH_HALF = 32 };

static const double chance_bands[BANDS] = {0, 0.002, 0.01, 0.03, 0.06, 0.1};
static const double loss_bands[BANDS] = {-INFINITY, 50, 100, 200, 400, 800};

typedef struct {
    const Store *store;
    int step, decisions;
    Rng rng;
    Sample stated_chances[BANDS], real_deal_ins[BANDS], drawn_deal_ins[BANDS];
    Sample stated_losses[BANDS], fresh_losses[BANDS];
    Sample stated_variances[BANDS], squared_misses[BANDS];
    Sample players_losses, cautious_losses, cautious_excess;
} Findings;

static int band_of(const double bands[BANDS], double value)
{
    int band = BANDS - 1;

    while (band > 0 && value < bands[band]) {
        band--;
    }
    return band;
}

static bool deals_in(const MahjongState *state, int seat, Tile tile)
{
    KindSet rons = 0;
    View view;

    mahjong_simulator.view(state, seat, REVEAL_HANDS, &view);
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        rons |= safety_ron_kinds(&view, seat_after(seat, steps));
    }
    return kinds_have(rons, tile_kind(tile));
}

static void check_chance(Findings *findings, const RecordCursor *at, const Choice *choice, int move)
{
    OpponentEstimate opponents[MAHJONG_SEATS - 1];
    ExpertOpinion opinion;
    HiddenHands hidden;
    MahjongState drawn;

    expert_consider(choice, &opinion);
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        expert_estimate_opponent(&choice->view, seat_after(at->seat, steps), &opponents[steps - 1]);
    }
    hidden_hands_init(&hidden, &choice->view, opponents);
    hidden_hands_draw(&hidden, &findings->rng, &drawn);

    int band = band_of(chance_bands, opinion.options[move].deal_in_chance);
    Tile tile = action_tile(at->action);
    sample_add(&findings->stated_chances[band], opinion.options[move].deal_in_chance);
    sample_add(&findings->real_deal_ins[band], deals_in(at->state, at->seat, tile));
    sample_add(&findings->drawn_deal_ins[band], deals_in(&drawn, at->seat, tile));
}

static int legal_index(const Choice *choice, Action action)
{
    return (int)((const Action *)memchr(choice->legal, action, choice->legal_count) -
                 choice->legal);
}

static double loss_of(const Estimates *estimates, const Values *values, int move)
{
    int aim = situation_aim(estimates->situation);

    return outcome_in_points(aim, values->outcomes[values->best][aim] -
                                      values->outcomes[estimates->moves[move].same_as][aim]);
}

static void check_loss(Findings *findings, const Choice *choice, int move)
{
    Estimates estimates;
    Values values;
    HiddenHands hidden;
    MoveRollouts fresh;
    double halves[2];

    estimates_make(&estimates, choice);
    values_find(&values, &estimates, 0, false);

    int aim = situation_aim(estimates.situation);
    double loss = loss_of(&estimates, &values, move);
    double cautious = loss_of(&estimates, &values,
                              legal_index(choice, mahjong_cautious_bot.choose(NULL, choice, NULL)));
    sample_add(&findings->players_losses, loss);
    sample_add(&findings->cautious_losses, cautious);
    sample_add(&findings->cautious_excess, cautious - loss);
    if (findings->decisions++ % findings->step != 0 ||
        estimates.moves[move].same_as == values.best) {
        return;
    }
    hidden_hands_init(&hidden, &choice->view, estimates.opponents);
    move_rollouts_run(&fresh, &hidden, (Action[]){choice->legal[values.best], choice->legal[move]},
                      2, FRESH_HALF, &findings->rng);
    for (int half = 0; half < 2; half++) {
        halves[half] =
            outcome_in_points(aim, fresh.means[half][0][aim] - fresh.means[half][1][aim]);
    }

    int band = band_of(loss_bands, loss);
    double error = values.errors[estimates.moves[move].same_as];
    sample_add(&findings->stated_losses[band], loss);
    sample_add(&findings->fresh_losses[band], (halves[0] + halves[1]) / 2);
    sample_add(&findings->stated_variances[band], error * error);

    /* The halves' own noise is independent, and so cancels in the mean of this product. */
    sample_add(&findings->squared_misses[band], (halves[0] - loss) * (halves[1] - loss));
}

static void check_game(const GameResult *result, void *context)
{
    Findings *findings = context;
    g_autoptr(StoredGame) game = store_read_checked_game(findings->store, result->id, NULL);

    g_assert(game != NULL);
    for (g_auto(RecordCursor) at = record_cursor(&game->record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Choice choice;

        record_cursor_choice(&at, &choice);
        if (choice.legal_count < 2) {
            continue;
        }

        int move = legal_index(&choice, at.action);
        if (action_is_discard(at.action)) {
            check_chance(findings, &at, &choice, move);
        }
        if (findings->step > 0) {
            check_loss(findings, &choice, move);
        }
    }
}

static void print_findings(const Findings *findings)
{
    puts("discards  stated  real hands  drawn hands");
    for (int band = 0; band < BANDS; band++) {
        printf("%8.0f %6.2f%% %10.2f%% %11.2f%%\n", (double)findings->stated_chances[band].count,
               100 * findings->stated_chances[band].mean, 100 * findings->real_deal_ins[band].mean,
               100 * findings->drawn_deal_ins[band].mean);
    }
    printf("loss in each of %.0f decisions: the players %.1f, cautious %.1f, difference %.1f (se "
           "%.1f)\n",
           (double)findings->players_losses.count, findings->players_losses.mean,
           findings->cautious_losses.mean, findings->cautious_excess.mean,
           sample_standard_error(&findings->cautious_excess));
    puts("moves other than the best  stated loss  by fresh rollouts   se  stated error  real miss");
    for (int band = 0; band < BANDS; band++) {
        const Sample *fresh = &findings->fresh_losses[band];

        if (fresh->count > 1) {
            printf("%25.0f %12.0f %18.0f %4.0f %13.0f %10.0f\n", (double)fresh->count,
                   findings->stated_losses[band].mean, fresh->mean, sample_standard_error(fresh),
                   sqrt(findings->stated_variances[band].mean),
                   sqrt(fmax(findings->squared_misses[band].mean, 0)));
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = argc > 1 ? store_open(argv[1], &error) : NULL;
    Findings findings = {store, argc > 2 ? (int)strtol(argv[2], NULL, 10) : 10, .rng = rng_new(1)};

    if (store == NULL || store->game->simulator != &mahjong_simulator ||
        !store_each_result(store, 1, check_game, &findings, &error)) {
        fprintf(stderr, "%s\n",
                error != NULL ? error->message : "give a run file of mahjong games");
        return 2;
    }
    print_findings(&findings);
    return 0;
}
