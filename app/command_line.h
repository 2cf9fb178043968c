// Parses the command-line arguments into a command and its options.
#pragma once

#include "app/commands/commands.h"

#include <variant>

namespace raygrove::inline app {

struct Invocation {
    int (*command)(const Options&) = openWindow;
    Options options;
    int threadCount = 0; ///< 0 selects all hardware threads.
};

/// Returns the parsed invocation, or the exit status if help or an error has been printed.
std::variant<Invocation, int> parseCommandLine(int argc, char** argv);

} // namespace raygrove::inline app
