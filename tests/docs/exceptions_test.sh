#!/usr/bin/env bash
# Usage: exceptions_test.sh PAGE...
# Fails on a rule in exceptions.sed that applies to no command of these pages.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/build/common.sh
source "$here/../build/common.sh"
# shellcheck source=tests/docs/pages.sh
source "$here/pages.sh"
enter_scratch_folder

for page; do split_into_blocks "$page" "$(mktemp -d -p .)"; done
commands=$(commands_in <(cat ./*/*.sh))
while read -r rule; do
    [[ $(sed -E "$rule" <<<"$commands") != "$commands" ]] || fail "no command needs the rule $rule"
done < <(grep '^[^#]' "$here/exceptions.sed")
