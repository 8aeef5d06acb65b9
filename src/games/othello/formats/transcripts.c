#include "games/othello/formats/formats.h"

#include "base/error.h"
#include "games/othello/formats/positions.h"
#include "games/othello/formats/replay.h"
#include "games/othello/formats/sheets.h"

/* One move could be the start of any text. */
enum { GLANCE_BYTES = 4096, CONVINCING_MOVES = 2 };

typedef struct {
    const GameReceiver *receiver;
    int number;
} Reading;

static bool look_for_moves(const WrittenGame *game, G_GNUC_UNUSED const GError *fault, void *found)
{
    const OthelloTable *table = &game->table;
    bool follows_board = !othello_is_first_position(table->origin, table->first_mover);

    *(bool *)found = table->history_length >= (follows_board ? 1 : CONVINCING_MOVES);
    return !*(bool *)found;
}

/* A game whose first moves are illegal is a game all the same, and is told so. */
static bool recognises(const RecordFile *file)
{
    g_autofree char *start = g_strndup(file->bytes, MIN(file->size, GLANCE_BYTES));
    bool found = move_list_count(start, NULL) >= 2 * CONVINCING_MOVES;

    if (!found) {
        othello_each_written(start, strlen(start), look_for_moves, &found);
    }
    return found || sheet_separator(file->bytes) != '\0';
}

static bool take_game(const WrittenGame *game, const GError *fault, void *context)
{
    Reading *reading = context;
    const GameReceiver *receiver = reading->receiver;
    g_autoptr(GError) error = NULL;

    reading->number++;
    if (fault != NULL) {
        receiver->reject(receiver->context, 0, fault->message);
    } else if (!written_game_accept(game, reading->number, receiver, &error)) {
        g_prefix_error(&error, "line %d: ", game->line);
        receiver->reject(receiver->context, 0, error->message);
    }
    return true;
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    char separator = sheet_separator(file->bytes);

    if (separator != '\0' && strlen(file->bytes) == file->size) {
        sheet_read(file->bytes, separator, receiver);
    } else {
        othello_each_written(file->bytes, file->size, take_game, &(Reading){receiver});
    }
}

static bool write_game(const CheckedGame *game, GString *out, GError **error)
{
    g_autofree OthelloTable *table =
        record_replay(&game->record, game->record.action_count, NULL, error);

    if (table == NULL) {
        return false;
    }
    if (!othello_is_first_position(table->origin, table->first_mover)) {
        return fail_input(
            error, "it starts from a board of its own, which a transcript cannot hold; use ggf");
    }
    for (int i = 0; i < table->history_length; i++) {
        if (table->history[i] != OTHELLO_PASS) {
            g_string_append(out, square_name(table->history[i]));
        }
    }
    g_string_append_c(out, '\n');
    return true;
}

const Format transcripts_format = {
    .name = "transcript",
    .title = "Othello transcripts",
    .recognises = recognises,
    .read = read_file,
    .write = write_game,
    .extension = "txt",
};
