#!/bin/sh
# Runs the tests of all that has threads under TSan.
#
#     THREADS_TESTS  Those to run; all that are listed here.
set -eu

mkdir -p "${1:?usage: tests/soak/threads.sh BUILD}/soak/threads"
work=$(cd "$1/soak/threads" && pwd)
cd "$(dirname "$0")/../.."

# Each test, and the threads that it is here for.
tests() {
    cat <<'END'
base_jobs             the pool of workers
ecs_queries           parallel queries, and the changes that they put off
scene_transform_pass  the transform pass
render_sprites        placing a crowd of sprites
render3d_view         culling and sorting
audio_streams         the feeder of streams
audio_stall           the same, while the game stands still
transport_stalls      the thread that serves a socket
transport_handshake   the task that stretches a password
transport_lookup      the task that looks up a name
app_agones            a fleet's health reports
physics3d_simulation  Jolt's callbacks
physics3d_links       the same, with characters and joints
platform_url          the thread that waits for a browser, which is a stand-in
editing_filing        the editor's tasks
crowd                 the engine's own parallel loops, in the game tests/soak/crowd
END
}

# A file that starts threads and is not named here needs a test above.
known='editor/model/external.c src/app/agones.c src/audio/mixer.c src/base/jobs.c src/base/task.c src/base/thread.c
    src/base/ticker.c src/base/windows/process.c src/ecs/parallel.c src/physics3d/jolt_world.cpp src/platform/linux/url.c
    src/render/paint_sprites.c src/render3d/crowd.c src/render3d/lineup.c src/scene/transform_pass.c
    src/transport/handshake.c src/transport/lookup.c src/transport/transport.c'
starters='pthread_create|CreateThread|jolt_pool>|pni_(jobs_run|(task|thread|ticker)_start)\('
for file in $(grep -rlE --include='*.c' --include='*.cpp' "$starters" src editor); do
    echo "$known" | grep -qF "$file" || { echo "$file has threads that $0 does not know of" >&2 && exit 1; }
done

names=${THREADS_TESTS:-$(tests | cut -d ' ' -f 1)}
cmake -S . -B "$work" -G Ninja --log-level=WARNING -DPINION_TESTS=ON -DPINION_SANITIZE=thread -DPINION_REQUIRE_JOLT=ON \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DCMAKE_CXX_FLAGS_DEBUG='-O1 -g1' >/dev/null
cmake --build "$work" --target $(echo "$names" | sed s/crowd/pinion_cli/)

# GCC 12's TSan cannot place its shadow memory among the wider random addresses of newer kernels.
run() {
    if [ "$1" = crowd ]; then
        SDL_VIDEODRIVER=offscreen setarch -R "$work/pinion" run tests/soak/crowd --strict --threads 4
    else
        (cd "$work/tests" && setarch -R "./$1")
    fi
}

export TSAN_OPTIONS="suppressions=$PWD/tests/soak/threads.supp"
failed=0
for name in $names; do
    result=passed
    run "$name" >"$work/$name.log" 2>&1 || { result="failed; see $work/$name.log" && failed=1; }
    printf '%-84s %s\n' "$(tests | grep "^$name ")" "$result"
done
exit $failed
