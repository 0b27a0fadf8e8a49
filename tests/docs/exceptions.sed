# The docs' commands that blocks.sh does not run as written, and why. All still get a check of their syntax.
# One rule a line, for sed -E. It sees each command on one line, without its comment.

## Not run

# They install packages.
/^(sudo )?apt-get install /d
/^micromamba create /d
# They build everything, or run the tests of which this is one.
/^(TESSERA_UPDATE_GOLDEN=1 )?\.\/check( -R [a-z-]+)?$/d
/^\.ci\/thorough( |$)/d
/^(cmake --preset release && )?cmake --build build( --target (tessera_vulkan|tessera-examples))?$/d
/^TESSERA_MODELS=FOLDER ctest --test-dir build -R formats-corpus$/d
# The tests build.installed, build.debian_package and build.fetch_content do these.
/^cmake --install build --prefix ~\/\.local$/d
/^cpack --config build\/CPackConfig\.cmake$/d
/^cmake -B build && cmake --build build && build\/triangle$/d
# Chromium runs until it is closed, and needs more options as root. The client-* tests run it with these and those.
/ chromium --user-data-dir=.* page\.html$/d
# They need a cluster. slurm_test.sh makes one, and submits this script to it.
/^(SHARDS=[0-9]+ )?sbatch --array=[0-9,-]+ examples\/render_array\.sbatch /d
# They are tests of their own.
/^tests\/viewer\/batch\/(memory|slurm)_test\.sh build\/bin\/tessera/d
# It times other drivers for a minute. The client-three-* tests draw its scene.
/^tests\/clients\/time_three\.sh$/d
# It tests Mesa's driver and not Tessera.
/ TESSERA_TEST_DEVICE=llvmpipe tests\/clients\/chromium_test\.sh /d

## Changed

# ./run builds the command first, which is done.
s/^\.\/run$/tessera render -o scene.png/
s/^\.\/run /tessera /
# They take from many seconds to many minutes.
s/^TESSERA_TEST_SEEDS=[0-9]+ /TESSERA_TEST_SEEDS=2 /
s/^(seq .*) 1000000 /\1 10 /
s/ --turntable [0-9]+/ --turntable 2/
/tessera-bench/ s/ --(peers|resolution|rounds|scale|seconds) [^ ]+//g
/tessera-bench/ s/$/ --peers none --resolution 64,64 --rounds 1 --scale 0.01 --seconds 0/
/tessera-bench/ s/ --only default/ --only triangle/
/tessera-bench/ { / --only /! s/$/ --only triangle/ }
# The test's machine has no second Mesa.
s/ --mesa \/opt\/[^ ]+//
