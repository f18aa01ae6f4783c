#!/bin/sh
# Runs clang's static analyzer on the engine and the editor, and fails on a report that analyzer.known lacks.
#
#     ANALYZER_FILES  Those to look at; all C files that Linux builds.
set -eu

mkdir -p "${1:?usage: tests/soak/analyzer.sh BUILD}/soak/analyzer"
work=$(cd "$1/soak/analyzer" && pwd)
cd "$(dirname "$0")/../.."

# Those of insecureAPI ask for Annex K. Those of valist report every vsnprintf after a run's first file.
checks='-*,clang-analyzer-*,-clang-analyzer-security.insecureAPI.*,-clang-analyzer-optin.*,-clang-analyzer-valist.*'
files=${ANALYZER_FILES:-$(tools/sources | grep -E '^(src|editor)/.*\.c$' | grep -Ev '/(windows|macos|generic)/')}

cmake -S . -B "$work" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
echo "$files" | xargs -n 8 -P "$(nproc)" clang-tidy -p "$work" --quiet --checks="$checks" --warnings-as-errors='-*' \
    --extra-arg=-fno-caret-diagnostics --extra-arg=-UNDEBUG >"$work/log"

# A report is known by the text of its line, which outlasts the line's number.
sed -n 's/^\([^:]*\):\([0-9]*\):[0-9]*: warning: .*\[clang-analyzer-\(.*\)\]$/\1 \2 \3/p' "$work/log" |
    while read -r file line check; do
        printf '%s %s: %s\n' "$(realpath --relative-to=. "$file")" "$check" "$(sed -n "${line}s/^ *//p" "$file")"
    done | LC_ALL=C sort -u >"$work/reports"

if grep -vxFf tests/soak/analyzer.known "$work/reports"; then
    echo "These are new; $work/log has the way to each." >&2
    exit 1
fi
echo "$(wc -l <"$work/reports") reports, all known"
