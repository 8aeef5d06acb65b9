#include "review/fitted_reference.h"

FittedReference *fitted_reference_new(const LuckModel *model, const FittedReference *earlier)
{
    const Reference *reference = model->reference;
    size_t size = sizeof(FittedReference) + reference->bot->settings_size;
    FittedReference *fitted = earlier != NULL ? g_memdup2(earlier, size) : g_malloc0(size);

    if (earlier == NULL && reference->start != NULL) {
        reference->start(fitted->settings);
    }
    return fitted;
}

void fitted_reference_learn(FittedReference *fitted, const RecordCursor *at, Reveal reveal)
{
    const Game *game = at->record->game;
    const Reference *reference = game->luck->reference;
    Rng rng = rng_new(fitted->decisions);
    Choice choice;

    choice_init(&choice, game->simulator, at->state, at->seat, reveal);
    if (choice.legal_count == 1) {
        return;
    }
    fitted->decisions++;
    fitted->foreseen += actions_play_alike(game->luck, at->action,
                                           reference->bot->choose(fitted->settings, &choice, &rng));
    if (reference->learn != NULL) {
        reference->learn(fitted->settings, &choice, at->action);
    }
}

double fitted_reference_agreement(const FittedReference *fitted)
{
    return (fitted->foreseen + 2.0) / (fitted->decisions + 4);
}
