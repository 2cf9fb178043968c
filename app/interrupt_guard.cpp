#include "app/interrupt_guard.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace raygrove::inline app {
namespace {

std::atomic<int> deferredSignal =
    0; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): set by a handler

/// A signal that the process inherited as ignored stays ignored.
void setInterruptHandler(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM})
        if (std::signal(number, handler) == SIG_IGN)
            std::signal(number, SIG_IGN);
}

} // namespace

InterruptGuard::InterruptGuard()
{
    setInterruptHandler([](int number) {
        deferredSignal = number;
        std::signal(number, SIG_DFL);
    });
}

InterruptGuard::~InterruptGuard()
{
    setInterruptHandler(SIG_DFL);
    if (isInterrupted())
        std::raise(deferredSignal);
}

bool InterruptGuard::isInterrupted()
{
    return deferredSignal != 0;
}

} // namespace raygrove::inline app
