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
    bool made_up;     /* it has led to an event that the record does not have */
    void *recorded;   /* the state at the last event before that */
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
        walk->visit(&frame, walk->context);
    }
}

static void visit_position(const Walk *walk, int move)
{
    const Simulator *simulator = walk->game->simulator;
    SeatSet to_act = simulator->to_act(walk->at->state);
    Frame frame = frame_of(walk);
    Choice choice;

    frame.over = to_act == 0;
    if (move == NO_MOVE && walk->made_up) {
        simulator->view(walk->recorded, walk->viewpoint->seat, walk->viewpoint->reveal,
                        &frame.view);
    } else if (!frame.over && (simulator->shuffle_hidden == NULL ||
                               frame.view.hands[seat_set_first(to_act)] != NULL)) {
        choice_init(&choice, simulator, walk->at->state, seat_set_first(to_act), REVEAL_NONE);
        frame.choice = &choice;
        frame.move = move;
    }
    if (move == NO_MOVE) {
        g_strlcpy(frame.label, "end", sizeof frame.label);
    } else {
        g_snprintf(frame.label, sizeof frame.label, "%d", walk->turn);
    }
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
    Walk walk = {record->game, viewpoint, visit, context, &at, .turn = 1, .recorded = recorded};
    const Sink sink = {visit_event, &walk};

    for (record_cursor_start(&at, record, &sink); record_cursor_has_action(&at); walk.turn++) {
        visit_position(&walk, at.action);
        walk.events = 0;
        walk.made_up = false;
        record_cursor_advance(&at);
    }
    visit_position(&walk, NO_MOVE);
    return true;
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

const Mark *marks_find(const Marks *marks, Action action)
{
    for (int i = 0; i < marks->count; i++) {
        if (marks->items[i].action == action) {
            return &marks->items[i];
        }
    }
    return NULL;
}
