/* A frame differs little from the one before, so it is stored as pieces: new markup, or a run
 * [first, count] of the earlier frame's lines. web/magure.js puts them together. */
#include "report/replay/replay.h"

#include "base/template.h"
#include "draw/number.h"
#include "draw/svg.h"
#include "games/wording.h"
#include "report/replay/note.h"

/* A shorter run takes more room as a reference than as text. */
enum { SHORTEST_RUN_BYTES = 14 };

typedef struct {
    const Commentary *commentary;
    const ReplayOptions *options;

    /* Frames are counted from the game's first. */
    int count;
    int first, last, opening; /* of those kept */
    char *chapter;

    json_t *frames;
    GStrv lines; /* of the latest frame */
    GString *still;
} Reel;

/* Whether the frame is in another chapter than the one before. */
static bool enter_chapter(Reel *reel, const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);
    char *chapter = picture->chapter != NULL ? picture->chapter(frame) : NULL;
    bool changed = g_strcmp0(chapter, reel->chapter) != 0;

    g_free(reel->chapter);
    reel->chapter = chapter;
    return changed;
}

static void find_range(const Frame *frame, void *context)
{
    Reel *reel = context;
    const ReplayOptions *options = reel->options;
    int index = reel->count++;
    bool cuts = options->one_chapter && enter_chapter(reel, frame) && !frame->over;

    if (reel->opening < 0) {
        reel->first = cuts ? index : reel->first;
        if (frame->turn > options->turn || g_str_equal(frame->label, "end") ||
            (frame->turn == options->turn && (frame->event != NULL || !options->at_result))) {
            reel->opening = index;
        }
    } else if (cuts) {
        reel->last = MIN(reel->last, index - 1);
    }
}

/* The longest run of `earlier` that `lines` begins with; returns its length in lines. */
static int find_run(char **earlier, char **lines, int *first)
{
    int longest = 0;
    size_t longest_bytes = 0;

    for (int start = 0; earlier != NULL && earlier[start] != NULL; start++) {
        int length = 0;
        size_t bytes = 0;

        while (lines[length] != NULL && earlier[start + length] != NULL &&
               strcmp(lines[length], earlier[start + length]) == 0) {
            bytes += strlen(lines[length++]);
        }
        if (bytes >= SHORTEST_RUN_BYTES && bytes > longest_bytes) {
            longest = length;
            longest_bytes = bytes;
            *first = start;
        }
    }
    return longest;
}

static json_t *encode_lines(char **earlier, char **lines)
{
    json_t *pieces = json_array();

    while (*lines != NULL) {
        int first = 0;
        int length = find_run(earlier, lines, &first);

        json_array_append_new(pieces,
                              length > 0 ? json_pack("[ii]", first, length) : json_string(*lines));
        lines += MAX(length, 1);
    }
    return pieces;
}

static const char *caption_key(const Commentary *commentary, const Frame *frame)
{
    if (frame->event != NULL) {
        return "result";
    }
    if (!g_str_equal(frame->label, "end")) {
        return frame->choice != NULL ? "move" : "hidden_move";
    }
    return frame->over                            ? "over"
           : !commentary->finished                ? "waiting"
           : commentary->ending == ENDING_FORFEIT ? "forfeit"
                                                  : "cut_short";
}

static char *caption(const Reel *reel, const Frame *frame)
{
    Language language = reel->options->language;
    const Phrases phrases = wording_phrases(frame->game->wording, language);
    char move[MOVE_NAME_SIZE] = "";

    if (frame->move != NO_MOVE) {
        frame->game->wording->name_move(frame->choice, frame->move, &phrases, move);
    }
    return template_fill(
        replay_word(language, caption_key(reel->commentary, frame)), "turn",
        number_count(frame->turn).text, "move", move, "player",
        frame->choice != NULL ? reel->commentary->labels[language][frame->choice->view.seat] : "",
        NULL);
}

static void add_frame(const Frame *frame, void *context)
{
    Reel *reel = context;
    int index = reel->count++;

    if (index < reel->first || index > reel->last) {
        return;
    }

    g_autoptr(GString) drawing = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autofree char *text = caption(reel, frame);
    Marks marks;

    commentary_mark(reel->commentary, frame, &marks);
    picture_draw(frame, &marks, drawing);
    if (index == reel->opening) {
        g_string_assign(reel->still, drawing->str);
    }
    markup_append(note, "<h3>%s</h3>", text);
    note_append(note, reel->commentary, frame, reel->options);

    g_auto(GStrv) earlier = reel->lines;
    bool new_chapter = enter_chapter(reel, frame);
    reel->lines = g_strsplit(g_strchomp(drawing->str), "\n", -1);
    json_array_append_new(reel->frames,
                          json_pack("{ss so ss ss*}", "label", frame->label, "pieces",
                                    encode_lines(earlier, reel->lines), "note", note->str,
                                    "chapter", new_chapter ? reel->chapter : NULL));
}

static void append_button(GString *out, Language language, const char *action, const char *icon)
{
    markup_append(out,
                  "<button type='button' data-do='%s' title='%s' aria-label='%s'>"
                  "<svg viewBox='0 0 24 24'><path d='%s'/></svg></button>",
                  action, replay_word(language, action), replay_word(language, action), icon);
}

static void append_controls(GString *out, Language language)
{
    g_string_append(out, "<div class='replay-controls'>");
    append_button(out, language, "first", "M6 5h2v14H6zM19 5v14L9 12z");
    append_button(out, language, "back", "M15 5l1.5 1.5L11 12l5.5 5.5L15 19l-7-7z");
    append_button(out, language, "play", "M8 5v14l11-7z");
    append_button(out, language, "next", "M9 5L7.5 6.5L13 12l-5.5 5.5L9 19l7-7z");
    append_button(out, language, "last", "M16 5h2v14h-2zM5 5v14l10-7z");
    markup_append(out,
                  "<input type='range' min='0' aria-label='%s'><select aria-label='%s'></select>"
                  "</div>",
                  replay_word(language, "slider"), replay_word(language, "chapter"));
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
                                options->covered ? REVEAL_NONE : REVEAL_HANDS, options->language);
}

bool replay_append(GString *out, const Commentary *commentary, const ReplayOptions *options,
                   GError **error)
{
    const Record *record = &commentary->game->record;
    const Picture *picture = picture_of(record->game);
    const Viewpoint viewpoint = replay_viewpoint(commentary, options);
    Reel reel = {commentary, options, .last = G_MAXINT, .opening = -1};

    if (!picture_each_frame(record, &viewpoint, find_range, &reel, error)) {
        return false;
    }
    g_clear_pointer(&reel.chapter, g_free);
    reel.count = 0;
    reel.frames = json_array();
    reel.still = g_string_new(NULL);
    picture_each_frame(record, &viewpoint, add_frame, &reel, NULL);

    g_autoptr(json_t) data =
        json_pack("{si so}", "opening", reel.opening - reel.first, "frames", reel.frames);
    g_string_append(out, "<div class='replay' tabindex='0'><div class='replay-table'>");
    svg_open(out, picture->width, picture->height, NULL);
    g_string_append(out, reel.still->str);
    svg_close(out);
    append_controls(out, options->language);
    g_string_append(out, "</div><aside class='replay-note'></aside>");
    append_data(out, data);
    g_string_append(out, "</div>\n");
    g_string_free(reel.still, TRUE);
    g_strfreev(reel.lines);
    g_free(reel.chapter);
    return true;
}

void replay_append_definitions(GString *out, const Game *game)
{
    g_string_append_printf(out, "<svg class='replay-parts' aria-hidden='true'>%s</svg>\n",
                           picture_definitions(game));
}
