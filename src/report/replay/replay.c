#include "report/replay/replay.h"

#include "base/assets.h"
#include "base/template.h"
#include "draw/svg.h"
#include "report/replay/frame_list.h"

static void append_button(GString *out, Language language, const char *action, const char *icon)
{
    markup_append(out,
                  "<button type='button' data-do='%s' title='%s' aria-label='%s'>"
                  "<svg viewBox='0 0 24 24'><path d='%s'/></svg></button>",
                  action, replay_word(language, action), replay_word(language, action), icon);
}

static void append_jumps(GString *out, Language language, const char *player, const char *what)
{
    g_autofree char *back = g_strconcat("earlier_", what, NULL);
    g_autofree char *next = g_strconcat("later_", what, NULL);
    g_autofree char *hint = template_fill(replay_word(language, next), "player", player, NULL);
    g_autofree char *back_hint = template_fill(replay_word(language, back), "player", player, NULL);

    markup_append(out,
                  "<span class='jumps'><button type='button' data-do='%s' title='%s'"
                  " aria-label='%s'>‹</button><button type='button' data-do='%s' title='%s'>%s ›"
                  "</button></span>",
                  back, back_hint, back_hint, next, hint, replay_word(language, what));
}

static void append_controls(GString *out, Language language, const char *player)
{
    g_string_append(out, "<div class='replay-controls'>");
    append_button(out, language, "first", "M6 5h2v14H6zM19 5v14L9 12z");
    append_button(out, language, "back", "M15 5l1.5 1.5L11 12l5.5 5.5L15 19l-7-7z");
    append_button(out, language, "play", "M8 5v14l11-7z");
    append_button(out, language, "next", "M9 5L7.5 6.5L13 12l-5.5 5.5L9 19l7-7z");
    append_button(out, language, "last", "M16 5h2v14h-2zM5 5v14l10-7z");
    markup_append(out, "<input type='range' min='0' aria-label='%s'>",
                  replay_word(language, "slider"));
    append_jumps(out, language, player, "decision");
    append_jumps(out, language, player, "mistake");
    markup_append(out, "<select aria-label='%s'></select></div>", replay_word(language, "chapter"));
}

/* Inside a script element only "</" and "<!" mean anything to HTML. */
static void append_data(GString *out, const json_t *data)
{
    g_autofree char *line = json_to_line(data);

    g_string_append(out, "<script type='application/json'>");
    for (const char *at = line; *at != '\0'; at++) {
        if (at[0] == '<' && at[1] == '!') {
            g_string_append(out, "\\u003c");
        } else if (at[0] == '<' && at[1] == '/') {
            g_string_append(out, "<\\");
        } else {
            g_string_append_c(out, *at);
        }
    }
    g_string_append(out, "</script>");
}

Viewpoint replay_viewpoint(const Commentary *commentary, const ReplayOptions *options)
{
    return commentary_viewpoint(commentary, options->seat,
                                options->covered ? REVEAL_NONE : REVEAL_HANDS);
}

bool replay_append(GString *out, const Commentary *commentary, const ReplayOptions *options,
                   GError **error)
{
    const Picture *picture = picture_of(commentary->game->record.game);
    const Viewpoint viewpoint = replay_viewpoint(commentary, options);
    g_autoptr(GameGraph) graph = game_graph_new(commentary, &viewpoint, options->report);
    g_autoptr(GString) still = g_string_new(NULL);
    g_autoptr(json_t) data = frame_list_write(commentary, options, &viewpoint, graph, still, error);

    if (data == NULL) {
        return false;
    }
    g_string_append(out, "<div class='replay' tabindex='0'><div class='replay-table'>");
    svg_open(out, picture->width, picture->height, NULL);
    g_string_append(out, still->str);
    svg_close(out);
    append_controls(out, commentary->language, commentary->labels[options->seat]);
    g_string_append(out, "</div><aside class='replay-side'><div class='replay-course'>");
    game_graph_append(out, graph);
    g_string_append(out, "</div><div class='replay-note'></div></aside>");
    append_data(out, data);
    g_string_append(out, "</div>\n");
    return true;
}

void replay_append_definitions(GString *out, const Game *game)
{
    g_string_append_printf(out, "<svg class='replay-parts' aria-hidden='true'>%s</svg>\n",
                           picture_definitions(game));
}

char *replay_page_needs(const Game *game)
{
    GString *out = g_string_new(NULL);

    replay_append_definitions(out, game);
    g_string_append_printf(out, "<style>\n%s</style>\n<script>\n%s%s</script>\n",
                           asset_get("web/replay.css", NULL), asset_get("web/dom.js", NULL),
                           asset_get("web/replay.js", NULL));
    return g_string_free(out, FALSE);
}
