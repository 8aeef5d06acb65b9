#include "games/wording.h"
#include "games/mahjong/game.h"

#include "games/mahjong/wording/parts.h"

/* A decision is of the last kind that fits it. */
enum { DISCARD, RIICHI, KAN, ABORT, TSUMO, AFTER_CALL, CALL, RON, ROB };

static const char *const kinds[] = {
    "discard", "riichi", "kan", "abort", "tsumo", "after-call", "call", "ron", "rob", NULL,
};

static int kind_of_action(Action action)
{
    if (action_is_discard(action)) {
        return action_is_riichi(action) ? RIICHI : DISCARD;
    }
    switch (action) {
    case ACTION_RON:
        return RON;
    case ACTION_TSUMO:
        return TSUMO;
    case ACTION_NINE_TERMINALS:
        return ABORT;
    default:
        return action < ACTION_CHI ? KAN : CALL;
    }
}

static int find_kind(const Choice *choice)
{
    int phase = choice_table(choice)->phase;
    int kind = phase == PHASE_ROB ? ROB : phase == PHASE_CALLED ? AFTER_CALL : DISCARD;

    for (int i = 0; i < choice->legal_count; i++) {
        kind = MAX(kind, kind_of_action(choice->legal[i]));
    }
    return kind;
}

/* Six turns each, as a river's rows. */
static const char *find_phase(const Choice *choice)
{
    enum { ROW_DRAWS = 6 * MAHJONG_SEATS };
    int drawn = LIVE_DRAWS - choice_table(choice)->draws_left;

    if (drawn <= ROW_DRAWS) {
        return "early";
    }
    return drawn <= 2 * ROW_DRAWS ? "middle" : "late";
}

static Action find_default_move(const Choice *choice)
{
    Action chosen = ACTION_PASS;
    int last = -1;

    for (int i = 0; i < choice->legal_count; i++) {
        Action action = choice->legal[i];

        if (action_is_win(action)) {
            return action;
        }
        if (action_is_discard(action) && !action_is_riichi(action)) {
            Tile tile = action_tile(action);
            int place =
                action_is_drawn(action) ? 2 * KINDS : 2 * tile_kind(tile) + !tile_is_red(tile);

            chosen = place > last ? action : chosen;
            last = MAX(last, place);
        }
    }
    return chosen;
}

const Wording mahjong_wording = {
    .folder = "games/mahjong/wording",
    .fields = mahjong_fields,
    .essential_field = "hand",
    .reveal_field = "revealed",
    .kinds = kinds,
    .kind = find_kind,
    .phase = find_phase,
    .state = mahjong_state_to_json,
    .is_offered = mahjong_is_offered,
    .name_move = mahjong_name_move,
    .read_move = mahjong_read_move,
    .default_move = find_default_move,
    .facts = mahjong_fact_names,
    .find_facts = mahjong_find_facts,
    .viewpoints = (const char *const[]){"speed", "value", "safety", "placement", NULL},
};
