#include "soak/hours/player.h"

#include "app/game.h"
#include "audio/listener.h"
#include "base/numbers.h"
#include "base/system.h"
#include "input/names.h"
#include "lua/host.h"
#include "pinion/pinion.h"
#include "scene/stage.h"
#include "support/fixture.h"

#include <time.h>

enum {
    SECOND = 60, // ticks
    MINUTE = 60 * SECOND,
    MOST_KEYS = 16,
    LEAST_PERCENT_PLAYED = 80,
};

typedef struct keys {
    int codes[MOST_KEYS];
    int count;
} keys;

typedef struct usage {
    size_t heap, lua, resident;
} usage;

typedef struct player {
    pn_world* world;
    uint64_t dice;
    const char* scene; ///< The one in which the game is played, or NULL for any.
    keys keys, pause, first;
    uint64_t moves_a_click; ///< Or 0 for no clicks.

    int64_t ticks, played, sounds;
    usage peaks[3]; ///< In each third of the run.
} player;

static const char* setting(const char* name)
{
    const char* value = getenv(name);
    return value && value[0] ? value : NULL;
}

static keys keys_of(const char* name)
{
    keys found = {0};
    char* words = pni_copy_text(setting(name) ? setting(name) : "");
    for (char* word = strtok(words, " "); word && found.count < MOST_KEYS; word = strtok(NULL, " ")) {
        assert_true(pni_input_name_match(&pni_key_names, word, &found.codes[found.count++]));
    }
    free(words);
    return found;
}

static bool one_in(player* self, uint64_t count)
{
    return pni_random(&self->dice) % count == 0;
}

static void send(const player* self, pn_input_kind kind, int code)
{
    pn_input_send(self->world, &(pn_input_event){kind, .code = code});
}

static void tap(const player* self, int key)
{
    send(self, PN_INPUT_KEY_DOWN, key);
    send(self, PN_INPUT_KEY_UP, key);
}

static void use_mouse(player* self)
{
    pn_vec2 canvas = pn_canvas_size(self->world);
    pn_vec2 position = {pni_random_between(&self->dice, 0, canvas.x),
                        pni_random_between(&self->dice, 0, canvas.y)};
    pn_input_send(self->world, &(pn_input_event){PN_INPUT_MOUSE_MOVE, .position = position});
    if (self->moves_a_click > 0 && one_in(self, self->moves_a_click)) {
        send(self, PN_INPUT_MOUSE_DOWN, PN_MOUSE_LEFT);
        send(self, PN_INPUT_MOUSE_UP, PN_MOUSE_LEFT);
    }
}

// Each key changes about once a second.
static void play(player* self)
{
    for (int i = 0; i < self->keys.count; i++) {
        if (one_in(self, SECOND)) {
            int key = self->keys.codes[i];
            send(self, pn_input_key(self->world, (pn_key)key).held ? PN_INPUT_KEY_UP : PN_INPUT_KEY_DOWN,
                 key);
        }
    }
    if (one_in(self, SECOND / 6)) {
        use_mouse(self);
    }
    if (self->pause.count > 0 && one_in(self, 3 * MINUTE)) {
        send(self, PN_INPUT_FOCUS_LOST, 0);
        tap(self, self->pause.codes[0]);
    }
}

// A menu gets only the key that leads back into the game, and so never picks Quit, Host or Join.
static void take_turn(player* self)
{
    bool is_in_scene = !self->scene || strcmp(pn_scene_current(self->world), self->scene) == 0;
    if (self->ticks < self->first.count * SECOND) {
        tap(self, self->first.codes[self->ticks / SECOND]);
    } else if (pni_stage_of(self->world)->next_scene) {
        send(self, PN_INPUT_FOCUS_LOST, 0); // the next tick may show a menu
    } else if (is_in_scene && !pn_time_paused(self->world)) {
        self->played++;
        play(self);
    } else {
        send(self, PN_INPUT_FOCUS_LOST, 0);
        if (self->ticks % SECOND == 0) {
            if (setting("answer")) {
                pn_input_send(self->world, &(pn_input_event){PN_INPUT_TEXT, .text = setting("answer")});
            }
            tap(self, is_in_scene ? self->pause.codes[0] : PN_KEY_RETURN);
        }
    }
}

static void count_sound(void* context, const char* name, const pni_asset* clip)
{
    (void)name, (void)clip;
    ((player*)context)->sounds++;
}

static void measure(const player* self, usage* peak)
{
    peak->lua = PNI_MAX(peak->lua, pni_lua_memory(self->world));
    if (self->ticks % SECOND == 0) {
        peak->heap = PNI_MAX(peak->heap, heap_bytes());
        peak->resident = pni_peak_memory();
    }
}

// The slack is for a game that is at its fullest late by chance. It hides a leak of about 2 bytes a tick.
static bool is_flat(size_t early, size_t late)
{
    return late <= early + early / 20 + PNI_MEBIBYTE / 4;
}

static const char* verdict(const player* self, int64_t wanted)
{
    usage early = self->peaks[0], late = self->peaks[2];
    if (self->ticks < wanted) {
        return "FAILED: it ended, or went online";
    }
    if (self->played * 100 < wanted * LEAST_PERCENT_PLAYED ||
        (self->scene && self->sounds < wanted / MINUTE)) {
        return "FAILED: it was not played";
    }
    bool flat = is_flat(early.heap, late.heap) && is_flat(early.lua, late.lua) &&
                is_flat(early.resident, late.resident);
    return flat ? "flat" : "FAILED: it has grown";
}

static void print_pair(size_t early, size_t late)
{
    fprintf(stderr, " %7.2f %7.2f ", (double)early / PNI_MEBIBYTE, (double)late / PNI_MEBIBYTE);
}

static void print_row(const player* self, const char* result)
{
    fprintf(stderr, "%5.0f%% %7lld ", 100.0 * (double)self->played / (double)self->ticks,
            (long long)self->sounds);
    print_pair(self->peaks[0].resident, self->peaks[2].resident);
    print_pair(self->peaks[0].heap, self->peaks[2].heap);
    print_pair(self->peaks[0].lua, self->peaks[2].lua);
    fprintf(stderr, "%5.0f  %s\n", (double)clock() / CLOCKS_PER_SEC, result);
}

// It opens as in `pinion test`: no socket is opened, and what the game saves is thrown away.
int play_for_an_hour(const pn_game_def* def)
{
    pn_game_def headless = *def;
    headless.headless = headless.world.strict = true;
    headless.frames = strtol(setting("HOURS_MINUTES"), NULL, 10) * MINUTE;
    headless.world.seed = strtoull(setting("HOURS_SEED"), NULL, 10);
    headless.host = headless.bind = "127.0.0.1";
    headless.port = 0;
    pn_game* game = pni_game_open_for_test(&headless);

    player self = {pn_game_world(game),
                   headless.world.seed,
                   setting("scene"),
                   keys_of("keys"),
                   keys_of("pause"),
                   keys_of("first"),
                   strtoull(setting("clicks"), NULL, 10)};
    pni_audio_listen(self.world, count_sound, &self);
    while (pn_game_step(game) && pn_net_role_of(self.world) == PN_NET_OFFLINE) {
        measure(&self, &self.peaks[self.ticks * 3 / headless.frames]);
        self.ticks++;
        take_turn(&self);
    }
    const char* result = verdict(&self, headless.frames);
    print_row(&self, result);
    return pn_game_close(game) != 0 || strcmp(result, "flat") != 0;
}

int play_without_options(const pn_game_def* def, int count, char** arguments)
{
    (void)count, (void)arguments;
    return play_for_an_hour(def);
}

void play_on(pn_world* world, int status)
{
    (void)world, (void)status;
}
