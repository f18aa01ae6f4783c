// `pinion convert` on a town of many kinds of shape, with a patch for every twenty.
#include "bench.h"

#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char** environ;

enum {
    PLOT = 10, // units a side
    SHAPES_FOR_A_PATCH = 20,
};

static const char* const drawing_path = BUILD_FOLDER "/town.svg";
static const char* const model_path = BUILD_FOLDER "/town.obj";

static void write_shape(FILE* file, int index, int columns)
{
    static const char* const kinds[] = {
        "rect width='8' height='6' inkscape:label='h=3 #houses'",
        "circle cx='4' cy='4' r='3' fill='tan' inkscape:label='h=6 e=(0.7,1)(1,0)'",
        "path d='M0 0h8v8H0zm2 2v4h4V2z' inkscape:label='h=2 #yards'",
        "path d='M0 4C0 0 8 0 8 4S0 9 0 4z' style='fill:#4080c0' inkscape:label='h=0.2'",
        "polyline points='0,0 4,0 8,0 8,7 1,8' fill='none' stroke='gray' stroke-width='0.6'",
    };
    fprintf(file, "<%s transform='translate(%d %d) rotate(%d 4 4)'/>\n", kinds[index % 5],
            index % columns * PLOT, index / columns * PLOT, index * 7 % 90);
}

static void write_drawing(int size)
{
    FILE* file = fopen(drawing_path, "w");
    if (!file) {
        give_up("cannot write the drawing");
    }
    int columns = (int)ceil(sqrt(size));
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' "
            "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' "
            "viewBox='0 0 %d %d'>\n",
            columns * PLOT, columns * PLOT);
    for (int i = 0; i < size; i++) {
        write_shape(file, i, columns);
    }
    for (int i = 0; i < size / SHAPES_FOR_A_PATCH; i++) {
        int plot = i * SHAPES_FOR_A_PATCH + i * 7 % SHAPES_FOR_A_PATCH;
        fprintf(file, "<circle cx='%d' cy='%d' r='15' inkscape:label='%s'/>\n", plot % columns * PLOT,
                plot / columns * PLOT, i % 2 ? "vpatch h=4 color=#ff8000" : "spatch y=-1 except=(#yards)");
    }
    fputs("</svg>\n", file);
    fclose(file);
}

static int count_objects(void)
{
    FILE* file = fopen(model_path, "r");
    int count = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);) {
        count += strncmp(line, "o ", 2) == 0;
    }
    if (file) {
        fclose(file);
    }
    return count;
}

measurement pinion_town(int size)
{
    write_drawing(size);
    const char* const command[] = {PINION_PROGRAM, "convert", drawing_path, model_path, NULL};
    double start = milliseconds_now();
    pid_t child;
    int status;
    if (posix_spawn(&child, command[0], NULL, NULL, (char* const*)command, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0) {
        give_up("the drawing was not converted");
    }
    measurement result = {milliseconds_now() - start};
    result.result = count_objects();
    remove(model_path);
    return result;
}

measurement town_budget(int size)
{
    return (measurement){size * 0.2, size};
}
