/* What each element of a Tenhou log adds to a transcript. */
#include "games/mahjong/formats/tenhou/log.h"

enum {
    GO_NO_REDS = 0x02,
    GO_NO_OPEN_TANYAO = 0x04,
    GO_SOUTH = 0x08,
    GO_THREE_PLAYERS = 0x10,
    GO_PARLOUR = 0x600, /* chips, and other rules for dora and endings */
    GO_ONE_HAND = 0x800,
};

/* Fields of a tournament lobby's csrule. The uma is that of second place and on. */
enum { CUSTOM_START = 4, CUSTOM_TARGET = 6, CUSTOM_UMA = 21, CUSTOM_FIELDS = 25 };

static void read_custom_number(char **fields, guint index, int limit, int *number)
{
    gint64 value = 0;

    if (index < g_strv_length(fields) &&
        g_ascii_string_to_signed(fields[index], 10, -limit, limit, &value, NULL)) {
        *number = (int)value;
    }
}

/* An empty field stands for the usual value. */
static void read_custom_rules(const char *text, MahjongRules *rules)
{
    g_auto(GStrv) fields = g_strsplit(text, ",", CUSTOM_FIELDS);

    read_custom_number(fields, CUSTOM_START, POSITION_MAX_SCORE, &rules->starting_points);
    read_custom_number(fields, CUSTOM_TARGET, POSITION_MAX_SCORE, &rules->target_points);
    rules->uma[0] = 0;
    for (int place = 1; place < MAHJONG_SEATS; place++) {
        read_custom_number(fields, CUSTOM_UMA + place - 1, LARGEST_UMA, &rules->uma[place]);
        rules->uma[0] -= rules->uma[place];
    }
}

static bool read_rules(TenhouLog *log, Attributes attributes, GError **error)
{
    MahjongRules *rules = &log->transcript->rules;
    const char *custom = attribute_text(attributes, "csrule");
    int type = 0;

    if (log->hand != NULL) {
        return fail_input(error, "a second game begins; put each in a file of its own");
    }
    if (!attribute_number(attributes, "type", G_MAXINT, &type, error)) {
        return false;
    }
    if (type & GO_THREE_PLAYERS) {
        return fail_input(error, THREE_PLAYER_REFUSAL);
    }
    if (type & (GO_PARLOUR | GO_ONE_HAND)) {
        return fail_input(error, "a %s game, whose rules are not supported",
                          type & GO_ONE_HAND ? "one-hand" : "parlour (chip)");
    }
    rules->red_fives = !(type & GO_NO_REDS);
    rules->open_tanyao = !(type & GO_NO_OPEN_TANYAO);
    rules->length = type & GO_SOUTH ? LENGTH_SOUTH : LENGTH_EAST;
    log->has_rules = true;
    log->custom_rules = custom != NULL;
    if (custom != NULL) {
        read_custom_rules(custom, rules);
    }
    return true;
}

/* A later element of this kind tells of a reconnection, and changes no name. A name that does not
 * decode stays as written, which keeps it apart from others. */
static bool read_names(TenhouLog *log, Attributes attributes, G_GNUC_UNUSED GError **error)
{
    char **names = log->transcript->names;

    for (int who = 0; log->hand == NULL && who < MAHJONG_SEATS; who++) {
        const char *text = attribute_text(attributes, (char[]){'n', '0' + who, '\0'});

        if (text != NULL && *text != '\0' && names[who] == NULL) {
            g_autofree char *name = g_uri_unescape_string(text, NULL);

            names[who] = g_strdup(name && g_utf8_validate(name, -1, NULL) ? name : text);
        }
    }
    return true;
}

static bool read_deals(TenhouLog *log, Attributes attributes, GError **error)
{
    int ids[DEALT_TILES];

    for (int who = 0; who < MAHJONG_SEATS; who++) {
        if (attribute_numbers(attributes, tenhou_hand_attribute(who),
                              tenhou_ids(DEALT_TILES, DEALT_TILES), ids, error) < 0) {
            return false;
        }
        for (int i = 0; i < DEALT_TILES; i++) {
            if (!log_take_tile(log, ids[i], &log->hand->deals[log_seat(log, who)][i], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_indicator(TenhouLog *log, int id, GError **error)
{
    Tile tile = TILE_NONE;

    return log_take_tile(log, id, &tile, error) &&
           recorded_hand_add_indicator(log->hand, tile, error);
}

static bool read_dealer(TenhouLog *log, Attributes attributes, GError **error)
{
    int dealer = 0;

    return attribute_number(attributes, "oya", MAHJONG_SEATS - 1, &dealer, error) &&
           (transcript_seat_dealer(log->transcript, dealer) ||
            fail_input(error, "oya=\"%d\" is not this round's dealer", dealer));
}

static bool read_hand_start(TenhouLog *log, Attributes attributes, GError **error)
{
    enum { ROUND, HONBA, STICKS, INDICATOR = 5, FIELDS };
    int seed[FIELDS], scores[MAHJONG_SEATS];

    if (!log->has_rules) {
        return fail_input(error, "no <GO> element before it gives the rules");
    }
    if (log->transcript->ended) {
        return fail_input(error, "a hand after the final result");
    }
    if (attribute_numbers(attributes, "seed", tenhou_ids(FIELDS, FIELDS), seed, error) < 0) {
        return false;
    }
    if (seed[ROUND] > TRANSCRIPT_LAST_ROUND) {
        return fail_input(error, "there is no round %d", seed[ROUND]);
    }

    RecordedHand *hand = transcript_add_hand(log->transcript, error);
    if (hand == NULL) {
        return false;
    }
    hand->round = seed[ROUND];
    hand->honba = seed[HONBA];
    hand->sticks = seed[STICKS];
    log->hand = hand;
    log->reaching = 0;
    memset(log->seen, 0, sizeof log->seen);
    if (!read_dealer(log, attributes, error) ||
        attribute_numbers(attributes, "ten", tenhou_points(MAHJONG_SEATS, TENHOU_SCORE_UNIT),
                          scores, error) < 0) {
        return false;
    }
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        hand->scores[log_seat(log, who)] = scores[who];
    }
    return read_deals(log, attributes, error) && add_indicator(log, seed[INDICATOR], error);
}

static bool read_indicator(TenhouLog *log, Attributes attributes, GError **error)
{
    int id = 0;

    return attribute_number(attributes, "hai", TENHOU_TILE_IDS - 1, &id, error) &&
           add_indicator(log, id, error);
}

static bool read_meld(TenhouLog *log, Attributes attributes, GError **error)
{
    RecordedStep step = {.type = STEP_MELD};
    int seat = 0, code = 0;

    if (!log_read_seat(log, attributes, "who", &seat, error) ||
        !attribute_number(attributes, "m", G_MAXUINT16, &code, error)) {
        return false;
    }
    if (!tenhou_meld(code, seat, log->transcript->rules.red_fives, &step.meld)) {
        return fail_input(error, "m=\"%d\" is no meld of four-player mahjong", code);
    }
    step.seat = seat;
    log->drawn_id = -1;
    return recorded_hand_add_step(log->hand, step, error);
}

/* The second step only confirms the deposit, which the hand's result shows again. */
static bool read_riichi(TenhouLog *log, Attributes attributes, GError **error)
{
    int seat = 0, step = 0;

    if (!log_read_seat(log, attributes, "who", &seat, error) ||
        !attribute_number(attributes, "step", 2, &step, error)) {
        return false;
    }
    log->reaching |= (SeatSet)(step == 1) << seat;
    return true;
}

static bool check_in_play(const TenhouLog *log, GError **error)
{
    return (log->hand != NULL && !log->hand->ended) ||
           fail_input(error, "it comes outside any hand");
}

/* T, U, V and W draw for seats 0 to 3, and D, E, F and G discard. The tile follows the letter. */
static bool is_tile_element(const char *name)
{
    return ((name[0] >= 'T' && name[0] <= 'W') || (name[0] >= 'D' && name[0] <= 'G')) &&
           g_ascii_isdigit(name[1]);
}

static bool read_tile_element(TenhouLog *log, const char *name, GError **error)
{
    bool draws = name[0] >= 'T';
    RecordedStep step = {.type = draws ? STEP_DRAW : STEP_DISCARD,
                         .seat = log_seat(log, name[0] - (draws ? 'T' : 'D'))};
    int id = 0;

    for (const char *digit = name + 1; *digit != '\0' && id < TENHOU_TILE_IDS; digit++) {
        id = g_ascii_isdigit(*digit) ? id * 10 + (*digit - '0') : TENHOU_TILE_IDS;
    }
    if (id >= TENHOU_TILE_IDS) {
        return fail_input(error, "tiles are numbered from 0 to %d", TENHOU_TILE_IDS - 1);
    }
    if (draws && !log_take_tile(log, id, &step.tile, error)) {
        return false;
    }
    if (!draws) {
        step.tile = log_tile(log, id);
        step.marks = (id == log->drawn_id ? DISCARD_DRAWN : 0) |
                     (log->reaching >> step.seat & 1 ? DISCARD_RIICHI : 0);
        log->reaching &= ~(1U << step.seat);
    }
    log->drawn_id = draws ? id : -1;
    return recorded_hand_add_step(log->hand, step, error);
}

/* A win may follow another, which recorded_hand_add_win() judges. */
static bool read_any_win(TenhouLog *log, Attributes attributes, GError **error)
{
    return (log->hand != NULL || check_in_play(log, error)) &&
           tenhou_read_win(log, attributes, error);
}

bool tenhou_read_element(TenhouLog *log, const char *name, Attributes attributes, GError **error)
{
    static const struct {
        const char *name;
        bool (*read)(TenhouLog *log, Attributes attributes, GError **error);
        bool in_play;
    } elements[] = {
        {"N", read_meld, true},
        {"REACH", read_riichi, true},
        {"INIT", read_hand_start, false},
        {"AGARI", read_any_win, false},
        {"RYUUKYOKU", tenhou_read_drawn_hand, true},
        {"DORA", read_indicator, true},
        {"GO", read_rules, false},
        {"UN", read_names, false},
    };

    if (is_tile_element(name)) {
        return check_in_play(log, error) && read_tile_element(log, name, error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(elements); i++) {
        if (g_str_equal(name, elements[i].name)) {
            return (!elements[i].in_play || check_in_play(log, error)) &&
                   elements[i].read(log, attributes, error);
        }
    }
    return true;
}
