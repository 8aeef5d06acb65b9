#include "analysis/results/grades.h"

#include <math.h>

#include "store/reviews.h"

/* One seat's grades in one game. */
typedef struct {
    int decisions[MAX_PHASES];
    Fraction sums[MAX_PHASES][MAX_GRADED_METRICS]; /* per decision or occasion */
    KindGrades kinds[MAX_KINDS];
} SeatGrades;

typedef struct {
    Grades *grades;
    unsigned mark_bits[MAX_GRADED_METRICS];
    SeatGrades by_seat[MAX_SEATS];
} Marking;

Grades *grades_new(const Store *store)
{
    Grades *grades = g_new(Grades, 1);

    *grades = (Grades){store,
                       0,
                       0,
                       g_ptr_array_new_with_free_func(g_free),
                       g_new0(PlayerGrades *, store->players->len),
                       g_array_new(FALSE, FALSE, sizeof(GameGrade))};
    g_ptr_array_add(grades->phases, g_strdup("all"));
    return grades;
}

void grades_free(Grades *grades)
{
    for (guint i = 0; i < grades->store->players->len; i++) {
        if (grades->players[i] != NULL) {
            g_array_unref(grades->players[i]->worst);
            g_free(grades->players[i]);
        }
    }
    g_free(grades->players);
    g_ptr_array_unref(grades->phases);
    g_array_unref(grades->worst_of_games);
    g_free(grades);
}

static unsigned mark_bit(const Judge *judge, const char *mark)
{
    int index = 0;

    while (mark != NULL && !g_str_equal(judge->marks[index], mark)) {
        index++;
    }
    return 1U << index;
}

static Fraction grade_part(const Grade *grade, GradedKind kind, unsigned bit)
{
    if (kind == GRADED_MARK || kind == GRADED_MARKED_GAME) {
        return (Fraction){(grade->marks & bit) != 0, (grade->occasions & bit) != 0};
    }

    bool counts =
        !isnan(grade->loss) && (kind == GRADED_LOSS || grade->exact == (kind == GRADED_EXACT_LOSS));
    return (Fraction){counts ? grade->loss : 0, counts};
}

static guint find_phase(GPtrArray *phases, const char *name)
{
    guint phase = phases->len;

    if (!g_ptr_array_find_with_equal_func(phases, name, g_str_equal, &phase)) {
        g_ptr_array_add(phases, g_strdup(name));
    }
    return phase;
}

static void add_kind(SeatGrades *own, const Judge *judge, const Grade *grade)
{
    for (int i = 0; judge->kinds[i] != NULL && isfinite(grade->loss); i++) {
        if (g_strcmp0(judge->kinds[i], grade->kind) == 0) {
            own->kinds[i].decisions++;
            own->kinds[i].mistakes += !loss_is_within_noise(grade->loss, grade->standard_error);
            own->kinds[i].loss += grade->loss;
        }
    }
}

static bool add_grade(Marking *marking, const Grade *grade, GError **error)
{
    const Store *store = marking->grades->store;
    const GradedMetric *graded = store->game->scoreboard->graded;
    const guint phases[] = {0, find_phase(marking->grades->phases, grade->phase)};

    if (phases[1] >= MAX_PHASES) {
        return store_fail_damaged(store, "a grade cannot be read", error);
    }
    add_kind(&marking->by_seat[grade->seat], store->game->judge, grade);
    for (size_t j = 0; j < G_N_ELEMENTS(phases); j++) {
        SeatGrades *own = &marking->by_seat[grade->seat];

        own->decisions[phases[j]]++;
        for (int i = 0; graded[i].metric.name != NULL; i++) {
            fraction_add(&own->sums[phases[j]][i],
                         grade_part(grade, graded[i].kind, marking->mark_bits[i]));
        }
    }
    return true;
}

/* A phase that a hand never reached lost nothing in it, so the phases add up to the whole. */
static Fraction card_part(const SeatGrades *own, guint phase, int index, const Game *game,
                          const GameResult *result, int seat)
{
    const GradedMetric *graded = &game->scoreboard->graded[index];
    Fraction sum = own->sums[phase][index];
    int seats = game->simulator->seats;

    if (graded->kind == GRADED_MARKED_GAME) {
        bool counts = phase == 0 && sum.per > 0 && result->ending != ENDING_CUT_SHORT;
        bool won = term_value((Term){.kind = TERM_OUTPLACED}, &result->tallies, seats, seat) == 1;

        return (Fraction){counts && sum.count > 0 && !won, counts};
    }
    if (graded->metric.per.kind != TERM_GAME && own->sums[0][index].per > 0) {
        sum.per = term_value(graded->metric.per, &result->tallies, seats, seat);
    }
    return sum;
}

static void close_deal(PlayerGrades *player)
{
    for (int phase = 0; player != NULL && phase < MAX_PHASES; phase++) {
        for (int i = 0; i < MAX_GRADED_METRICS; i++) {
            measure_close_deal(&player->phases[phase].measures[i]);
        }
    }
}

static PlayerGrades *open_player(const Grades *grades, int player)
{
    if (grades->players[player] == NULL) {
        grades->players[player] = g_new0(PlayerGrades, 1);
        grades->players[player]->worst = g_array_new(FALSE, FALSE, sizeof(GameGrade));
    }
    return grades->players[player];
}

static void add_card(Grades *grades, const SeatGrades *own, const GameResult *result, int seat)
{
    const Game *game = grades->store->game;
    PlayerGrades *player = open_player(grades, result->players[seat]);

    if (player->open_deal != result->block) {
        close_deal(player);
        player->open_deal = result->block;
    }
    for (int i = 0; i < MAX_KINDS; i++) {
        player->kinds[i].decisions += own->kinds[i].decisions;
        player->kinds[i].mistakes += own->kinds[i].mistakes;
        player->kinds[i].loss += own->kinds[i].loss;
    }
    for (guint phase = 0; phase < MAX_PHASES; phase++) {
        player->phases[phase].decisions += own->decisions[phase];
        for (int i = 0; game->scoreboard->graded[i].metric.name != NULL; i++) {
            measure_add(&player->phases[phase].measures[i],
                        card_part(own, phase, i, game, result, seat));
        }
    }
}

/* Equal losses stay in the order of play. */
static int by_largest_loss(const void *first, const void *second)
{
    const GameGrade *a = first;
    const GameGrade *b = second;

    if (a->grade.loss != b->grade.loss) {
        return a->grade.loss > b->grade.loss ? -1 : 1;
    }
    return a->game != b->game ? (a->game > b->game ? 1 : -1)
                              : (a->grade.turn > b->grade.turn) - (a->grade.turn < b->grade.turn);
}

static void keep_if_worst(GArray *worst, guint most, int64_t game, const Grade *grade)
{
    if (worst->len < most || grade->loss > g_array_index(worst, GameGrade, most - 1).grade.loss) {
        g_array_append_vals(worst, &(GameGrade){game, *grade}, 1);
        g_array_sort(worst, by_largest_loss);
        g_array_set_size(worst, MIN(worst->len, most));
    }
}

static void note_worst(const Grades *grades, const GameResult *result, const GArray *stored)
{
    const Grade *worst = NULL;

    for (guint i = 0; i < stored->len; i++) {
        const Grade *grade = &g_array_index(stored, Grade, i);

        if (isnan(grade->loss) || loss_is_within_noise(grade->loss, grade->standard_error)) {
            continue;
        }
        worst = worst == NULL || grade->loss > worst->loss ? grade : worst;
        if (grade->kind != NULL) {
            keep_if_worst(open_player(grades, result->players[grade->seat])->worst,
                          WORST_OF_A_PLAYER, result->id, grade);
        }
    }
    if (worst != NULL) {
        keep_if_worst(grades->worst_of_games, WORST_GAMES, result->id, worst);
    }
}

bool grades_add(Grades *grades, const GameResult *result, GError **error)
{
    const Game *game = grades->store->game;

    if (game->judge == NULL) {
        return true;
    }

    Marking marking = {.grades = grades};
    StoredReview review;

    if ((grades->version == 0 &&
         !store_read_judge_version(grades->store, &grades->version, error)) ||
        !store_read_review(grades->store, result->id, &review, error)) {
        return false;
    }
    if (review.judge_version == 0 || review.judge_version != grades->version) {
        return true;
    }

    g_autoptr(GArray) stored = store_read_losses(grades->store, result->id, error);
    for (int i = 0; game->scoreboard->graded[i].metric.name != NULL; i++) {
        marking.mark_bits[i] = mark_bit(game->judge, game->scoreboard->graded[i].mark);
    }
    if (stored == NULL) {
        return false;
    }
    for (guint i = 0; i < stored->len; i++) {
        if (!add_grade(&marking, &g_array_index(stored, Grade, i), error)) {
            return false;
        }
    }
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        if (marking.by_seat[seat].decisions[0] > 0) {
            add_card(grades, &marking.by_seat[seat], result, seat);
        }
    }
    note_worst(grades, result, stored);
    grades->games++;
    return true;
}

void grades_finish(Grades *grades)
{
    for (guint i = 0; i < grades->store->players->len; i++) {
        close_deal(grades->players[i]);
    }
}

GArray *grades_list_worst(const Grades *grades)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(GameGrade));

    for (guint i = 0; i < grades->store->players->len; i++) {
        if (grades->players[i] != NULL) {
            g_array_append_vals(all, grades->players[i]->worst->data,
                                grades->players[i]->worst->len);
        }
    }
    g_array_sort(all, by_largest_loss);
    return all;
}
