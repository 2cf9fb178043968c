// Reads 3MF, with the colors of the materials extension, and the production extension, which slicers use to
// store each object in a separate model part.
#include "core/base/number_parsing.h"
#include "core/io/mesh/instancing.h"
#include "core/io/mesh/xml.h"
#include "core/io/mesh/zip.h"
#include "core/qt_support/translation.h"

#include <glm/gtc/color_space.hpp>

#include <QHash>
#include <QStringList>
#include <QXmlStreamAttribute>
#include <QXmlStreamAttributes>

#include <map>
#include <optional>
#include <utility>

namespace raygrove::inline io {
namespace {

double parseNumberAttribute(QStringView text)
{
    const std::string token = text.trimmed().toString().toStdString();
    const auto number = parseNumber(token);
    if (!number)
        throw Error(Text::tr("\"%1\" is not a number").arg(makeExcerpt(token)));
    return *number;
}

double getMillimetersPerUnit(QStringView unit)
{
    static const QHash<QString, double> millimeters{
        {"", 1},        {"micron", 1e-3}, {"millimeter", 1}, {"centimeter", 10},
        {"inch", 25.4}, {"foot", 304.8},  {"meter", 1000}};
    const double value = millimeters.value(unit.trimmed().toString().toLower());
    if (value == 0)
        throw Error(
            Text::tr("unknown unit \"%1\"; expected micron, millimeter, centimeter, inch, foot or meter")
                .arg(makeExcerpt(unit.toString().toStdString())));
    return value;
}

/// Resolves the namespace prefixes that are in scope at the current element.
class ThreeMfNamespaces {
public:
    void enterElement(const QXmlStreamAttributes& attributes)
    {
        QStringList& prefixes = m_declaredPrefixes.emplace_back();
        for (const QXmlStreamAttribute& attribute : attributes)
            if (const QStringView name = attribute.qualifiedName();
                name == u"xmlns" || name.startsWith(u"xmlns:"))
                m_uris[prefixes.emplace_back(name.mid(6).toString())] += attribute.value().toString();
    }

    void leaveElement()
    {
        for (const QString& prefix : std::as_const(m_declaredPrefixes.back()))
            m_uris[prefix].removeLast();
        m_declaredPrefixes.pop_back();
    }

    /// Returns an empty string if `prefix` is not declared.
    QString resolvePrefix(QStringView prefix) const
    {
        const QStringList uris = m_uris.value(prefix.toString());
        return uris.empty() ? QString() : uris.back();
    }

    /// True for the namespaces that this reader implements, and for a prefix that lacks its declaration.
    bool isSupported(QStringView prefix) const
    {
        static const QStringList supportedUris{
            "",
            "http://schemas.microsoft.com/3dmanufacturing/core/2015/02",
            "http://schemas.microsoft.com/3dmanufacturing/2013/01",
            "http://schemas.microsoft.com/3dmanufacturing/material/2015/02",
            "http://schemas.microsoft.com/3dmanufacturing/production/2015/06",
            "http://schemas.microsoft.com/3dmanufacturing/trianglesets/2021/07"};
        return supportedUris.contains(resolvePrefix(prefix));
    }

private:
    QHash<QString, QStringList> m_uris;          ///< A stack per prefix.
    std::vector<QStringList> m_declaredPrefixes; ///< Per open element.
};

class ThreeMfReader {
public:
    ThreeMfReader(const MeshSource& source, Progress& progress)
        : m_package(source.bytes), m_progress(progress)
    {
    }

    Mesh read()
    {
        m_models += findRootModel();
        for (qsizetype index = 0; index < m_models.size();) { // Parsing may append to `m_models`.
            m_model = m_models[index++];
            Progress modelProgress(m_progress, 1.0 / m_models.size());
            const QByteArray text = m_package.extractPart(m_model, m_progress);
            parse_errors::runWithLocation(toText(m_model), [&] {
                visitXmlTokens(text, modelProgress, [&](const QXmlStreamReader& xml) { visitToken(xml); });
            });
        }
        for (const auto& [key, object] : m_objects)
            if (!object.isDefined)
                throw Error(parse_errors::formatUndefinedReference(key.toStdString()));
        Mesh mesh = m_graph.composeScene(m_progress);
        mesh.up = UpAxis::Z;
        mesh.hasDeclaredUpAxis = true;
        return mesh;
    }

private:
    struct Object {
        InstanceGroup* group = nullptr;
        bool isDefined = false;
    };
    using ColorKey = std::pair<QString, int>;

    QString findRootModel()
    {
        Progress unusedProgress;
        for (const XmlElement& element :
             parseXmlTree(m_package.extractPart("_rels/.rels", m_progress), unusedProgress))
            if (element.getAttribute("Type").ends_with("/3dmodel"))
                return normalizePartName(QString::fromUtf8(element.getAttribute("Target")));
        throw Error(Text::tr("the package has no 3D model relationship in _rels/.rels"));
    }

    static QString makeResourceKey(const QString& model, QStringView id)
    {
        return model + '#' + id.trimmed().toString();
    }

    Object& findOrInsertObject(const QString& key)
    {
        Object& object = m_objects[key];
        if (!object.group)
            object.group = &m_graph.addGroup();
        return object;
    }

    void visitToken(const QXmlStreamReader& xml)
    {
        const QStringView name = xml.qualifiedName();
        const qsizetype colonIndex = name.indexOf(':');
        const QStringView tag = name.mid(colonIndex + 1);
        if (xml.isEndElement()) {
            if (m_foreignDepth > 0)
                --m_foreignDepth;
            else if (tag == u"object" && m_object)
                m_graph.buildMesh(*std::exchange(m_object, nullptr), std::exchange(m_builder, {}),
                                  m_progress);
            m_namespaces.leaveElement();
        } else if (xml.isStartElement()) {
            const QXmlStreamAttributes attributes = xml.attributes();
            m_namespaces.enterElement(attributes);
            if (m_foreignDepth == 0 &&
                m_namespaces.isSupported(name.left(std::max<qsizetype>(colonIndex, 0))))
                visitElement(tag, attributes);
            else if (m_foreignDepth++ == 0)
                noteForeignElement(tag);
        }
    }

    void noteForeignElement(QStringView tag)
    {
        const bool isShape = tag == u"beamlattice" || tag == u"booleanshape" || tag == u"levelset" ||
                             tag == u"displacementmesh";
        m_graph.importNotes.add(isShape ? ImportNoteKind::UnsupportedShapes : ImportNoteKind::IgnoredFeatures,
                                1, makeExcerpt(tag.toString().toStdString()));
    }

    void visitElement(QStringView tag, const QXmlStreamAttributes& attributes)
    {
        const auto readNumber = [&](const char* name) {
            return parseNumberAttribute(attributes.value(QLatin1String(name)));
        };
        if (tag == u"vertex" && m_object) {
            m_builder.positions.push_back(m_unitScale *
                                          DVec3{readNumber("x"), readNumber("y"), readNumber("z")});
        } else if (tag == u"triangle" && m_object) {
            selectMaterial(attributes.hasAttribute("p1") ? makeColorKey(attributes, "p1") : m_objectColorKey);
            const auto readIndex = [&](const char* name) {
                return parse_errors::validateIndex(readNumber(name), m_builder.positions.size());
            };
            m_builder.addTriangle(readIndex("v1"), readIndex("v2"), readIndex("v3"));
        } else if (tag == u"model") {
            beginModel(attributes);
        } else if (tag == u"object") {
            beginObject(attributes);
        } else if (tag == u"component" && m_object) {
            addMember(*m_object, attributes);
        } else if (tag == u"item" && m_model == m_models.front()) {
            addMember(m_graph.root(), attributes);
        } else {
            visitMaterialElement(tag, attributes);
        }
    }

    void visitMaterialElement(QStringView tag, const QXmlStreamAttributes& attributes)
    {
        if (tag == u"basematerials" || tag == u"colorgroup") {
            m_nextColorKey = {makeResourceKey(m_model, attributes.value("id")), 0};
        } else if (tag == u"base" || tag == u"color") {
            const uint32_t packedRgb =
                attributes.value(tag == u"base" ? "displaycolor" : "color").mid(1, 6).toUInt(nullptr, 16);
            m_colors[m_nextColorKey] = glm::convertSRGBToLinear(
                Vec3(packedRgb >> 16, packedRgb >> 8 & 255, packedRgb & 255) / 255.0f);
            ++m_nextColorKey.second;
        } else if (tag == u"texture2dgroup" || tag == u"compositematerials" || tag == u"multiproperties") {
            noteForeignElement(tag);
        }
    }

    void beginModel(const QXmlStreamAttributes& attributes)
    {
        for (const QString& prefix :
             attributes.value("requiredextensions").toString().simplified().split(' ', Qt::SkipEmptyParts)) {
            const QString uri = m_namespaces.resolvePrefix(prefix);
            if (uri.isEmpty() || !m_namespaces.isSupported(prefix))
                throw Error(Text::tr("the required extension %1 is not supported")
                                .arg(toText((uri.isEmpty() ? prefix : uri).left(200))));
        }
        const double millimetersPerUnit = getMillimetersPerUnit(attributes.value("unit"));
        if (m_model == m_models.front())
            m_rootMillimetersPerUnit = millimetersPerUnit;
        m_unitScale = millimetersPerUnit / m_rootMillimetersPerUnit;
    }

    void beginObject(const QXmlStreamAttributes& attributes)
    {
        const QString key = makeResourceKey(m_model, attributes.value("id"));
        Object& object = findOrInsertObject(key);
        if (std::exchange(object.isDefined, true))
            throw Error(Text::tr("duplicate object id \"%1\"").arg(toText(key)));
        m_object = object.group;
        m_object->name = attributes.value("name").toString().toStdString();
        m_objectColorKey = {};
        m_objectColorKey = makeColorKey(attributes, "pindex");
    }

    ColorKey makeColorKey(const QXmlStreamAttributes& attributes, const char* indexAttribute) const
    {
        return {attributes.hasAttribute("pid") ? makeResourceKey(m_model, attributes.value("pid"))
                                               : m_objectColorKey.first,
                attributes.value(indexAttribute).toInt()};
    }

    void selectMaterial(const ColorKey& key)
    {
        if (const auto color = m_colors.find(key);
            std::exchange(m_currentColorKey, key) != key || m_builder.triangleCount() == 0)
            m_builder.beginObject({},
                                  color == m_colors.end() ? Material() : makeDiffuseMaterial(color->second));
    }

    void addMember(InstanceGroup& group, const QXmlStreamAttributes& attributes)
    {
        QString model = m_model;
        for (const QXmlStreamAttribute& attribute : attributes)
            if (const QStringView name = attribute.qualifiedName();
                name.endsWith(u":path") && m_namespaces.isSupported(name.chopped(5)))
                model = normalizePartName(attribute.value());
        if (!m_models.contains(model))
            m_models += model;
        if (m_models.size() > 10 * maxNestingDepth)
            throw Error(Text::tr("the model part count exceeds the limit of %1")
                            .arg(Text::fromCount(10 * maxNestingDepth)));

        glm::dmat4 transform(1);
        const QStringList tokens =
            attributes.value("transform").toString().simplified().split(' ', Qt::SkipEmptyParts);
        if (!tokens.empty() && tokens.size() != 12)
            throw Error(parse_errors::formatValueCountMismatch("transform", tokens.size(), 12));
        for (int index = 0; index < tokens.size(); ++index)
            transform[index / 3][index % 3] =
                parseNumberAttribute(tokens[index]) * (index < 9 ? 1 : m_unitScale);
        group.members.push_back(
            {findOrInsertObject(makeResourceKey(model, attributes.value("objectid"))).group, transform});
    }

    ZipPackage m_package;
    Progress& m_progress;
    QStringList m_models; ///< Part names; the first is the root model.
    QString m_model;
    double m_rootMillimetersPerUnit = 1;
    double m_unitScale = 1; ///< Converts the units of `m_model` to those of the root model.
    ThreeMfNamespaces m_namespaces;
    int m_foreignDepth = 0; ///< Nesting depth within an element of an unsupported namespace.
    InstanceGraph m_graph;
    std::map<QString, Object> m_objects;
    InstanceGroup* m_object = nullptr;
    MeshBuilder m_builder;
    std::map<ColorKey, Vec3> m_colors;
    ColorKey m_nextColorKey, m_objectColorKey, m_currentColorKey;
};

} // namespace

Mesh read3mf(const MeshSource& source, Progress& progress)
{
    return ThreeMfReader(source, progress).read();
}

} // namespace raygrove::inline io
