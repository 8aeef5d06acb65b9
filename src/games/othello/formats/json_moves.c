#include "games/othello/formats/formats.h"

#include "base/error.h"
#include "games/json_series.h"
#include "games/othello/formats/move_list.h"
#include "games/othello/formats/replay.h"

enum { GLANCE_BYTES = 16384 };

typedef struct {
    const GameReceiver *receiver;
    int number; /* of the latest game */
} Reader;

static json_t *own_moves(json_t *object)
{
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value) {
        if ((json_is_array(value) || json_is_string(value)) && written_field(key) == FIELD_MOVES) {
            return value;
        }
    }
    return NULL;
}

/* The object itself or the one object inside it that has the moves; NULL if it is not one game. */
static json_t *find_holder(json_t *object)
{
    json_t *holder = NULL, *value;
    const char *key;
    int count = 0;

    if (own_moves(object) != NULL) {
        return object;
    }
    json_object_foreach (object, key, value) {
        if (own_moves(value) != NULL) {
            holder = value;
            count++;
        }
    }
    return count == 1 ? holder : NULL;
}

/* A player is a name, or an object that has one. */
static const char *name_of(const json_t *player)
{
    return json_text_of(json_is_object(player) ? json_object_get(player, "name") : player);
}

/* Black is listed first, unless the players state their colours. */
static void read_players(WrittenGame *game, const json_t *players)
{
    for (int i = 0; json_array_size(players) == OTHELLO_SEATS && i < OTHELLO_SEATS; i++) {
        const json_t *player = json_array_get(players, i);
        const json_t *colour = json_object_get(player, "color");
        WrittenField seat = colour != NULL ? written_field(json_text_of(colour)) : (WrittenField)i;

        if (seat <= FIELD_WHITE) {
            written_game_set(game, seat, name_of(player), NULL);
        }
    }
}

static bool read_fields(WrittenGame *game, json_t *object, GError **error)
{
    const char *key;
    json_t *value;

    read_players(game, json_object_get(object, "players"));
    json_object_foreach (object, key, value) {
        g_autofree char *number = json_is_integer(value) ? json_to_line(value) : NULL;

        if (!written_game_set(game, written_field(key), number != NULL ? number : name_of(value),
                              error)) {
            return false;
        }
    }
    return true;
}

static const json_t *move_of(const json_t *item)
{
    static const char *const keys[] = {"m", "move", "square"};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (json_object_get(item, keys[i]) != NULL) {
            return json_object_get(item, keys[i]);
        }
    }
    return item;
}

/* A last item without a move tells how the game ended. */
static bool read_moves(WrittenGame *game, const json_t *moves, GError **error)
{
    size_t count = json_array_size(moves);

    othello_replay_begin(&game->table);
    for (size_t i = 0; i < count; i++) {
        const json_t *move = move_of(json_array_get(moves, i));

        if (!json_is_string(move) && !(json_is_object(move) && i > 0 && i + 1 == count)) {
            return fail_input(error, "item %zu of the moves is not a square, such as \"f5\"",
                              i + 1);
        }
        if (!move_list_read(game, json_text_of(move), error)) {
            return false;
        }
    }
    return move_list_read(game, json_text_of(moves), error);
}

static void read_games(Reader *reader, json_t *value)
{
    json_t *holder = find_holder(value), *member;
    g_autoptr(GError) error = NULL;
    const char *key;
    size_t index;

    if (holder == NULL) {
        json_object_foreach (value, key, member) {
            read_games(reader, member);
        }
        json_array_foreach (value, index, member) {
            read_games(reader, member);
        }
        return;
    }

    g_autofree WrittenGame *game = g_new0(WrittenGame, 1);
    reader->number++;
    if (!read_fields(game, value, &error) || !read_fields(game, holder, &error) ||
        !read_moves(game, own_moves(holder), &error) ||
        !written_game_accept(game, reader->number, reader->receiver, &error)) {
        reader->receiver->reject(reader->receiver->context, reader->number, error->message);
    }
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    JsonSeries series = json_series_of(file);
    Reader reader = {receiver};

    series.limit_advice = "; put each game on a line of its own";
    while (json_series_find(&series)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) object = json_series_take(&series, &error);

        if (object != NULL) {
            read_games(&reader, object);
        } else {
            receiver->reject(receiver->context, ++reader.number, error->message);
            json_series_move_to(&series, MAX(series.next, series.fence));
        }
    }
}

/* Its first or second line begins as JSON does, and it has a key for moves and a text that begins
 * with a move. */
static bool recognises(const RecordFile *file)
{
    g_autofree char *start = g_strndup(file->bytes, GLANCE_BYTES);
    bool has_key = false, has_move = false;

    if (!json_series_begins(start)) {
        return false;
    }
    if (*start == '[' && g_ascii_isalpha(start[1])) {
        return false; /* PGN, with a comment */
    }
    for (char *rest = start, *part; (part = strsep(&rest, "\"")) != NULL;) {
        bool whole = false;

        has_key |= written_field(part) == FIELD_MOVES;
        has_move |= move_list_count(part, &whole) > 0 && whole && g_ascii_tolower(*part) != 'p';
    }
    return has_key && has_move;
}

const Format json_moves_format = {
    .name = "othello-json",
    .title = "Othello in JSON",
    .recognises = recognises,
    .read = read_file,
};
