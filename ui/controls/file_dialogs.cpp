// The file dialogs that field.h declares.
#include "ui/controls/field.h"

#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>

namespace raygrove::inline ui {

QString proposeOutputPath(const Document& document, const QString& nameSuffix, const QString& extension)
{
    QString namePath = document.path();
    for (const Node& node : document.graph().nodes)
        if (namePath.isEmpty() && (node.type == "mesh_file" || node.type == "sample_scene"))
            namePath = node.parameters[node.type == "mesh_file" ? "path" : "scene"].toString();
    const QFileInfo file(namePath.isEmpty() ? "untitled" : namePath);
    return file.absoluteDir().filePath(file.completeBaseName() +
                                       (nameSuffix.isEmpty() ? "" : "-" + nameSuffix) + '.' + extension);
}

QString makeFileFilter(const Text& title, const QStringList& extensions)
{
    return localize(title) + " (*." + extensions.join(" *.") + ')';
}

QString promptSavePath(QWidget* parent, const Text& title, const QString& initialPath,
                       const QStringList& extensions)
{
    QFileDialog dialog(parent, localize(title), initialPath);
    QStringList filters;
    for (const QString& extension : extensions)
        filters += makeFileFilter(toText(extension.toUpper()), {extension});
    dialog.setNameFilters(filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // Let the dialog append the extension, so that its overwrite confirmation applies to the final path.
    dialog.setDefaultSuffix(extensions.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(extensions.value(filters.indexOf(filter)));
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool chooseFile(const QString& id, Document& document, QWidget* parent)
{
    const Node* node = document.graph().find(id);
    if (!node)
        return false;
    const NodeType& type = *getRegistry().find(node->type);
    const Parameter& parameter = *type.findParameter("path");
    QString path = node->parameters["path"].toString();
    if (parameter.kind == Parameter::Kind::OutputFile) {
        const QString nameSuffix = node->type == "export" ? "figure" : node->type.section('_', -1);
        path = promptSavePath(
            parent, type.label,
            path.isEmpty() ? proposeOutputPath(document, nameSuffix, parameter.extensions.front()) : path,
            parameter.extensions);
    } else {
        path = QFileDialog::getOpenFileName(
            parent, localize(type.label),
            path.isEmpty() ? QFileInfo(proposeOutputPath(document, {}, {})).path() : path,
            makeFileFilter(type.label, parameter.extensions));
    }
    if (!path.isEmpty())
        document.setParameter({id, "path"}, path);
    return !path.isEmpty();
}

} // namespace raygrove::inline ui
