/* Whatever a reader accepts must replay, and survive being written and read again. */
#include "fuzz/targets.h"
#include "games/mahjong/sample_log.h"
#include "games/registry.h"
#include "support/played_game.h"

enum { SEEDED_DEALS = 12, ACTIONS_PER_DEAL = 25 };

static void check_game(const Format *format, const CheckedGame *game)
{
    Tallies tallies;

    g_assert_true(record_tally(&game->record, &tallies, NULL));
    /* An excerpt may reach the end of its game, and has no placements all the same. */
    bool is_excerpt = game->cut_short && tallies.counts[0][TALLY_PLACEMENT] > 0;
    g_assert_true(game->forfeited || is_excerpt ||
                  memcmp(&tallies, &game->tallies, sizeof tallies) == 0);
    for (int seat = 0; seat < game->record.game->simulator->seats; seat++) {
        g_assert_true(*game->names[seat] != '\0' && g_utf8_validate(game->names[seat], -1, NULL));
    }
    /* A transcript holds neither a forfeit nor a board of its own. */
    bool fits = !g_str_equal(format->name, "transcript") ||
                (!game->forfeited && game->record.start.position_size == 0);
    if (format->write != NULL && !game->cut_short && fits) {
        g_autofree char *text = format_write_text(format, game);
        g_autoptr(Findings) again = format_read_text(format, text, strlen(text));

        g_assert_cmpstr(again->reasons->len > 0 ? again->reasons->pdata[0] : NULL, ==, NULL);
        g_assert_cmpuint(again->games->len, ==, 1);
        g_assert_cmpmem(&((CheckedGame *)again->games->pdata[0])->tallies, sizeof tallies,
                        &game->tallies, sizeof tallies);
    }
}

static void read_records(const FuzzTarget *target, const char *text, size_t size)
{
    if (size > 0 && target->format->recognises(&(RecordFile){"record", text, size})) {
        /* The same bytes serve as the list of players' names. */
        if (g_str_equal(target->name, "wthor")) {
            fuzz_write_file("WTHOR.JOU", text, size);
        }

        g_autoptr(Findings) findings = format_read_text(target->format, text, size);

        for (guint i = 0; i < findings->games->len; i++) {
            check_game(target->format, findings->games->pdata[i]);
        }
    }
}

static const Game *find_owner(const Format *wanted)
{
    for (const Game *const *game = registered_games;; game++) {
        for (const Format *const *format = (*game)->formats; format && *format; format++) {
            if (*format == wanted) {
                return *game;
            }
        }
    }
}

/* Games of rising length, the last one whole; every other one leaves its rules to be found. */
static void seed_by_writing(const Format *format, GPtrArray *seeds)
{
    const Game *game = find_owner(format);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);

    for (int deal = 1; deal <= SEEDED_DEALS; deal++) {
        g_autoptr(PlayedGame) played =
            played_game_new(game, rules, deal, 1 + deal % 3 * 4,
                            deal < SEEDED_DEALS ? deal * ACTIONS_PER_DEAL : G_MAXINT);
        g_autofree char *written = format_write_text(format, &played->game);
        g_autoptr(GString) text = g_string_new(written);

        g_string_replace(text, "magure_rules", deal % 2 == 0 ? "other" : "magure_rules", 1);
        fuzz_add_text(seeds, text->str);
    }
}

static void seed_records(const FuzzTarget *target, GPtrArray *seeds)
{
    /* A header, and Black's quickest wipe-out. */
    static const uint8_t wthor[16 + 68] = {20, 24, 1,  1,  1,  [12] = 8, [22] = 64, 64, 65,
                                           46, 35, 66, 57, 64, 75,       56,        53};

    if (target->format->write != NULL) {
        seed_by_writing(target->format, seeds);
    }
    if (g_str_equal(target->name, "tenhou")) {
        char *log = sample_log(NULL);

        g_ptr_array_add(seeds, g_bytes_new_take(log, strlen(log)));
    } else if (g_str_equal(target->name, "tenhou6")) {
        size_t size = 0;
        const char *game = g_bytes_get_data(seeds->pdata[0], &size);
        g_autofree char *plain = g_strndup(game, size);
        g_autofree char *escaped = g_uri_escape_string(plain, NULL, FALSE);
        g_autofree char *link = g_strconcat("https://tenhou.net/6/#json=", escaped, NULL);

        fuzz_add_text(seeds, link);
    } else if (g_str_equal(target->name, "wthor")) {
        g_ptr_array_add(seeds, g_bytes_new_static(wthor, sizeof wthor));
    } else if (g_str_equal(target->name, "transcript")) {
        fuzz_add_text(seeds,
                      "[Black 'a']\n[Result '13-0']\n1. E6 F4\n2. E3 F6 G5 D6 E7 F5 C5 64-0\n");
        fuzz_add_text(seeds, "[Result '1-0']\n1. f5 {a\nb} (1. d3) d6 $1 2. c3\n+f5-d6: +04 10\n");
        fuzz_add_text(seeds, "Black;moves;winner\n'a;b';e6f4e3f6g5d6e7f5c5;1\n");
    } else if (g_str_equal(target->name, "sgf")) {
        fuzz_add_text(seeds, "(;GM[2]PB[a\\]]RE[B+R]AB[e4][d5]AW[dd][ee]PL[B](;B[f5])(;B[]))");
    } else if (g_str_equal(target->name, "othello-json")) {
        fuzz_add_text(seeds, "[{'players':['a',{'name':'b'}],'p':{'moves':[{'m':'f5'},'d6']}}]");
    } else if (g_str_equal(target->name, "ggf")) {
        fuzz_add_text(seeds, "1 (;GM[Othello]KM[1.5]RE[-64:r]TY[8k]B[f5/1/2]W[d6];)");
    }
}

FuzzTarget fuzz_format_target(const Format *format)
{
    return (FuzzTarget){format->name, read_records, seed_records, format};
}
