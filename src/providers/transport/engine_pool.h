/* Inside providers/: the live processes of engines; see model_new_engine(). A process starts only
 * when all that could answer are busy, so there are never more than attempts in flight have been,
 * for each seat if the dialect takes one. */
#pragma once

#include "providers/attempt.h"
#include "providers/request.h"

typedef struct EnginePool EnginePool;

EnginePool *engine_pool_new(void);

/* As transport_send(). */
void engine_pool_ask(EnginePool *pool, const Request *request, AttemptDone done, void *context);

/* Ends every process, without calling back. */
void engine_pool_free(EnginePool *pool);
