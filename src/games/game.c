#include "games/game.h"

#include "base/assets.h"
#include "base/names.h"
#include "base/template.h"

const Preset standard_only[] = {{"standard", "{}"}, {0}};

const Bot *game_find_bot(const Game *game, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        g_ptr_array_add(names, (char *)(*bot)->name);
    }
    g_ptr_array_add(names, NULL);

    int index = name_find("bot", name, (const char *const *)names->pdata, error);
    return index < 0 ? NULL : game->bots[index];
}

void *bot_new_settings(const Bot *bot)
{
    void *settings = g_malloc0(bot->settings_size);

    options_init(bot->options, settings);
    return settings;
}

static const Preset *find_preset(const Game *game, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const Preset *preset = game->presets; preset->name != NULL; preset++) {
        g_ptr_array_add(names, (char *)preset->name);
    }
    g_ptr_array_add(names, NULL);

    int index = name_find("preset", name, (const char *const *)names->pdata, error);
    return index < 0 ? NULL : &game->presets[index];
}

void *game_new_rules(const Game *game, const char *preset, GError **error)
{
    const Preset *found = preset != NULL ? find_preset(game, preset, error) : game->presets;

    if (found == NULL) {
        return NULL;
    }
    g_autoptr(json_t) changes = json_loads(found->changes, 0, NULL);
    g_autoptr(GError) own_fault = NULL;
    void *rules = g_malloc0(MAX(game->simulator->rules_size, 1));

    g_assert(changes != NULL);
    options_init(game->rule_options, rules);
    options_read(game->rule_options, rules, changes, &own_fault);
    g_assert_no_error(own_fault);
    return rules;
}

Start game_deal(const Game *game, const void *rules, uint64_t seed, uint64_t deal,
                uint8_t position[MAX_DEALT_POSITION])
{
    return (Start){
        .seed = seed,
        .deal = deal,
        .position = position,
        .position_size = game->deal != NULL ? game->deal(rules, seed, deal, position) : 0,
    };
}

char *game_starter(const Game *game)
{
    g_autofree char *path = g_strdup_printf("games/%s/starter.txt", game->name);
    const char *own = asset_find(path, NULL);

    return own != NULL
               ? g_strdup(own)
               : template_fill(asset_get("games/starter.txt", NULL), "game", game->name, NULL);
}

static Action choose_at_random(G_GNUC_UNUSED const void *settings, const Choice *choice, Rng *rng)
{
    return choice->legal[rng_below(rng, choice->legal_count)];
}

const Bot random_bot = {
    .name = "random",
    .help = "any legal move, with equal chance",
    .choose = choose_at_random,
};
