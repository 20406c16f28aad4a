/* Hands the log to the program. */
#include "raster/base/log.h"

#include <soft9.h>

static_assert((int)SOFT9_LOG_ERROR == LOG_ERROR && (int)SOFT9_LOG_WARN == LOG_WARN && (int)SOFT9_LOG_TRACE == LOG_TRACE,
              "the public levels are the log's own");

void soft9_set_log_callback(Soft9LogCallback *callback, void *context, Soft9LogLevel level)
{
    log_set_sink(callback, context, (LogLevel)level);
}
