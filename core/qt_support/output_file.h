// Writes all output files atomically. Overwriting an unrelated file or writing outside the target directory
// requires user authorization.
#pragma once

#include "core/base/error.h"
#include "core/qt_support/buffered_writer.h"

#include <QStringList>

#include <functional>

namespace raygrove::inline qt_support {

struct OutputTarget {
    QString path;
    /// Input files, which are never overwritten, regardless of authorization.
    QStringList inputs;
    /// Paths that the user has specified or confirmed. The default assumes a user-specified `path`.
    QStringList authorizedPaths{path};
    /// A path not in `authorizedPaths` must resolve inside this directory, and may replace only a previous
    /// output of the same format. If empty, only authorized paths are writable.
    QString directory;
    /// Treats every path as authorized.
    bool authorizesAll = false;
};

struct OutputFormat {
    QStringList extensions; ///< Lowercase, without the leading dot.
    /// Identifies Raygrove output from its first 2 KiB. If null, a file is treated as Raygrove output if its
    /// size and modification time match the local index, or if its contents equal the new contents.
    bool (*hasSignature)(const QByteArray& header) = nullptr;
};

/// Thrown if a write requires user confirmation. Add `paths` to `OutputTarget::authorizedPaths` to allow it.
class ConfirmationRequired : public Error {
public:
    ConfirmationRequired(Text message, QStringList unconfirmedPaths)
        : Error(std::move(message)), paths(std::move(unconfirmedPaths))
    {
    }

    QStringList paths;
};

using ContentWriter = std::function<void(BufferedWriter&)>;

/// Stages multiple files and commits them together. Existing files are unmodified until commit().
class OutputTransaction {
public:
    OutputTransaction(OutputTarget target, OutputFormat format);
    OutputTransaction(const OutputTransaction&) = delete;
    ~OutputTransaction();

    /// Throws the errors that stageFile() would throw for `paths`, before their contents are computed.
    void checkPaths(const QStringList& paths) const;
    /// Writes a temporary file in the destination directory. Throws Error or ConfirmationRequired.
    void stageFile(const QString& path, const ContentWriter& writeContent);
    void commit();

private:
    struct StagedFile {
        QString path, destination, temporaryPath;
    };

    bool isAuthorized(const QString& path) const;
    /// Returns `path` with its symbolic links resolved. Throws Error if it is unwritable regardless of
    /// authorization.
    QString resolveDestination(const QString& path) const;
    std::optional<Text> findReasonToConfirm(const QString& path, bool checksExistingFile) const;

    OutputTarget m_target;
    OutputFormat m_format;
    std::vector<StagedFile> m_stagedFiles;
};

/// Stages and commits the single file `target.path`.
void writeOutput(const OutputTarget& target, const OutputFormat& format, const ContentWriter& writeContent);
void writeOutput(const OutputTarget& target, const OutputFormat& format, const QByteArray& bytes);

} // namespace raygrove::inline qt_support
