#include "core/qt_support/output_file.h"

#include "core/qt_support/local_index.h"
#include "core/qt_support/translation.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QUuid>

#include <filesystem>

namespace raygrove::inline qt_support {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwWriteError(const QString& path, const Text& cause)
{
    throw Error(Text::tr("%1 cannot be written: %2").arg(toText(path)).arg(cause));
}

/// Resolves all symbolic links in `path`, including a dangling chain.
fs::path resolveLinks(const QString& path)
try {
    fs::path resolvedPath = fs::weakly_canonical(fs::absolute(QFile(path).filesystemFileName()));
    constexpr int maxLinkCount = 40;
    for (int linkCount = 0; fs::is_symlink(resolvedPath); ++linkCount) {
        if (linkCount == maxLinkCount)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        resolvedPath = fs::weakly_canonical(resolvedPath.parent_path() / fs::read_symlink(resolvedPath));
    }
    return resolvedPath;
} catch (const std::system_error& error) {
    throwWriteError(path, Text::fromLiteral(error.code().message()));
}

bool isInsideDirectory(const fs::path& path, const fs::path& directory)
{
    const fs::path relativePath = path.lexically_relative(directory);
    return !relativePath.empty() && *relativePath.begin() != "..";
}

/// Also true for hard links.
bool isSameFile(const QString& first, const QString& second)
{
    std::error_code ignoredError;
    return fs::equivalent(QFile(first).filesystemFileName(), QFile(second).filesystemFileName(),
                          ignoredError);
}

bool haveEqualContents(const QString& firstPath, const QString& secondPath)
{
    QFile first(firstPath);
    QFile second(secondPath);
    bool areEqual =
        first.open(QIODevice::ReadOnly) && second.open(QIODevice::ReadOnly) && first.size() == second.size();
    for (qint64 offset = 0; areEqual && offset < first.size(); offset += 1 << 20)
        areEqual = first.read(1 << 20) == second.read(1 << 20);
    return areEqual;
}

QString formatFileStamp(const QString& path)
{
    const QFileInfo file(path);
    return QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

bool isPreviousOutput(const QString& destination, const OutputFormat& format)
{
    if (!format.hasSignature)
        return readLocalIndex("outputs", destination).contains(formatFileStamp(destination));
    QFile file(destination);
    return file.open(QIODevice::ReadOnly) && format.hasSignature(file.read(2048));
}

} // namespace

OutputTransaction::OutputTransaction(OutputTarget target, OutputFormat format)
    : m_target(std::move(target)), m_format(std::move(format))
{
}

OutputTransaction::~OutputTransaction()
{
    for (const StagedFile& file : m_stagedFiles)
        QFile::remove(file.temporaryPath);
}

bool OutputTransaction::isAuthorized(const QString& path) const
{
    return m_target.authorizesAll || m_target.authorizedPaths.contains(path);
}

QString OutputTransaction::resolveDestination(const QString& path) const
{
    const QFileInfo destination(resolveLinks(path));
    if (std::ranges::any_of(m_target.inputs, [&](const QString& input) { return isSameFile(input, path); }))
        throwWriteError(path, Text::tr("it is also an input file"));
    // Check both extensions, since a symbolic link with a valid extension can point to any file.
    for (const QFileInfo& file : {QFileInfo(path), destination})
        if (!m_format.extensions.contains(file.suffix().toLower()))
            throwWriteError(path, Text::tr("the extension of \"%1\" must be one of: %2")
                                      .arg(toText(file.fileName()))
                                      .arg(toText(m_format.extensions.join(", "))));
    if (!destination.dir().exists())
        throwWriteError(path, Text::tr("its directory does not exist"));
    if (destination.exists() && !destination.isFile())
        throwWriteError(path, Text::tr("it is not a regular file"));
    if (destination.exists() && !destination.isWritable())
        throwWriteError(path, Text::tr("it is read-only"));
    return destination.filePath();
}

std::optional<Text> OutputTransaction::findReasonToConfirm(const QString& path, bool checksExistingFile) const
{
    const QString destination = resolveDestination(path);
    if (isAuthorized(path))
        return std::nullopt;
    const bool replacesForeignFile =
        checksExistingFile && QFileInfo::exists(destination) && !isPreviousOutput(destination, m_format);
    if (m_target.directory.isEmpty() ||
        !isInsideDirectory(resolveLinks(path), resolveLinks(m_target.directory))) {
        const Text pattern = QFileInfo::exists(destination)
                                 ? Text::tr("%1 is outside the graph's directory, and would be replaced.")
                                 : Text::tr("%1 is outside the graph's directory.");
        return pattern.arg(toText(destination));
    }
    if (replacesForeignFile)
        return Text::tr("%1 would be replaced, and is not a previous Raygrove output of this format.")
            .arg(toText(destination));
    return std::nullopt;
}

void OutputTransaction::checkPaths(const QStringList& paths) const
{
    std::optional<Text> firstReason;
    QStringList unconfirmedPaths;
    for (const QString& path : paths) {
        // Without `hasSignature`, defer the existing-file check to stageFile(), which compares the contents.
        if (const std::optional<Text> reason = findReasonToConfirm(path, m_format.hasSignature != nullptr)) {
            firstReason = firstReason.value_or(*reason);
            unconfirmedPaths += path;
        }
    }
    if (firstReason)
        throw ConfirmationRequired(unconfirmedPaths.size() == 1
                                       ? *firstReason
                                       : Text::tr("%1 Additional files that require confirmation: %2.")
                                             .arg(*firstReason)
                                             .arg(unconfirmedPaths.size() - 1),
                                   unconfirmedPaths);
}

void OutputTransaction::stageFile(const QString& path, const ContentWriter& writeContent)
{
    checkPaths({path});
    const QString destination = resolveDestination(path);
    const QString temporaryPath =
        QFileInfo(destination).dir().filePath(".raygrove-" + QUuid::createUuid().toString(QUuid::Id128));
    m_stagedFiles.push_back({path, destination, temporaryPath});
    try {
        // QSaveFile syncs the data, and leaves no partial file if the process is killed during the write.
        QSaveFile file(temporaryPath);
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            throw Error(toText(file.errorString()));
        if (QFileInfo::exists(destination))
            file.setPermissions(QFile::permissions(destination));
        BufferedWriter writer(file);
        writeContent(writer);
        writer.flush();
        if (!file.commit())
            throw Error(toText(file.errorString()));
    } catch (const Error& error) {
        throwWriteError(path, error.message());
    }
    if (const std::optional<Text> reason = findReasonToConfirm(path, true);
        reason && !haveEqualContents(destination, temporaryPath))
        throw ConfirmationRequired(*reason, {path});
}

void OutputTransaction::commit()
{
    for (const StagedFile& file : m_stagedFiles) {
        std::error_code error;
        fs::rename(QFile(file.temporaryPath).filesystemFileName(),
                   QFile(file.destination).filesystemFileName(), error);
        if (error)
            throwWriteError(file.path, Text::fromLiteral(error.message()));
        if (!m_format.hasSignature)
            writeLocalIndex("outputs", file.destination, {formatFileStamp(file.destination)});
    }
    m_stagedFiles.clear();
}

void writeOutput(const OutputTarget& target, const OutputFormat& format, const ContentWriter& writeContent)
{
    OutputTransaction transaction(target, format);
    transaction.stageFile(target.path, writeContent);
    transaction.commit();
}

void writeOutput(const OutputTarget& target, const OutputFormat& format, const QByteArray& bytes)
{
    writeOutput(target, format, [&](BufferedWriter& writer) { writer.write(bytes); });
}

} // namespace raygrove::inline qt_support
