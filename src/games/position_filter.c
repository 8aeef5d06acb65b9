#include "games/position_filter.h"

#include "base/error.h"
#include "base/names.h"
#include "games/wording.h"

enum { MOST_GAMES_IN_VAIN = 2000 };

/* A condition's subject is one of these, or a trait after them. */
enum { SUBJECT_PHASE, SUBJECT_KIND, SUBJECT_FIRST_TRAIT };

typedef struct {
    int subject;
    int least, most; /* for a phase or kind, its index */
} Condition;

struct PositionFilter {
    const Game *game;
    GArray *conditions;
};

void position_filter_free(PositionFilter *filter)
{
    g_array_unref(filter->conditions);
    g_free(filter);
}

static int find_subject(const Game *game, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    g_ptr_array_add(names, (char *)"phase");
    g_ptr_array_add(names, (char *)"kind");
    for (const PositionTrait *trait = game->position_parser->traits;
         trait != NULL && trait->name != NULL; trait++) {
        g_ptr_array_add(names, (char *)trait->name);
    }
    g_ptr_array_add(names, NULL);
    return name_find("condition", name, (const char *const *)names->pdata, error);
}

/* "2", "1-3" or "2+". A name alone means "1+". */
static bool read_range(const char *name, const char *text, Condition *condition, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([0-9]{1,6}) *(?:(\\+)|- *([0-9]{1,6}))?$",
                                               text != NULL ? text : "1+", 0, 0);
    guint count = g_strv_length(parts);

    if (count >= 3) {
        condition->least = (int)g_ascii_strtoll(parts[1], NULL, 10);
        condition->most = parts[2][0] == '+' ? G_MAXINT
                          : count > 4        ? (int)g_ascii_strtoll(parts[3], NULL, 10)
                                             : condition->least;
    }
    return (count >= 3 && condition->least <= condition->most) ||
           fail_input(error, "%s takes a number or a range, such as 2, 1-3 or 2+, not \"%s\"", name,
                      text);
}

static bool add_condition(PositionFilter *filter, const char *text, GError **error)
{
    const Game *game = filter->game;
    g_auto(GStrv) parts = g_strsplit_set(text, "=:", 2);
    const char *name = g_strstrip(parts[0]);
    const char *value = parts[1] != NULL ? g_strstrip(parts[1]) : NULL;
    Condition condition = {.subject = find_subject(game, name, error)};

    if (condition.subject < 0) {
        return false;
    }
    if (condition.subject < SUBJECT_FIRST_TRAIT) {
        condition.least = condition.most =
            name_find(name, value != NULL ? value : "",
                      condition.subject == SUBJECT_PHASE ? game->position_parser->phases
                                                         : wording_kinds(game->wording),
                      error);
    } else if (!read_range(name, value, &condition, error)) {
        return false;
    }
    g_array_append_val(filter->conditions, condition);
    return condition.least >= 0;
}

PositionFilter *position_filter_new(const Game *game, const char *conditions, GError **error)
{
    g_autoptr(PositionFilter) filter = g_new(PositionFilter, 1);
    g_autofree char *valid = g_utf8_make_valid(conditions != NULL ? conditions : "", -1);
    g_auto(GStrv) parts = g_strsplit(valid, ",", -1);

    *filter = (PositionFilter){game, g_array_new(FALSE, FALSE, sizeof(Condition))};
    for (char **part = parts; *part != NULL; part++) {
        if (*g_strstrip(*part) != '\0' && !add_condition(filter, *part, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&filter);
}

static bool meets(const Game *game, const Choice *choice, const Condition *condition)
{
    if (condition->subject == SUBJECT_PHASE) {
        return g_str_equal(wording_phase(game->wording, choice),
                           game->position_parser->phases[condition->least]);
    }
    int count =
        condition->subject == SUBJECT_KIND
            ? wording_kind(game->wording, choice)
            : game->position_parser->traits[condition->subject - SUBJECT_FIRST_TRAIT].count(choice);

    return count >= condition->least && count <= condition->most;
}

static bool passes(const PositionFilter *filter, const Choice *choice)
{
    Action offered[MAX_LEGAL_ACTIONS];
    bool passing = wording_offered(filter->game->wording, choice, offered) > 1;

    for (guint i = 0; passing && i < filter->conditions->len; i++) {
        passing = meets(filter->game, choice, &g_array_index(filter->conditions, Condition, i));
    }
    return passing;
}

GArray *position_filter_record(const PositionFilter *filter, const Record *record)
{
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Choice choice;

        record_cursor_choice(&at, &choice);
        if (passes(filter, &choice)) {
            g_array_append_val(turns, at.played);
        }
    }
    return turns;
}

void position_play_deal(Record *record, const SeatBrief seats[MAX_SEATS], int random_moves,
                        Rng *rng, GByteArray *actions)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, 0, NULL, NULL);

    while (simulator->to_act(state) != 0) {
        int seat = seat_set_first(simulator->to_act(state));
        const Bot *mover = (int)actions->len < random_moves ? &random_bot : seats[seat].bot;
        Choice choice;

        choice_init(&choice, simulator, state, seat, REVEAL_NONE);

        Action action = choice.legal_count > 1 ? mover->choose(seats[seat].settings, &choice, rng)
                                               : choice.legal[0];
        g_byte_array_append(actions, &action, 1);
        simulator->apply(state, seat, action, NULL);
    }
    record->actions = actions->data;
    record->action_count = actions->len;
}

Position *position_of_deal(const Record *record, json_t *bot)
{
    int64_t deal = (int64_t)record->start.deal;
    g_autofree char *label =
        g_strdup_printf("deal %lld, turn %zu", (long long)deal + 1, record->action_count + 1);
    Position *position = position_new(label, deal);

    position_add_record(position, record);
    for (int seat = 0; seat < record->game->simulator->seats; seat++) {
        json_array_append(position->bots, bot);
    }
    json_decref(bot);
    return position;
}

/* NULL if no decision of that game passes. */
static Position *generate_one(const PositionFilter *filter, const void *rules, uint64_t seed,
                              int64_t deal)
{
    const Game *game = filter->game;
    uint8_t dealt[MAX_DEALT_POSITION];
    Record record = {game, rules, game_deal(game, rules, seed, deal, dealt), NULL, 0};
    Rng rng = rng_new(seed_mix(seed_mix(seed, STREAM_POSITION), deal));
    g_autoptr(GByteArray) actions = g_byte_array_new();
    const Bot *bot = game_find_bot(game, game->position_parser->bot, NULL);
    g_autofree void *settings = g_malloc0(bot->settings_size);
    SeatBrief seats[MAX_SEATS];

    options_init(bot->options, settings);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        seats[seat] = (SeatBrief){.bot = bot, .settings = settings};
    }
    position_play_deal(&record, seats, game->position_parser->random_moves, &rng, actions);

    g_autoptr(GArray) turns = position_filter_record(filter, &record);
    if (turns->len == 0) {
        return NULL;
    }
    record.action_count = g_array_index(turns, size_t, rng_below(&rng, turns->len));
    return position_of_deal(&record, json_string(game->position_parser->bot));
}

/* What the deciding seat sees. */
static GBytes *take_look(const Position *position)
{
    const Simulator *simulator = position_record(position)->game->simulator;
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    GByteArray *look = g_byte_array_new();

    g_byte_array_append(look, choice.view.public_part, simulator->public_size);
    g_byte_array_append(look, choice.view.hands[choice.view.seat], simulator->hand_size);
    return g_byte_array_free_to_bytes(look);
}

bool position_filter_generate(const PositionFilter *filter, const void *rules, uint64_t seed,
                              int count, GPtrArray *positions, GError **error)
{
    g_autoptr(GHashTable) looks =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int in_vain = 0;

    for (int64_t deal = 0; (int)positions->len < count; deal++) {
        g_autoptr(Position) position = generate_one(filter, rules, seed, deal);

        if (position != NULL && g_hash_table_add(looks, take_look(position))) {
            g_ptr_array_add(positions, g_steal_pointer(&position));
            in_vain = 0;
        } else if (++in_vain == MOST_GAMES_IN_VAIN) {
            return fail_input(error,
                              "after %u of %d positions, %d games in a row had no new one that "
                              "meets the conditions; loosen them",
                              positions->len, count, MOST_GAMES_IN_VAIN);
        }
    }
    return true;
}
