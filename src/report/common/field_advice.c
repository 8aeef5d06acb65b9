#include "report/common/field_advice.h"

#include "base/template.h"

const char *field_fit_name(FieldFit fit)
{
    return fit == FIELD_TOO_STRONG ? "too-strong" : fit == FIELD_TOO_WEAK ? "too-weak" : NULL;
}

static bool plays_as(const Game *game, const Player *player, const char *spec)
{
    g_autoptr(json_t) members = json_loads(spec, 0, NULL);
    const char *bad_key = NULL;
    g_autoptr(Player) bot = player_new(game, "field", members, NULL, NULL, &bad_key, NULL);
    g_autoptr(GString) differences = g_string_new(NULL);

    player_list_conflicts(bot, player, differences);
    return differences->len == 0;
}

/* Lopsided results do not say how far off the field is, so this halves what is left of the list.
 * NULL if the field is at the list's end already. */
static const char *better_field(const Game *game, const Player *field, FieldFit fit)
{
    const char *const *fields = game->fields;
    int count = fields != NULL ? (int)g_strv_length((char **)fields) : 0;
    int place = 0;

    while (place < count && !plays_as(game, field, fields[place])) {
        place++;
    }

    /* A field that is not listed counts as a middling one. */
    int from = place < count ? place : count / 2;
    int better = fit == FIELD_TOO_STRONG ? from / 2 : (from + count) / 2;
    return better != place ? fields[better] : NULL;
}

char *field_advice(const PairEvidence *evidence, Language language)
{
    const Experiment *experiment = evidence->terms.experiment;
    const Messages *texts = messages_get("report/common/field_advice.ini");
    const Player *field = experiment->players->pdata[evidence->opponent];
    FieldFit fit = pair_evidence_field_fit(evidence);
    const char *better = better_field(experiment->game, field, fit);

    return template_fill(
        messages_text(texts, language, field_fit_name(fit), better != NULL ? "try" : "meet"),
        "field", player_name(field), "better", better, NULL);
}
