// How a model's references are found, and confined.
#include "scene/import/files.hpp"

#include <sys/stat.h>

#include <tessera/error.hpp>

#include "support.hpp"

namespace tessera::viewer_test {
namespace {

namespace fs = std::filesystem;

/// The file's content, or the error.
std::string outcome(const scene::ModelFolder& files, const std::string& reference) {
    try {
        return bytes_of(files.read(reference));
    } catch (const Error& error) {
        return error.what();
    }
}

const std::string kept_out = "it is outside the model's folder; --allow-folder lets a model read another one";

TEST_CASE("a file is found as other systems name it") {
    const Folder folder;
    for (const char* name : {"wood.png", "maps/wood.png", "Textures/Steel.PNG", "ship.fbm/sail.tga", "Cafe\u0301.png",
                             "zip\\packed.png", "Twin.png", "twin.png", "Old\xE9.png"}) {
        folder.write(name, name);
    }
    const scene::ModelFolder files(folder / "ship.fbx");
    CHECK(outcome(files, R"(.\maps\wood.png)") == "maps/wood.png");
    CHECK(outcome(files, "MAPS/WOOD.PNG") == "maps/wood.png");
    CHECK(outcome(files, R"(C:\Users\Art\maps\wood.png)") == "maps/wood.png");
    CHECK(outcome(files, R"(\\server\share\wood.png)") == "wood.png");
    CHECK(outcome(files, "/home/art/wood.png") == "wood.png");
    CHECK(outcome(files, "../../maps/wood.png") == "maps/wood.png");
    CHECK(outcome(files, folder / "maps/wood.png") == "maps/wood.png");
    CHECK(outcome(files, "steel.png") == "Textures/Steel.PNG");
    CHECK(outcome(files, "D:/work/sail.tga") == "ship.fbm/sail.tga");
    CHECK(outcome(files, "CAF\u00C9.png") == "Cafe\u0301.png");
    CHECK(outcome(files, "zip\\packed.png") == "zip\\packed.png");
    CHECK(outcome(files, "old\xE9.PNG") == "Old\xE9.png");
    CHECK(outcome(files, "twin.png") == "twin.png");
    CHECK(outcome(files, "TWIN.png") == "Twin.png");
    CHECK_CONTAINS(outcome(files, "maps/gone.png"), "No such file");
}

TEST_CASE("nothing outside the model's tree is read, and no answer depends on what is there") {
    const Folder folder;
    folder.write("models/own.png", "own");
    fs::create_symlink("../models-private/key", folder / "models/link");
    fs::create_symlink(folder / "models-private", folder / "models/linked");
    fs::create_symlink("../models-private/deep/../../models/own.png", folder / "models/detour");
    const fs::path absolute = folder / "models-private/key";
    const auto check_all = [&] {
        const scene::ModelFolder files(folder / "models/a.obj");
        for (const char* reference : {"../models-private/key", R"(..\models-private\key)", "link", "LINK", "linked/key",
                                      absolute.c_str(), "../textures/key"}) {
            CHECK(outcome(files, reference) == kept_out);
        }
        CHECK_CONTAINS(outcome(files, "key"), "No such file");
        CHECK(outcome(files, "detour") == "own");
    };
    check_all();
    for (const char* name : {"models-private/key", "models-private/deep/key", "textures/key"}) {
        folder.write(name, "secret");
    }
    check_all();
}

TEST_CASE("allowed folders are read and searched, under any of their names") {
    const Folder folder;
    folder.write("source/a.fbx", "");
    folder.write("library/wood.png", "wood");
    folder.write("textures/steel.png", "steel");
    fs::create_symlink("library", folder / "alias");
    fs::create_symlink("../textures/steel.png", folder / "library/escape.png");
    const scene::ModelFolder files(folder / "source/a.fbx", {folder / "alias/"});
    for (const char* reference :
         {"../library/wood.png", "../alias/wood.png", R"(..\LIBRARY\Wood.png)", "E:/wood.png"}) {
        CHECK(outcome(files, reference) == "wood");
    }
    CHECK(outcome(files, "../library/escape.png") == kept_out);
    CHECK(outcome(scene::ModelFolder(folder / "source/a.fbx", {folder / "."}), "steel.png") == "steel");
    CHECK_THROWS_WITH(scene::ModelFolder(folder / "a.fbx", {folder / "gone"}),
                      doctest::Contains("gone\": No such file"));
    CHECK_THROWS_WITH(scene::ModelFolder(folder / "a.fbx", {folder / "source/a.fbx"}),
                      doctest::Contains("Not a directory"));
}

TEST_CASE("what is not a file is refused, and not waited for") {
    const Folder folder;
    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    fs::create_symlink("loop", folder / "loop");
    const scene::ModelFolder files(folder / "a.obj");
    CHECK(outcome(files, "pipe") == "it is not a regular file");
    CHECK(outcome(files, ".") == "it is not a regular file");
    CHECK(outcome(files, "loop") == "its symbolic links form a loop");
    CHECK(outcome(files, std::string("a\0b", 3)) == "it is not a file name");
    CHECK(outcome(files, "") == "it is not a file name");
}

}  // namespace
}  // namespace tessera::viewer_test
