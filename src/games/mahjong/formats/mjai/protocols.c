#include "games/mahjong/formats/formats.h"

#include <string.h>

#include "games/mahjong/formats/mjai/events.h"
#include "games/mahjong/formats/mjai/writer.h"

#define END_OF_HAND "{\"type\":\"end_kyoku\"}"

typedef struct {
    GString *script;
    size_t hand_begins;
    int seat;
} Listener;

static void hear_event(void *context, const void *data)
{
    const Listener *listener = context;
    const MahjongEvent *event = data;

    if (event->type == EVENT_HAND_START) {
        g_string_truncate(listener->script, listener->hand_begins);
    }
    mjai_write_event(listener->script, event, listener->seat);
}

static bool write_hand(const EngineTurn *turn)
{
    int seat = turn->choice->view.seat;

    if (turn->record == NULL) {
        return false;
    }
    g_string_append_printf(
        turn->script, "{\"type\":\"start_game\",\"id\":%d,\"names\":[\"0\",\"1\",\"2\",\"3\"]}\n",
        seat);

    Listener listener = {turn->script, turn->script->len, seat};
    g_autofree void *state = record_replay(turn->record, turn->record->action_count,
                                           &(Sink){hear_event, &listener}, NULL);
    return state != NULL;
}

static void add_rules(const Choice *choice, GString *script)
{
    g_autoptr(GString) members = g_string_new(NULL);

    mjai_write_rules(members, &((const MahjongTable *)choice->view.public_part)->rules);
    g_string_insert(script, (gssize)strcspn(script->str, "}"), members->str);
}

static bool has_type(const json_t *event, const char *type)
{
    return g_strcmp0(json_string_value(json_object_get(event, "type")), type) == 0;
}

static bool is_chi_or_pon(const json_t *event)
{
    return has_type(event, "chi") || has_type(event, "pon");
}

static int begin_riichi(const EngineTurn *turn)
{
    const Choice *choice = turn->choice;

    for (int i = 0; !turn->half_made && i < choice->legal_count; i++) {
        if (action_is_riichi(choice->legal[i])) {
            g_string_append_printf(turn->script, "{\"type\":\"reach\",\"actor\":%d}\n",
                                   choice->view.seat);
            return MOVE_UNFINISHED;
        }
    }
    return MOVE_ILLEGAL;
}

/* akochan answers with a list, in which a riichi, chi or pon comes with its discard. */
static int read_action(const EngineTurn *turn, const char *answer)
{
    g_autoptr(json_t) reply = json_loads(answer, 0, NULL);
    const json_t *event = json_is_array(reply) ? json_array_get(reply, 0) : reply;
    const json_t *discard = json_array_get(reply, 1);
    bool riichi = has_type(event, "reach");
    int action;

    if (riichi && discard == NULL) {
        return begin_riichi(turn);
    }
    if (discard != NULL &&
        (riichi || (is_chi_or_pon(event) && !table_has_offer(turn->choice->view.public_part)))) {
        event = discard;
    }
    mjai_read_action(event, turn->choice, riichi || turn->half_made, &action, NULL);
    return action;
}

static LineKind classify_mjai(const char *line)
{
    g_autoptr(json_t) list = *line == '[' ? json_loads(line, 0, NULL) : NULL;
    const json_t *first = json_array_get(list, 0);

    if (json_object_get(first, "type") == NULL) {
        return dialect_classify_json(line);
    }
    return is_chi_or_pon(first) && json_array_size(list) > 1 ? LINE_ANSWER_AHEAD : LINE_ANSWER;
}

/* The line of the discard that `news` ends by calling, if it holds that line. */
static const char *find_called_discard(const char *news)
{
    const char *before_last = g_strrstr_len(news, (gssize)strlen(news) - 1, "\n");
    g_autoptr(json_t) last = before_last != NULL ? json_loads(before_last, 0, NULL) : NULL;

    return is_chi_or_pon(last) ? g_strrstr(news, "{\"type\":\"dahai\"") : NULL;
}

/* An engine answers every event that it can act on, which would include forced moves and those of a
 * replay, unless the event says otherwise. akochan gives the discard after a call only in answer to
 * the tile that it calls, so that is asked again. */
static int tell_events(const char *news, Heard heard, GString *out)
{
    const char *called = find_called_discard(news);

    g_string_append(out, heard == HEARD_OTHER ? END_OF_HAND "\n" : "");
    for (const char *end; (end = strchr(news, '\n'))[1] != '\0'; news = end + 1) {
        g_string_append_len(out, news, end - news - 1);
        g_string_append(out, news == called ? "}\n" : ",\"can_act\":false}\n");
    }
    g_string_append(out, news);
    return called != NULL ? 2 : 1;
}

const Protocol mjai_protocol = {
    .name = "mjai",
    .dialect = {.takes_seat = true, .tell = tell_events, .classify = classify_mjai},
    .write = write_hand,
    .add_rules = add_rules,
    .read = read_action,
};

static void append_list(GString *out, const char *lines, size_t size)
{
    g_autofree char *items = g_strdelimit(g_strndup(lines, size - 1), "\n", ',');

    g_string_append_printf(out, "[%s]\n", items);
}

static int tell_app(const char *news, Heard heard, GString *out)
{
    int lists = 1;

    if (heard == HEARD_OTHER) {
        g_string_append(out, "[" END_OF_HAND "]\n");
        lists++;
    }
    if (heard != HEARD_BEGINNING) {
        size_t start_game = strcspn(news, "\n") + 1;

        append_list(out, news, start_game);
        news += start_game;
        lists++;
    }
    append_list(out, news, strlen(news));
    return lists;
}

const Protocol mjai_app_protocol = {
    .name = "mjai-app",
    .dialect = {.takes_seat = true, .tell = tell_app, .classify = dialect_classify_json},
    .write = write_hand,
    .read = read_action,
};
