// Runs a Qt Test class from the test driver generated for its directory.
#pragma once

#include <QApplication>
#include <QTest>

#include <clocale>

#include <QCoreApplication>
#include <QGuiApplication>
#include <QTemporaryDir>
#include <tbb/global_control.h>

template <>
inline char* QTest::toString(const std::string& text)
{
    return qstrdup(text.c_str());
}

namespace raygrove {

/// `Application` is QGuiApplication for a test that paints, and QApplication for one with widgets.
template <class Test, class Application = QCoreApplication>
int runTest(int argc, char** argv)
{
    if constexpr (std::is_same_v<Application, QGuiApplication>)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // Isolates the local index of this process and its child processes in a temporary directory.
    const QTemporaryDir dataDirectory;
    qputenv("XDG_DATA_HOME", dataDirectory.path().toUtf8());
    const Application application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // NOLINT(concurrency-mt-unsafe): no other thread runs yet
#ifdef __SANITIZE_THREAD__
    // oneTBB is not instrumented, so every task that a worker steals would be reported as a race.
    const tbb::global_control serialLoops(tbb::global_control::max_allowed_parallelism, 1);
#endif
    Test test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace raygrove
