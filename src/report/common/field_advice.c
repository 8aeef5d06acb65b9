#include "report/common/field_advice.h"

#include "base/template.h"
#include "probe/rating_set.h"

const char *field_fit_name(FieldFit fit)
{
    return fit == FIELD_TOO_STRONG ? "too-strong" : fit == FIELD_TOO_WEAK ? "too-weak" : NULL;
}

static bool plays_as(const Game *game, const Player *player, const json_t *spec)
{
    const char *bad_key = NULL;
    g_autoptr(Player) bot = player_new(game, "field", spec, NULL, NULL, &bad_key, NULL);
    g_autoptr(GString) differences = g_string_new(NULL);

    player_list_conflicts(bot, player, differences);
    return differences->len == 0;
}

static const json_t *bot_at(const json_t *ladder, size_t rung)
{
    return json_object_get(json_array_get(ladder, rung), "bot");
}

/* Lopsided results do not say how far off the field is, so this halves what is left of the game's
 * ladder. NULL if the field is at the ladder's end already. The caller owns the result. */
static char *better_field(const Game *game, const Player *field, FieldFit fit)
{
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");
    const json_t *ladder = json_object_get(recipe, "ladder");
    size_t count = json_array_size(ladder);
    size_t place = 0;

    while (place < count && !plays_as(game, field, bot_at(ladder, place))) {
        place++;
    }

    /* A field that is not listed counts as a middling one. */
    size_t from = place < count ? place : count / 2;
    size_t better = fit == FIELD_TOO_STRONG ? from / 2 : (from + count) / 2;
    return better != place
               ? json_dumps(bot_at(ladder, better), JSON_ENCODE_ANY | JSON_REAL_PRECISION(6))
               : NULL;
}

char *field_advice(const PairEvidence *evidence, Language language)
{
    const Experiment *experiment = evidence->terms.experiment;
    const Messages *texts = messages_get("report/common/field_advice.ini");
    const Player *field = experiment->players->pdata[evidence->opponent];
    FieldFit fit = pair_evidence_field_fit(evidence);
    g_autofree char *better = better_field(experiment->game, field, fit);

    return template_fill(
        messages_text(texts, language, field_fit_name(fit), better != NULL ? "try" : "meet"),
        "field", player_name(field), "better", better, NULL);
}
