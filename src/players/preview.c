#include "players/kind.h"

GPtrArray *player_preview(const Player *player, const Decision *decision, ProgramRunner run,
                          void *context)
{
    Preview preview = {g_ptr_array_new_with_free_func((GDestroyNotify)request_free), run, context};
    Rng unused = rng_new(0);
    Conversation conversation = {.decision = decision, .rng = &unused, .preview = &preview};

    explanation_free(player->kind->step(player, &decision->choice, &conversation).explanation);
    return preview.requests;
}
