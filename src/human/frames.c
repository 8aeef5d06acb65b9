#include "human/frames.h"

#include "draw/svg.h"
#include "games/wording.h"

typedef struct {
    const Commentary *commentary;
    const Viewpoint *viewpoint;
    bool asked;
    bool is_new; /* the page has nothing yet, so it needs the notes on earlier hands too */

    int count;       /* frames so far */
    int first, end;  /* of those to send */
    bool hand_opens; /* the next frame is the first of a hand */
    int noted_turn;  /* reasons have been given up to this turn */
    GString *notes;  /* that no frame has carried yet */
    json_t *frames, *controls;
} FrameList;

const char *human_word(Language language, const char *key)
{
    return messages_text(messages_get("human/human.ini"), language, "human", key);
}

static bool hides_anything(const Game *game)
{
    return game->simulator->shuffle_hidden != NULL;
}

static bool is_own_turn(const Frame *frame)
{
    return frame->choice != NULL && frame->choice->view.seat == frame->viewpoint->seat;
}

/* The end of a hand or of the game, after which nothing in it is secret. */
static bool is_result(const FrameList *list, const Frame *frame)
{
    return frame->event != NULL || (list->commentary->finished && g_str_equal(frame->label, "end"));
}

/* The seat's own discard gets a frame, since the next one may be long in coming. What comes of a
 * call depends on the other seats, so that gets none. */
static bool shows_own_move(const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);

    return hides_anything(frame->game) && is_own_turn(frame) && frame->move != NO_MOVE &&
           (picture->is_secret_turn == NULL || !picture->is_secret_turn(&frame->view));
}

static void find_end(const Frame *frame, void *context)
{
    FrameList *list = context;

    list->count += 1 + shows_own_move(frame);
    if (!hides_anything(frame->game) || is_own_turn(frame) || is_result(list, frame) ||
        list->hand_opens) {
        list->end = list->count;
    }
    list->hand_opens = frame->event != NULL;
}

static void append_move_buttons(const Frame *frame, GString *out)
{
    const Wording *wording = frame->game->wording;
    const Phrases phrases = wording_phrases(wording, frame->viewpoint->language);
    Action moves[MAX_LEGAL_ACTIONS];
    int count = frame->choice != NULL ? wording_offered(wording, frame->choice, moves) : 0;

    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_SIZE];

        wording->name_move(frame->choice, moves[i], &phrases, name);
        g_string_append_printf(out, "<button data-move='%d'", moves[i]);
        markup_append(out, " data-key='%s'>%s</button>", name, name);
    }
}

static json_t *controls_to_json(const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);
    g_autoptr(GString) targets = g_string_new(NULL);
    g_autoptr(GString) buttons = g_string_new(NULL);
    g_autoptr(GString) hand = g_string_new(NULL);

    if (picture->write_controls != NULL) {
        picture->write_controls(frame, &(Controls){targets, buttons, hand});
    } else {
        append_move_buttons(frame, buttons);
    }
    return json_pack("{ss ss ss}", "targets", targets->str, "buttons", buttons->str, "hand",
                     hand->str);
}

/* Draws the position without the move that follows, so that it looks as it did before that move. */
static void add_frame(FrameList *list, Frame frame)
{
    g_autoptr(GString) drawing = g_string_new(NULL);

    frame.choice = NULL;
    frame.move = NO_MOVE;
    picture_draw(&frame, NULL, drawing);

    g_autoptr(json_t) controls = controls_to_json(&frame);
    json_array_append_new(list->frames, json_pack("{ss sO ss sb}", "picture", drawing->str, "hand",
                                                  json_object_get(controls, "hand"), "notes",
                                                  list->notes->str, "pauses", frame.event != NULL));
    g_string_truncate(list->notes, 0);
}

typedef struct {
    FrameList *list;
    const Frame *frame;
    const void *state;
    bool added;
} Search;

static void add_if_same(const Frame *open, void *context)
{
    const Search *search = context;

    if (g_str_equal(open->label, search->frame->label)) {
        add_frame(search->list, *open);
    }
}

static void add_with_open_hands(FrameList *list, const Frame *frame)
{
    Viewpoint spectator = *list->viewpoint;

    spectator.reveal = REVEAL_HANDS;
    picture_each_frame(&list->commentary->game->record, &spectator, add_if_same,
                       &(Search){list, frame}, NULL);
}

static void add_first_effect(void *context, G_GNUC_UNUSED const void *event)
{
    Search *search = context;
    Frame after = *search->frame;

    if (!search->added) {
        search->added = true;
        after.game->simulator->view(search->state, after.view.seat, REVEAL_NONE, &after.view);
        add_frame(search->list, after);
    }
}

/* The state at the move's first event: a discard lies on the table, and nobody has drawn yet. */
static void add_own_move(FrameList *list, const Frame *frame)
{
    g_autofree void *state =
        record_replay(&list->commentary->game->record, frame->turn - 1, NULL, NULL);
    Search search = {list, frame, state};

    frame->game->simulator->apply(state, frame->view.seat, (Action)frame->move,
                                  &(Sink){add_first_effect, &search});
    add_first_effect(&search, NULL);
}

static void append_reasons(const FrameList *list, int last_turn, GString *out)
{
    const Commentary *commentary = list->commentary;

    for (guint i = 0; i < commentary->decisions->len; i++) {
        const DecisionRow *decision = &g_array_index(commentary->decisions, DecisionRow, i);
        const Explanation *why = decision->explanation;

        if (decision->turn > list->noted_turn && decision->turn <= last_turn &&
            why->reason != NULL && why->move != NULL) {
            markup_append(out, "<li><b>%s: %s</b> %s</li>", commentary->labels[decision->key.seat],
                          why->move, why->reason);
        }
    }
}

static void note_result(FrameList *list, const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);
    g_autoptr(GString) reasons = g_string_new(NULL);

    append_reasons(list, frame->turn, reasons);
    list->noted_turn = frame->turn;
    if (frame->event == NULL && reasons->len == 0) {
        return;
    }

    g_autofree char *chapter = picture->chapter != NULL ? picture->chapter(frame) : NULL;
    g_autofree char *outcome = frame->event != NULL && picture->describe_event != NULL
                                   ? picture->describe_event(frame)
                                   : g_strdup(human_word(list->viewpoint->language, "reasons"));

    markup_append(list->notes, "<details><summary><b>%s</b> %s</summary>",
                  chapter != NULL ? chapter : "", outcome);
    g_string_append_printf(list->notes, "<ol>%s</ol></details>", reasons->str);
}

static bool sends_next(FrameList *list)
{
    int index = list->count++;

    return index >= list->first && index < list->end;
}

static void add_frames(const Frame *frame, void *context)
{
    FrameList *list = context;
    bool ends = is_result(list, frame);

    if (ends && (list->count >= list->first || list->is_new)) {
        note_result(list, frame);
    } else if (ends) {
        list->noted_turn = frame->turn;
    }
    if (sends_next(list)) {
        if (ends) {
            add_with_open_hands(list, frame);
        } else {
            add_frame(list, *frame);
        }
    }
    if (shows_own_move(frame) && sends_next(list)) {
        add_own_move(list, frame);
    }
    if (list->asked && is_own_turn(frame) && frame->move == NO_MOVE) {
        list->controls = controls_to_json(frame);
    }
}

json_t *frames_to_json(const Commentary *commentary, const Viewpoint *viewpoint, int seen,
                       int question, GError **error)
{
    const Record *record = &commentary->game->record;
    g_autoptr(GString) notes = g_string_new(NULL);
    FrameList list = {commentary, viewpoint, question != 0, .hand_opens = true, .notes = notes};

    if (!picture_each_frame(record, viewpoint, find_end, &list, error)) {
        return NULL;
    }
    list.count = 0;
    list.is_new = seen == SEEN_NOTHING;
    list.first = list.is_new ? list.end - 1 : seen;
    list.frames = json_array();
    picture_each_frame(record, viewpoint, add_frames, &list, NULL);
    return json_pack("{si so si so*}", "seen", list.end, "frames", list.frames, "question",
                     list.controls != NULL ? question : 0, "controls", list.controls);
}
