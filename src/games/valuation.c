/* The values of a decision's moves: as a grade stores them, and as JSON for reports. */
#include "games/judge.h"
#include "games/wording.h"

/* A stored move is a JSON array of these, and then of its figures. */
enum { AT_MOVE, AT_KIND, AT_LOSS, AT_STANDARD_ERROR, AT_PLACEMENT_LOSS, AT_FIGURES };
enum { AT_END = AT_FIGURES + MAX_FIGURES };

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

/* Reads the first `count` numbers of the list that `text` opens; any other entry is NAN. Returns
 * what follows the list, or NULL if it has no end. A JSON library takes ten times as long. */
static const char *read_numbers(const char *text, int count, double *numbers)
{
    for (int i = 0; i < AT_END; i++) {
        numbers[i] = NAN;
    }
    for (int i = 0; i < count && *text == (i == 0 ? '[' : ','); i++) {
        char *end;
        double number = g_ascii_strtod(text + 1, &end);

        numbers[i] = end > text + 1 && isfinite(number) ? number : NAN;
        text = end + strcspn(end, ",]");
    }
    text = strchr(text, ']');
    return text != NULL ? text + 1 : NULL;
}

static bool read_move(const Judge *judge, const double *row, const Choice *choice, MoveValue *value)
{
    double move = row[AT_MOVE];
    double kind = row[AT_KIND];

    if (!(move >= 0 && move <= UINT8_MAX) || !choice_allows(choice, (Action)move)) {
        return false;
    }
    *value = (MoveValue){
        .move = (Action)move,
        .loss = row[AT_LOSS],
        .standard_error = row[AT_STANDARD_ERROR],
        .placement_loss = row[AT_PLACEMENT_LOSS],
        .kind = kind >= 0 && kind < g_strv_length((char **)judge->kinds) ? judge->kinds[(int)kind]
                                                                         : NULL,
    };
    memcpy(value->figures, row + AT_FIGURES, sizeof value->figures);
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

/* Reads so many numbers of each move. */
static bool read_valuation(const Game *game, const Grade *grade, const Choice *choice, int numbers,
                           Valuation *valuation)
{
    const char *text = grade->option_values != NULL ? grade->option_values : "";
    int count = 0;

    valuation->best = grade->best;
    valuation->exact = grade->exact;
    valuation->count = 0;
    for (; *text == (count == 0 ? '[' : ','); count++) {
        double row[AT_END];

        text = read_numbers(text + 1, numbers, row);
        if (text == NULL || count == MAX_LEGAL_ACTIONS ||
            !read_move(game->judge, row, choice, &valuation->moves[count])) {
            return false;
        }
    }
    valuation->count = g_str_equal(text, "]") ? count : 0;
    qsort(valuation->moves, valuation->count, sizeof *valuation->moves, by_loss);
    return valuation->count > 0;
}

bool valuation_read(const Game *game, const Grade *grade, const Choice *choice,
                    Valuation *valuation)
{
    return read_valuation(game, grade, choice, AT_END, valuation);
}

bool valuation_read_losses(const Game *game, const Grade *grade, const Choice *choice,
                           Valuation *valuation)
{
    return read_valuation(game, grade, choice, AT_PLACEMENT_LOSS, valuation);
}

const MoveValue *valuation_find_named(const Game *game, const Valuation *valuation,
                                      const Choice *choice, Action move)
{
    const MoveValue *own = valuation_find(valuation, move);

    if (own != NULL) {
        return own;
    }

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
