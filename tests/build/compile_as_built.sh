#!/usr/bin/env bash
# Usage: compile_as_built.sh FETCHED ROOT BUILD COMPILER ARGUMENTS...
# A compiler launcher that saves fetch_content.sh the minutes of compiling the library again. ccache knows a file by its
# path, so this asks it for the original in ROOT or BUILD of each copy in FETCHED-src or FETCHED-build. The options are
# the project's own: if they differ from BUILD's, the file is compiled.
set -euo pipefail
fetched=$1 root=$2 build=$3
shift 3
[[ ${*: -1} == "$fetched"-* ]] || exec "$@"

command=() previous=
for argument; do
    if [[ $previous == -o || $previous == -MF ]]; then
        command+=("$(realpath --canonicalize-missing "$argument")")
    else
        argument=${argument/"$fetched-src"/"$root"}
        command+=("${argument/"$fetched-build"/"$build"}")
    fi
    previous=$argument
done
cd "$build"
exec ccache "${command[@]}"
