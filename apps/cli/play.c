// amble play: hands over to amble-play, which alone needs a window's libraries.
#include "commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int play_command(int argc, char **argv) {
    (void)argc;
    // The program's own name and the command's come before the arguments.
    char *own = strchr(argv[-2], '/') != NULL ? realpath(argv[-2], NULL) : NULL;
    char path[4096];
    (void)snprintf(path, sizeof path, "%.*samble-play", own != NULL ? (int)(strrchr(own, '/') + 1 - own) : 0,
                   own != NULL ? own : "");
    free(own);
    argv[-1] = path;
    execvp(path, argv - 1);
    (void)fprintf(
        stderr, "amble play: %s: %s\nThe playground needs SDL2, Dear ImGui, OpenGL and libpng; make play builds it.\n",
        path, strerror(errno));
    return EXIT_BAD_INPUT;
}
