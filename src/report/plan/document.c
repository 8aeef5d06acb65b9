/* A plan for people. */
#include "games/luck.h"
#include "probe/rating_set.h"
#include "report/common/page.h"
#include "report/plan/report.h"
#include "stats/power.h"

typedef struct {
    const Plan *plan;
    const Experiment *experiment;
    Language language;
    Document *document;
} Draft;

static const double GAP_TOLERANCE = 0.05;
static const NumberStyle MONEY = {NUMBER_DOLLARS, 2, false};
static const NumberStyle WHOLE = {NUMBER_PLAIN, 0, false};

static const char *draft_text(const Draft *draft, const char *key)
{
    const Messages *messages = messages_get("report/plan/plan.ini");
    const char *of_rating = experiment_is_rating(draft->experiment)
                                ? messages_find(messages, draft->language, "rating", key)
                                : NULL;

    return of_rating != NULL ? of_rating : messages_text(messages, draft->language, "plan", key);
}

static Cell *cell(const Draft *draft, Grid *grid, const char *key)
{
    return grid_cell(grid, key, draft_text(draft, key));
}

/* Takes over `text`. */
static void say(const Draft *draft, char *text)
{
    document_paragraph(draft->document, text);
    g_free(text);
}

static void set_range(Cell *target, Range range, NumberStyle style)
{
    cell_set_estimate(target, range.likely, range.low, range.high, style);
}

/* In the unit that suits the likely time. The caller owns the result. */
static char *describe_time(const Draft *draft, Range hours)
{
    bool is_short = hours.likely < 2;
    Range time = range_rounded(range_times(hours, range_exactly(is_short ? 60 : 1)));
    const char *key = !is_short ? "hours" : time.high > 1 ? "minutes" : "under_a_minute";

    return template_fill(draft_text(draft, key), "low", number_count(ceil(time.low)).text, "likely",
                         number_count(ceil(time.likely)).text, "high",
                         number_count(ceil(time.high)).text, NULL);
}

static void say_price(const Draft *draft, const Estimate *estimate, int64_t games)
{
    Usage total = estimate_total(estimate, games);
    Range dollars = total.of[USAGE_DOLLARS];
    g_autofree char *time = describe_time(draft, estimate_hours(estimate, games));
    const char *key = total.of[USAGE_CALLS].high == 0 ? "price_of_bots"
                      : isnan(dollars.high)           ? "price_unknown"
                      : dollars.high == 0             ? "price_free"
                                                      : "price";

    say(draft, template_fill(draft_text(draft, key), "games",
                             number_count((double)estimate_games(estimate, games)).text, "calls",
                             number_count(range_rounded(total.of[USAGE_CALLS]).likely).text, "low",
                             number_text(dollars.low, MONEY).text, "likely",
                             number_text(dollars.likely, MONEY).text, "high",
                             number_text(dollars.high, MONEY).text, "time", time, NULL));
}

static void say_budget(const Draft *draft)
{
    const Estimate *estimate = draft->plan->estimate;
    int games = draft->experiment->games;
    double budget = experiment_budget(draft->experiment);
    Range dollars = estimate_total(estimate, games).of[USAGE_DOLLARS];
    int afforded = estimate_games_afforded(estimate, budget);
    const char *key = estimate_exceeds(estimate, games, budget) ? "budget_short"
                      : dollars.likely > budget                 ? "budget_doubtful"
                      : afforded < games                        ? "budget_tight"
                                                                : "budget_enough";
    bool advises = experiment_is_rating(draft->experiment)
                       ? afforded >= RATING_FEWEST_COUNT && afforded < games
                       : afforded > 0;
    g_autoptr(GString) text = g_string_new(draft_text(draft, key));

    if (advises) {
        phrase_append(text, draft->language, g_strdup(draft_text(draft, "affords")));
    }
    if (dollars.high > 0) {
        say(draft, template_fill(text->str, "budget", number_text(budget, MONEY).text, "afforded",
                                 number_count(afforded).text, NULL));
    }
}

/* Returns whether any player's figures rest on assumptions. */
static bool write_players(const Draft *draft)
{
    const Estimate *estimate = draft->plan->estimate;
    Grid *grid = document_grid(draft->document, "players", 1);
    bool assumed = false;

    for (int player = 0; player < (int)draft->experiment->players->len; player++) {
        Usage usage = estimate_player(estimate, player, draft->experiment->games);
        int64_t measured = estimate_measured_seats(estimate, player);

        if (usage.of[USAGE_CALLS].high == 0) {
            continue;
        }
        grid_row(grid);
        cell_set_text(cell(draft, grid, "player"),
                      experiment_player_name(draft->experiment, player));
        for (int kind = 0; kind <= USAGE_DOLLARS; kind++) {
            bool is_tokens = kind == USAGE_INPUT_TOKENS || kind == USAGE_OUTPUT_TOKENS;
            Range range = range_times(usage.of[kind], range_exactly(is_tokens ? 1e-6 : 1));
            NumberStyle style = is_tokens               ? (NumberStyle){NUMBER_PLAIN, 2, false}
                                : kind == USAGE_DOLLARS ? MONEY
                                                        : WHOLE;

            range = kind == USAGE_DOLLARS ? range : range_rounded(range);
            set_range(cell(draft, grid, plan_usage_keys[kind]), range, style);
        }
        cell_set_number(cell(draft, grid, "pilot_seats"), measured > 0 ? (double)measured : NAN,
                        WHOLE);
        assumed |= measured == 0;
    }
    return assumed;
}

/* The metric's style, with as many more decimals as bring a gap within this share of itself. */
static NumberStyle gap_style(const Plan *plan, double gap, double tolerance)
{
    NumberStyle style = plan->power_estimate->terms.primary->style;
    double steps = gap * pow(10, style.decimals + (style.kind == NUMBER_PERCENT ? 2 : 0));

    style.plus = false;
    while (fabs(round(steps) - steps) > tolerance * steps) {
        steps *= 10;
        style.decimals++;
    }
    return style;
}

/* The gap that was asked about is given as it was typed. */
static NumberText describe_gap(const Plan *plan, double gap)
{
    return number_text(gap, gap_style(plan, gap, gap == plan->gap ? 1e-4 : GAP_TOLERANCE));
}

static void write_comparison(const Draft *draft, Grid *grid, const Noise *noise)
{
    const PowerEstimate *power_estimate = draft->plan->power_estimate;
    double gap = draft->plan->gap;
    double smallest = power_estimate_smallest_gap(power_estimate, noise);

    grid_row(grid);
    cell_set_text(cell(draft, grid, "a"), experiment_player_name(draft->experiment, noise->pair.a));
    cell_set_text(cell(draft, grid, "b"), experiment_player_name(draft->experiment, noise->pair.b));
    if (isinf(smallest)) {
        cell_set_term(cell(draft, grid, "smallest_gap"), "none", draft_text(draft, "too_few"));
    } else {
        cell_set_number(cell(draft, grid, "smallest_gap"), smallest,
                        gap_style(draft->plan, smallest, GAP_TOLERANCE));
    }
    if (!isnan(gap)) {
        cell_set_number(cell(draft, grid, "power"),
                        power_estimate_power(power_estimate, noise, gap),
                        (NumberStyle){NUMBER_PERCENT, 0, false});
        cell_set_number(cell(draft, grid, "games_needed"),
                        (double)power_estimate_games_needed(power_estimate, noise, gap), WHOLE);
    }
    if (power_estimate->terms.primary->raw != NULL) {
        bool measured = noise->gain.low == noise->gain.high;

        cell_set_estimate(cell(draft, grid, "gain"), noise->gain.likely,
                          measured ? NAN : noise->gain.low, measured ? NAN : noise->gain.high,
                          (NumberStyle){NUMBER_PLAIN, 1, false});
    }
    cell_set_number(cell(draft, grid, "pilot_blocks"),
                    noise->pilot_blocks > 0 ? (double)noise->pilot_blocks : NAN, WHOLE);
}

static void answer_gap(const Draft *draft)
{
    const Plan *plan = draft->plan;

    if (!isnan(plan->gap)) {
        say(draft,
            template_fill(draft_text(draft, "needed"), "gap", describe_gap(plan, plan->gap).text,
                          "games", number_count((double)plan_games_needed(plan)).text, NULL));
        say_price(draft, plan->estimate, plan_games_needed(plan));
    }
}

/* Returns whether any comparison's figures rest on assumptions. */
static bool write_comparisons(const Draft *draft)
{
    const Plan *plan = draft->plan;
    const Metric *metric = plan->power_estimate->terms.primary;
    bool assumed = false;

    document_heading(draft->document, "comparisons", draft_text(draft, "comparisons"));
    say(draft, template_fill(draft_text(draft, "gap_means"), "metric",
                             scoreboard_label(draft->experiment->game->scoreboard, draft->language,
                                              "metrics", metric->name),
                             "power", number_count(100 * POWER_WANTED).text, NULL));

    Grid *grid = document_grid(draft->document, "comparisons", 2);
    for (guint i = 0; i < plan->power_estimate->noises->len; i++) {
        write_comparison(draft, grid, plan_noise_at(plan, i));
        assumed |= plan_noise_at(plan, i)->pilot_blocks == 0;
    }
    return assumed;
}

static void write_designs(const Draft *draft)
{
    const Plan *plan = draft->plan;

    document_heading(draft->document, "designs", draft_text(draft, "designs"));
    say(draft, template_fill(draft_text(draft, "designs_mean"), "gap",
                             describe_gap(plan, plan->designs_gap).text, "bot",
                             luck_field_bot(draft->experiment->game), NULL));

    Grid *grid = document_grid(draft->document, "designs", 1);
    for (DesignKind kind = 0; kind < DESIGNS; kind++) {
        const Design *design = &plan->designs[kind];
        g_autofree char *label =
            template_fill(draft_text(draft, design->as_written ? "as_written" : "not_written"),
                          "design", draft_text(draft, plan_design_keys[kind]), NULL);

        grid_row(grid);
        cell_set_term(cell(draft, grid, "design"), plan_design_keys[kind], label);
        set_range(cell(draft, grid, "games_per_table"), design->games, WHOLE);
        set_range(cell(draft, grid, "calls"), range_rounded(design->usage.of[USAGE_CALLS]), WHOLE);
        set_range(cell(draft, grid, "cost_usd"), design->usage.of[USAGE_DOLLARS], MONEY);
    }
}

/* In dollars if the models have a price, and else in calls. The caller owns the result. */
static char *describe_cost(const Draft *draft, const Usage *usage)
{
    double dollars = usage->of[USAGE_DOLLARS].likely;

    return dollars > 0
               ? g_strdup(number_text(dollars, MONEY).text)
               : template_fill(draft_text(draft, "cost_in_calls"), "calls",
                               number_count(range_rounded(usage->of[USAGE_CALLS]).likely).text,
                               NULL);
}

static void say_cheaper_ways(const Draft *draft)
{
    const Plan *plan = draft->plan;
    g_autofree char *at_table = describe_cost(draft, &plan->designs[DESIGN_ONE_TABLE].usage);
    g_autofree char *in_field = describe_cost(draft, &plan->designs[DESIGN_FIELD].usage);
    g_autofree char *rating = plan->rating != NULL ? describe_cost(draft, plan->rating) : NULL;

    say(draft,
        template_fill(draft_text(draft, rating != NULL ? "field_or_rating" : "field_instead"),
                      "gap", describe_gap(plan, plan->designs_gap).text, "table", at_table, "bot",
                      luck_field_bot(draft->experiment->game), "field", in_field, "rating",
                      rating != NULL ? rating : "", NULL));
}

static void assume(const Draft *draft, bool applies, const char *key)
{
    if (applies) {
        g_autofree char *text = template_fill(
            draft_text(draft, key), "pilot_games",
            number_count(SAMPLE_FEWEST_FOR_T * experiment_block_size(draft->experiment) *
                         (int)draft->experiment->tables->len)
                .text,
            NULL);

        document_item(draft->document, text);
    }
}

Document *plan_to_document(const Plan *plan, ReportStyle style)
{
    Language language = style.language;
    const Experiment *experiment = plan->power_estimate->experiment;
    Draft draft = {plan, experiment, language, NULL};
    g_autofree char *title =
        template_fill(draft_text(&draft, "title"), "game",
                      scoreboard_label(experiment->game->scoreboard, language, "game", "name"),
                      "games", number_count(experiment->games).text, NULL);

    /* CSV numbers its sentences, so there the answer keeps its place after the comparisons. */
    draft.document = document_new(title);
    if (report_is_for_reading(style)) {
        answer_gap(&draft);
    }
    say_price(&draft, plan->estimate, experiment->games);
    if (plan->remaining != NULL) {
        document_paragraph(draft.document, draft_text(&draft, "remaining"));
        say_price(&draft, plan->remaining, plan->remaining_games);
    }
    say_budget(&draft);
    if (plan->designs != NULL && plan->designs[DESIGN_ONE_TABLE].as_written &&
        report_is_for_reading(style)) {
        say_cheaper_ways(&draft);
    }

    bool calls = estimate_total(plan->estimate, experiment->games).of[USAGE_CALLS].high > 0;
    bool usage_assumed = write_players(&draft);
    bool noise_assumed = experiment->comparisons->len > 0 && write_comparisons(&draft);

    if (!report_is_for_reading(style)) {
        answer_gap(&draft);
    }
    if (plan->designs != NULL) {
        write_designs(&draft);
    }
    document_heading(draft.document, "assumptions", draft_text(&draft, "assumptions"));
    assume(&draft, usage_assumed, "assume_calls");
    assume(&draft, usage_assumed, "assume_tokens");
    assume(&draft, calls && experiment->concurrency == 0, "assume_limits");
    assume(&draft, calls && experiment->stop != STOP_AT_END, "assume_whole_run");
    assume(&draft, noise_assumed, "assume_noise");
    assume(&draft, noise_assumed && plan->power_estimate->terms.primary->raw != NULL,
           "assume_gain");
    assume(&draft, usage_assumed, "try_a_pilot");
    return draft.document;
}
