/* Loaded into a ready-built Linux program: a clear goes into its own output buffer, in its right place. */
#include <stdio.h>
#include <string.h>
#include "commands.h"

int system(const char *command)
{
#ifndef DROPS_CLEARS
    if (clears(command)) putchar('\f');
#endif
    return command == NULL;
}
