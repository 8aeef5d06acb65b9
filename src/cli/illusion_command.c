#include "base/error.h"
#include "cli/experiment_flags.h"
#include "cli/progress.h"
#include "cli/report_flags.h"
#include "games/registry.h"
#include "play/bot_games.h"
#include "report/run/illusion_report.h"

typedef struct {
    char *games, *sets, *player, *threads;
    ReportFlags report;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->games);
    g_free(flags->sets);
    g_free(flags->player);
    g_free(flags->threads);
    report_flags_clear(&flags->report);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

/* Returns how many there are, or 0. */
static int read_sizes(const char *text, int sizes[ILLUSION_MOST_SIZES], GError **error)
{
    static const Option size = {
        .name = "each size in --games", .type = OPTION_INT, .min = 1, .max = EXPERIMENT_MOST_GAMES};
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    int count = (int)g_strv_length(parts);

    if (count == 0 || count > ILLUSION_MOST_SIZES) {
        return fail_input(error, "--games takes 1 to %d sizes, such as 30,100",
                          ILLUSION_MOST_SIZES);
    }
    for (int i = 0; i < count; i++) {
        if (g_strstrip(parts[i])[0] == '0' && i > 0) {
            return fail_input(error, "commas in --games separate sizes; write 1000, not 1,000");
        }
        if (!option_set_text(&size, &sizes[i], parts[i], error)) {
            return 0;
        }
    }
    return count;
}

static Experiment *seat_equals(const char *game_name, const char *bot_name, json_t *overrides,
                               GError **error)
{
    const Game *game = registry_find(game_name, error);
    const Bot *bot = game != NULL ? game_find_bot(game, bot_name, error) : NULL;
    char *names[MAX_SEATS + 1] = {NULL};

    if (bot == NULL) {
        return NULL;
    }
    if (json_object_get(overrides, "pairing") == NULL) {
        json_object_set_new(overrides, "pairing", json_string("none"));
    }
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        names[seat] = (char *)bot->name;
    }
    return experiment_from_names(game->name, names, overrides, error);
}

static void count_game(const GameResult *result, void *context)
{
    Illusion *illusion = context;

    illusion_add(illusion, result);
    progress_count(result->id, illusion->experiment->games, "games");
}

static bool scan_and_print(Experiment *experiment, const Flags *flags, GError **error)
{
    int sizes[ILLUSION_MOST_SIZES];
    int size_count = read_sizes(flags->games ? flags->games : "30,100,300,1000", sizes, error);
    int sets = 100;
    int threads;
    ReportStyle style;

    if (size_count == 0 || !command_read_number("--sets", flags->sets, 1000000, &sets, error) ||
        !command_read_threads(flags->threads, &threads, error) ||
        !report_flags_read(&flags->report, &style, error)) {
        return false;
    }
    if (experiment->measures_luck) {
        return fail_input(error, "illusion shows what luck does, and takes none of it out");
    }
    g_autoptr(Illusion) illusion = illusion_new(experiment, sizes, size_count, sets);

    if ((int64_t)illusion->set_games * sets > EXPERIMENT_MOST_GAMES) {
        return fail_input(error, "%d sets of %d games are more than %d games", sets,
                          illusion->set_games, EXPERIMENT_MOST_GAMES);
    }
    experiment->games = illusion->set_games * sets;
    progress_begin();
    bot_games_play(experiment, threads, count_game, illusion);
    progress_clear();

    g_autoptr(Document) document = illusion_to_document(illusion, style.language);
    g_autoptr(json_t) data = illusion_to_json(illusion);
    return report_print_parts(document, data, style, error);
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(Flags) flags = {0};
    const GOptionEntry entries[] = {
        {"games", 0, 0, G_OPTION_ARG_STRING, &flags.games,
         "lengths of a match to measure, in games (default: 30,100,300,1000)", "N,N"},
        {"sets", 0, 0, G_OPTION_ARG_STRING, &flags.sets,
         "matches to play of each length (default: 100)", "N"},
        {"player", 0, 0, G_OPTION_ARG_STRING, &flags.player,
         "the bot in every seat (default: greedy)", "BOT"},
        THREADS_FLAG_ENTRY(flags.threads),
        REPORT_FLAG_ENTRIES(flags.report),
        {0},
    };
    g_autoptr(json_t) overrides = json_object();
    g_auto(GStrv) operands =
        experiment_flags_collect(command, arguments, entries, 1, overrides, error);

    if (operands == NULL) {
        return false;
    }
    g_autoptr(Experiment) experiment =
        seat_equals(operands[0], flags.player ? flags.player : "greedy", overrides, error);
    return experiment != NULL && scan_and_print(experiment, &flags, error);
}

const Command illusion_command = {
    .name = "illusion",
    .arguments = "GAME",
    .summary = "Show how large a gap equal players reach by chance",
    .ignored_keys =
        (const char *const[]){"budget", "concurrency", "stop", "margin", "luck", "field", NULL},
    .run = run,
};
