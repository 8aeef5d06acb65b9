#include "games/picture.h"

#include <string.h>

#include "draw/svg.h"

typedef struct {
    const Game *game;
    const Viewpoint *viewpoint;
    FrameVisitor visit;
    void *context;
    const RecordCursor *at;
    int turn, events; /* the turn being played, and the frames that it has led to */
    int turns_seen;
    void *last_seen; /* the state at the last turn that had a frame */
    bool made_up;    /* it has led to an event that the record does not have */
    void *recorded;  /* the state at the last event before that */
} Walk;

static Frame frame_of(const Walk *walk)
{
    Frame frame = {walk->game, walk->viewpoint, .turn = walk->turn, .move = NO_MOVE};

    walk->game->simulator->view(walk->at->state, walk->viewpoint->seat, walk->viewpoint->reveal,
                                &frame.view);
    return frame;
}

static void visit_event(void *context, const void *event)
{
    Walk *walk = context;
    const Picture *picture = picture_of(walk->game);

    walk->made_up |= picture->is_made_up != NULL && picture->is_made_up(event);
    if (!walk->made_up) {
        memcpy(walk->recorded, walk->at->state, walk->game->simulator->state_size);
    }
    if (picture->shows_event != NULL && picture->shows_event(event)) {
        Frame frame = frame_of(walk);

        frame.event = event;
        g_snprintf(frame.label, sizeof frame.label, "%d.%d", walk->turn, ++walk->events);
        g_snprintf(frame.seen_label, sizeof frame.seen_label, "%d.%d", walk->turns_seen,
                   walk->events);
        walk->visit(&frame, walk->context);
    }
}

/* The first of the seats whose hand the frame shows; -1 if there is none. */
static int first_in_sight(const Frame *frame, SeatSet seats)
{
    for (; seats != 0; seats &= seats - 1) {
        int seat = seat_set_first(seats);

        if (frame->game->simulator->shuffle_hidden == NULL || frame->view.hands[seat] != NULL) {
            return seat;
        }
    }
    return -1;
}

static bool is_secret_turn(const Frame *frame)
{
    const Picture *picture = picture_of(frame->game);

    return picture->is_secret_turn != NULL && picture->is_secret_turn(&frame->view);
}

static void visit_turn(Walk *walk, Action move)
{
    const Simulator *simulator = walk->game->simulator;
    Frame frame = frame_of(walk);
    Choice choice;

    if (first_in_sight(&frame, 1U << walk->at->seat) >= 0) {
        record_cursor_choice(walk->at, &choice);
        frame.choice = &choice;
        frame.move = move;
    } else if (is_secret_turn(&frame)) {
        return;
    }
    memcpy(walk->last_seen, walk->at->state, simulator->state_size);
    g_snprintf(frame.label, sizeof frame.label, "%d", walk->turn);
    g_snprintf(frame.seen_label, sizeof frame.seen_label, "%d", ++walk->turns_seen);
    walk->visit(&frame, walk->context);
}

static void visit_end(const Walk *walk)
{
    const Simulator *simulator = walk->game->simulator;
    const Viewpoint *viewpoint = walk->viewpoint;
    SeatSet to_act = simulator->to_act(walk->at->state);
    Frame frame = frame_of(walk);
    int seat = first_in_sight(&frame, to_act);
    Choice choice;

    frame.over = to_act == 0;
    if (walk->made_up) {
        simulator->view(walk->recorded, viewpoint->seat, viewpoint->reveal, &frame.view);
    } else if (seat >= 0) {
        choice_init(&choice, simulator, walk->at->state, seat, REVEAL_NONE);
        frame.choice = &choice;
    } else if (!frame.over && is_secret_turn(&frame)) {
        simulator->view(walk->last_seen, viewpoint->seat, viewpoint->reveal, &frame.view);
    }
    g_strlcpy(frame.label, "end", sizeof frame.label);
    g_strlcpy(frame.seen_label, "end", sizeof frame.seen_label);
    walk->visit(&frame, walk->context);
}

bool picture_each_frame(const Record *record, const Viewpoint *viewpoint, FrameVisitor visit,
                        void *context, GError **error)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *checked = record_replay(record, record->action_count, NULL, error);

    if (checked == NULL) {
        return false;
    }

    g_auto(RecordCursor) at = {};
    g_autofree void *recorded = g_malloc0(simulator->state_size);
    g_autofree void *last_seen = g_malloc0(simulator->state_size);
    Walk walk = {record->game,           viewpoint,           visit, context, &at, .turn = 1,
                 .last_seen = last_seen, .recorded = recorded};
    const Sink sink = {visit_event, &walk};

    for (record_cursor_start(&at, record, &sink); record_cursor_has_action(&at); walk.turn++) {
        visit_turn(&walk, at.action);
        walk.events = 0;
        walk.made_up = false;
        record_cursor_advance(&at);
    }
    visit_end(&walk);
    return true;
}

int picture_move_number(const Game *game, const View *view, int turn)
{
    const Picture *picture = picture_of(game);

    return picture->move_number != NULL ? picture->move_number(view) : turn;
}

const char *picture_definitions(const Game *game)
{
    static GMutex mutex;
    static GData *made;

    g_mutex_lock(&mutex);
    char *text = g_datalist_get_data(&made, game->name);

    if (text == NULL) {
        GString *out = g_string_new("<defs>\n");

        picture_of(game)->define(out);
        text = g_string_free(g_string_append(out, "</defs>\n"), FALSE);
        g_datalist_set_data(&made, game->name, text);
    }
    g_mutex_unlock(&mutex);
    return text;
}

void picture_draw(const Frame *frame, const Marks *marks, GString *out)
{
    static const Marks none;

    picture_of(frame->game)
        ->draw(frame, marks != NULL && frame->choice != NULL ? marks : &none, out);
}

char *picture_still(const Frame *frame, const Marks *marks)
{
    const Picture *picture = picture_of(frame->game);
    GString *out = g_string_new(NULL);

    svg_open(out, picture->width, picture->height, NULL);
    g_string_append(out, picture_definitions(frame->game));
    picture_draw(frame, marks, out);
    svg_close(out);
    return g_string_free(out, FALSE);
}

MarkColours mark_colours(double weight)
{
    bool is_strong = weight >= 0.5;
    MarkColours colours = {.ink = is_strong ? "#1b2130" : CHALK};

    g_snprintf(colours.shade, sizeof colours.shade, "fill='" GOLD "' fill-opacity='%.2f'",
               is_strong ? 0.7 + 0.3 * weight : 0.8 * weight);
    return colours;
}

const Mark *marks_find(const Marks *marks, Action action)
{
    for (int i = 0; i < marks->count; i++) {
        if (marks->items[i].action == action) {
            return &marks->items[i];
        }
    }
    return NULL;
}
