// Runs independent programs, such as Poppler and ffprobe, which read exported files.
#pragma once

#include <QProcess>

namespace raygrove {

/// Returns the standard output, or nothing on a timeout.
inline QByteArray runExternalTool(const QString& program, const QStringList& arguments,
                                  const QString& workingDirectory = {})
{
    QProcess process;
    process.setWorkingDirectory(workingDirectory);
    process.start(program, arguments);
    return process.waitForFinished(120'000) ? process.readAllStandardOutput() : QByteArray();
}

/// Returns the text of each page, with its white space simplified.
inline QStringList readPdfPages(const QString& path)
{
    QStringList pages = QString(runExternalTool("pdftotext", {"-raw", path, "-"})).split('\f');
    pages.removeLast();
    for (QString& page : pages)
        page = page.simplified();
    return pages;
}

} // namespace raygrove
