/* magure prompt: what a player would send, or did. */
#include <string.h>

#include "base/error.h"
#include "base/names.h"
#include "cli/experiment_flags.h"
#include "cli/prompt_show.h"
#include "games/wording.h"
#include "players/sample.h"
#include "providers/question.h"

/* Keys of a player that a flag of the same name replaces. */
static const char *const player_keys[] = {"method", "language", "reveal"};

typedef struct {
    char *player, *kind, *game, *turn, *position, *format;
    gboolean run_facts;
    char *player_values[G_N_ELEMENTS(player_keys)];
} Flags;

static void flags_clear(Flags *flags)
{
    char *const texts[] = {flags->player, flags->kind,     flags->game,
                           flags->turn,   flags->position, flags->format};

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(player_keys); i++) {
        g_free(flags->player_values[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool changes_player(const Flags *flags)
{
    for (size_t i = 0; i < G_N_ELEMENTS(player_keys); i++) {
        if (flags->player_values[i] != NULL) {
            return true;
        }
    }
    return false;
}

static bool calls_a_model(const Player *player)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    player_add_models(player, models);
    return models->len > 0;
}

static const Player *find_player(const char *name, void *experiment, GError **error)
{
    int index = experiment_find_player(experiment, name, error);

    return index >= 0 ? ((const Experiment *)experiment)->players->pdata[index] : NULL;
}

/* The named player as the flags change it. It borrows from the experiment, which may be NULL. */
static Player *make_player(const Game *game, const Experiment *experiment, const char *name,
                           const Flags *flags, GError **error)
{
    bool is_model = strchr(name, '/') != NULL;
    const Player *known =
        experiment != NULL ? find_player(name, (void *)experiment, is_model ? NULL : error) : NULL;

    if (known == NULL && !is_model) {
        if (experiment == NULL) {
            fail_input(error,
                       "these games were imported; name a model with --player SERVICE/MODEL");
        }
        return NULL;
    }
    if (known != NULL && !calls_a_model(known)) {
        fail_input(error, "%s is a bot and sends no requests; name a model with --player",
                   player_name(known));
        return NULL;
    }
    g_autoptr(json_t) spec =
        known != NULL ? player_to_json(known) : json_pack("{so}", "model", json_from_text(name));
    if (!flags->run_facts) {
        player_redact(spec);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(player_keys); i++) {
        if (flags->player_values[i] == NULL) {
            continue;
        }
        if (json_object_get(spec, "model") == NULL) {
            fail_input(
                error,
                "--%s applies only to a model, such as a router's part; name one with --player",
                player_keys[i]);
            return NULL;
        }
        json_object_set_new(spec, player_keys[i], json_from_text(flags->player_values[i]));
    }
    return player_new(game, known != NULL ? player_name(known) : name, spec,
                      experiment != NULL ? find_player : NULL, (void *)experiment, NULL, error);
}

/* -1 if none is named. */
static bool read_kind(const Game *game, const char *text, int *kind, GError **error)
{
    *kind = text != NULL ? name_find("kind of decision", text, wording_kinds(game->wording), error)
                         : -1;
    return text == NULL || *kind >= 0;
}

/* The only player that calls a model. */
static const char *find_default_player(const Experiment *experiment, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const char *found = NULL;
    int count = 0;

    for (guint i = 0; i < experiment->players->len; i++) {
        if (calls_a_model(experiment->players->pdata[i])) {
            found = experiment_player_name(experiment, (int)i);
            g_string_append_printf(names, "%s%s", count++ > 0 ? ", " : "", found);
        }
    }
    if (count == 0) {
        fail_input(error, "every player is a bot; name a model with --player SERVICE/MODEL");
    } else if (count > 1) {
        fail_input(error, "choose a player with --player: %s", names->str);
    }
    return count == 1 ? found : NULL;
}

static bool show_sample(const Experiment *experiment, const Flags *flags, bool json, GError **error)
{
    const Game *game = experiment->game;
    const char *name =
        flags->player != NULL ? flags->player : find_default_player(experiment, error);
    g_autoptr(Player) player =
        name != NULL ? make_player(game, experiment, name, flags, error) : NULL;
    ShownDecision shown_decision = {
        .game = game, .order_seed = experiment->seed, .json = json, .runs_facts = flags->run_facts};
    int kind;

    if (player == NULL || !read_kind(game, flags->kind, &kind, error)) {
        return false;
    }
    g_autoptr(SampleDecision) sample =
        sample_decision(game, experiment->rules, experiment->seed, MAX(kind, 0));
    if (sample == NULL) {
        return fail_input(error, "no such decision comes up under these rules");
    }
    shown_decision.state = sample->state;
    shown_decision.seat = sample->seat;
    shown_decision.record = sample->record;
    return prompt_show(&shown_decision, player, NULL, error);
}

static bool find_position(StoredTurn *found, const Store *store, const Flags *flags, int player,
                          GError **error)
{
    int position = 1;

    if (flags->game != NULL || flags->turn != NULL || flags->kind != NULL) {
        return fail_input(error, "%s holds a probe, which has no games; use --position",
                          store->path);
    }
    if (!command_read_number("--position", flags->position, store_experiment(store)->games,
                             &position, error)) {
        return false;
    }
    stored_turn_of_position(found, store, position, player);
    return true;
}

static bool find_turn(StoredTurn *found, const Store *store, const Flags *flags, GError **error)
{
    const Experiment *experiment = store_experiment(store);
    int player = experiment != NULL && flags->player != NULL
                     ? experiment_find_player(experiment, flags->player, NULL)
                     : -1;
    int game = 1;
    int turn = 0;
    int kind;

    if (store_is_probe(store)) {
        return find_position(found, store, flags, player, error);
    }
    if (flags->position != NULL) {
        return fail_input(error, "%s holds games, not a probe; use --game and --turn", store->path);
    }
    if (flags->turn != NULL && flags->kind != NULL) {
        return fail_input(error, "give either --turn or --kind, not both");
    }
    if (!command_read_number("--game", flags->game, G_MAXINT, &game, error) ||
        !command_read_number("--turn", flags->turn, G_MAXINT, &turn, error) ||
        !read_kind(store->game, flags->kind, &kind, error)) {
        return false;
    }
    found->game_id = game;
    return stored_turn_find(found, store, turn, kind, player, error);
}

static bool show_stored(const char *path, const Flags *flags, bool json, GError **error)
{
    g_autoptr(Store) store = store_open_any(path, error);
    g_auto(StoredTurn) turn = {0};

    if (store == NULL || !find_turn(&turn, store, flags, error)) {
        return false;
    }
    const Experiment *experiment = store_experiment(store);
    const char *seated =
        experiment != NULL ? experiment_player_name(experiment, turn.game->players[turn.seat]) : "";
    const char *name = flags->player != NULL ? flags->player : seated;
    g_autoptr(Player) player = make_player(store->game, experiment, name, flags, error);
    g_autoptr(GPtrArray) sent = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    ShownDecision shown_decision = {store->game, turn.state, turn.seat,         turn.order_seed,
                                    &turn,       json,       turn.game->record, false};
    bool as_played = name_equal(name, seated) && !changes_player(flags);

    shown_decision.record.action_count = turn.turn - 1;
    return player != NULL &&
           (!as_played || stored_turn_requests(&turn, store, player, sent, error)) &&
           prompt_show(&shown_decision, player, sent, error);
}

#define TEXT_FLAG(name, target, help, value)                                                       \
    {name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value}

static bool run_prompt(const Command *command, char **arguments, GError **error)
{
    g_auto(Flags) flags = {0};
    const GOptionEntry entries[] = {
        TEXT_FLAG("player", &flags.player, "show this player's requests: a name, or SERVICE/MODEL",
                  "NAME"),
        TEXT_FLAG("kind", &flags.kind, "the kind of decision, such as riichi or call", "KIND"),
        TEXT_FLAG("game", &flags.game, "a game of the run file (default: 1)", "N"),
        TEXT_FLAG("turn", &flags.turn, "a turn of that game, from 1", "N"),
        TEXT_FLAG("position", &flags.position, "a position of a probe's file (default: 1)", "N"),
        TEXT_FLAG("method", &flags.player_values[0], "replaces the player's method", "METHOD"),
        TEXT_FLAG("language", &flags.player_values[1], "replaces its language: en or ja", "CODE"),
        TEXT_FLAG("reveal", &flags.player_values[2], "replaces its reveal: none, hands or all",
                  "WHAT"),
        {"run-facts", 0, 0, G_OPTION_ARG_NONE, &flags.run_facts,
         "run the experiment file's facts_command, and show its facts", NULL},
        TEXT_FLAG("format", &flags.format, "text (default), or json for the exact bodies",
                  "FORMAT"),
        {0},
    };
    g_autoptr(json_t) overrides = json_object();
    g_auto(GStrv) operands =
        experiment_flags_collect(command, arguments, entries, G_MAXINT, overrides, error);
    bool json;

    if (operands == NULL || !command_read_json_format(flags.format, &json, error)) {
        return false;
    }
    if (flags.game != NULL || flags.turn != NULL || flags.position != NULL ||
        g_str_has_suffix(operands[0], ".db")) {
        if (operands[1] != NULL || json_object_size(overrides) > 0) {
            return fail_input(error, "--game and --turn take one run file, and no flag that "
                                     "changes its experiment");
        }
        if (flags.run_facts) {
            return fail_input(
                error, "--run-facts takes an experiment file; a run file's programs are never run");
        }
        return show_stored(operands[0], &flags, json, error);
    }
    g_autoptr(Experiment) experiment = experiment_flags_read(command, operands, overrides, error);
    return experiment != NULL && show_sample(experiment, &flags, json, error);
}

const Command prompt_command = {
    .name = "prompt",
    .arguments = EXPERIMENT_ARGUMENTS " | RUN.db",
    .summary = "Show exactly what a player would send to its model, or did; calls no model",
    .run = run_prompt,
};
