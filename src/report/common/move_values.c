#include "report/common/move_values.h"

#include <math.h>

enum { BEST_MOVES_SHOWN = 3 };

double loss_rounded(double loss, double standard_error)
{
    double step = MAX(pow(10, floor(log10(standard_error / 2))), 1);

    return standard_error > 0 ? step * round(loss / step) : loss;
}

NumberText loss_number(double loss, double standard_error)
{
    return number_text(loss_rounded(loss, standard_error),
                       (NumberStyle){.decimals = isnan(standard_error)});
}

char *loss_text(double loss, double standard_error, Language language)
{
    if (loss != 0 && loss_is_within_noise(loss, standard_error)) {
        return g_strdup(words(language, "sentences", "as_good"));
    }
    if (!(standard_error > 0) || loss == 0) {
        return g_strdup(loss_number(loss, standard_error).text);
    }
    return g_strdup_printf("%s ± %s", loss_number(loss, standard_error).text,
                           number_count(loss_rounded(standard_error, standard_error)).text);
}

static void draw_move(const Page *page, Grid *grid, const json_t *move, bool played)
{
    const Judge *judge = page->game->judge;
    Language language = page->language;
    double loss = number_at(move, "loss");
    double error = number_at(move, "standard_error");
    const char *kind = text_at(move, "kind");
    g_autofree char *shown = loss_text(loss, error, language);
    g_autofree char *name = played ? phrase(language, "chosen", "move", text_at(move, "move"))
                                   : g_strdup(text_at(move, "move"));
    char stored[G_ASCII_DTOSTR_BUF_SIZE];

    grid_row(grid);
    cell_set_term(grid_cell(grid, "move", words(language, "columns", "graded_move")),
                  text_at(move, "move"), name);
    cell_set_term(grid_cell(grid, "loss", words(language, "columns", "graded_loss")),
                  g_ascii_formatd(stored, sizeof stored, "%.8g", loss), shown);
    for (const MoveFigure *figure = judge->figures; figure->name != NULL; figure++) {
        cell_set_number(
            grid_cell(grid, figure->name, judge_label(judge, language, "figures", figure->name)),
            number_at(move, figure->name), figure->style);
    }
    if (kind != NULL && !loss_is_within_noise(loss, error)) {
        cell_set_term(grid_cell(grid, "kind", words(language, "columns", "mistake_kind")), kind,
                      judge_label(judge, language, "kinds", kind));
    }
}

void move_values_draw(const Page *page, const char *key, const json_t *moves,
                      const char *const *played)
{
    Grid *grid = document_grid(page->document, key, 1);

    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        bool was_played = g_strv_contains(played, text_at(move, "move"));

        if (i < BEST_MOVES_SHOWN || was_played) {
            draw_move(page, grid, move, was_played);
        }
    }
}

const char *judge_method(const Judge *judge, int version, Language language)
{
    const char *text =
        messages_find(messages_get(judge->labels), language, "methods", number_count(version).text);

    return text != NULL ? text : "";
}
