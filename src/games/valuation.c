/* The values of a decision's moves: as a grade stores them, and as JSON for reports. */
#include "games/judge.h"
#include "games/wording.h"

/* A stored move is a JSON array of these, and then of its figures. */
enum { AT_MOVE, AT_KIND, AT_LOSS, AT_STANDARD_ERROR, AT_PLACEMENT_LOSS, AT_FIGURES };

const MoveValue *valuation_find(const Valuation *valuation, Action move)
{
    for (int i = 0; i < valuation->count; i++) {
        if (valuation->moves[i].move == move) {
            return &valuation->moves[i];
        }
    }
    return NULL;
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

static void append_number(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_c(text, ',');
    g_string_append(text, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.8g", number)
                                           : "null");
}

char *valuation_write(const Game *game, const Valuation *valuation, const Choice *choice)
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

static double number_in(const json_t *array, size_t index)
{
    return json_to_number(json_array_get(array, index));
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

static json_t *move_to_json(const Game *game, const MoveValue *value, const Choice *choice,
                            Language language)
{
    Phrases phrases = wording_phrases(game->wording, language);
    char name[MOVE_NAME_SIZE];

    game->wording->name_move(choice, value->move, &phrases, name);

    json_t *object =
        json_pack("{ss so so so ss?}", "move", name, "loss", json_from_number(value->loss),
                  "standard_error", json_from_number(value->standard_error), "placement_loss",
                  json_from_number(value->placement_loss), "kind", value->kind);
    for (int figure = 0; game->judge->figures[figure].name != NULL; figure++) {
        json_object_set_new(object, game->judge->figures[figure].name,
                            json_from_number(value->figures[figure]));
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
