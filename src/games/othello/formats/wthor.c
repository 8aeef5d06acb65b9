#include "games/othello/formats/formats.h"

#include "base/error.h"
#include "base/file.h"
#include "games/othello/formats/replay.h"

enum { NAME_SIZE = 20, MOVE_COUNT = 60 };

/* Numbers of several bytes have the lowest first. */
typedef struct {
    uint8_t century, year, month, day;
    uint8_t game_count[4];
    uint8_t name_count[2];
    uint8_t year_played[2];
    uint8_t board_size; /* 0 also means 8 */
    uint8_t holds_puzzles;
    uint8_t perfect_from, reserved;
} Header;

typedef struct {
    uint8_t event[2];
    uint8_t players[OTHELLO_SEATS][2];
    uint8_t black_score, perfect_black_score;
    uint8_t moves[MOVE_COUNT]; /* ten times the row plus the column; zeros pad a short game */
} Entry;

static size_t read_number(const uint8_t *bytes, int count)
{
    return count == 0 ? 0 : bytes[0] | read_number(bytes + 1, count - 1) << 8;
}

static bool recognises(const RecordFile *file)
{
    const Header *header = (const Header *)file->bytes;

    /* Lists of players and events share the header, and the folder, with game files. */
    if (file->size >= sizeof *header && read_number(header->name_count, 2) > 0 &&
        header->holds_puzzles == 0) {
        return false;
    }
    return file->size >= offsetof(Header, game_count) && header->century >= 19 &&
           header->century <= 21 && header->year < 100 && header->month <= 12 && header->day <= 31;
}

static bool check_header(const RecordFile *file, GError **error)
{
    const Header *header = (const Header *)file->bytes;

    if (file->size < sizeof *header) {
        return fail_input(error, "the file ends inside its header");
    }
    if (header->holds_puzzles != 0) {
        return fail_input(error, "this WTHOR file holds puzzles, not games");
    }
    if (header->board_size != 0 && header->board_size != 8) {
        return fail_input(error, "the board is %d squares wide, not 8", header->board_size);
    }
    return file->size > sizeof *header || fail_input(error, "the file holds no games");
}

/* NULL if there is no such file. */
static GBytes *read_names(const char *games_path)
{
    static const char *const spellings[] = {"WTHOR.JOU", "WTHOR.jou", "wthor.jou"};
    g_autofree char *folder = g_path_get_dirname(games_path);
    GBytes *names = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(spellings) && names == NULL; i++) {
        g_autofree char *path = g_build_filename(folder, spellings[i], NULL);

        names = file_read(path, sizeof(Header) + NAME_SIZE * (UINT16_MAX + 1), NULL);
    }
    return names;
}

static char *name_player(GBytes *names, size_t number)
{
    const char *listed =
        names != NULL ? g_bytes_get_region(names, NAME_SIZE, sizeof(Header) + number * NAME_SIZE, 1)
                      : NULL;
    g_autofree char *latin = g_strndup(listed, NAME_SIZE);

    if (latin == NULL || *g_strstrip(latin) == '\0') {
        return g_strdup_printf("player %zu", number);
    }
    return g_convert(latin, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

static bool replay_entry(const Entry *entry, OthelloTable *table, GError **error)
{
    int count = MOVE_COUNT;

    while (count > 0 && entry->moves[count - 1] == 0) {
        count--;
    }
    othello_replay_begin(table);
    for (int i = 0; i < count; i++) {
        int row = entry->moves[i] / 10 - 1;
        int column = entry->moves[i] % 10 - 1;

        if (row < 0 || row > 7 || column < 0 || column > 7) {
            return fail_input(error, "move %d: %d is not a square (11 to 88)", i + 1,
                              entry->moves[i]);
        }
        if (!othello_replay_action(table, 8 * row + column, error)) {
            return false;
        }
    }
    return count > 0 || fail_input(error, "the game has no moves");
}

static bool check_entry(const Entry *entry, const OthelloTable *table, CheckedGame *game,
                        GError **error)
{
    if (table->over && othello_score(table, OTHELLO_BLACK) != entry->black_score) {
        return othello_refuse_score(table, entry->black_score, error);
    }
    othello_replay_record(table, &game->record);
    return othello_replay_tally(table, false, game, error);
}

static void read_entry(const Entry *entry, int number, GBytes *names, const GameReceiver *receiver)
{
    g_autofree char *black = name_player(names, read_number(entry->players[OTHELLO_BLACK], 2));
    g_autofree char *white = name_player(names, read_number(entry->players[OTHELLO_WHITE], 2));
    g_autoptr(GError) error = NULL;
    CheckedGame game = {.names = {black, white}};
    OthelloTable table;

    if (replay_entry(entry, &table, &error) && check_entry(entry, &table, &game, &error)) {
        receiver->accept(receiver->context, number, &game);
    } else {
        receiver->reject(receiver->context, number, error->message);
    }
}

/* Reads every whole game that is there, whatever the header promises. */
static bool read_entries(const RecordFile *file, const GameReceiver *receiver, GError **error)
{
    const Header *header = (const Header *)file->bytes;
    const Entry *entries = (const Entry *)(header + 1);
    size_t promised = read_number(header->game_count, 4);
    size_t present = (file->size - sizeof *header) / sizeof *entries;
    size_t spare = (file->size - sizeof *header) % sizeof *entries;
    g_autoptr(GBytes) names = read_names(file->path);

    for (size_t i = 0; i < present; i++) {
        read_entry(&entries[i], (int)i + 1, names, receiver);
    }
    if (present < promised) {
        return fail_input(error, "the file ends after %zu of its %zu games", present, promised);
    }
    if (present > promised || spare > 0) {
        return fail_input(error, "the file goes on after the %zu games that its header counts",
                          promised);
    }
    return true;
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    g_autoptr(GError) error = NULL;

    if (!check_header(file, &error) || !read_entries(file, receiver, &error)) {
        receiver->reject(receiver->context, 0, error->message);
    }
}

const Format wthor_format = {
    .name = "wthor",
    .title = "WTHOR",
    .recognises = recognises,
    .read = read_file,
};
