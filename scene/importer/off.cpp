// Geomview's Object File Format. assimp 5.2 reads its plainest form: one vertex or face on each line with nothing
// between them, and at most nine corners in a face. It says nothing of a file that is cut short.
#include "formats/text.hpp"
#include "importer/paint.hpp"
#include "importer/scene.hpp"

namespace lanegl::scene::importer {
namespace {

constexpr size_t mostCorners = 9;

// A file in that form. A longer face is written as several, and is joined again once it is read.
class PlainOff {
public:
    explicit PlainOff(std::string_view file) : reader(file) {
        text.reserve(file.size());
        reader.namingLines([&] { copyAll(); });
    }

    std::string text;
    std::vector<unsigned> faceSizes;
    std::vector<TrianglePaint> paints;  // empty if no face has a colour

private:
    void copyAll() {
        reader.findWord();
        const std::string word = inUpperCase(std::string(reader.peek()));
        // The keyword is optional, and ModelNet has no space after it.
        const size_t off = word.find("OFF");
        const std::string keyword = off == word.npos ? "OFF" : word.substr(0, off + 3);
        if (off != word.npos) reader.skip(keyword.size());
        if (keyword != "OFF" && keyword != "COFF" && keyword != "NOFF" && keyword != "CNOFF" && keyword != "NCOFF" &&
            keyword != "STOFF")
            throw Error("{} files are not read", inQuotes(keyword));
        if (reader.take("BINARY")) throw Error("binary OFF files are not read");
        reader.findWord();
        vertices = wholeNumber("a count");
        reader.findWord();
        const size_t faces = wholeNumber("a count");
        if (vertices == 0) throw Error("there are no vertices");
        for (size_t i = 0; i < vertices; ++i) copyVertex(keyword);
        for (size_t i = 0; i < faces; ++i) copyFace();
        reader.nextLine();
        if (reader.findWord() && parseReal(reader.peek()))
            throw Error("the file goes on after its {} vertices and {} faces: a count is wrong", vertices, faces);
        // assimp wants a face even in a cloud of points.
        text = fmt::format("{}{}OFF\n{} {} 0\n{}1 0\n", hasColors ? "C" : "", hasNormals ? "N" : "", vertices,
                           pieces + 1, text);
    }

    void startLine() {
        reader.nextLine();
        if (!reader.findWord()) throw Error("the file is cut short");
    }

    size_t wholeNumber(std::string_view meaning) {
        const std::string_view word = reader.word();
        if (const std::optional<uint32_t> number = parseNumber<uint32_t>(word)) return *number;
        if (word.empty()) throw Error("{}", reader.atEnd() ? "the file is cut short" : "the line has too few numbers");
        throw Error("{} is not {}", inQuotes(word), meaning);
    }

    void copyVertex(std::string_view keyword) {
        startLine();
        hasNormals = keyword.find('N') != keyword.npos;
        hasColors = keyword.find('C') != keyword.npos;
        for (int i = 0; i < 3 * (1 + hasNormals + hasColors); ++i)
            fmt::format_to(std::back_inserter(text), "{} ", float(reader.number()));
        text += hasColors ? "1\n" : "\n";
    }

    void copyFace() {
        startLine();
        const size_t size = wholeNumber("a count of corners");
        for (size_t corner = 0; corner < size; ++corner) {
            if (corner % mostCorners == 0) {
                text += char('0' + std::min(size - corner, mostCorners));
                ++pieces;
            }
            reader.findWord();  // libigl's own samples have a line for each
            const size_t index = wholeNumber("an index");
            if (index >= vertices) throw Error("index {} is out of range: there are {} vertices", index, vertices);
            (text += ' ') += std::to_string(index);
            if ((corner + 1) % mostCorners == 0 || corner + 1 == size) text += '\n';
        }
        faceSizes.push_back(unsigned(size));
        const size_t first = std::exchange(triangles, triangles + std::max<size_t>(size, 2) - 2);
        if (const std::optional<glm::vec3> color = faceColor()) {
            paints.resize(first);
            paints.resize(triangles, {.kind = TrianglePaint::Kind::Colors, .corners = {*color, *color, *color}});
        }
        if (!paints.empty()) paints.resize(triangles);
    }

    // A lone number is a place in a colour map that the file does not hold.
    std::optional<glm::vec3> faceColor() {
        if (reader.atEndOfLine()) return std::nullopt;
        const double red = reader.number();
        if (reader.atEndOfLine()) return std::nullopt;
        return glm::vec3{red, reader.number(), reader.number()};
    }

    TextReader reader;
    size_t vertices = 0;
    size_t pieces = 0;
    size_t triangles = 0;
    bool hasNormals = false;
    bool hasColors = false;
};

void joinFaces(aiMesh& mesh, std::span<const unsigned> sizes) {
    const aiFace* piece = mesh.mFaces;
    mesh.mNumFaces = 0;
    for (const unsigned size : sizes) {
        if (size == 0) continue;
        unsigned* const indices = size <= mostCorners ? piece++->mIndices : new unsigned[size];
        for (unsigned joined = 0; size > mostCorners && joined < size; joined += piece++->mNumIndices)
            std::copy_n(piece->mIndices, piece->mNumIndices, indices + joined);
        aiFace& face = mesh.mFaces[mesh.mNumFaces++];
        face.mIndices = indices;
        face.mNumIndices = size;
    }
}

}  // namespace

Import importOff(std::string_view file) {
    const PlainOff plain(file);
    const aiScene& scene = readScene(plain.text, "off");
    joinFaces(*scene.mMeshes[0], plain.faceSizes);
    Import import = convertScene(scene);
    import.finishes = {{}};
    import.model.nodes[0].name.clear();
    if (!plain.paints.empty()) paintTriangles(import.model, import.model.meshes[0], plain.paints);
    return import;
}

}  // namespace lanegl::scene::importer
