#include "players/user_facts.h"

#include "base/error.h"
#include "players/jsonl.h"
#include "providers/wire/fields.h"

enum { TIMEOUT_SECONDS = 60 };

static bool check_reply(const char *body, const char *reply, GError **error)
{
    json_error_t fault;
    g_autoptr(json_t) request = json_loads(body, 0, NULL);
    g_autoptr(json_t) facts = json_loads(reply, JSON_REJECT_DUPLICATES, &fault);
    const char *option;
    json_t *row;

    if (!json_is_object(facts)) {
        return fail_input(error,
                          "facts_command must print one JSON object, such as "
                          "{\"d3\": {\"on_edge\": true}}, and nothing else: %s",
                          facts == NULL ? fault.text : "it printed a list");
    }
    json_object_foreach (facts, option, row) {
        if (!field_lists(request, "options", option)) {
            return fail_input(error,
                              "facts_command gave facts for \"%s\", which is not one of the "
                              "request's options",
                              option);
        }
        if (!json_is_object(row)) {
            return fail_input(error,
                              "facts_command must give \"%s\" an object of named facts, "
                              "such as {\"on_edge\": true}",
                              option);
        }
    }
    return true;
}

Model *user_facts_program(const char *const *command, const char *folder)
{
    return model_new_command(command, folder, TIMEOUT_SECONDS, check_reply);
}

Request *user_facts_request(const Model *program, const Player *player, const Choice *choice,
                            const OptionMenu *menu, Language language)
{
    g_autoptr(json_t) line = jsonl_question(player->game, choice, language, menu_to_json(menu));

    return request_new_line(program, line);
}
