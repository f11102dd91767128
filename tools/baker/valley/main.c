#include "tools/baker/command.h"
#include "tools/baker/valley/bake.h"

int main(int argc, char **argv) {
    return baker_command(argc, argv,
                         "Bakes the valley's shape, forest, colours and light into FOLDER.",
                         bake_valley);
}
