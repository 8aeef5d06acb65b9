#include "games/mahjong/formats/json_games.h"

#include "base/error.h"
#include "base/memo.h"
#include "games/mahjong/formats/json_shapes.h"

/* Other readers ignore a key that they do not know. */
#define RULES_KEY "magure_rules"

enum { GLANCE_BYTES = 65536, LONGEST_REMEMBERED = 160, MOST_REMEMBERED = 8192 };

/* What a thread has seen of a dialect that has summaries. */
typedef struct {
    Memo *summaries;
    JsonShapes *shapes;
} Seen;

typedef struct {
    const JsonDialect *dialect;
    const GameReceiver *receiver;
    const Seen *seen; /* NULL if the dialect has no summaries */
    JsonSeries series;
    JsonGame game; /* without a transcript while what is left of a faulty game goes by */
    int number;    /* of the latest game */
    bool headless; /* it began with the file, and not with an object that begins a game */
} Reader;

bool json_games_glance(const RecordFile *file, const char *key)
{
    return json_series_begins(file->bytes) &&
           memmem(file->bytes, MIN(file->size, GLANCE_BYTES), key, strlen(key)) != NULL;
}

static void seen_free(void *data)
{
    Seen *seen = data;

    memo_free(seen->summaries);
    json_shapes_free(seen->shapes);
    g_free(seen);
}

/* A file usually holds one game, so a thread keeps this from one file to the next. Only one dialect
 * has summaries. */
static const Seen *seen_by_thread(void)
{
    static GPrivate kept = G_PRIVATE_INIT(seen_free);

    if (g_private_get(&kept) == NULL) {
        Seen seen = {memo_new(sizeof(ObjectSummary), MOST_REMEMBERED), json_shapes_new()};

        g_private_set(&kept, g_memdup2(&seen, sizeof seen));
    }
    return g_private_get(&kept);
}

/* Reads the next object and moves past it, if it has a summary. */
static bool take_remembered(Reader *reader)
{
    JsonSeries *series = &reader->series;
    const char *last =
        memchr(series->next, '}', MIN(series->end - series->next, LONGEST_REMEMBERED));

    if (last == NULL || reader->seen == NULL || reader->game.transcript == NULL) {
        return false;
    }

    const ObjectSummary *summary =
        memo_find(reader->seen->summaries, series->next, last + 1 - series->next);
    if (summary == NULL || !reader->dialect->read_summary(&reader->game, summary)) {
        return false;
    }
    series->next = last + 1;
    return true;
}

/* The object's text runs from `text` to the reader's place, on one line. */
static void remember(const Reader *reader, const char *text, const json_t *object)
{
    size_t length = reader->series.next - text;
    ObjectSummary summary;

    if (reader->seen != NULL && length <= LONGEST_REMEMBERED &&
        memchr(text, '}', length) == text + length - 1 &&
        reader->dialect->summarise(object, &summary)) {
        memo_add(reader->seen->summaries, text, length, &summary);
    }
}

/* As json_series_take(), but the object may change at the next call. */
static json_t *parse_object(Reader *reader, GError **error)
{
    JsonSeries *series = &reader->series;
    size_t length = 0;
    json_t *object = reader->seen != NULL ? json_shapes_read(reader->seen->shapes, series->next,
                                                             json_series_room(series), &length)
                                          : NULL;

    if (object == NULL) {
        return json_series_take(series, error);
    }
    json_series_move_to(series, series->next + length);
    return json_incref(object);
}

static void drop_game(Reader *reader)
{
    g_clear_pointer(&reader->game.transcript, transcript_free);
}

/* Viewers hand out single hands, and a last one ends its game by the rules. A record that begins
 * midway stands for the game only if it has more than that hand, and states the final scores. */
static bool is_excerpt(const Transcript *transcript)
{
    if (transcript->hands->len == 0) {
        return false;
    }

    const RecordedHand *first = transcript_hand(transcript, 0);
    bool states_end = transcript->ended && !(transcript->unstated & UNSTATED_SCORES);
    return (first->round > 0 || first->honba > 0) && (transcript->hands->len == 1 || !states_end);
}

static bool replay_game(JsonGame *game, const GameReceiver *receiver, int number, GError **error)
{
    Doubts doubts = game->rules_carried ? 0 : game->doubts;

    game->transcript->excerpt = is_excerpt(game->transcript);
    if (game->end_doubtful) {
        if (replay_with_doubts(game->transcript, doubts, receiver, number, NULL)) {
            return true;
        }
        game->transcript->ended = false;
    }
    return replay_with_doubts(game->transcript, doubts, receiver, number, error);
}

/* A file's only game goes without a number. */
static void finish_game(Reader *reader, bool is_last)
{
    const GameReceiver *receiver = reader->receiver;
    int number = is_last && reader->number == 1 ? 0 : reader->number;
    g_autoptr(GError) error = NULL;

    if (reader->game.transcript != NULL && !replay_game(&reader->game, receiver, number, &error)) {
        receiver->reject(receiver->context, number, error->message);
    }
    drop_game(reader);
}

static bool take_object(Reader *reader, const json_t *object, GError **error)
{
    JsonGame *game = &reader->game;
    bool begins = reader->dialect->begins_game(game->transcript != NULL ? game : NULL, object);
    bool first = begins || reader->number == 0;

    /* What came before was only a greeting. */
    if (begins && reader->headless && game->transcript != NULL &&
        game->transcript->hands->len == 0) {
        drop_game(reader);
        reader->number--;
    }
    if (first) {
        finish_game(reader, false);
        reader->number++;
        reader->headless = !begins;
        *game = (JsonGame){.transcript = transcript_new(), .doubts = DOUBTS_ALL};
    }
    return game->transcript == NULL || reader->dialect->read(game, object, first, error);
}

void json_games_read(const RecordFile *file, const JsonDialect *dialect,
                     const GameReceiver *receiver)
{
    Reader reader = {.dialect = dialect,
                     .receiver = receiver,
                     .seen = dialect->summarise != NULL ? seen_by_thread() : NULL,
                     .series = json_series_of(file)};
    bool quiet = false; /* the damage has been reported, and no game has begun since */

    while (json_series_find(&reader.series)) {
        if (take_remembered(&reader)) {
            continue;
        }

        int line = reader.series.line;
        const char *text = reader.series.next;
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) object = parse_object(&reader, &error);

        if (object != NULL && reader.series.line == line) {
            remember(&reader, text, object);
        }
        if (object == NULL && reader.game.transcript != NULL && reader.game.transcript->ended) {
            finish_game(&reader, false);
        }
        if (object != NULL && take_object(&reader, object, &error)) {
            quiet &= reader.game.transcript == NULL;
        } else if (object != NULL || !quiet) {
            g_prefix_error(&error, "line %d: ", line);
            receiver->reject(receiver->context, 0, error->message);
            reader.number += reader.game.transcript == NULL;
            drop_game(&reader);
            quiet = object == NULL;
        }
    }
    finish_game(&reader, true);
}

bool json_game_read_header(JsonGame *game, const json_t *object, const char *names_key,
                           GError **error)
{
    const json_t *rules = json_object_get(object, RULES_KEY);
    Transcript *transcript = game->transcript;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const json_t *name = json_array_get(json_object_get(object, names_key), seat);

        if (json_string_length(name) > 0) {
            transcript->names[seat] = g_strdup(json_string_value(name));
        }
    }
    game->rules_carried = json_is_object(rules);
    if (game->rules_carried &&
        (!options_read(mahjong_game.rule_options, &transcript->rules, rules, error) ||
         !mahjong_game.check_rules(&transcript->rules, error))) {
        g_prefix_error(error, RULES_KEY ": ");
        return false;
    }
    return true;
}

void json_game_infer_start(JsonGame *game)
{
    const RecordedHand *hand = transcript_hand(game->transcript, 0);
    const int32_t *scores = hand->scores;
    MahjongRules *rules = &game->transcript->rules;
    g_autoptr(json_t) start = json_pack("{si si}", "starting_points", scores[0], "target_points",
                                        MAX(scores[0], rules->target_points));

    if (!game->rules_carried && hand->round == 0 && hand->honba == 0 && scores[1] == scores[0] &&
        scores[2] == scores[0] && scores[3] == scores[0]) {
        options_read(mahjong_game.rule_options, rules, start, NULL);
    }
}

void json_game_write_header(GString *out, const CheckedGame *game, const char *names_key)
{
    g_autoptr(json_t) header = json_pack("{s[] s{}}", names_key, RULES_KEY);

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        json_array_append_new(json_object_get(header, names_key),
                              json_from_text(game->names[seat]));
    }
    options_write(mahjong_game.rule_options, game->record.rules,
                  json_object_get(header, RULES_KEY));

    g_autofree char *members = json_dumps(header, JSON_COMPACT | JSON_EMBED);
    g_string_append_c(out, ',');
    g_string_append(out, members);
}
