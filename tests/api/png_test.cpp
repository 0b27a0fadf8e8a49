// PNG output, read back by libpng.
#include <png.h>
#include <sys/resource.h>
#include <unistd.h>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

namespace fs = std::filesystem;

Image noise(uint32_t width, uint32_t height, Format format = Format::Rgba8Unorm) {
    Image image{width, height, format, Bytes(size_t{width} * height * format_info(format).bytes)};
    std::mt19937 random(width);
    // Values from a small set make Paeth's distances tie.
    for (uint8_t& byte : image.bytes) byte = uint8_t(random() % 2 == 0 ? random() : random() % 4);
    return image;
}

Bytes decode(const Bytes& file, uint32_t png_format) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_memory(&png, file.data(), file.size()) != 0);
    png.format = png_format;
    Bytes pixels(PNG_IMAGE_SIZE(png));
    REQUIRE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0);
    return pixels;
}

Bytes contents_of(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator(file), {}};
}

struct Folder {
    Folder() { fs::create_directory(path); }
    ~Folder() { fs::remove_all(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    [[nodiscard]] ptrdiff_t entries() const { return std::distance(fs::directory_iterator(path), {}); }
    static std::string failure(const fs::path& file, const char* reason) {
        return "cannot write \"" + file.string() + "\": " + reason;
    }

    fs::path path = fs::temp_directory_path() / ("tessera-png-" + std::to_string(getpid()));
    Image image = noise(40, 30);
};

}  // namespace

TEST_CASE("PNG keeps every value of every format that it takes") {
    using enum Format;
    const std::vector<std::pair<Format, uint32_t>> formats{{Rgba8Unorm, PNG_FORMAT_RGBA},
                                                           {Rgba8UnormSrgb, PNG_FORMAT_RGBA},
                                                           {Bgra8Unorm, PNG_FORMAT_BGRA},
                                                           {Bgra8UnormSrgb, PNG_FORMAT_BGRA},
                                                           {R8Unorm, PNG_FORMAT_GRAY}};
    for (const auto& [format, png_format] : formats) {
        for (const Image& image : {noise(1, 1, format), noise(1, 9, format), noise(131, 67, format)}) {
            CHECK(decode(encode_png(image), png_format) == image.bytes);
        }
    }
}

TEST_CASE("refused: images that PNG cannot hold") {
    expect(REFUSAL(encode_png(noise(1, 1, Format::R32Float))), {"R32Float", "Rgba8"});
    expect(REFUSAL(encode_png({0, 4})), {"0x4", "1 to 2147483647"});
    expect(REFUSAL(encode_png({2, 2, Format::Rgba8Unorm, Bytes(12)})), {"12 bytes", "take 16"});
}

TEST_CASE_FIXTURE(Folder, "write_png replaces a file, and keeps its permissions") {
    const fs::path file = path / "a b.png";
    write_png(file, noise(90, 90));
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    write_png(file, image);
    CHECK(contents_of(file) == encode_png(image));
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(Folder, "write_png goes through a symbolic link, even one to a file that is not there yet") {
    fs::create_symlink("real.png", path / "link.png");
    for (const Image& next : {noise(3, 3), image}) {
        write_png(path / "link.png", next);
        CHECK(fs::is_symlink(path / "link.png"));
        CHECK(contents_of(path / "real.png") == encode_png(next));
    }
}

TEST_CASE_FIXTURE(Folder, "write_png writes into an open descriptor, as it does for /dev/stdout") {
    const Bytes expected = encode_png(image);
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    std::FILE* redirected = std::fopen((path / "redirected").c_str(), "w+b");
    REQUIRE(redirected != nullptr);
    for (const auto& [in, out] : {std::pair{ends[1], ends[0]}, {fileno(redirected), fileno(redirected)}}) {
        write_png("/dev/fd/" + std::to_string(in), image);
        Bytes received(expected.size());
        CHECK(read(out, received.data(), received.size()) == ssize_t(expected.size()));
        CHECK(received == expected);
    }
    std::fclose(redirected);
    for (const int end : ends) close(end);
}

TEST_CASE_FIXTURE(Folder, "write_png names the path and the system's reason") {
    const fs::path missing = path / "missing" / "a.png";
    const fs::path loop = path / "loop";
    fs::create_symlink("loop", loop);
    CHECK_THROWS_WITH_AS(write_png(missing, image), failure(missing, "No such file or directory").c_str(), Error);
    CHECK_THROWS_WITH_AS(write_png(path, image), failure(path, "Is a directory").c_str(), Error);
    CHECK_THROWS_WITH_AS(write_png(loop, image), failure(loop, "Too many levels of symbolic links").c_str(), Error);
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(Folder, "a write that fails half way leaves the old file") {
    const fs::path file = path / "a.png";
    write_png(file, noise(2, 2));
    rlimit old{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &old) == 0);
    const rlimit tight{1000, old.rlim_max};
    const auto old_handler = std::signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &tight) == 0);
    std::string message;
    try {
        write_png(file, image);
    } catch (const Error& error) {
        message = error.what();
    }
    REQUIRE(setrlimit(RLIMIT_FSIZE, &old) == 0);
    std::signal(SIGXFSZ, old_handler);
    CHECK(message == failure(file, "File too large"));
    CHECK(contents_of(file) == encode_png(noise(2, 2)));
    CHECK(entries() == 1);
}

}  // namespace tessera::test
