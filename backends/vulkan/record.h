/* Turning a batch's commands into Vulkan's. */
#ifndef PARRUN_VULKAN_RECORD_H
#define PARRUN_VULKAN_RECORD_H

#include "frame.h"

/* Whether the frame can take some of the command at its end. An empty frame always can. */
bool parrun_vk_record_fits(const parrun_vk_frame *frame);

/* Records as much of that command as fits, after any barrier that it needs, and moves the end. */
VkResult parrun_vk_record_next(parrun_vk_frame *frame, parrun_vk_history *history);

#endif
