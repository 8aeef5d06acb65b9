#include "games/registry.h"

#include "base/names.h"

const Game *registry_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (int i = 0; registered_games[i] != NULL; i++) {
        g_ptr_array_add(names, (char *)registered_games[i]->name);
    }
    g_ptr_array_add(names, NULL);

    int index = name_find("game", name, (const char *const *)names->pdata, error);
    return index < 0 ? NULL : registered_games[index];
}
