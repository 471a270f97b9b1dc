#include "command/command.h"

int main(int argc, char **argv) {
    return (int)topple_main(argc, argv);
}
