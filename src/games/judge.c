#include "games/judge.h"

#include <math.h>

#include "games/wording.h"

/* A stored move is a JSON array of these, and then of its figures. */
enum { AT_MOVE, AT_KIND, AT_LOSS, AT_STANDARD_ERROR, AT_PLACEMENT_LOSS, AT_FIGURES };

const char *judge_yardstick(const Judge *judge, int version)
{
    return judge->yardsticks != NULL && version >= 1 && version <= judge->version
               ? judge->yardsticks[version - 1]
               : NULL;
}

static int kind_number(const Judge *judge, const char *name)
{
    for (int i = 0; name != NULL && judge->kinds[i] != NULL; i++) {
        if (g_str_equal(judge->kinds[i], name)) {
            return i;
        }
    }
    return -1;
}

void grade_clear(Grade *grade)
{
    g_clear_pointer(&grade->option_values, g_free);
}

GArray *grade_list_new(void)
{
    GArray *grades = g_array_new(FALSE, FALSE, sizeof(Grade));

    g_array_set_clear_func(grades, (GDestroyNotify)grade_clear);
    return grades;
}

const char *judge_label(const Judge *judge, Language language, const char *group, const char *key)
{
    const char *text = messages_find(messages_get(judge->labels), language, group, key);

    return text != NULL ? text : key;
}

const MoveValue *valuation_find(const Valuation *valuation, Action move)
{
    for (int i = 0; i < valuation->count; i++) {
        if (valuation->moves[i].move == move) {
            return &valuation->moves[i];
        }
    }
    return NULL;
}

static void value_choice(const Judge *judge, const Choice *choice, const ReviewSettings *settings,
                         Valuation *valuation)
{
    valuation->best = choice->legal[0];
    valuation->exact = false;
    valuation->count = choice->legal_count;
    for (int i = 0; i < choice->legal_count; i++) {
        valuation->moves[i] = (MoveValue){choice->legal[i], NAN, NAN, NAN};
        for (int figure = 0; figure < MAX_FIGURES; figure++) {
            valuation->moves[i].figures[figure] = NAN;
        }
    }
    judge->value_moves(choice, settings, valuation);
}

static void append_number(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_c(text, ',');
    g_string_append(text, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.8g", number)
                                           : "null");
}

static char *write_options(const Game *game, const Choice *choice, const Valuation *valuation)
{
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(game->wording, choice, moves);
    GString *text = g_string_new("[");

    for (int i = 0; i < count; i++) {
        const MoveValue *value = valuation_find(valuation, moves[i]);

        g_string_append_printf(text, "%s[%d,%d", i > 0 ? "," : "", value->move,
                               kind_number(game->judge, value->kind));
        append_number(text, value->loss);
        append_number(text, value->standard_error);
        append_number(text, value->placement_loss);
        for (int figure = 0; game->judge->figures[figure].name != NULL; figure++) {
            append_number(text, value->figures[figure]);
        }
        g_string_append_c(text, ']');
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static void choice_of_state(const Record *record, const void *state, const ReviewSettings *settings,
                            Choice *choice)
{
    const Simulator *simulator = record->game->simulator;
    int seat = seat_set_first(simulator->to_act(state));

    choice_init(choice, simulator, state, seat, settings->seats[seat].reveal);
}

static void grade_choice(const Game *game, const Choice *choice, const ReviewSettings *settings,
                         size_t turn, const Action *moves, int count, Grade *grades)
{
    Valuation valuation;

    value_choice(game->judge, choice, settings, &valuation);
    for (int i = 0; i < count; i++) {
        const MoveValue *value = valuation_find(&valuation, moves[i]);

        grades[i] = (Grade){
            .turn = (int)turn + 1,
            .seat = choice->view.seat,
            .phase = wording_phase(game->wording, choice),
            .best = value->loss == 0 && value->kind == NULL ? moves[i] : valuation.best,
            .loss = value->loss,
            .standard_error = value->standard_error,
            .placement_loss = value->placement_loss,
            .kind = value->kind,
            .exact = valuation.exact,
            .occasions = value->occasions,
            .marks = value->marks,
            .version = game->judge->version,
            .option_values = write_options(game, choice, &valuation),
        };
    }
}

void judge_position(const Record *record, const ReviewSettings *settings, Valuation *valuation)
{
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
    Choice choice;

    choice_of_state(record, state, settings, &choice);
    value_choice(record->game->judge, &choice, settings, valuation);
}

void judge_moves(const Record *record, const ReviewSettings *settings, const Action *moves,
                 int count, Grade *grades)
{
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
    Choice choice;

    choice_of_state(record, state, settings, &choice);
    grade_choice(record->game, &choice, settings, record->action_count, moves, count, grades);
}

void judge_game(const Record *record, const ReviewSettings *settings, GArray *grades)
{
    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Choice choice;
        Grade grade;

        if ((settings->graded >> at.seat & 1) && record_cursor_is_decision(&at)) {
            choice_of_state(record, at.state, settings, &choice);
            grade_choice(record->game, &choice, settings, at.played, &at.action, 1, &grade);
            g_array_append_val(grades, grade);
        }
    }
}

static double number_in(const json_t *array, size_t index)
{
    const json_t *number = json_array_get(array, index);

    return json_is_number(number) ? json_number_value(number) : NAN;
}

static bool read_move(const Judge *judge, const json_t *row, const Choice *choice, MoveValue *value)
{
    double move = number_in(row, AT_MOVE);
    double kind = number_in(row, AT_KIND);

    if (!(move >= 0 && move <= UINT8_MAX) || !choice_allows(choice, (Action)move)) {
        return false;
    }
    *value = (MoveValue){
        .move = (Action)move,
        .loss = number_in(row, AT_LOSS),
        .standard_error = number_in(row, AT_STANDARD_ERROR),
        .placement_loss = number_in(row, AT_PLACEMENT_LOSS),
        .kind = kind >= 0 && kind < g_strv_length((char **)judge->kinds) ? judge->kinds[(int)kind]
                                                                         : NULL,
    };
    for (int figure = 0; figure < MAX_FIGURES; figure++) {
        value->figures[figure] = number_in(row, AT_FIGURES + figure);
    }
    return isfinite(value->loss);
}

/* The best move has no kind, and stays first although an estimate may put another below it. */
static int by_loss(const void *a, const void *b)
{
    const MoveValue *first = a;
    const MoveValue *second = b;
    int by_kind = (first->kind != NULL) - (second->kind != NULL);
    int order = (first->loss > second->loss) - (first->loss < second->loss);

    return by_kind != 0 ? by_kind : order != 0 ? order : first->move - second->move;
}

bool valuation_read(const Game *game, const Grade *grade, const Choice *choice,
                    Valuation *valuation)
{
    g_autoptr(json_t) rows =
        grade->option_values != NULL ? json_loads(grade->option_values, 0, NULL) : NULL;

    valuation->best = grade->best;
    valuation->exact = grade->exact;
    valuation->count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (i >= MAX_LEGAL_ACTIONS ||
            !read_move(game->judge, json_array_get(rows, i), choice, &valuation->moves[i])) {
            return false;
        }
    }
    valuation->count = (int)json_array_size(rows);
    qsort(valuation->moves, valuation->count, sizeof *valuation->moves, by_loss);
    return valuation->count > 0;
}

const MoveValue *valuation_find_named(const Game *game, const Valuation *valuation,
                                      const Choice *choice, Action move)
{
    Phrases phrases = wording_phrases(game->wording, LANGUAGE_ENGLISH);
    char name[MOVE_NAME_SIZE];

    game->wording->name_move(choice, move, &phrases, name);

    int offered = wording_read_move(game->wording, choice, name);
    return offered >= 0 ? valuation_find(valuation, (Action)offered) : NULL;
}

static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *move_to_json(const Game *game, const MoveValue *value, const Choice *choice,
                            Language language)
{
    Phrases phrases = wording_phrases(game->wording, language);
    char name[MOVE_NAME_SIZE];

    game->wording->name_move(choice, value->move, &phrases, name);

    json_t *object =
        json_pack("{ss so so so ss?}", "move", name, "loss", number_or_null(value->loss),
                  "standard_error", number_or_null(value->standard_error), "placement_loss",
                  number_or_null(value->placement_loss), "kind", value->kind);
    for (int figure = 0; game->judge->figures[figure].name != NULL; figure++) {
        json_object_set_new(object, game->judge->figures[figure].name,
                            number_or_null(value->figures[figure]));
    }
    return object;
}

json_t *valuation_to_json(const Game *game, const Valuation *valuation, const Choice *choice,
                          Language language)
{
    json_t *moves = json_array();

    for (int i = 0; i < valuation->count; i++) {
        json_array_append_new(moves, move_to_json(game, &valuation->moves[i], choice, language));
    }
    return moves;
}
