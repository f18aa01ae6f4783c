#!/bin/sh
# Follows the set-up in the page given, with the pinion in the folder given, and merges two branches.
set -eu

page=$1
PATH=$2:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
set -x

git init --quiet --initial-branch=main
git config user.name test
git config user.email test@example.invalid
sed -n '/^```sh$/,/^```$/p' "$page" | grep -v '^```' | sh -e

# All on one line, where git's own merge would fail.
commit() {
    echo "{\"actors\": [{\"id\": \"ship\", \"name\": \"$1\", \"tag\": \"$2\"}$3]}" >main.scene
    git add .
    git commit --quiet --message "$1 $2"
}
commit old old ''
git switch --quiet --create other
commit old theirs ', {"id": "rock"}'
git switch --quiet --create rival main
commit rival old ''
git switch --quiet main
commit ours old ', {"id": "tree"}'

git merge --no-edit other
tr -d ' \n' <main.scene | grep -Fx '{"actors":[{"id":"ship","name":"ours","tag":"theirs"},{"id":"tree"},{"id":"rock"}]}'

if git merge --no-edit rival; then
    exit 1
fi
git status --porcelain | grep -x 'UU main.scene'
tr -d ' \n' <main.scene | grep -F '<<<<<<<ours"name":"ours",======="name":"rival",>>>>>>>theirs'
