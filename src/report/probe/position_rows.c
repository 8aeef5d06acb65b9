#include "report/probe/position_rows.h"

#include <math.h>
#include <stdio.h>

#include "base/terminal.h"
#include "base/threads.h"
#include "draw/writers.h"
#include "games/wording.h"
#include "report/probe/page.h"

enum { POSITIONS_A_BATCH = 128 };

static json_t *write_answer(const Answers *answers, int player, int asking, const Choice *choice,
                            Language language)
{
    const Experiment *experiment = answers->experiment;
    const Probe *probe = &experiment->probe;
    const ProbeAnswer *answer = answer_of(answers, player, asking);
    json_t *row = json_pack(
        "{ss si si so so sb so so ss?}", "name", experiment_player_name(experiment, player),
        "order", asking / probe->repeats % probe->orders + 1, "repeat", asking % probe->repeats + 1,
        "move", probe_move_name(experiment->game, choice, answer->action, language), "loss",
        json_from_number(answer->loss), "exact", answer->exact, "standard_error",
        json_from_number(answer->standard_error), "placement_loss",
        json_from_number(answer->placement_loss), "kind", answer->kind);

    if (answer->options > 0) {
        json_object_update_new(
            row, json_pack("{so ss? so sb sb so so}", "confidence",
                           json_from_number(answer->confidence), "reason", answer->reason, "place",
                           answer->place > 0 ? json_integer(answer->place) : json_null(),
                           "defaulted", answer->defaulted, "handed_over", answer->handed_over,
                           "seconds", json_from_number(answer->seconds), "cost_usd",
                           json_from_number(answer->cost)));
    }
    return row;
}

static json_t *write_played(const Answers *answers, int index, const Choice *choice,
                            Language language)
{
    const Position *position = answers_position(answers, index);
    const Grade *grade = answers_grade(answers, index, position->played);

    if (position->played == NO_ACTION) {
        return NULL;
    }
    return json_pack("{ss so so so ss?}", "name", position->played_by, "move",
                     probe_move_name(answers->experiment->game, choice, position->played, language),
                     "loss", json_from_number(grade != NULL ? grade->loss : NAN), "standard_error",
                     json_from_number(grade != NULL ? grade->standard_error : NAN), "kind",
                     grade != NULL ? grade->kind : NULL);
}

/* The members of a position that need no values of options. `choice` is the position's. */
static json_t *write_position(const Answers *answers, int index, const Choice *choice,
                              Language language)
{
    const Game *game = answers->experiment->game;
    int askings = experiment_askings(answers->experiment);
    json_t *rows = json_array();
    int best = NO_ACTION;

    for (int player = 0; player < answers->players; player++) {
        for (int asking = index * askings; asking < (index + 1) * askings; asking++) {
            const ProbeAnswer *answer = answer_of(answers, player, asking);

            if (answer != NULL) {
                json_array_append_new(rows,
                                      write_answer(answers, player, asking, choice, language));
                best = best == NO_ACTION ? answer->best : best;
            }
        }
    }
    return json_pack("{si ss ss ss sn so so so}", "position", index + 1, "label",
                     answers_position(answers, index)->label, "phase",
                     wording_phase(game->wording, choice), "kind",
                     wording_kind_name(game->wording, choice), "state", "best",
                     probe_move_name(game, choice, best, language), "spread",
                     json_from_number(answers_spread(answers, index)), "answers", rows);
}

json_t *probe_position_json(const Answers *answers, int index, Language language)
{
    const Game *game = answers->experiment->game;
    const Position *position = answers_position(answers, index);
    const Grade *values = answers_values(answers, index);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    json_t *entry = write_position(answers, index, &choice, language);
    Valuation valuation;

    json_object_update_new(
        entry, json_pack("{so so? sf so?}", "state", wording_state(game->wording, &choice, true),
                         "option_values",
                         values != NULL && valuation_read(game, values, &choice, &valuation)
                             ? valuation_to_json(game, &valuation, &choice, language)
                             : NULL,
                         "weight", position->weight, "played",
                         write_played(answers, index, &choice, language)));
    return entry;
}

/* Positions that all cores turn into text together. */
typedef struct {
    const Answers *answers;
    Language language;
    char *(*write)(const Answers *answers, int index, Language language);
    int first, count;
    char *texts[POSITIONS_A_BATCH];
} Batch;

static void write_in_batch(int index, void *context)
{
    Batch *batch = context;

    batch->texts[index] = batch->write(batch->answers, batch->first + index, batch->language);
}

static void print_each(Batch *batch)
{
    for (int left = batch->answers->experiment->games; left > 0; left -= batch->count) {
        batch->first += batch->count;
        batch->count = MIN(left, POSITIONS_A_BATCH);
        threads_share("positions", MIN((int)g_get_num_processors(), 1 + batch->count / 16),
                      batch->count, write_in_batch, batch);
        for (int i = 0; i < batch->count; i++) {
            fputs(batch->texts[i], stdout);
            g_free(batch->texts[i]);
        }
    }
}

static char *write_entry(const Answers *answers, int index, Language language)
{
    g_autoptr(json_t) position = probe_position_json(answers, index, language);
    g_autofree char *text = terminal_json(position);
    GString *entry = g_string_new(index > 0 ? "," : "");

    for (char *rest = text; rest != NULL;) {
        g_string_append(entry, "\n    ");
        g_string_append(entry, strsep(&rest, "\n"));
    }
    return g_string_free(entry, FALSE);
}

void probe_positions_print_json(const Answers *answers, const json_t *report, Language language)
{
    static const char list_start[] = "\n  \"positions\": [";
    g_autofree char *outline = terminal_json(report);
    const char *list_end = strstr(outline, list_start) + strlen(list_start);

    fwrite(outline, 1, list_end - outline, stdout);
    print_each(&(Batch){answers, language, write_entry});
    printf("\n  %s\n", list_end);
}

static char *write_records(const Answers *answers, int index, Language language)
{
    static const char *const inherited[] = {"position", "label", "phase", "best"};
    g_autoptr(Document) document = document_new(NULL);
    const Page page = {document, answers->experiment->game, language};
    const Column columns[] = {
        {.key = "position"},   {.key = "name"},   {.key = "order"},
        {.key = "repeat"},     {.key = "label"},  {.key = "phase"},
        {.key = "best"},       {.key = "move"},   probe_loss_column(&page, "loss"),
        {.key = "confidence"}, {.key = "place"},  {.key = "seconds"},
        {.key = "cost_usd"},   {.key = "reason"}, {},
    };
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(answers_position(answers, index)), REVEAL_NONE, &choice);
    g_autoptr(json_t) position = write_position(answers, index, &choice, language);
    size_t i;
    json_t *row;

    json_array_foreach (json_object_get(position, "answers"), i, row) {
        for (size_t key = 0; key < G_N_ELEMENTS(inherited); key++) {
            json_object_set(row, inherited[key], json_object_get(position, inherited[key]));
        }
    }
    probe_table(&page, "answers", json_object_get(position, "answers"), 4, columns);
    return document_to_csv_records(document);
}

void probe_answers_print_csv(const Answers *answers, Language language)
{
    print_each(&(Batch){answers, language, write_records});
}
