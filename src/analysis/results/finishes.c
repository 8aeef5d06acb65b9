#include "analysis/results/finishes.h"

#include "stats/chance.h"

G_STATIC_ASSERT((int)MAX_SEATS <= (int)RANKING_MOST_ENTRANTS);

void finishes_add(GArray *finishes, const Game *game, const GameResult *result)
{
    Ranking ranking = {.block = (uint32_t)result->block};
    int seats = game->simulator->seats;

    if (result->ending == ENDING_CUT_SHORT) {
        return;
    }
    for (int seat = 0; seat < seats; seat++) {
        ranking.players[seat] = result->players[seat];
        ranking.places[seat] = CLAMP(result->tallies.counts[seat][TALLY_PLACEMENT], 1, seats);
    }
    g_array_append_val(finishes, ranking);
}

static void add_meeting(Meetings *meetings, int lead)
{
    meetings->ahead += lead > 0;
    meetings->level += lead == 0;
    meetings->behind += lead < 0;
    meetings->leads[LEAD_REACH + lead]++;
}

/* Each player's mean place in steps, at the first seat that it holds; 0 at any other. */
static void find_mean_places(const Ranking *ranking, int places[MAX_SEATS])
{
    int held[MAX_SEATS] = {0};

    for (int seat = 0; seat < MAX_SEATS && ranking->places[seat] > 0; seat++) {
        int first = 0;

        while (ranking->players[first] != ranking->players[seat]) {
            first++;
        }
        places[first] += ranking->places[seat] * LEAD_STEPS_PER_PLACE;
        held[first]++;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        places[seat] = held[seat] > 1 ? places[seat] / held[seat] : places[seat];
    }
}

Meetings *finishes_meetings(const GArray *finishes, const int *slots, int count)
{
    Meetings *meetings = g_new0(Meetings, count * count);

    for (guint i = 0; i < finishes->len; i++) {
        const Ranking *ranking = &g_array_index(finishes, Ranking, i);
        int places[MAX_SEATS] = {0};

        find_mean_places(ranking, places);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            int a = slots[ranking->players[seat]];

            for (int other = 0; places[seat] > 0 && a < count && other < MAX_SEATS; other++) {
                int b = slots[ranking->players[other]];

                if (other != seat && places[other] > 0 && b < count) {
                    add_meeting(&meetings[a * count + b], places[other] - places[seat]);
                }
            }
        }
    }
    return meetings;
}

int64_t meetings_games(const Meetings *meetings)
{
    return meetings->ahead + meetings->level + meetings->behind;
}

double meetings_total_lead(const Meetings *meetings)
{
    double total = 0;

    for (int lead = -LEAD_REACH; lead <= LEAD_REACH; lead++) {
        total += lead * meetings->leads[LEAD_REACH + lead];
    }
    return total;
}

double meetings_upset_chance(const Meetings *meetings, int games)
{
    int weaker_sign = meetings_total_lead(meetings) > 0 ? -1 : 1;
    double leads[G_N_ELEMENTS(meetings->leads)];

    for (int lead = -LEAD_REACH; lead <= LEAD_REACH; lead++) {
        leads[LEAD_REACH + lead] = meetings->leads[LEAD_REACH + weaker_sign * lead];
    }
    return chance_sum_positive(leads, LEAD_REACH, games);
}
