// Defers SIGINT and SIGTERM, so that a command can remove its temporary files first.
#pragma once

namespace raygrove::inline app {

/// The destructor raises the deferred signal. A second signal terminates the process at once.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    ~InterruptGuard();

    static bool isInterrupted();
};

} // namespace raygrove::inline app
