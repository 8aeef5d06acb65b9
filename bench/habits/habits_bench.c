/* How much spread is left in the placement of players with habits once all of their measured luck
 * is taken out, and whether their mean stays what it is. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "games/mahjong/game.h"
#include "games/registry.h"
#include "review/fitted_reference.h"
#include "review/luck.h"
#include "stats/sample.h"
#include "zoo.h"

enum { SEATS = 4, MOST_HABITS = 3, MOST_ACTIONS = 8000, RAW_DEALS_FROM = 1 << 24 };

typedef struct {
    const char *family; /* of the zoo */
    double amount;
} Trait;

typedef struct {
    const char *name;
    const char *bot; /* JSON */
    Trait traits[MOST_HABITS];
} Recipe;

/* The reference was tuned on the first four, and never on the others or on their families. */
static const Recipe recipes[][SEATS] = {
    {{"by eye, never folds", "\"greedy\"", {{"by eye", 1}}},
     {"by eye, folds", "\"cautious\"", {{"by eye, folds", 1.5}, {"shuns riichi", 0.3}}},
     {"expert, careless",
      "\"expert-quick\"",
      {{"cautious, any move", 0.03}, {"discards the draw", 0.1}, {"calls anything", 0.1}}},
     {"by eye, calls",
      "\"cautious\"",
      {{"by eye", 0.7}, {"always folds", 0.6}, {"calls anything", 0.15}}}},
    {{"chases flushes", "\"cautious\"", {{"keeps a suit", 0.5}, {"calls anything", 0.1}}},
     {"pairs, never folds", "\"greedy\"", {{"keeps pairs", 0.7}}},
     {"simples, always folds", "\"cautious\"", {{"keeps simples", 0.6}, {"always folds", 1}}},
     {"honours, careless",
      "\"cautious\"",
      {{"keeps honours", 0.3}, {"sheds dora", 0.3}, {"picks first", 0.03}}}},
};

static const Recipe field_recipe = {"cautious", "\"cautious\""};

typedef struct {
    const Recipe *recipe;
    SeatBrief bot;
    Habit habits[MOST_HABITS];
    FittedReference *fitted, *fitting;
    Sample raw, adjusted, truth;
} Subject;

static int games = 64, run_games = 16, raw_games = 4000, rollouts, seed = 1;
static gboolean tuning, one_table;
static char *rows_path;

static const GOptionEntry flags[] = {
    {"games", 0, 0, G_OPTION_ARG_INT, &games, "For each player", "N"},
    {"run-games", 0, 0, G_OPTION_ARG_INT, &run_games, "References start afresh this often", "N"},
    {"raw-games", 0, 0, G_OPTION_ARG_INT, &raw_games, "For each player's true mean", "N"},
    {"rollouts", 0, 0, G_OPTION_ARG_INT, &rollouts, "As for review", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Of the deals", "N"},
    {"tuning", 0, 0, G_OPTION_ARG_NONE, &tuning, "The players used in tuning"},
    {"one-table", 0, 0, G_OPTION_ARG_NONE, &one_table, "All four together, with no bots"},
    {"rows", 0, 0, G_OPTION_ARG_FILENAME, &rows_path, "Write every result there", "FILE"},
    {},
};

static Habit find_habit(const char *name)
{
    for (const Family *family = mahjong_zoo; family->name != NULL; family++) {
        if (g_str_equal(family->name, name)) {
            return family->habit;
        }
    }
    g_error("the zoo has no family \"%s\"", name);
}

/* Its bot lasts as long as the program. */
static Subject subject_of(const Game *game, const Recipe *recipe)
{
    g_autoptr(json_t) spec = json_loads(recipe->bot, JSON_DECODE_ANY, NULL);
    Subject subject = {recipe};

    player_brief(ladder_bot_new(game, spec), &subject.bot);
    for (int i = 0; i < MOST_HABITS && recipe->traits[i].family != NULL; i++) {
        subject.habits[i] = find_habit(recipe->traits[i].family);
    }
    return subject;
}

static bool has_habits(const Subject *subject)
{
    return subject->habits[0] != NULL;
}

static Action subject_choose(const Subject *subject, const Choice *choice, Rng *rng)
{
    Action action = subject->bot.bot->choose(subject->bot.settings, choice, rng);

    for (int i = 0; i < MOST_HABITS && subject->habits[i] != NULL; i++) {
        action = subject->habits[i](choice, action, subject->recipe->traits[i].amount, rng);
    }
    return action;
}

/* Fills in the record's actions, and returns the results. */
static Worth play(Record *record, Action *actions, Subject *const seated[SEATS])
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, 0, NULL, NULL);
    Rng rng = rng_new(seed_mix(record->start.seed, record->start.deal));

    for (SeatSet acting; (acting = simulator->to_act(state)) != 0; record->action_count++) {
        int seat = seat_set_first(acting);
        Choice choice;

        choice_init(&choice, simulator, state, seat, REVEAL_NONE);
        actions[record->action_count] =
            choice.legal_count > 1 ? subject_choose(seated[seat], &choice, &rng) : choice.legal[0];
        simulator->apply(state, seat, actions[record->action_count], NULL);
    }
    return record->game->luck->worth(state);
}

/* As in a run: each reference is fitted to the largest power of two of earlier games. */
static ReviewSettings prepare_review(const Record *record, Subject *const seated[SEATS], int number)
{
    const LuckModel *model = record->game->luck;
    ReviewSettings settings = {.rollouts = rollouts, .seed = seed_mix(seed, record->start.deal)};
    int earlier = number % run_games;

    for (int seat = 0; seat < SEATS; seat++) {
        Subject *subject = seated[seat];

        if (!has_habits(subject)) {
            settings.seats[seat] = subject->bot;
            continue;
        }
        if (earlier == 0) {
            g_free(subject->fitting);
            subject->fitting = fitted_reference_new(model, NULL);
        }
        if ((earlier & (earlier - 1)) == 0) {
            g_free(subject->fitted);
            subject->fitted = fitted_reference_new(model, subject->fitting);
        }
        settings.seats[seat].reference = subject->fitted;
    }
    return settings;
}

static void review(const Record *record, Subject *const seated[SEATS], int number, Worth result,
                   FILE *rows)
{
    ReviewSettings settings = prepare_review(record, seated, number);
    g_autoptr(GArray) hands = g_array_new(FALSE, FALSE, sizeof(Luck));

    luck_measure(record, &settings, hands);
    for (int seat = 0; seat < SEATS; seat++) {
        double placement = result.of[WORTH_PLACEMENT][seat];
        double luck[MAX_LUCK_METRICS] = {};

        for (guint i = 0; i < hands->len * MAX_LUCK_METRICS; i++) {
            luck[i % MAX_LUCK_METRICS] +=
                g_array_index(hands, Luck, i / MAX_LUCK_METRICS).luck[i % MAX_LUCK_METRICS][seat];
        }
        sample_add(&seated[seat]->raw, placement);
        sample_add(&seated[seat]->adjusted, placement - luck[WORTH_PLACEMENT]);
        if (rows != NULL) {
            fprintf(rows, "%d,%d,\"%s\",%u,%g,%g,%.0f,%.4f\n", (int)record->start.deal, seat,
                    seated[seat]->recipe->name, hands->len, result.of[WORTH_POINTS][seat],
                    placement, luck[WORTH_POINTS], luck[WORTH_PLACEMENT]);
        }
    }
    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        if (has_habits(seated[at.seat])) {
            fitted_reference_learn(seated[at.seat]->fitting, &at, REVEAL_NONE);
        }
    }
}

/* Returns the CPU seconds of the reviews. */
static double measure_table(const Game *game, Subject *const table[SEATS], int first_deal,
                            FILE *rows)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    clock_t spent = 0;

    for (int number = 0; number < games + raw_games; number++) {
        uint64_t deal = first_deal + number + (number < games ? 0 : RAW_DEALS_FROM);
        Action actions[MOST_ACTIONS];
        Record record = {game, rules, {.seed = seed, .deal = deal}, actions};
        Subject *seated[SEATS];

        for (int seat = 0; seat < SEATS; seat++) {
            seated[(seat + number) % SEATS] = table[seat];
        }

        Worth result = play(&record, actions, seated);
        if (number < games) {
            spent -= clock();
            review(&record, seated, number, result, rows);
            spent += clock();
        }
        for (int seat = 0; number >= games && seat < SEATS; seat++) {
            sample_add(&seated[seat]->truth, result.of[WORTH_PLACEMENT][seat]);
        }
    }
    return (double)spent / CLOCKS_PER_SEC;
}

static double spread_of(const Sample *sample)
{
    return sample_standard_error(sample) * sqrt((double)sample->count);
}

static void print_results(const Subject *subjects, double seconds)
{
    double variance = 0;

    printf("%-24s%10s%10s%10s%12s%8s\n", "player", "true mean", "adjusted", "raw sd", "adjusted sd",
           "z");
    for (const Subject *subject = subjects; subject < subjects + SEATS; subject++) {
        double error = hypot(sample_standard_error(&subject->adjusted),
                             sample_standard_error(&subject->truth));

        printf("%-24s%10.3f%10.3f%10.3f%12.3f%8.1f\n", subject->recipe->name, subject->truth.mean,
               subject->adjusted.mean, spread_of(&subject->truth), spread_of(&subject->adjusted),
               (subject->adjusted.mean - subject->truth.mean) / error);
        variance += pow(spread_of(&subject->adjusted), 2) / SEATS;
    }
    printf("pooled adjusted sd %.3f, at %.2f CPU seconds a game\n", sqrt(variance), seconds);
}

int main(int argc, char **argv)
{
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    const Game *game = registry_find("mahjong", NULL);
    Subject field = subject_of(game, &field_recipe);
    static Subject subjects[SEATS];
    double seconds = 0;

    g_option_context_add_main_entries(parser, flags, NULL);
    if (!g_option_context_parse(parser, &argc, &argv, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }

    FILE *rows = rows_path != NULL ? fopen(rows_path, "w") : NULL;
    if (rows_path != NULL && rows == NULL) {
        perror(rows_path);
        return 2;
    }
    if (rows != NULL) {
        setlinebuf(rows);
        fputs("game,seat,player,hands,score,placement,score_luck,placement_luck\n", rows);
    }
    for (int i = 0; i < SEATS; i++) {
        subjects[i] = subject_of(game, &recipes[!tuning][i]);
    }
    if (one_table) {
        seconds = measure_table(
            game, (Subject *[]){subjects, subjects + 1, subjects + 2, subjects + 3}, 0, rows);
    }
    for (int i = 0; !one_table && i < SEATS; i++) {
        seconds += measure_table(game, (Subject *[]){subjects + i, &field, &field, &field},
                                 i * games, rows) /
                   SEATS;
    }
    print_results(subjects, seconds / games);
    return rows != NULL && fclose(rows) != 0;
}
