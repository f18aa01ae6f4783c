// The ball says that it has bounced, and knows nothing of those who listen.
#include <math.h>
#include <pinion/pinion.h>
#include <stdio.h>

typedef struct bounced {
    bool on_right;
} bounced;

static const pn_type bounced_type = {PN_TYPE(bounced, "Bounced")};

static float x, speed = 6;

static void move_ball(pn_world* world, void* context)
{
    x += speed * pn_world_delta(world);
    if (fabsf(x) > 3) {
        speed = -speed;
        pn_event_send(world, &bounced_type, &(bounced){.on_right = x > 0});
    }
    pn_draw_rectangle(world, (pn_vec2){x, 0}, (pn_vec2){0.4f, 0.4f}, (pn_color){30, 30, 50, 255});
}

static void announce(pn_world* world, const void* event, void* context)
{
    const bounced* bounce = event;
    puts(bounce->on_right ? "ping" : "pong");
}

static void repaint(pn_world* world, const void* event, void* context)
{
    const bounced* bounce = event;
    pn_window_settings window = pn_window_get(world);
    window.background = bounce->on_right ? (pn_color){250, 240, 220, 255} : (pn_color){220, 240, 250, 255};
    pn_window_set(world, &window);
}

static void setup(pn_world* world)
{
    pn_system_add(world, &(pn_system){.name = "ball", .phase = PN_PHASE_UPDATE, .run = move_ball});
    pn_event_listen(world, &bounced_type, announce, NULL);
    pn_event_listen(world, &bounced_type, repaint, NULL);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
