/* A frame differs little from the one before, so it is stored as pieces: new markup, or a run
 * [first, count] of the earlier frame's lines. web/replay.js puts them together. */
#include "report/replay/frame_list.h"

#include "base/template.h"
#include "draw/number.h"
#include "draw/svg.h"
#include "games/wording.h"

/* A shorter run takes more room as a reference than as text. */
enum { SHORTEST_RUN_BYTES = 14 };

typedef struct {
    const Commentary *commentary;
    const ReplayOptions *options;

    /* Frames are counted from the game's first. */
    int count;
    int first, last, opening; /* of the chapter that an excerpt keeps, and the frame on show */
    char *chapter;

    json_t *frames;
    GStrv lines; /* of the latest frame */
    GString *still;
    int kept_opening;
    json_t *chapter_start;    /* the frame that has the present chapter's title */
    GString *latest_decision; /* its caption and note */
    GameGraph *graph;
} FrameList;

/* Whether the frame is in another chapter than the one before. */
static bool enter_chapter(FrameList *list, const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);
    char *chapter = picture->chapter != NULL ? picture->chapter(frame) : NULL;
    bool changed = g_strcmp0(chapter, list->chapter) != 0;

    g_free(list->chapter);
    list->chapter = chapter;
    return changed;
}

static void find_range(const Frame *frame, void *context)
{
    FrameList *list = context;
    const ReplayOptions *options = list->options;
    int index = list->count++;
    bool cuts = options->excerpt && enter_chapter(list, frame) && !frame->over;

    if (list->opening < 0) {
        list->first = cuts ? index : list->first;
        if (frame->turn > options->turn || g_str_equal(frame->label, "end") ||
            (frame->turn == options->turn && (frame->event != NULL || !options->at_result))) {
            list->opening = index;
        }
    } else if (cuts) {
        list->last = MIN(list->last, index - 1);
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

static const char *caption_key(const FrameList *list, const Frame *frame)
{
    const Commentary *commentary = list->commentary;

    if (!g_str_equal(frame->label, "end")) {
        return frame->choice == NULL                          ? "hidden_move"
               : list->options->covered                       ? "own_move"
               : picture_of(frame->game)->move_number != NULL ? "numbered_move"
                                                              : "move";
    }
    if (frame->over || commentary->finished) {
        return frame->over                            ? "over"
               : commentary->ending == ENDING_FORFEIT ? "forfeit"
                                                      : "cut_short";
    }
    return list->options->stopped ? "stopped" : frame->choice != NULL ? "waiting" : "hidden_wait";
}

/* With the seats' labels for names, since one player may be on both sides of it. */
static char *describe_event(const FrameList *list, const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);
    Viewpoint viewpoint = *frame->viewpoint;
    Frame labelled = *frame;

    for (int seat = 0; seat < frame->game->simulator->seats; seat++) {
        viewpoint.names[seat] = list->commentary->labels[seat];
    }
    labelled.viewpoint = &viewpoint;
    return picture->describe_event != NULL ? picture->describe_event(&labelled)
                                           : g_strdup(replay_word(viewpoint.language, "result"));
}

/* With hands covered it has no turn's number, since a gap in those would tell of a hidden hand. */
static char *caption(const FrameList *list, const Frame *frame)
{
    Language language = list->commentary->language;
    const Phrases phrases = wording_phrases(frame->game->wording, language);
    char move[MOVE_NAME_SIZE] = "";

    if (frame->event != NULL) {
        return describe_event(list, frame);
    }
    if (frame->move != NO_MOVE) {
        frame->game->wording->name_move(frame->choice, frame->move, &phrases, move);
    }

    char *const *labels = list->commentary->labels;
    return template_fill(
        replay_word(language, caption_key(list, frame)), "turn",
        number_count(picture_move_number(frame->game, &frame->view, frame->turn)).text, "move",
        move, "player", frame->choice != NULL ? labels[frame->choice->view.seat] : "", "forfeiter",
        labels[list->commentary->forfeiter], NULL);
}

/* A game in play nearly always stands at a question, so that frame repeats the latest answer. */
static char *write_note(FrameList *list, const Frame *frame, const char *caption)
{
    const Commentary *commentary = list->commentary;
    GString *note = g_string_new(NULL);

    markup_append(note, "<h3>%s</h3>", caption);
    if (!commentary->finished && g_str_equal(frame->label, "end") &&
        list->latest_decision->len > 0) {
        return g_string_free(g_string_append(note, list->latest_decision->str), FALSE);
    }

    size_t start = note->len;
    note_append(note, commentary, frame, list->options);
    if (!commentary->finished && commentary_decision(commentary, frame) != NULL) {
        markup_append(g_string_truncate(list->latest_decision, 0), "<h4>%s</h4><h5>%s</h5>",
                      replay_word(list->commentary->language, "latest_decision"), caption);
        g_string_append(list->latest_decision, note->str + start);
    }
    return g_string_free(note, FALSE);
}

/* The menu of chapters tells how each ended. */
static void title_chapter(FrameList *list, json_t *entry, const Frame *frame, bool is_new,
                          const char *caption)
{
    if (is_new) {
        json_object_set_new(entry, "chapter", json_from_text(list->chapter));
        list->chapter_start = entry;
    }
    if (frame->event != NULL && list->chapter_start != NULL) {
        const char *title = json_string_value(json_object_get(list->chapter_start, "chapter"));

        json_object_set_new(list->chapter_start, "chapter",
                            json_sprintf("%s · %s", title, caption));
    }
}

/* What the keys for the next decision and the next mistake stop at. */
static void flag_decision(const FrameList *list, json_t *entry, const Frame *frame)
{
    const Grade *grade = commentary_grade(list->commentary, frame);
    Action moves[MAX_LEGAL_ACTIONS];

    if (frame->move != NO_MOVE && frame->choice->view.seat == list->options->seat &&
        wording_offered(frame->game->wording, frame->choice, moves) > 1) {
        json_object_set_new(entry, "decision", json_true());
        if (grade != NULL && grade_is_mistake(grade)) {
            json_object_set_new(entry, "mistake", json_true());
        }
    }
}

static json_t *draw_pieces(FrameList *list, const Frame *frame, bool is_opening)
{
    g_autoptr(GString) drawing = g_string_new(NULL);
    g_auto(GStrv) earlier = list->lines;
    Marks marks;

    if (!commentary_mark_values(list->commentary, frame, &marks)) {
        commentary_mark(list->commentary, frame, &marks);
    }
    picture_draw(frame, &marks, drawing);
    if (is_opening) {
        g_string_assign(list->still, drawing->str);
        list->kept_opening = (int)json_array_size(list->frames);
    }
    list->lines = g_strsplit(g_strchomp(drawing->str), "\n", -1);
    return encode_lines(earlier, list->lines);
}

static void add_frame(const Frame *frame, void *context)
{
    FrameList *list = context;
    int index = list->count++;

    if ((index < list->first || index > list->last) && frame->event == NULL &&
        !g_str_equal(frame->label, "end")) {
        return;
    }

    g_autofree char *text = caption(list, frame);
    g_autofree char *note = write_note(list, frame, text);
    bool new_chapter = enter_chapter(list, frame);
    json_t *entry = json_pack("{ss so ss ss*}", "label", frame->label, "pieces",
                              draw_pieces(list, frame, index == list->opening), "note", note,
                              "seen", list->options->covered ? frame->seen_label : NULL);

    title_chapter(list, entry, frame, new_chapter, text);
    flag_decision(list, entry, frame);
    game_graph_add(list->graph, frame, text, new_chapter);
    json_array_append_new(list->frames, entry);
}

static bool ends_at_secret_turn(const Record *record, int seat)
{
    const Picture *picture = picture_of(record->game);
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
    View view;

    if (state == NULL || picture->is_secret_turn == NULL || simulator->to_act(state) == 0 ||
        (simulator->to_act(state) & (1U << seat)) != 0) {
        return false;
    }
    simulator->view(state, seat, REVEAL_NONE, &view);
    return picture->is_secret_turn(&view);
}

/* While a hidden hand decides whether to call, a game in play still stands before the discard. A
 * frame for that discard with nothing after it would tell that somebody had been asked. */
static Record record_to_show(const Commentary *commentary, const ReplayOptions *options)
{
    Record record = commentary->game->record;

    while (options->covered && !commentary->finished && record.action_count > 0 &&
           ends_at_secret_turn(&record, options->seat)) {
        record.action_count--;
    }
    return record;
}

json_t *frame_list_write(const Commentary *commentary, const ReplayOptions *options,
                         const Viewpoint *viewpoint, GameGraph *graph, GString *still,
                         GError **error)
{
    const Record record = record_to_show(commentary, options);
    g_autoptr(GString) latest_decision = g_string_new(NULL);
    FrameList list = {commentary,    options,        .last = G_MAXINT,
                      .opening = -1, .still = still, .latest_decision = latest_decision,
                      .graph = graph};

    if (!picture_each_frame(&record, viewpoint, find_range, &list, error)) {
        return NULL;
    }
    g_clear_pointer(&list.chapter, g_free);
    list.count = 0;
    list.frames = json_array();
    picture_each_frame(&record, viewpoint, add_frame, &list, NULL);
    g_strfreev(list.lines);
    g_free(list.chapter);
    return json_pack("{si so}", "opening", list.kept_opening, "frames", list.frames);
}
