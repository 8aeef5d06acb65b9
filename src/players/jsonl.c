#include "players/jsonl.h"

json_t *jsonl_question(const Game *game, const Choice *choice, Language language, json_t *options)
{
    const Wording *wording = game->wording;

    return json_pack("{ss ss ss ss so so}", "game", game->name, "language",
                     language_codes[language], "kind", wording_kind_name(wording, choice), "phase",
                     wording_phase(wording, choice), "state", wording_state(wording, choice, true),
                     "options", options);
}

static bool write_question(const EngineTurn *turn)
{
    const Wording *wording = turn->game->wording;
    Phrases phrases = wording_phrases(wording, LANGUAGE_ENGLISH);
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, turn->choice, moves);
    json_t *options = json_array();

    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_SIZE];

        wording->name_move(turn->choice, moves[i], &phrases, name);
        json_array_append_new(options, json_string(name));
    }
    g_autoptr(json_t) question =
        jsonl_question(turn->game, turn->choice, LANGUAGE_ENGLISH, options);
    g_autofree char *line = json_to_line(question);

    g_string_append_printf(turn->script, "%s\n", line);
    return true;
}

static int tell_line(const char *news, G_GNUC_UNUSED Heard heard, GString *out)
{
    g_string_append(out, news);
    return 1;
}

static int read_move(const EngineTurn *turn, const char *answer)
{
    g_autoptr(json_t) reply = json_loads(answer, JSON_REJECT_DUPLICATES, NULL);
    const char *move = json_string_value(json_object_get(reply, "move"));

    return move != NULL ? wording_read_move(turn->game->wording, turn->choice, move)
                        : MOVE_UNREADABLE;
}

void jsonl_explain(const char *answer, Explanation *explanation)
{
    g_autoptr(json_t) reply = json_loads(answer, 0, NULL);
    const json_t *confidence = json_object_get(reply, "confidence");
    double number = json_number_value(confidence);

    explanation->reason = g_strdup(json_string_value(json_object_get(reply, "reason")));
    if (json_is_number(confidence) && number >= 0 && number <= 1) {
        explanation->confidence = number;
    }
}

const Protocol jsonl_protocol = {
    .name = "jsonl",
    .dialect = {.tell = tell_line, .classify = dialect_classify_json},
    .write = write_question,
    .read = read_move,
};
