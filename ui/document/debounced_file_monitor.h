// Watches files and directories, and reports a burst of changes once.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <functional>

namespace raygrove::inline ui {

/// An external program may modify a file many times during one save.
class DebouncedFileMonitor : public QFileSystemWatcher {
public:
    explicit DebouncedFileMonitor(std::function<void()> onChanged)
    {
        m_timer.setSingleShot(true);
        m_timer.setInterval(250);
        connect(this, &QFileSystemWatcher::fileChanged, this, &DebouncedFileMonitor::scheduleCallback);
        connect(this, &QFileSystemWatcher::directoryChanged, this, &DebouncedFileMonitor::scheduleCallback);
        connect(&m_timer, &QTimer::timeout, this, std::move(onChanged));
    }

    /// Calls `onChanged` after the debounce interval.
    void scheduleCallback() { m_timer.start(); }
    QStringList getWatchedPaths() const { return files() + directories(); }

private:
    QTimer m_timer;
};

} // namespace raygrove::inline ui
