#include "games/mahjong/formats/retelling.h"

#include "games/mahjong/rules/position.h"

static void pass_on_if_recorded(void *context, const void *data)
{
    const Sink *sink = context;
    const MahjongEvent *event = data;

    if (event->type != EVENT_GAME_END && !mahjong_event_is_made_up(event)) {
        sink->receive(sink->context, event);
    }
}

/* The simulator turns an open kan's indicator with the discard, and a record may stop before it. */
static void tell_pending_indicators(MahjongState state, const Sink *recorded)
{
    MahjongTable *table = &state.table;

    while (state.wall.start.position_size > POSITION_HEADER_SIZE && table->phase != PHASE_OVER &&
           table->indicator_count <= table->kans) {
        Tile tile = state.wall.tiles[WALL_DORA + table->indicator_count];

        table->indicators[table->indicator_count++] = tile;
        mahjong_emit(recorded, &(MahjongEvent){EVENT_DORA, &state, .tile = tile});
    }
}

MahjongState *checked_game_retell(const CheckedGame *game, const Sink *sink, GError **error)
{
    const Sink recorded = {pass_on_if_recorded, (void *)sink};
    MahjongState *state = record_replay(&game->record, game->record.action_count,
                                        game->cut_short ? &recorded : sink, error);

    if (state != NULL && game->cut_short) {
        tell_pending_indicators(*state, &recorded);
    }
    return state;
}
