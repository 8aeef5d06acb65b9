/* Each player's loss, sorted by the kind of mistake. */
#include <math.h>

#include "report/probe/sections.h"

/* A table shows so many of a player's kinds, and JSON holds all. */
enum { MOST_KINDS_SHOWN = 4 };

static json_t *write_kind(const Answers *answers, int player, const char *kind, double all_loss)
{
    g_autoptr(Clusters) losses = clusters_new();
    g_autoptr(Clusters) made = clusters_new();
    int count = 0;

    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);
        const Position *position = asking_position(answers, asking);

        if (answer != NULL && !isnan(answer->loss)) {
            bool is_kind = g_strcmp0(answer->kind, kind) == 0;

            count += is_kind;
            clusters_add(losses, position->family, is_kind ? position->weight * answer->loss : 0);
            clusters_add_weighted(made, position->family, is_kind, position->weight);
        }
    }
    if (count == 0) {
        return NULL;
    }

    ClusterMean loss = clusters_mean(losses, weighted_loss_bounds(answers->experiment), 0.05);
    json_t *row = json_pack("{ss si so so}", "kind", kind, "count", count, "rate",
                            json_from_number(clusters_mean(made, (Bounds){0, 1}, 0.05).value),
                            "share", json_from_number(loss.value / all_loss));
    json_set_mean(row, "loss", loss);
    return row;
}

void probe_mistakes_write(const Answers *answers, json_t *report)
{
    const char *const *kinds = answers->experiment->game->judge->kinds;

    for (int index = 0; index < answers->players; index++) {
        json_t *player = json_array_get(json_object_get(report, "players"), index);
        json_t *rows = json_array();

        for (int i = 0; kinds != NULL && kinds[i] != NULL; i++) {
            json_t *row = write_kind(answers, index, kinds[i], number_at(player, "loss"));
            size_t place = 0;

            while (number_at(json_array_get(rows, place), "loss") >= number_at(row, "loss")) {
                place++;
            }
            if (row != NULL) {
                json_array_insert_new(rows, place, row);
            }
        }
        json_object_set_new(player, "kinds", rows);
    }
}

void probe_mistakes_draw(const Page *page, const json_t *report, ReportFormat format)
{
    g_autoptr(json_t) players = probe_ranked_players(report);
    g_autoptr(json_t) rows = json_array();
    const Column columns[] = {
        {.key = "name"},
        {.key = "kind"},
        {"rate", PROBE_PERCENT},
        probe_loss_column(page, "loss"),
        {"share", {NUMBER_PERCENT}},
        {},
    };
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        const json_t *kinds = json_object_get(player, "kinds");

        for (size_t j = 0;
             j < json_array_size(kinds) && (j < MOST_KINDS_SHOWN || format == REPORT_CSV); j++) {
            json_t *row = json_array_get(kinds, j);

            json_object_set(row, "name", json_object_get(player, "name"));
            json_object_set_new(row, "kind",
                                json_string(judge_label(page->game->judge, page->language, "kinds",
                                                        text_at(row, "kind"))));
            json_array_append(rows, row);
        }
    }
    if (json_array_size(rows) > 0) {
        probe_heading(page, "mistakes");
        probe_table(page, "mistakes", rows, 2, columns);
        probe_note(page, "mistakes");
    }
}
