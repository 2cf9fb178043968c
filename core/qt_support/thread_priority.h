// Scheduling priorities that keep the GUI thread from waiting for a core.
#pragma once

namespace raygrove::inline qt_support {

/// Makes lowerWorkerPriority() take effect in this process. Call it on the GUI thread, after constructing the
/// application and before starting any worker. Further calls do nothing.
void enableLowWorkerPriority();

/// Gives the calling thread a lower priority than the GUI thread. The threads that it starts, such as
/// oneTBB's workers, inherit that priority. Does nothing until enableLowWorkerPriority() has been called.
void lowerWorkerPriority();

} // namespace raygrove::inline qt_support
