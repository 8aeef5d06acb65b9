/* The state of a game of riichi mahjong: a public table, a private hand per seat, and the wall.
 * Seat 0 deals first. A View's `table`, `hands` and `wall` point to these parts. */
#pragma once

#include "games/mahjong/rules/tiles.h"
#include "games/simulator.h"

enum {
    MAHJONG_SEATS = 4,
    DEALT_TILES = 13,
    LIVE_DRAWS = 70,
    MAX_KANS = 4,
    MAX_INDICATORS = 5,
    MAX_DISCARDS = LIVE_DRAWS + MAHJONG_SEATS * MAX_MELDS,
    RIICHI_STICK = 1000,
    HONBA_SHARE = 100, /* what each of three seats pays for a honba */
    HONBA_POINTS = 3 * HONBA_SHARE,
    LARGEST_UMA = 1000, /* in thousands */
};

/* Where things lie among a wall's tiles. */
enum {
    WALL_DEALS = 0, /* thirteen for seat 0, then for seat 1, whoever deals */
    WALL_LIVE = 52, /* in the order drawn, the dealer's first draw included */
    WALL_REPLACEMENTS = 122,
    WALL_DORA = 126,
    WALL_URA = 131,
    WALL_TILES = 136,
};

typedef enum { LENGTH_EAST, LENGTH_SOUTH } GameLength;

typedef struct {
    int length; /* GameLength */
    int starting_points;
    int target_points;      /* lets the game end */
    int uma[MAHJONG_SEATS]; /* in thousands, by placement */
    bool red_fives, open_tanyao, multiple_ron, abortive_draws, busting, extension;
    bool tenpai_stop; /* the leading last dealer stops after a draw in tenpai, as after a win */
    bool extension_repeats; /* in an extension, the dealer's repeat outranks another's target */
    bool oka; /* results count from the target, and first place takes the rest; else from the start
               */
    bool ura_dora;
} MahjongRules;

typedef enum {
    PHASE_DRAWN,    /* `turn` has drawn from the live wall */
    PHASE_REPLACED, /* `turn` has drawn after a kan */
    PHASE_CALLED,   /* `turn` has called chi or pon and must discard */
    PHASE_CLAIM,    /* `offer` is the discard of `turn` */
    PHASE_ROB,      /* `turn` is adding `offer` to a pon, which is still a pon in its melds */
    PHASE_OVER,
} MahjongPhase;

enum { DISCARD_DRAWN = 1, DISCARD_RIICHI = 2, DISCARD_CALLED = 4 };

typedef struct {
    Tile tile;
    uint8_t seat;
    uint8_t marks; /* DISCARD_*; without DISCARD_DRAWN it was cut from the hand */
} Discard;

/* What everyone knows of one seat in this hand. */
typedef struct {
    KindSet discarded; /* called ones included */
    KindSet passed;    /* offered by others and not won since its last discard, or its riichi */
    KindSet pons;      /* that a kan could still extend */
    Melds melds;
    uint8_t riichi; /* 1, or 2 for a double riichi; set by the declaring discard */
    bool ippatsu;
    uint8_t liable; /* who pays for its big dragons or winds; the seat itself if nobody */
} MahjongSeat;

typedef struct {
    MahjongRules rules;
    int32_t scores[MAHJONG_SEATS];
    uint16_t hands_played; /* rises exactly when a hand ends */
    uint16_t honba, sticks;
    uint16_t leftover_sticks; /* that first place got as the game ended */
    uint8_t round;            /* 0 is East 1, 4 South 1, 8 West 1 */

    /* From here on, of the current hand. */
    uint8_t phase; /* MahjongPhase */
    uint8_t turn;
    Tile offer; /* in PHASE_CLAIM and PHASE_ROB, or a robbed tile that ended the game; else
                   TILE_NONE */
    uint8_t draws_left;
    uint8_t kans;
    bool interrupted; /* by any meld */
    uint8_t indicator_count;
    Tile indicators[MAX_INDICATORS];
    uint8_t discard_count;
    KindSet dora;        /* by the indicators */
    KindSet banned;      /* in PHASE_CALLED, what may not be discarded */
    uint8_t seen[KINDS]; /* face up: in rivers, in melds, as indicators or on offer */
    MahjongSeat seats[MAHJONG_SEATS];
    Discard discards[MAX_DISCARDS]; /* all rivers in the order played, the one on offer included */
} MahjongTable;

typedef struct {
    Tiles tiles; /* the drawn one included */

    /* These two are as of the deal or the seat's last discard or kan: without the drawn tile. */
    KindSet waits;
    int8_t shanten;

    Tile drawn;      /* TILE_NONE unless it is this seat's turn after a draw */
    uint16_t claims; /* what it may do with the offer; nonzero until it has answered */
    Action answer;   /* to the offer, until all have answered; otherwise ACTION_PASS */
} MahjongHand;

typedef struct {
    Tile tiles[WALL_TILES];
    Start start;
} MahjongWall;

typedef struct {
    MahjongTable table;
    MahjongHand hands[MAHJONG_SEATS];
    MahjongWall wall;
    SeatSet to_act;
    int32_t total_points; /* scores and sticks, for the audit */
} MahjongState;

extern const Simulator mahjong_simulator;

static inline int seat_after(int seat, int steps)
{
    return (seat + steps) & (MAHJONG_SEATS - 1);
}

static inline int table_dealer(const MahjongTable *table)
{
    return table->round % MAHJONG_SEATS;
}

/* Winds are kinds: KIND_EAST and on. */
static inline int table_round_wind(const MahjongTable *table)
{
    return KIND_EAST + table->round / MAHJONG_SEATS;
}

static inline int table_seat_wind(const MahjongTable *table, int seat)
{
    return KIND_EAST + seat_after(seat, -table_dealer(table));
}

/* The kinds of which a triplet is a yaku for the seat. */
static inline KindSet table_value_kinds(const MahjongTable *table, int seat)
{
    return KINDS_DRAGONS | kind_bit(table_round_wind(table)) |
           kind_bit(table_seat_wind(table, seat));
}

static inline bool table_has_offer(const MahjongTable *table)
{
    return table->phase == PHASE_CLAIM || table->phase == PHASE_ROB;
}

/* The seat has not discarded and nobody has made a meld. */
static inline bool table_is_first_turn(const MahjongTable *table, int seat)
{
    return !table->interrupted && table->seats[seat].discarded == 0;
}

/* The kinds on which the seat cannot ron. It is furiten if it waits on any of them. */
static inline KindSet table_genbutsu(const MahjongTable *table, int seat)
{
    return table->seats[seat].discarded | table->seats[seat].passed;
}

/* Where in the wall the next live draw lies; `draws_left` more follow from there. */
static inline int table_next_draw(const MahjongTable *table)
{
    return WALL_LIVE + LIVE_DRAWS - table->draws_left - table->kans;
}

/* The last scheduled round, and the last that an extension can reach. */
static inline int rules_last_round(const MahjongRules *rules)
{
    return MAHJONG_SEATS * (rules->length + 1) - 1;
}

static inline int rules_final_round(const MahjongRules *rules)
{
    return rules_last_round(rules) + (rules->extension ? MAHJONG_SEATS : 0);
}

/* 1 to 4 by the scores; a tie goes to the lower seat. */
int scores_placement(const int32_t scores[MAHJONG_SEATS], int seat);

static inline int table_placement(const MahjongTable *table, int seat)
{
    return scores_placement(table->scores, seat);
}

/* A final score as a result, with uma and oka, in points. */
int32_t mahjong_result(const MahjongRules *rules, int32_t score, int placement);

/* Lists the tiles that are face up, and returns how many there are. */
int table_list_face_up(const MahjongTable *table, Tile list[WALL_TILES]);

/* The meld that one of the seat's legal meld actions makes. */
Meld table_meld(const MahjongTable *table, int seat, const Tiles *tiles, Action action);

/* Takes what a new meld needs out of the concealed tiles. */
void tiles_give(Tiles *tiles, const Meld *meld);

/* What may not be discarded straight after a chi or pon. */
static inline KindSet meld_bans(const Meld *meld)
{
    KindSet called = kind_bit(tile_kind(meld->called));

    /* The two own tiles would also have made a run with the kind beyond their far end. */
    KindSet lowest = kinds_if(meld->type == MELD_CHI, kind_bit(meld->kind));
    KindSet far_end = (called & lowest) << 3 | (called & lowest << 2) >> 3;
    return called | (far_end & KINDS_OF_SUIT(kind_suit(meld->kind)));
}
