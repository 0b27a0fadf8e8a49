# shellcheck shell=bash
# Reads the code blocks of Markdown pages.

# Usage: split_into_blocks PAGE FOLDER
# Writes each block to FOLDER/LINE.LANGUAGE. One with no language is `text`, or `console` if it starts with a prompt.
split_into_blocks() {
    mkdir -p "$2"
    awk -v folder="$2" '
        /^ *```/ && inside { inside = 0; close(file); next }
        /^ *```/ { inside = 1; first = NR + 1; indent = index($0, "`"); language = substr($0, indent + 3); next }
        !inside { next }
        { $0 = substr($0, indent) }
        NR == first { file = sprintf("%s/%04d.%s", folder, NR - 1, language ? language : /^\$ / ? "console" : "text") }
        { print >file }' "$1"
}

# Prints the commands of a shell block, each on one line and without its comment.
commands_in() { sed -E ':join; /\\$/ { N; s/ *\\\n */ /; b join }; s/(^| +)#( .*)?$//; /^$/d' "$1"; }
