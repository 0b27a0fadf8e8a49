#include "scene/import/gltf/document.hpp"

#include "scene/import/gltf/extensions.hpp"
#include "scene/import/gltf/meshopt.hpp"
#include "scene/import/gltf/uri.hpp"
#include "scene/import/in_parallel.hpp"

namespace tessera::scene::gltf {
namespace {

Json supported_root(const Json& root) {
    if (!root.is_object() || !root["asset"]["version"]) fail("it is not glTF: it has no asset.version");
    const Json given = root["asset"]["version"];
    const std::string version = given.is_text() ? std::string(given.text()) : given.written();
    if (version != "2" && !version.starts_with("2.")) fail("it is glTF {:.20}, and only glTF 2 is supported", version);
    const std::string_view least = root["asset"]["minVersion"].text("2.0");
    if (least != "2.0") fail("it requires glTF {:.20}, and only glTF 2.0 is supported", least);
    check_required_extensions(root);
    return root;
}

}  // namespace

uint32_t List::index(const Json& reference) const {
    const size_t index = reference.whole();
    if (index >= size()) fail("{} {} is used, but the file has only {}", kind_, index, size());
    return uint32_t(index);
}

std::string describe(std::string_view kind, size_t index, const Json& source) {
    const std::string_view uri = source["uri"].text();
    if (uri.empty() || is_data_uri(uri)) return fmt::format("{} {}", kind, index);
    return fmt::format("{} \"{:.300}\"", kind, uri);
}

Document::Document(const Chunks& chunks, const ModelFolder& files, const ImportOptions& options)
    : text_(chunks.json),
      allowance(chunks.json.size() + chunks.binary.size()),
      folder(files),
      threads(options.threads),
      root(supported_root(text_.root())),
      loaded_(buffers.size()),
      decompressed_(views.size()) {
    for (size_t i = 0; i < buffers.size(); ++i) {
        try {
            load(loaded_[i], buffers[i], i == 0 ? chunks.binary : Bytes());
        } catch (const Error& error) {
            loaded_[i].failure = fmt::format("cannot read {}: {}", describe("buffer", i, buffers[i]), error.what());
        }
    }
    decompress_views();
}

void Document::load(Buffer& buffer, const Json& source, Bytes binary_chunk) {
    const std::string_view uri = source["uri"].text();
    Bytes bytes = binary_chunk;
    if (is_data_uri(uri)) {
        bytes = buffer.embedded = decode_data_uri(uri);
    } else if (!uri.empty()) {
        const std::filesystem::path path = find_uri(folder, uri);
        bytes = buffer.file.emplace(path).bytes();
        if (buffer_files_.insert(path).second) allowance.add_source(bytes.size());
    } else if (binary_chunk.empty()) {
        fail("it has no URI and no GLB chunk");
    }
    const size_t length = source["byteLength"].whole();
    if (bytes.size() < length) fail("it has {} of its {} bytes", bytes.size(), length);
    buffer.bytes = bytes.first(length);
}

Bytes Document::slice(const Json& range) const {
    const Buffer& buffer = loaded_[buffers.index(range["buffer"])];
    if (!buffer.failure.empty()) fail("{}", buffer.failure);
    const size_t offset = range["byteOffset"].whole(0);
    const size_t length = range["byteLength"].whole();
    if (offset + length > buffer.bytes.size()) {
        fail("it ends at byte {}, but its buffer has {}", offset + length, buffer.bytes.size());
    }
    return buffer.bytes.subspan(offset, length);
}

Bytes Document::view(size_t index) const {
    if (decompressed_[index]) return *decompressed_[index];
    return views.read(index, [&](const Json& view) { return slice(view); });
}

void Document::decompress_views() {
    constexpr std::string_view meshopt = "EXT_meshopt_compression";
    std::vector<size_t> compressed;
    size_t bytes = 0;
    for (size_t i = 0; i < views.size(); ++i) {
        views.read(i, [&](const Json& view) {
            if (!view.extension(meshopt)) return;
            const size_t size = meshopt_decoded_size(view.extension(meshopt));
            allowance.claim(size);
            bytes += size;
            compressed.push_back(i);
        });
    }
    parallel_for_if_large(compressed.size(), bytes, threads, [&](size_t i) {
        decompressed_[compressed[i]] = views.read(compressed[i], [&](const Json& view) {
            return decode_meshopt(view.extension(meshopt), slice(view.extension(meshopt)));
        });
    });
}

}  // namespace tessera::scene::gltf
