/* Temporary files, the tools that work on them, and outputs that appear whole or not at all. */
#ifndef PARCC_WORKSPACE_H
#define PARCC_WORKSPACE_H

#include "util.h"

/* A path in a private folder. Whatever is there is removed when parcc ends. */
const char *temporary_path(const char *name);

/* Where to write the file that publish_outputs will move to `path`. */
const char *draft_path(const char *path);
void publish_outputs(void);

/* The program, with any arguments, that an environment variable names, or else `usual`. */
strings tool_command(const char *variable, const char *usual);

/* Runs a command without a shell. Returns whether it succeeded, and gives what it printed. */
bool run_tool(strings command, const char **messages);

#endif
