#include "games/mahjong/formats/formats.h"

#include "base/error.h"
#include "games/mahjong/formats/json_fields.h"
#include "games/mahjong/formats/json_games.h"
#include "games/mahjong/formats/mjai/events.h"
#include "games/mahjong/formats/mjai/writer.h"

static const char *event_type(const json_t *event)
{
    return json_text_of(json_object_get(event, "type"));
}

/* NULL also for a null, which some writers give for what they leave out. */
static const json_t *member(const json_t *event, const char *key)
{
    const json_t *value = json_object_get(event, key);

    return json_is_null(value) ? NULL : value;
}

static int game_seat(const JsonGame *game, int who)
{
    return transcript_seat(game->transcript, who);
}

static RecordedHand *last_hand(const JsonGame *game)
{
    return transcript_hand(game->transcript, game->transcript->hands->len - 1);
}

/* These two read a member that may be missing, and then add `flag` to `*unstated`. */
static bool read_points(const JsonGame *game, const json_t *event, const char *key,
                        int32_t points[MAHJONG_SEATS], unsigned *unstated, unsigned flag,
                        GError **error)
{
    int32_t listed[MAHJONG_SEATS];

    *unstated = member(event, key) == NULL ? *unstated | flag : *unstated & ~flag;
    if (*unstated & flag) {
        return true;
    }
    if (!json_read_points(member(event, key), key, listed, error)) {
        return false;
    }
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        points[game_seat(game, who)] = listed[who];
    }
    return true;
}

static bool read_count(const json_t *event, const char *key, int most, int *count,
                       unsigned *unstated, unsigned flag, GError **error)
{
    *unstated |= member(event, key) == NULL ? flag : 0;
    return (*unstated & flag) || json_read_number(member(event, key), key, 0, most, count, error);
}

static bool read_game_start(JsonGame *game, const json_t *event, GError **error)
{
    const json_t *first = json_object_get(event, "kyoku_first");
    MahjongRules *rules = &game->transcript->rules;

    if (json_is_integer(first)) {
        rules->length =
            json_integer_value(first) == MJAI_FIRST_OF_EAST_GAME ? LENGTH_EAST : LENGTH_SOUTH;
        game->doubts &= ~DOUBT_LENGTH;
    }
    rules->red_fives = !json_is_false(json_object_get(event, "aka_flag"));
    return json_game_read_header(game, event, "names", error);
}

static bool read_round(JsonGame *game, const json_t *event, RecordedHand *hand, GError **error)
{
    Tile wind = mjai_tile_parse(json_string_value(member(event, "bakaze")));
    int number = 0, dealer = 0;

    if (!kinds_have(KINDS_WINDS, wind)) {
        return fail_input(error, "bakaze must be \"E\", \"S\", \"W\" or \"N\"");
    }
    if (!json_read_number(member(event, "kyoku"), "kyoku", 1, MAHJONG_SEATS, &number, error) ||
        !json_read_number(member(event, "oya"), "oya", 0, MAHJONG_SEATS - 1, &dealer, error)) {
        return false;
    }
    hand->round = (wind - KIND_EAST) * MAHJONG_SEATS + number - 1;
    return json_read_number(member(event, "honba"), "honba", 0, G_MAXUINT8, &hand->honba, error) &&
           read_count(event, "kyotaku", G_MAXUINT8, &hand->sticks, &hand->unstated, UNSTATED_STICKS,
                      error) &&
           (transcript_seat_dealer(game->transcript, dealer) ||
            fail_input(error, "oya %d is not this round's dealer", dealer));
}

static bool read_deals(const JsonGame *game, const json_t *deals, RecordedHand *hand,
                       GError **error)
{
    if (json_array_size(deals) == MAHJONG_SEATS - 1) {
        return fail_input(error, THREE_PLAYER_REFUSAL);
    }
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        const json_t *deal = json_array_get(deals, who);

        if (json_array_size(deal) != DEALT_TILES) {
            return fail_input(error, "tehais must be four lists of %d tiles", DEALT_TILES);
        }
        if (mjai_read_tiles(deal, "tehais", hand->deals[game_seat(game, who)], DEALT_TILES, error) <
            0) {
            return false;
        }
    }
    return true;
}

static bool read_indicator(JsonGame *game, const json_t *event, GError **error)
{
    Tile tile = TILE_NONE;

    return mjai_read_tile(event, "dora_marker", &tile, error) &&
           recorded_hand_add_indicator(last_hand(game), tile, error);
}

static bool read_hand_start(JsonGame *game, const json_t *event, GError **error)
{
    RecordedHand *hand = transcript_add_hand(game->transcript, error);

    if (hand == NULL) {
        return false;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        hand->scores[seat] = game->transcript->rules.starting_points;
    }
    game->reaching = 0;
    if (!read_round(game, event, hand, error) ||
        !read_deals(game, member(event, "tehais"), hand, error) ||
        !read_points(game, event, "scores", hand->scores, &hand->unstated, UNSTATED_SCORES,
                     error)) {
        return false;
    }
    if (game->transcript->hands->len == 1) {
        json_game_infer_start(game);
    }
    return read_indicator(game, event, error);
}

static RecordedStep step_in_game(const JsonGame *game, RecordedStep step)
{
    step.seat = game_seat(game, step.seat);
    step.meld.from = game_seat(game, step.meld.from);
    return step;
}

static bool summarise_act(const json_t *event, ObjectSummary *summary, GError **error)
{
    summary->kind = SUMMARY_STEP;
    return mjai_read_step(event, -1, -1, &summary->step, error);
}

static bool summarise_riichi(const json_t *event, ObjectSummary *summary, GError **error)
{
    int who = 0;
    bool read =
        json_read_number(member(event, "actor"), "actor", 0, MAHJONG_SEATS - 1, &who, error);

    *summary = (ObjectSummary){SUMMARY_RIICHI, {.seat = who}};
    return read;
}

static bool take_summary(JsonGame *game, const ObjectSummary *summary, GError **error)
{
    RecordedStep step = step_in_game(game, summary->step);

    if (summary->kind == SUMMARY_RIICHI) {
        game->reaching = 1U << step.seat;
        return true;
    }
    if (step.type == STEP_DISCARD && (game->reaching >> step.seat & 1)) {
        step.marks |= DISCARD_RIICHI;
        game->reaching = 0;
    }
    return recorded_hand_add_step(last_hand(game), step, error);
}

/* The keys are Mortal's, gimite's and akochan's. Of two winners, one may list none. */
static bool read_ura_indicators(RecordedHand *hand, const json_t *event, GError **error)
{
    const char *key = member(event, "ura_markers") != NULL       ? "ura_markers"
                      : member(event, "uradora_markers") != NULL ? "uradora_markers"
                                                                 : "uradora_marker";
    int count =
        member(event, key) != NULL
            ? mjai_read_tiles(member(event, key), key, hand->ura_indicators, MAX_INDICATORS, error)
            : 0;

    hand->ura_count = MAX(hand->ura_count, count);
    return count >= 0;
}

static bool read_scores_after(const JsonGame *game, const json_t *event, GError **error)
{
    RecordedHand *hand = last_hand(game);

    return read_points(game, event, "scores", hand->scores_after, &hand->unstated,
                       UNSTATED_SCORES_AFTER, error);
}

/* gimite's yaku and fu are its own scorer's; what they are worth is checked. */
static bool read_win(JsonGame *game, const json_t *event, GError **error)
{
    RecordedWin win = {.unstated = UNSTATED_TILES | UNSTATED_YAKU | UNSTATED_FU};
    RecordedStep step;

    if (!mjai_read_step(event, -1, -1, &step, error)) {
        return false;
    }
    step = step_in_game(game, step);
    win.seat = step.seat;
    win.from = step.meld.from;
    return read_count(event, "hora_points", G_MAXINT, &win.points, &win.unstated, UNSTATED_POINTS,
                      error) &&
           read_points(game, event, "deltas", win.changes, &win.unstated, UNSTATED_CHANGES,
                       error) &&
           read_ura_indicators(last_hand(game), event, error) &&
           read_scores_after(game, event, error) &&
           recorded_hand_add_win(last_hand(game), &win, step.tile, error);
}

static void read_draw_reason(RecordedHand *hand, const char *reason)
{
    if (reason == NULL || !ending_parse(reason, &hand->ending) || hand->ending < END_EXHAUSTIVE) {
        hand->ending = END_EXHAUSTIVE;
        hand->unstated |= UNSTATED_KIND_OF_DRAW;
    }
}

static bool read_drawn_hand(JsonGame *game, const json_t *event, GError **error)
{
    RecordedHand *hand = last_hand(game);
    const json_t *tenpais = member(event, "tenpais");

    hand->ended = true;
    hand->unstated |= tenpais == NULL ? UNSTATED_TENPAI : 0;
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        hand->shown |= (SeatSet)json_is_true(json_array_get(tenpais, who)) << game_seat(game, who);
    }
    read_draw_reason(hand, json_string_value(member(event, "reason")));
    return read_points(game, event, "deltas", hand->changes, &hand->unstated, UNSTATED_CHANGES,
                       error) &&
           read_scores_after(game, event, error);
}

/* Converters close a log of a few hands with a bare end_game too. */
static bool read_game_end(JsonGame *game, const json_t *event, GError **error)
{
    Transcript *transcript = game->transcript;

    transcript->ended = true;
    transcript->unstated = UNSTATED_RESULTS;
    game->end_doubtful = member(event, "scores") == NULL;
    return read_points(game, event, "scores", transcript->scores, &transcript->unstated,
                       UNSTATED_SCORES, error);
}

typedef enum { ANYWHERE, AFTER_DEAL, IN_PLAY } Place;

static bool check_place(const JsonGame *game, Place place, GError **error)
{
    if (game->transcript->ended) {
        return fail_input(error, "it comes after end_game");
    }
    return place == ANYWHERE ||
           (game->transcript->hands->len > 0 && (place == AFTER_DEAL || !last_hand(game)->ended)) ||
           fail_input(error, "it comes outside any hand");
}

/* It has one function or the other. */
typedef struct {
    const char *type;
    Place place;
    bool (*read)(JsonGame *game, const json_t *event, GError **error);
    bool (*summarise)(const json_t *event, ObjectSummary *summary, GError **error);
} EventReader;

static const EventReader *find_reader(const char *type)
{
    static const EventReader readers[] = {
        {"start_kyoku", ANYWHERE, read_hand_start},
        {"hora", AFTER_DEAL, read_win},
        {"ryukyoku", IN_PLAY, read_drawn_hand},
        {"start_game", ANYWHERE, read_game_start},
        {"end_game", ANYWHERE, read_game_end},
        {"dora", IN_PLAY, read_indicator},
        {"dahai", IN_PLAY, .summarise = summarise_act},
        {"tsumo", IN_PLAY, .summarise = summarise_act},
        {"pon", IN_PLAY, .summarise = summarise_act},
        {"chi", IN_PLAY, .summarise = summarise_act},
        {"ankan", IN_PLAY, .summarise = summarise_act},
        {"kakan", IN_PLAY, .summarise = summarise_act},
        {"daiminkan", IN_PLAY, .summarise = summarise_act},
        {"reach", IN_PLAY, .summarise = summarise_riichi},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (strcmp(type, readers[i].type) == 0) {
            return &readers[i];
        }
    }
    return NULL;
}

/* Events with no reader, such as reach_accepted, tell nothing that the result does not show again.
 */
static bool check_unread(const json_t *event, GError **error)
{
    const char *type = event_type(event);

    return member(event, "actor") == NULL || g_str_equal(type, "reach_accepted") ||
           g_str_equal(type, "none") ||
           (*type == '\0'
                ? fail_input(error, "a seat's event has no \"type\"")
                : fail_input(error, "a seat's event has the unknown type \"%.40s\"", type));
}

static bool read_event(JsonGame *game, const json_t *event, G_GNUC_UNUSED bool first,
                       GError **error)
{
    const EventReader *reader = find_reader(event_type(event));
    ObjectSummary summary;

    if (reader == NULL) {
        return check_unread(event, error);
    }

    bool read = check_place(game, reader->place, error) &&
                (reader->read != NULL ? reader->read(game, event, error)
                                      : reader->summarise(event, &summary, error) &&
                                            take_summary(game, &summary, error));
    if (!read) {
        g_prefix_error(error, "%s: ", reader->type);
    }
    return read;
}

static bool summarise(const json_t *event, ObjectSummary *summary)
{
    const EventReader *reader = find_reader(event_type(event));

    *summary = (ObjectSummary){SUMMARY_NOTHING};
    return reader == NULL ? check_unread(event, NULL)
                          : reader->summarise != NULL && reader->summarise(event, summary, NULL);
}

static bool read_summary(JsonGame *game, const ObjectSummary *summary)
{
    return summary->kind == SUMMARY_NOTHING ||
           (check_place(game, IN_PLAY, NULL) && take_summary(game, summary, NULL));
}

static bool begins_game(G_GNUC_UNUSED const JsonGame *game, const json_t *event)
{
    return g_str_equal(event_type(event), "start_game");
}

static bool recognises(const RecordFile *file)
{
    return json_games_glance(file, "\"start_kyoku\"") || json_games_glance(file, "\"start_game\"");
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    json_games_read(file, &(JsonDialect){begins_game, read_event, summarise, read_summary},
                    receiver);
}

const Format mjai_format = {
    .name = "mjai",
    .title = "mjai",
    .recognises = recognises,
    .read = read_file,
    .write = mjai_write_game,
    .extension = "jsonl",
};
