/* The players and router thresholds that are worth their price: nothing cheaper loses as little. */
#include <math.h>

#include "probe/rating_scale.h"
#include "report/probe/sections.h"

/* Bots are free and mostly stronger, so they would leave no model on the list. */
static void add_offer(GPtrArray *offers, const json_t *figures, json_t *offer)
{
    static const char *const keys[] = {"usd_per_1000_decisions", "loss", "mean_seconds"};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_object_set(offer, keys[i], json_object_get(figures, keys[i]));
    }
    if (!isnan(number_at(offer, "usd_per_1000_decisions")) && !isnan(number_at(offer, "loss"))) {
        g_ptr_array_add(offers, json_incref(offer));
    }
    json_decref(offer);
}

static double figure_of(const json_t *report, const char *name, const char *key)
{
    const json_t *players = json_object_get(report, "players");

    return number_at(json_array_get(players, find_named(players, name)), key);
}

/* A threshold has the habits of its two players, each for its share of the moves. */
static double rate_offer(const RatingScale *scale, const json_t *report, const json_t *offer)
{
    double habits = figure_of(report, text_at(offer, "name"), "habit_correction");

    if (text_at(offer, "then") != NULL) {
        habits += number_at(offer, "hand_over_rate") *
                  (figure_of(report, text_at(offer, "then"), "habit_correction") - habits);
    }
    return loss_curve_value(&scale->rating, number_at(offer, "loss")) +
           (isnan(habits) ? 0 : habits);
}

/* A threshold that hands over all or nothing is one of the two players again. */
static void add_thresholds(GPtrArray *offers, const json_t *router)
{
    double handed_before = 0;
    size_t i;
    const json_t *point;

    json_array_foreach (json_object_get(router, "grid"), i, point) {
        double handed = number_at(point, "hand_over_rate");

        if (handed > handed_before + tie_tolerance && handed < 1 - tie_tolerance) {
            add_offer(offers, point,
                      json_pack("{ss ss sO sf}", "name", text_at(router, "first"), "then",
                                text_at(router, "then"), "threshold",
                                json_object_get(point, "threshold"), "hand_over_rate", handed));
        }
        handed_before = handed;
    }
}

static int compare_offers(const void *a, const void *b)
{
    const json_t *x = *(const json_t *const *)a;
    const json_t *y = *(const json_t *const *)b;
    double order = number_at(x, "usd_per_1000_decisions") - number_at(y, "usd_per_1000_decisions");

    order = order != 0 ? order : number_at(x, "loss") - number_at(y, "loss");
    return (order > 0) - (order < 0);
}

void probe_prices_write(const Answers *answers, json_t *report)
{
    const RatingScale *scale = rating_scale_of(answers->experiment);
    g_autoptr(GPtrArray) offers = g_ptr_array_new_with_free_func(json_destroy);
    json_t *frontier = json_array();
    double least_loss = INFINITY;
    size_t i;
    const json_t *row;

    json_array_foreach (json_object_get(report, "players"), i, row) {
        add_offer(offers, row,
                  json_pack("{ss sn sn}", "name", text_at(row, "name"), "then", "threshold"));
    }
    json_array_foreach (json_object_get(report, "routers"), i, row) {
        if (!isnan(figure_of(report, text_at(row, "then"), "usd_per_1000_decisions"))) {
            add_thresholds(offers, row);
        }
    }
    g_ptr_array_sort(offers, compare_offers);
    for (i = 0; i < offers->len; i++) {
        json_t *offer = offers->pdata[i];

        if (number_at(offer, "loss") < least_loss) {
            least_loss = number_at(offer, "loss");
            json_array_append(frontier, offer);
            if (scale != NULL) {
                json_object_set_new(offer, "rating", json_real(rate_offer(scale, report, offer)));
            }
        }
    }
    json_object_set_new(report, "worth_the_price", frontier);
}

void probe_prices_draw(const Page *page, const json_t *report)
{
    const json_t *frontier = json_object_get(report, "worth_the_price");
    const Column columns[] = {
        {.key = "name"},
        {.key = "then"},
        {"threshold", PROBE_FRACTION},
        {"usd_per_1000_decisions", PROBE_DOLLARS},
        probe_loss_column(page, "loss"),
        {.key = "rating"},
        {"mean_seconds", PROBE_FRACTION},
        {},
    };
    int models = 0;
    size_t i;
    const json_t *player;

    json_array_foreach (json_object_get(report, "players"), i, player) {
        models += !isnan(number_at(player, "usd_per_1000_decisions"));
    }
    if (models > 1 && number_at(report, "cost_usd") > 0) {
        probe_heading(page, "prices");
        probe_table(page, "worth_the_price", frontier, 3, columns);
        probe_note(page, "prices");
    }
}
