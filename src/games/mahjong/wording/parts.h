/* What mahjong's wording is made of. Private to this folder. */
#pragma once

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/state.h"
#include "games/wording.h"

/* fields.c */
extern const Field mahjong_fields[];
void mahjong_append_tiles(const Tile *tiles, int count, const Phrases *phrases, GString *out);

/* state.c */
json_t *mahjong_state_to_json(const Choice *choice, bool whole);

/* moves.c */
bool mahjong_is_offered(const Choice *choice, Action action);
void mahjong_name_move(const Choice *choice, Action action, const Phrases *phrases,
                       char name[MOVE_NAME_SIZE]);
int mahjong_read_move(const Choice *choice, const char *text);

/* facts.c */
extern const char *const mahjong_fact_names[];
void mahjong_find_facts(const Choice *choice, const Action *moves, int count, FactRow *rows);

/* Keys of phrases.ini, by MeldType and by MahjongPhase. */
extern const char *const mahjong_meld_keys[];
extern const char *const mahjong_situation_keys[];

static inline const MahjongTable *choice_table(const Choice *choice)
{
    return choice->view.public_part;
}

static inline const MahjongHand *choice_hand(const Choice *choice)
{
    return choice->view.hands[choice->view.seat];
}

static inline Meld choice_meld(const Choice *choice, Action action)
{
    return table_meld(choice_table(choice), choice->view.seat, &choice_hand(choice)->tiles, action);
}

/* A stretch of the wall that marked tiles show. */
typedef struct {
    const char *key;
    const Tile *tiles;
    int count;
} WallPart;

enum { WALL_PARTS = 4 };

/* The view must show the wall. */
void mahjong_wall_parts(const View *view, WallPart parts[WALL_PARTS]);
