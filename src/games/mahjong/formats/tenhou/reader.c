#include "games/mahjong/formats/formats.h"

#include <expat.h>

#include "base/error.h"
#include "games/mahjong/formats/doubts.h"
#include "games/mahjong/formats/tenhou/log.h"

#define ROOT "mjloggm"

enum { GLANCE_BYTES = 65536 };

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(XML_Parser, XML_ParserFree, NULL)

typedef struct {
    XML_Parser parser;
    TenhouLog *log;
    int depth;
    GError *error;
} Parse;

static bool recognises(const RecordFile *file)
{
    static const char utf8[] = "<" ROOT;
    static const char utf16[] = "<\0m\0j\0l\0o\0g\0g\0m"; /* in either byte order */
    size_t size = MIN(file->size, GLANCE_BYTES);

    return memchr(file->bytes, '<', size) != NULL &&
           (memmem(file->bytes, size, utf8, sizeof utf8 - 1) != NULL ||
            memmem(file->bytes, size, utf16, sizeof utf16 - 1) != NULL);
}

static void start_element(void *context, const char *name, const char **attributes)
{
    Parse *parse = context;

    if (++parse->depth > TENHOU_DEPTH_LIMIT) {
        fail_input(&parse->error, "elements are nested more than %d deep", TENHOU_DEPTH_LIMIT);
    } else if (!tenhou_read_element(parse->log, name, attributes, &parse->error)) {
        g_prefix_error(&parse->error, "<%.20s>: ", name);
    }
    if (parse->error != NULL) {
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void end_element(void *context, G_GNUC_UNUSED const char *name)
{
    ((Parse *)context)->depth--;
}

/* Only there can entities be declared, and no log has one. */
static void refuse_doctype(void *context, G_GNUC_UNUSED const char *name,
                           G_GNUC_UNUSED const char *system_id, G_GNUC_UNUSED const char *public_id,
                           G_GNUC_UNUSED int has_subset)
{
    Parse *parse = context;

    fail_input(&parse->error, "a DOCTYPE, and with it any entity, is not allowed");
    XML_StopParser(parse->parser, XML_FALSE);
}

static void explain_syntax(Parse *parse)
{
    enum XML_Error code = XML_GetErrorCode(parse->parser);
    bool cut_off = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;

    /* The newest expat deprecates these for 64-bit forms, which older ones lack. */
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    fail_input(&parse->error, "the XML is %s at line %lu, column %lu (%s)",
               cut_off ? "cut off" : "damaged", XML_GetCurrentLineNumber(parse->parser),
               XML_GetCurrentColumnNumber(parse->parser) + 1, XML_ErrorString(code));
    G_GNUC_END_IGNORE_DEPRECATIONS
}

static bool parse_log(const RecordFile *file, TenhouLog *log, GError **error)
{
    if (file->size > TENHOU_SIZE_LIMIT) {
        return fail_input(error, "larger than the limit of %d MiB for a Tenhou log",
                          TENHOU_SIZE_LIMIT >> 20);
    }

    g_auto(XML_Parser) parser = XML_ParserCreate(NULL);
    Parse parse = {.parser = parser, .log = log};

    XML_SetUserData(parser, &parse);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(parser, refuse_doctype);
    if (XML_Parse(parser, file->bytes, (int)file->size, XML_TRUE) == XML_STATUS_OK) {
        return true;
    }
    if (parse.error == NULL) {
        explain_syntax(&parse);
    }
    g_propagate_error(error, parse.error);
    if (log->hand != NULL) {
        transcript_locate(log->transcript, log->transcript->hands->len - 1, log->hand->step_count,
                          error);
    }
    return false;
}

/* A log does not say when it was played, nor so which of Tenhou's past rules held. The uma shows in
 * the last place's result. */
static void detect_old_uma(Transcript *transcript)
{
    static const int old_uma[MAHJONG_SEATS] = {10, 5, -5, -10};
    MahjongRules old = transcript->rules;
    int last = 0;

    memcpy(old.uma, old_uma, sizeof old.uma);
    for (int seat = 1; seat < MAHJONG_SEATS; seat++) {
        last = transcript->scores[seat] <= transcript->scores[last] ? seat : last;
    }

    int32_t result = mahjong_result(&old, transcript->scores[last], MAHJONG_SEATS);
    if (transcript->ended && ABS(result - transcript->results[last]) < TENHOU_RESULT_UNIT) {
        transcript->rules = old;
    }
}

/* Nor does it say how the game was to end, and a tournament lobby may drop any rule of that. */
static bool replay_log(TenhouLog *log, const GameReceiver *receiver, GError **error)
{
    Doubts doubts = DOUBTS_OLD_TENHOU | (log->custom_rules ? DOUBT_EXTENSION | DOUBT_BUSTING : 0);
    g_autoptr(GError) cause = NULL;

    if (!log->custom_rules) {
        detect_old_uma(log->transcript);
    } else if (!mahjong_game.check_rules(&log->transcript->rules, error)) {
        g_prefix_error(error, "this lobby's rules are not supported: ");
        return false;
    }
    return replay_with_doubts(log->transcript, doubts, receiver, 0, &cause) ||
           fail_input(error, "%s%s", cause->message,
                      log->custom_rules ? "; this lobby may have rules of its own" : "");
}

static void read_log(const RecordFile *file, const GameReceiver *receiver)
{
    g_autoptr(Transcript) transcript = transcript_new();
    TenhouLog log = {transcript};
    g_autoptr(GError) error = NULL;

    if (!parse_log(file, &log, &error) || !replay_log(&log, receiver, &error)) {
        receiver->reject(receiver->context, 0, error->message);
    }
}

const Format tenhou_format = {
    .name = "tenhou",
    .title = "Tenhou XML",
    .recognises = recognises,
    .read = read_log,
};
