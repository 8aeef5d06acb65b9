#include "games/mahjong/formats/tenhou6/order.h"

#include "base/error.h"
#include "games/mahjong/formats/tenhou6/codes.h"

/* Real hands need a few hundred visits at most. */
enum { MOST_TURNS = MAX_DISCARDS, MOST_VISITS = 20000 };

/* One seat's turns. Each is a take and then, unless the hand ends first, a discard or a kan. A
 * STEP_PASS stands where an open kan has no discard. */
typedef struct {
    int take_count, discard_count;
    RecordedStep takes[MOST_TURNS], discards[MOST_TURNS];
    int played;
} Column;

typedef struct {
    Column columns[MAHJONG_SEATS];
    RecordedHand *hand;
    int turns_left, visits;
} Search;

static bool read_take(const json_t *item, RecordedStep *step)
{
    if (json_is_string(item)) {
        step->type = STEP_MELD;
        return tenhou6_parse_meld(json_string_value(item), step->seat, &step->meld) &&
               step_is_claim(step);
    }
    step->type = STEP_DRAW;
    step->tile = tenhou6_tile(json_number_value(item));
    return step->tile != TILE_NONE;
}

static bool read_discard(const json_t *item, const RecordedStep *take, RecordedStep *step)
{
    const char *text = json_string_value(item);
    double code = json_number_value(item);
    guint64 riichi_code = 0;

    if (take->type == STEP_MELD && meld_is_kan(&take->meld)) {
        step->type = STEP_PASS;
        return json_is_number(item) && code == CODE_AFTER_OPEN_KAN;
    }
    if (text != NULL && *text == 'r' &&
        g_ascii_string_to_unsigned(text + 1, 10, 0, CODE_DRAWN_TILE, &riichi_code, NULL)) {
        step->marks = DISCARD_RIICHI;
        code = (double)riichi_code;
    } else if (text != NULL) {
        step->type = STEP_MELD;
        return tenhou6_parse_meld(text, step->seat, &step->meld) && !step_is_claim(step);
    }
    step->type = STEP_DISCARD;
    step->marks |= code == CODE_DRAWN_TILE ? DISCARD_DRAWN : 0;
    step->tile = code == CODE_DRAWN_TILE ? take->tile : tenhou6_tile(code);
    return step->tile != TILE_NONE;
}

static bool read_column(const json_t *entry, int seat, Column *column, GError **error)
{
    const json_t *takes = json_array_get(entry, ENTRY_TAKES + seat * ENTRY_SEAT_ITEMS);
    const json_t *discards = json_array_get(entry, ENTRY_DISCARDS + seat * ENTRY_SEAT_ITEMS);

    column->take_count = (int)json_array_size(takes);
    column->discard_count = (int)json_array_size(discards);
    column->played = 0;
    if (column->take_count > MOST_TURNS || column->discard_count > column->take_count ||
        column->discard_count < column->take_count - 1) {
        return fail_input(error, "seat %d has %d takes and %d discards", seat, column->take_count,
                          column->discard_count);
    }
    for (int i = 0; i < column->take_count; i++) {
        column->takes[i] = column->discards[i] = (RecordedStep){.seat = seat, .tile = TILE_NONE};
        if (!read_take(json_array_get(takes, i), &column->takes[i])) {
            return fail_input(error, "take %d of seat %d is neither a tile nor a call", i + 1,
                              seat);
        }
        if (i < column->discard_count &&
            !read_discard(json_array_get(discards, i), &column->takes[i], &column->discards[i])) {
            return fail_input(
                error,
                "discard %d of seat %d is not a tile, a riichi or a kan that can follow its take",
                i + 1, seat);
        }
    }
    return true;
}

/* NULL if the seat has none left. */
static const RecordedStep *next_take(const Search *search, int seat)
{
    const Column *column = &search->columns[seat];

    return column->played < column->take_count ? &column->takes[column->played] : NULL;
}

static bool play_turn(Search *search, int seat);

static bool play_draw(Search *search, int seat)
{
    const RecordedStep *take = next_take(search, seat);

    return take != NULL && take->type == STEP_DRAW && play_turn(search, seat);
}

/* The seats that can only pon come first, as a pon outranks a chi. */
static bool play_after_discard(Search *search, const RecordedStep *discard)
{
    for (int steps = MAHJONG_SEATS - 1; steps > 0; steps--) {
        const RecordedStep *take = next_take(search, seat_after(discard->seat, steps));

        if (take != NULL && take->type == STEP_MELD && take->meld.from == discard->seat &&
            take->meld.called == discard->tile && play_turn(search, take->seat)) {
            return true;
        }
    }
    return play_draw(search, seat_after(discard->seat, 1));
}

/* Plays the seat's next turn and all that follow, or else leaves everything as it was. */
static bool play_turn(Search *search, int seat)
{
    Column *column = &search->columns[seat];
    RecordedHand *hand = search->hand;
    int step_count = hand->step_count;
    int turn = column->played;
    const RecordedStep *discard = turn < column->discard_count ? &column->discards[turn] : NULL;

    if (++search->visits > MOST_VISITS || step_count + 2 > TRANSCRIPT_MAX_STEPS) {
        return false;
    }
    hand->steps[hand->step_count++] = column->takes[turn];
    if (discard != NULL && discard->type != STEP_PASS) {
        hand->steps[hand->step_count++] = *discard;
    }
    column->played++;
    if (--search->turns_left == 0 ||
        (discard != NULL && (discard->type == STEP_DISCARD ? play_after_discard(search, discard)
                                                           : play_draw(search, seat)))) {
        return true;
    }
    search->turns_left++;
    column->played--;
    hand->step_count = step_count;
    return false;
}

bool tenhou6_read_play(const json_t *entry, RecordedHand *hand, GError **error)
{
    Search search = {.hand = hand};

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (!read_column(entry, seat, &search.columns[seat], error)) {
            return false;
        }
        search.turns_left += search.columns[seat].take_count;
    }
    return search.turns_left == 0 || play_draw(&search, hand->round % MAHJONG_SEATS) ||
           fail_input(error, "the seats' takes and discards fit no order of play");
}
