#!/bin/sh
# Usage: keep_global.sh OBJECT [SYMBOL...]
# Makes every symbol that OBJECT defines local, but for the SYMBOLs. NM and OBJCOPY name the GNU tools.
set -eu
object=$1
shift

# objcopy makes global and weak symbols local, but not GCC's "unique" ones.
unique=$("$NM" --quiet "$object" | awk '$2 == "u" { print "--weaken-symbol=" $3 }')
echo "$unique" | xargs "$OBJCOPY" "$object"
"$OBJCOPY" --wildcard --localize-symbol='*' "$object"
for symbol; do echo "--globalize-symbol=$symbol"; done | xargs "$OBJCOPY" "$object"
