#include "store/reviews.h"

#include "games/luck.h"
#include "store/columns.h"
#include "store/sql.h"

static bool add_grade(Store *store, const GameResult *result, const Grade *grade, GError **error)
{
    return sql_execute(store, error,
                       "INSERT INTO grades (game, turn, seat, player, phase, best, loss, exact,"
                       " occasions, marks, standard_error, placement_loss, kind, option_values)"
                       " VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                       "liiitiriiirrtt", result->id, grade->turn, grade->seat,
                       result->players[grade->seat], grade->phase, (int)grade->best, grade->loss,
                       (int)grade->exact, (int)grade->occasions, (int)grade->marks,
                       grade->standard_error, grade->placement_loss, grade->kind,
                       grade->option_values);
}

static bool add_stretch(Store *store, int64_t game, const Luck *stretch, GError **error)
{
    bool added = true;

    for (int seat = 0; added && seat < store->game->simulator->seats; seat++) {
        added =
            sql_execute(store, error, "INSERT INTO stretches VALUES (?,?,?,?,?)", "liirr", game,
                        stretch->last_turn, seat, stretch->luck[0][seat], stretch->luck[1][seat]);
    }
    return added;
}

static char *name_references(const Game *game, const ReviewSettings *review_settings)
{
    g_autoptr(json_t) names = json_array();

    for (int seat = 0; game->luck != NULL && seat < game->simulator->seats; seat++) {
        const FittedReference *reference = review_settings->seats[seat].reference;

        json_array_append_new(names, json_sprintf("%d earlier decisions",
                                                  reference != NULL ? reference->decisions : 0));
    }
    return json_to_line(names);
}

static bool replace_luck(Store *store, const Review *review, GError **error)
{
    const GameResult *result = &review->result;
    const ReviewSettings *review_settings = &review->review_settings;
    g_autofree char *references = name_references(store->game, review_settings);
    g_autofree char *luck =
        result->has_luck ? column_of_luck(store->game->simulator->seats, result) : NULL;
    bool added =
        sql_execute(store, error, "DELETE FROM stretches WHERE game = ?", "l", result->id) &&
        sql_execute(store, error,
                    "INSERT OR REPLACE INTO reviews (game, rollouts, exact_from, graded, stand_ins,"
                    " luck, judge_version, luck_version, coefficient_version)"
                    " VALUES (?,?,?,?,?,?,1,?,?)",
                    "liiittii", result->id, review_settings->rollouts, review_settings->exact_from,
                    (int)(review_settings->graded != 0), references, luck, LUCK_VERSION,
                    COEFFICIENT_VERSION);

    for (guint i = 0; added && i < review->luck->len; i++) {
        added = add_stretch(store, result->id, &g_array_index(review->luck, Luck, i), error);
    }
    return added;
}

static bool replace_grades(Store *store, const Review *review, GError **error)
{
    const GameResult *result = &review->result;
    const ReviewSettings *settings = &review->review_settings;
    SeatSet graded = settings->graded | review->kept;
    SeatSet ungraded = ~graded & ((1U << store->game->simulator->seats) - 1);
    bool added =
        sql_execute(store, error, "DELETE FROM grades WHERE game = ? AND NOT ? >> seat & 1", "li",
                    result->id, (int)review->kept) &&
        sql_execute(store, error,
                    "UPDATE reviews SET graded = ?, ungraded_seats = ?, judge_version = ?,"
                    " exact_from = ? WHERE game = ?",
                    "iiiil", (int)(graded != 0), (int)ungraded,
                    graded != 0 ? store->game->judge->version : 0, settings->exact_from,
                    result->id);

    for (guint i = 0; added && i < review->grades->len; i++) {
        added = add_grade(store, result, &g_array_index(review->grades, Grade, i), error);
    }
    return added;
}

bool store_add_review(Store *store, const Review *review, GError **error)
{
    return (review->luck == NULL || replace_luck(store, review, error)) &&
           replace_grades(store, review, error);
}
