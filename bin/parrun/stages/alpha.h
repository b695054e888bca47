/* Steps that take an image's alpha out before a stage, and put it back after it. */
#ifndef STAGES_ALPHA_H
#define STAGES_ALPHA_H

#include "stream/flow.h"

/* NULL if the stream has no alpha. */
step_t *alpha_remove_open(const layout_t *input, const media_t *media);

/* `colours` is what the stage passes on, and `scale` takes the alpha to the depth that the stage
 * has cast to. NULL if the stage has not kept the image's shape. */
step_t *alpha_restore_open(const step_t *remover, const layout_t *colours, const media_t *media,
                           double scale);

#endif
