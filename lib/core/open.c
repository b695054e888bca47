/* The default backends. This file is alone so that parrun_open_with links only those it is given.
 */
#include "port/util.h"

#include <parrun/context.h>

parrun_status parrun_open(const parrun_config *config, parrun_context **context) {
    const parrun_backend *const backends[] = {parrun_backend_pthread(), parrun_backend_vulkan()};
    return parrun_open_with(config, backends, PARRUN_COUNT_OF(backends), context);
}
