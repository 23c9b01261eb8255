#include "cli/command_line.h"

int main(int argc, char** argv) { return gamec::cli::run(argc, argv); }
