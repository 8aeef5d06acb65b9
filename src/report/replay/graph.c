#include "report/replay/graph.h"

#include <math.h>

#include "base/template.h"
#include "draw/svg.h"
#include "report/common/ranking.h"
#include "report/replay/grade_note.h"

/* From the top: the lines, a gap, and the bars. The page stretches all this to fit. */
enum { LINES_TOP = 3, LINES_BOTTOM = 66, BARS_TOP = 72, HEIGHT = 100, SHORTEST_BAR = 3 };

typedef struct {
    int frame, seat;
    double loss;
    char *title;
} Mistake;

struct GameGraph {
    const Commentary *commentary;
    const Viewpoint *viewpoint;
    const json_t *report;
    int frames;
    GArray *scores[MAX_SEATS]; /* SvgPoint, as is the next */
    GArray *lead;              /* of the viewpoint's seat, by the judge */
    GArray *mistakes;
    GString *chapter_lines;
};

static void clear_mistake(void *mistake)
{
    g_free(((Mistake *)mistake)->title);
}

GameGraph *game_graph_new(const Commentary *commentary, const Viewpoint *viewpoint,
                          const json_t *report)
{
    GameGraph *graph = g_new(GameGraph, 1);

    *graph = (GameGraph){commentary,
                         viewpoint,
                         report,
                         .lead = g_array_new(FALSE, FALSE, sizeof(SvgPoint)),
                         .mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake)),
                         .chapter_lines = g_string_new(NULL)};
    g_array_set_clear_func(graph->mistakes, clear_mistake);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        graph->scores[seat] = g_array_new(FALSE, FALSE, sizeof(SvgPoint));
    }
    return graph;
}

void game_graph_free(GameGraph *graph)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        g_array_unref(graph->scores[seat]);
    }
    g_array_unref(graph->lead);
    g_array_unref(graph->mistakes);
    g_string_free(graph->chapter_lines, TRUE);
    g_free(graph);
}

/* A level stretch keeps only its ends. */
static void add_point(GArray *line, int frame, double value)
{
    if (line->len >= 2 && g_array_index(line, SvgPoint, line->len - 1).y == value &&
        g_array_index(line, SvgPoint, line->len - 2).y == value) {
        g_array_set_size(line, line->len - 1);
    }
    g_array_append_vals(line, &(SvgPoint){frame, value}, 1);
}

/* With best play from the frame on; NAN if the judge does not say. */
static double movers_lead(const Frame *frame, const Grade *grade)
{
    const MoveFigure *figures = frame->game->judge->figures;
    const char *name = picture_of(frame->game)->lead_figure;
    Valuation valuation;

    for (int i = 0; name != NULL && figures[i].name != NULL; i++) {
        if (g_str_equal(figures[i].name, name) &&
            valuation_read(frame->game, grade, frame->choice, &valuation)) {
            return valuation.moves[0].figures[i];
        }
    }
    return NAN;
}

static void add_grade(GameGraph *graph, const Frame *frame, const Grade *grade, const char *caption)
{
    const Judge *judge = frame->game->judge;
    Language language = graph->viewpoint->language;
    double lead = movers_lead(frame, grade);

    if (isfinite(lead)) {
        add_point(graph->lead, graph->frames, grade->seat == graph->viewpoint->seat ? lead : -lead);
    }
    if (grade_is_mistake(grade)) {
        g_autofree char *loss = grade_loss_text(judge, grade, language);
        Mistake mistake = {graph->frames, grade->seat, grade->loss,
                           g_strdup_printf("%s · %s %s", caption,
                                           judge_label(judge, language, "judge", "loss"), loss)};

        g_array_append_val(graph->mistakes, mistake);
    }
}

void game_graph_add(GameGraph *graph, const Frame *frame, const char *caption, bool new_chapter)
{
    const Picture *picture = picture_of(frame->game);
    const Grade *grade = commentary_grade(graph->commentary, frame);

    for (int seat = 0; picture->score != NULL && seat < frame->game->simulator->seats; seat++) {
        add_point(graph->scores[seat], graph->frames, picture->score(&frame->view, seat));
    }
    if (grade != NULL && frame->game->judge != NULL) {
        add_grade(graph, frame, grade, caption);
    }
    if (frame->over && graph->lead->len > 0 && picture->score != NULL) {
        int seat = graph->viewpoint->seat;

        add_point(graph->lead, graph->frames,
                  picture->score(&frame->view, seat) - picture->score(&frame->view, !seat));
    }
    if (new_chapter && graph->frames > 0 && !frame->over) {
        svg_line(graph->chapter_lines, graph->frames, 0, graph->frames, HEIGHT, "class='rule'");
    }
    graph->frames++;
}

static void widen(Span *range, const GArray *line)
{
    for (guint i = 0; i < line->len; i++) {
        range->low = fmin(range->low, g_array_index(line, SvgPoint, i).y);
        range->high = fmax(range->high, g_array_index(line, SvgPoint, i).y);
    }
}

static double height_of(Span range, double value)
{
    return LINES_BOTTOM -
           (LINES_BOTTOM - LINES_TOP) * (value - range.low) / fmax(range.high - range.low, 1);
}

/* The attributes of a seat's line. A player's further seats share its colour, and are dashed. The
 * caller owns the result. */
static char *describe_line(const GameGraph *graph, int seat)
{
    const int *players = graph->commentary->game->players;
    int followed = graph->viewpoint->seat;
    int series = graph->report != NULL
                     ? ranking_place(graph->report, graph->commentary->names[seat])
                     : players[seat];
    int dash = 0;

    for (int other = 0;
         seat != followed && other < graph->commentary->game->record.game->simulator->seats;
         other++) {
        dash += players[other] == players[seat] && (other < seat || other == followed);
    }
    return g_strdup_printf("class='dash-%d%s' color='%s'", dash,
                           seat == followed ? " followed" : "", series_colour(series));
}

static void draw_line(GString *out, const GameGraph *graph, const GArray *line, Span range,
                      int seat)
{
    g_autoptr(GArray) points = g_array_copy((GArray *)line);
    g_autofree char *attributes = describe_line(graph, seat);

    for (guint i = 0; i < points->len; i++) {
        SvgPoint *point = &g_array_index(points, SvgPoint, i);

        point->y = height_of(range, point->y);
    }
    svg_polyline(out, points, attributes);
}

/* Returns what the lines span. */
static Span draw_lines(GString *out, const GameGraph *graph)
{
    int followed = graph->viewpoint->seat;
    Span range = {NAN, NAN};

    if (graph->lead->len > 1) {
        widen(&range, graph->lead);
        range.high = ceil(fmax(fmax(range.high, -range.low), 1));
        range.low = -range.high;
        svg_line(out, 0, height_of(range, 0), graph->frames - 1, height_of(range, 0),
                 "class='rule'");
        draw_line(out, graph, graph->lead, range, followed);
        return range;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        widen(&range, graph->scores[seat]);
    }
    for (int seat = 0; seat < MAX_SEATS && graph->scores[seat]->len > 0; seat++) {
        draw_line(out, graph, graph->scores[seat], range, seat);
    }
    return range;
}

static void draw_mistakes(GString *out, const GameGraph *graph)
{
    double worst = 0;

    for (guint i = 0; i < graph->mistakes->len; i++) {
        worst = fmax(worst, g_array_index(graph->mistakes, Mistake, i).loss);
    }
    for (guint i = 0; i < graph->mistakes->len; i++) {
        const Mistake *mistake = &g_array_index(graph->mistakes, Mistake, i);
        long height = lround(fmax((HEIGHT - BARS_TOP) * mistake->loss / worst, SHORTEST_BAR));

        g_string_append_printf(out, "<path class='loss%s' data-frame='%d' d='M%d %dv-%ld'>",
                               mistake->seat == graph->viewpoint->seat ? " followed" : "",
                               mistake->frame, mistake->frame, HEIGHT, height);
        markup_append(out, "<title>%s</title></path>", mistake->title);
    }
}

static void append_key(GString *out, const char *path, const char *attributes, const char *form,
                       const char *player)
{
    g_autofree char *text = template_fill(form, "player", player, NULL);

    g_string_append_printf(out, "<span><svg viewBox='0 0 20 12'><path d='%s' %s/></svg>", path,
                           attributes);
    markup_append(out, "%s</span>", text);
}

static void append_legend(GString *out, const GameGraph *graph)
{
    Language language = graph->viewpoint->language;
    char *const *labels = graph->commentary->labels;
    int followed = graph->viewpoint->seat;
    bool shows_lead = graph->lead->len > 1;
    bool has_own = false;
    bool has_others = false;

    g_string_append(out, "<div class='legend'>");
    for (int seat = 0; labels[seat] != NULL; seat++) {
        g_autofree char *attributes = describe_line(graph, seat);

        if (shows_lead ? seat == followed : graph->scores[seat]->len > 0) {
            append_key(out, "M0 6h20", attributes,
                       shows_lead ? replay_word(language, "lead") : "{player}", labels[seat]);
        }
    }
    for (guint i = 0; i < graph->mistakes->len; i++) {
        bool own = g_array_index(graph->mistakes, Mistake, i).seat == followed;

        has_own |= own;
        has_others |= !own;
    }
    if (has_own) {
        append_key(out, "M16 0v12", "class='loss followed'", replay_word(language, "own_mistakes"),
                   labels[followed]);
    }
    if (has_others) {
        append_key(out, "M16 0v12", "class='loss'", replay_word(language, "other_mistakes"), "");
    }
    g_string_append(out, "</div>");
}

void game_graph_append(GString *out, const GameGraph *graph)
{
    if (graph->frames < 2 || graph->scores[0]->len + graph->mistakes->len == 0) {
        return;
    }
    g_string_append_printf(out,
                           "<div class='replay-graph'><svg viewBox='0 0 %d %d'"
                           " preserveAspectRatio='none' aria-hidden='true'>%s",
                           graph->frames - 1, HEIGHT, graph->chapter_lines->str);

    Span range = draw_lines(out, graph);
    const NumberStyle style = {.plus = graph->lead->len > 1};
    draw_mistakes(out, graph);
    svg_line(out, 0, 0, 0, HEIGHT, "class='cursor'");
    markup_append(out, "</svg><div class='scale'><span>%s</span><span>%s</span></div>",
                  number_text(range.high, style).text, number_text(range.low, style).text);
    append_legend(out, graph);
    g_string_append(out, "</div>");
}
