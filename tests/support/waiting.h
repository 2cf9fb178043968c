// Assertions that process events until their condition holds.
#pragma once

#include <QTest>

/// Timeout for all waits; long enough to avoid spurious failures under CPU load.
inline constexpr int waitTimeoutMs = 120'000;
// Unlike QTRY_VERIFY, these macros do not re-evaluate the condition after it becomes true.
#define WAIT_VERIFY(condition)                                                                               \
    QVERIFY2(QTest::qWaitFor([&] { return bool(condition); }, waitTimeoutMs), #condition)
#define WAIT_COMPARE(actual, expected)                                                                       \
    do {                                                                                                     \
        if (!QTest::qWaitFor([&] { return (actual) == (expected); }, waitTimeoutMs))                         \
            QCOMPARE(actual, expected);                                                                      \
    } while (false)
