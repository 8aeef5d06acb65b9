#include "report/mistakes/findings.h"

#include <math.h>

#include "analysis/results/analysis.h"
#include "analysis/results/calibration.h"
#include "probe/loss_pair.h"
#include "store/reviews.h"

ClusterMean mistake_findings_mean(const MistakeFindings *findings, const Clusters *loss)
{
    Bounds bounds = findings->answers != NULL ? weighted_loss_bounds(findings->answers->experiment)
                                              : loss_bounds(findings->store->game);

    return clusters_mean(loss, bounds, 0.05);
}

static void add_position(const MistakeFindings *findings, int index)
{
    const Answers *answers = findings->answers;
    const Position *position = answers_position(answers, index);
    const Grade *values = answers_values(answers, index);
    int askings = experiment_askings(answers->experiment);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    Valuation valuation;

    if (values == NULL ||
        !valuation_read_losses(findings->store->game, values, &choice, &valuation)) {
        return;
    }
    for (int asking = index * askings; asking < (index + 1) * askings; asking++) {
        for (int player = 0; player < answers->players; player++) {
            const ProbeAnswer *answer = answer_of(answers, player, asking);

            if (findings->profiles[player] != NULL && answer != NULL && !isnan(answer->loss)) {
                mistake_profile_add(findings->profiles[player], &choice, (Action)answer->action,
                                    &valuation, position->family, position->weight,
                                    (Mistake){.asking = asking});
            }
        }
    }
}

static int rival_with_least_loss(const MistakeFindings *findings)
{
    double least = INFINITY;
    int rival = -1;

    for (int other = 0; other < (int)findings->store->players->len; other++) {
        double loss = mistake_findings_mean(findings, findings->profiles[other]->loss).value;

        if (other != findings->player && loss < least) {
            least = loss;
            rival = other;
        }
    }
    return rival;
}

/* For the player and its rival, or else for `all`. */
static void open_profiles(const MistakeFindings *findings, bool all)
{
    for (int i = 0; i < (int)findings->store->players->len; i++) {
        if (all || i == findings->player || i == findings->rival) {
            findings->profiles[i] = mistake_profile_new(findings->store->game);
        }
    }
}

static bool read_probe(MistakeFindings *findings, GError **error)
{
    findings->answers = answers_read(findings->store, error);
    if (findings->answers == NULL) {
        return false;
    }
    open_profiles(findings, findings->rival < 0);
    for (int index = 0; index < findings->answers->experiment->games; index++) {
        add_position(findings, index);
    }
    if (findings->rival < 0) {
        findings->rival = rival_with_least_loss(findings);
    }
    return true;
}

static bool choose_best_ranked_rival(MistakeFindings *findings, GError **error)
{
    g_autoptr(Analysis) analysis = analysis_new(findings->store, error);

    for (guint i = 0; analysis != NULL && findings->rival < 0 && i < analysis->order->players->len;
         i++) {
        int other = g_array_index(analysis->order->players, RankedPlayer, i).player;

        if (other != findings->player && store_player_has_grades(findings->store, other)) {
            findings->rival = other;
        }
    }
    return analysis != NULL;
}

static bool read_games(MistakeFindings *findings, GError **error)
{
    if (findings->rival < 0 && !choose_best_ranked_rival(findings, error)) {
        return false;
    }
    open_profiles(findings, false);
    return mistake_profiles_add_games(findings->profiles, findings->store, error);
}

MistakeFindings *mistake_findings_read(const Store *store, int player, int rival, GError **error)
{
    g_autoptr(MistakeFindings) findings = g_new(MistakeFindings, 1);

    *findings = (MistakeFindings){store, NULL, player, rival,
                                  g_new0(MistakeProfile *, store->players->len)};
    if (!(store_is_probe(store) ? read_probe : read_games)(findings, error)) {
        return NULL;
    }
    findings->own = findings->profiles[player];
    findings->rivals = findings->rival >= 0 ? findings->profiles[findings->rival] : NULL;
    return g_steal_pointer(&findings);
}

void mistake_findings_free(MistakeFindings *findings)
{
    g_clear_pointer(&findings->answers, answers_free);
    for (guint i = 0; i < findings->store->players->len; i++) {
        g_clear_pointer(&findings->profiles[i], mistake_profile_free);
    }
    g_free(findings->profiles);
    g_free(findings);
}
