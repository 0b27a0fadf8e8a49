#!/usr/bin/env bash
# Shows that layers.sh finds each kind of fault, in a tree made for it.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/build/common.sh
source "$here/common.sh"
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"

mkdir -p rasterizer/simd pipeline/{executor,api/include/tessera} viewer/scene bench examples tests
touch pipeline/api/include/tessera/device.hpp pipeline/executor/executor.hpp viewer/report.hpp
echo '#include <tessera/device.hpp>' >viewer/fine.cpp
echo '__m256 lanes;' >rasterizer/simd/fine.hpp
"$here/layers.sh" .

echo '#include <tessera/device.hpp>' >pipeline/executor/up.cpp
echo '#include "../pipeline/executor/executor.hpp"' >rasterizer/up.cpp
echo '#include "pipeline/executor/executor.hpp"' >viewer/private.cpp
echo '#include "report.hpp"' >viewer/scene/up.cpp
echo 'auto sum = _mm256_add_ps(a, b);' >rasterizer/x86.cpp
echo 'auto sum = vaddq_f32(a, b);' >viewer/arm.cpp
echo '#include <xmmintrin.h>' >tests/x86.cpp
faults=$(! "$here/layers.sh" . 2>&1) || fail "no fault was found"
expect_text "$faults" 'pipeline/executor/up.cpp:1: includes pipeline/api/include/tessera/device.hpp, from a layer above'
expect_text "$faults" 'rasterizer/up.cpp:1: includes pipeline/executor/executor.hpp, from a layer above'
expect_text "$faults" 'viewer/scene/up.cpp:1: includes viewer/report.hpp, from a layer above'
expect_text "$faults" 'viewer/private.cpp:1: includes pipeline/executor/executor.hpp, which is private'
expect_text "$faults" 'rasterizer/x86.cpp:1: names an instruction set'
expect_text "$faults" 'viewer/arm.cpp:1: names an instruction set'
expect_text "$faults" 'tests/x86.cpp:1: names an instruction set'
expect_no_text "$faults" fine
