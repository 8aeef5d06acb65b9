#include "games/highlights.h"
#include "games/mahjong/game.h"

#include <string.h>

#include "games/mahjong/rules/event.h"
#include "games/mahjong/tallies.h"

enum { COMEBACK, URA_DORA, TIE_BREAK, YAKUMAN };
enum { SMALLEST_COMEBACK = 8000, MANGAN_POINTS = 8000 };

static const char *const kinds[] = {"comeback", "ura_dora", "tie_break",
                                    "yakuman",  "mistake",  NULL};

static Scoreline scoreline_of(const MahjongTable *table)
{
    Scoreline line;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        line.placements[seat] = table_placement(table, seat);
        line.scores[seat] = table->scores[seat];
    }
    return line;
}

static int seat_placed(const Scoreline *line, int placement)
{
    int seat = 0;

    while (seat < MAHJONG_SEATS - 1 && line->placements[seat] != placement) {
        seat++;
    }
    return seat;
}

/* What is known of a game so far. */
typedef struct {
    int turn;
    GArray *highlights;

    /* Each seat's, should it win: from its deepest deficit, shown by the hand that last gave it the
     * lead. */
    Highlight comebacks[MAHJONG_SEATS];
    int leader; /* when the hand began */

    SeatSet had_ura; /* in the latest hand */
} Progress;

static void note_deficits(Progress *progress, const MahjongTable *table)
{
    Scoreline line = scoreline_of(table);
    int leader = seat_placed(&line, 1);

    progress->leader = leader;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        double deficit = line.scores[leader] - line.scores[seat];

        if (deficit > progress->comebacks[seat].amount) {
            progress->comebacks[seat] =
                (Highlight){COMEBACK,        seat,         .interest = deficit, .amount = deficit,
                            .rival = leader, .other = line};
        }
    }
}

static void note_win(Progress *progress, int seat, const WinResult *win)
{
    progress->had_ura |= (SeatSet)(win->score.ura_dora > 0) << seat;
    if (win->score.base >= BASE_YAKUMAN) {
        bool counted = win->score.yakuman == 0;
        Highlight yakuman = {
            YAKUMAN,
            seat,
            progress->turn,
            .interest = counted ? 1 : win->points,
            .amount = win->points,
            .pattern = counted ? "counted_yakuman" : yaku_names[kinds_first(win->score.yaku)],
        };

        g_array_append_val(progress->highlights, yakuman);
    }
}

static void receive(void *context, const void *received)
{
    Progress *progress = context;
    const MahjongEvent *event = received;

    if (event->type == EVENT_HAND_START) {
        progress->had_ura = 0;
        note_deficits(progress, &event->state->table);
    } else if (event->type == EVENT_WIN) {
        note_win(progress, event->seat, event->win);
    } else if (event->type == EVENT_HAND_END) {
        Scoreline line = scoreline_of(&event->state->table);

        if (seat_placed(&line, 1) != progress->leader) {
            progress->comebacks[seat_placed(&line, 1)].turn = progress->turn;
        }
    }
}

static void play(MahjongState *state, Action action, void (*listen)(void *, const void *),
                 void *context)
{
    mahjong_simulator.apply(state, seat_set_first(state->to_act), action, &(Sink){listen, context});
}

static void notice_ura(void *hit, const void *received)
{
    const MahjongEvent *event = received;

    *(bool *)hit |= event->type == EVENT_WIN && event->win->score.ura_dora > 0;
}

/* Plays the game's last action with ura indicators that miss. False if play would then have gone
 * on, as nobody can say how it would have ended. */
static bool end_without_ura(const MahjongState *before, Action action, Scoreline *line)
{
    for (int kind = 0; kind < KINDS; kind++) {
        MahjongState state = *before;
        bool hit = false;

        memset(state.wall.tiles + WALL_URA, kind, MAX_INDICATORS);
        play(&state, action, notice_ura, &hit);
        if (!hit) {
            *line = scoreline_of(&state.table);
            return state.table.phase == PHASE_OVER;
        }
    }
    return false;
}

static void add_ura_gains(const Progress *progress, const Scoreline *end, const Scoreline *without)
{
    for (SeatSet seats = progress->had_ura; seats != 0; seats &= seats - 1) {
        int seat = seat_set_first(seats);
        int places = without->placements[seat] - end->placements[seat];
        Highlight gain = {URA_DORA,
                          seat,
                          progress->turn,
                          .interest = places + MAHJONG_SEATS * (end->placements[seat] == 1),
                          .amount = end->scores[seat] - without->scores[seat],
                          .other = *without};

        if (places > 0) {
            g_array_append_val(progress->highlights, gain);
        }
    }
}

static void add_tie_break(const Progress *progress, const Scoreline *end)
{
    for (int placement = 1; placement < MAHJONG_SEATS; placement++) {
        Highlight tie = {TIE_BREAK, seat_placed(end, placement), progress->turn,
                         .interest = MAHJONG_SEATS - placement,
                         .rival = seat_placed(end, placement + 1)};

        if (end->scores[tie.seat] == end->scores[tie.rival]) {
            g_array_append_val(progress->highlights, tie);
            return;
        }
    }
}

static void find(const Record *record, G_GNUC_UNUSED const GArray *grades, GArray *highlights)
{
    Progress progress = {.highlights = highlights};
    MahjongState state = {0};
    MahjongState before_last = {0};

    mahjong_simulator.start(&state, record->rules, &record->start, &(Sink){receive, &progress});
    while ((size_t)progress.turn < record->action_count) {
        if ((size_t)++progress.turn == record->action_count) {
            before_last = state;
        }
        play(&state, record->actions[progress.turn - 1], receive, &progress);
    }

    Scoreline end = scoreline_of(&state.table);
    Scoreline without;
    const Highlight *comeback = &progress.comebacks[seat_placed(&end, 1)];

    if (comeback->amount >= SMALLEST_COMEBACK && comeback->turn > 0) {
        g_array_append_vals(highlights, comeback, 1);
    }
    if (progress.had_ura != 0 &&
        end_without_ura(&before_last, record->actions[progress.turn - 1], &without)) {
        add_ura_gains(&progress, &end, &without);
    }
    add_tie_break(&progress, &end);
}

/* A yakuman, a tie for first, a close finish, the more so with ura dora, and a winner who had paid
 * heavily, which hints at a comeback. */
static double interest(const Tallies *tallies)
{
    Scoreline end;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        end.placements[seat] = tallies->counts[seat][TALLY_PLACEMENT];
        end.scores[seat] = tallies->counts[seat][TALLY_SCORE];
    }

    int winner = seat_placed(&end, 1);
    double lead = (double)end.scores[winner] - end.scores[seat_placed(&end, 2)];
    double closeness = 1 / (1 + ABS(lead) / 2000);
    bool ura = tallies->patterns[winner][YAKU_URA_DORA] > 0;

    return 2 * (tallies->counts[0][MAHJONG_YAKUMAN_HANDS] > 0) + (lead == 0) +
           closeness * (ura ? 2 : 1) +
           tallies->counts[winner][MAHJONG_DEALT_POINTS] / (double)MANGAN_POINTS;
}

const Highlighter mahjong_highlighter = {
    .kinds = kinds,
    .words = "games/mahjong/highlights.ini",
    .most_games = 1000,
    .interest = interest,
    .find = find,
};
