#!/bin/sh
# Each key in a reader's lists must be in its schema. Takes the folder src/.
set -eu
cd "$1"
status=0
while read -r reader schema; do
    keys=$(tr '\n' ' ' <"$reader" | grep -oE '(keys|members|part_names|words)\[[A-Z_]*\] = \{[^}]*' | grep -oE '"[a-z_]+"')
    for key in $keys; do
        grep -qF "$key" $schema || { echo "$reader reads $key, which $schema lacks"; status=1; }
    done
done <<END
app/config.c app/game.schema.json app/rendering.schema.json
assets/timeline.c assets/animation.schema.json
input/bindings_read.c input/input.schema.json
scene/plan.c scene/template.schema.json
scene/spawn.c scene/scene.schema.json
END
exit $status
