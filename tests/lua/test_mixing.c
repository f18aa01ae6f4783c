// C and Lua in one game.
#include "pinion/pinion.h"
#include "support/fixture.h"

static fixture* with_scripts(void** state)
{
    fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    return self;
}

static void run(const fixture* self, const char* text)
{
    if (!pn_script_run(self->world, text)) {
        fail_msg("%s", self->log);
    }
}

typedef struct stop {
    pn_vec2 place;
    float wait;
} stop;

typedef struct route {
    pn_color color;
    pn_entity goal;
    pn_list stops;
    int32_t laps;
    char* label;
} route;

static const pn_type stop_type = {
    PN_TYPE(stop, "a stop"),
    PN_FIELDS({PN_FIELD(stop, place, PN_VEC2)}, {PN_FIELD(stop, wait, PN_FLOAT), .initial = 1}),
};

static const pn_type route_type = {
    PN_TYPE(route, "Route"),
    PN_FIELDS({PN_FIELD(route, color, PN_COLOR), .initial = 255}, {PN_FIELD(route, goal, PN_ENTITY)},
              {PN_FIELD(route, stops, PN_LIST), .element = &stop_type},
              {PN_FIELD(route, laps, PN_INT), .initial = 3}, {PN_FIELD(route, label, PN_TEXT)}),
};

static pn_entity add_bus(const fixture* self)
{
    pn_register(self->world, &route_type);
    pn_entity bus = pn_actor_create(self->world, "bus");
    pn_add(self->world, bus, &route_type);
    run(self, "Bus = Actor.Find('bus') Route = Bus:GetComponent('Route')");
    return bus;
}

static void lua_sees_what_c_adds_and_removes(void** state)
{
    fixture* self = with_scripts(state);
    pn_entity bus = add_bus(self);
    run(self, "assert(Route.laps == 3 and Bus:GetComponentByKey('Route') == Route)");
    pn_remove(self->world, bus, &route_type);
    pn_remove(self->world, bus, &pn_transform_type);
    run(self, "assert(not Bus:GetComponent('Route') and not Bus.transform)");
    pn_add(self->world, bus, &route_type);
    pn_add(self->world, bus, &pn_transform_type);
    run(self, "assert(Actor.Search({component = 'Route'})[1] == Bus and #Bus:GetComponents('Route') == 1)\n"
              "Bus.transform.x = 2 assert(Bus.transform.x == 2)");
}

static void colors_entities_and_lists_read_and_write(void** state)
{
    fixture* self = with_scripts(state);
    pn_entity bus = add_bus(self);
    run(self, "assert(Route.goal == nil and #Route.stops == 0 and Route.color[4] == 255)\n"
              "Route.color, Route.goal = '#102030', Bus\n"
              "Route.stops = {{place = Vector2(1, 2)}, {wait = 0.5}}");
    const route* written = pn_get(self->world, bus, &route_type);
    assert_int_equal(written->color.g, 0x20);
    assert_int_equal(written->goal, bus);
    assert_int_equal(written->stops.count, 2);
    assert_float_equal(((const stop*)written->stops.items)->place.y, 2, 0);

    run(self, "Route.color = {1, 2, 3} Bus:RemoveComponent(Route)");
    for (int i = 0; i < 2; i++, fixture_tick(self, 1)) {
        run(self, "assert(table.concat(Route.color, ' ') == '1 2 3 255' and Route.goal == Bus)\n"
                  "assert(Route.stops[1].place.y == 2 and tostring(Route.stops[1].wait) == '1.0')\n"
                  "Route.stops[1].place.y = 9");
    }
    assert_string_equal(self->log, "");
}

static void a_bad_value_leaves_the_field_alone(void** state)
{
    fixture* self = with_scripts(state);
    add_bus(self);
    run(self,
        "Route.goal = Bus Route.goal = 7 Route.color = 'red' Route.stops = {1}\n"
        "local loop = {} loop[1] = loop\n"
        "assert(select(2, pcall(function() Route.stops = loop end)):find('stops[1] leads back', 1, true))\n"
        "assert(Route.goal == Bus) Route.goal = nil assert(Route.goal == nil)");
    assert_contains(self->log, "\"goal\" of Route must be an actor, not a number");
    assert_contains(self->log, "\"color\" of Route must be three or four numbers");
    assert_contains(self->log, "\"stops\" of Route must be a list of objects");
}

static void a_registered_resource_is_found_by_name(void** state)
{
    fixture* self = with_scripts(state);
    pn_register(self->world, &route_type);
    run(self, "assert(Resource.Get('Route') == nil and Resource.Get('Lua') == nil)");
    const route* resource = pn_resource_add(self->world, &route_type);
    run(self, "local route = Resource.Get('Route')\n"
              "route.laps = route.laps + 1 assert(route == Resource.Get('Route'))");
    assert_int_equal(resource->laps, 4);
}

static void a_typed_event_reaches_subscribers_as_a_table(void** state)
{
    fixture* self = with_scripts(state);
    pn_entity bus = pn_actor_create(self->world, "bus");
    run(self, "Event.Subscribe('Route', nil, function(_, event) Heard = event end)");
    fixture_tick(self, 1);
    pn_event_send(self->world, &route_type, &(route){.goal = bus, .laps = 2, .label = "night"});
    run(self, "assert(Heard.goal == Actor.Find('bus') and Heard.laps == 2 and Heard.label == 'night')");
}

// Sends the event again with a lap less.
static void count_down(pn_world* world, const void* event, void* total)
{
    const route* heard = event;
    *(int*)total += heard->laps;
    if (heard->laps > 1) {
        pn_event_send(world, &route_type, &(route){.laps = heard->laps - 1, .label = heard->label});
    }
}

static void a_published_event_reaches_each_side_once(void** state)
{
    fixture* self = with_scripts(state);
    int total = 0;
    pn_event_listen(self->world, &route_type, count_down, &total);
    run(self, "Heard = {} Event.Subscribe('Route', nil, function(_, event) Heard[#Heard + 1] = event end)");
    fixture_tick(self, 1);
    run(self,
        "local payload = {label = 'day', extra = print} Event.Publish('Route', payload)\n"
        "assert(#Heard == 3 and Heard[1].laps == 1 and Heard[2].label == 'day' and Heard[3] == payload)");
    assert_int_equal(total, 3 + 2 + 1);
    assert_string_equal(self->log, "");
}

static pn_entity add_hero(const fixture* self)
{
    fixture_write(self, "resources/component_types/Hero.lua",
                  "Hero = {hp = 10, name = 'Ada', bag = {}}\n"
                  "function Hero:Hurt(amount) self.hp = self.hp - amount return self.hp end");
    pn_entity hero = pn_actor_create(self->world, "hero");
    assert_true(pn_actor_attach_named(self->world, hero, "Hero"));
    return hero;
}

static void c_reads_and_writes_a_scripts_fields(void** state)
{
    fixture* self = with_scripts(state);
    pn_world* world = self->world;
    pn_entity hero = add_hero(self);
    assert_int_equal(pn_script_get(world, hero, "Hero", "hp").integer, 10);
    assert_string_equal(pn_script_get(world, hero, "Hero", "name").text, "Ada");
    assert_int_equal(pn_script_get(world, hero, "Hero", "actor").actor, hero);
    assert_int_equal(pn_script_get(world, hero, "Hero", "bag").kind, PN_SCRIPT_OTHER);
    assert_int_equal(pn_script_get(world, hero, "Villain", "hp").kind, PN_SCRIPT_NIL);

    pn_script_value aim = {PN_SCRIPT_VEC2, .vector = {1, 2}};
    assert_true(pn_script_set(world, hero, "Hero", "aim", aim));
    assert_float_equal(pn_script_get(world, hero, "Hero", "aim").vector.y, 2, 0);
    assert_false(pn_script_set(world, 0, "Hero", "aim", aim));
    assert_true(pn_script_set(world, 0, NULL, "Easy", (pn_script_value){PN_SCRIPT_BOOL, .boolean = true}));
    run(self, "assert(Easy == true)");
}

static void c_calls_methods_and_survives_their_errors(void** state)
{
    fixture* self = with_scripts(state);
    pn_world* world = self->world;
    pn_entity hero = add_hero(self);
    pn_script_value amount = {PN_SCRIPT_NUMBER, .number = 2.5};
    pn_script_value result;
    assert_true(pn_script_call(world, hero, "Hero", "Hurt", &amount, 1, &result));
    assert_float_equal(result.number, 7.5, 0);
    assert_true(pn_script_call(world, 0, NULL, "tostring", &amount, 1, &result));
    assert_string_equal(result.text, "2.5");
    assert_false(pn_script_call(world, hero, "Hero", "Heal", NULL, 0, NULL));
    assert_string_equal(self->log, "");

    assert_false(pn_script_call(world, hero, "Hero", "Hurt", NULL, 0, &result));
    assert_int_equal(result.kind, PN_SCRIPT_NIL);
    assert_contains(self->log, "in Hurt of actor \"hero\"");
}

static void c_lists_finds_reloads_and_removes_scripts(void** state)
{
    const fixture* self = with_scripts(state);
    pn_world* world = self->world;
    fixture_write(self, "resources/component_types/Horn.lua", "Horn = { pitch = 1 }");
    pn_entity bus = add_bus(self);
    pn_entity second = pn_actor_attach(world, bus, &route_type);
    assert_true(pn_actor_attach_named(world, bus, "Horn"));
    fixture_tick(self, 1);
    assert_true(pn_actor_search(world, 0, &(pn_search){.component = "Horn"}) == bus);

    pn_attachment found;
    assert_true(pn_actor_attachment(world, bus, 1, &found));
    assert_true(found.type == &route_type && found.holder == second && second != bus);
    assert_true(pn_actor_attachment(world, bus, 2, &found));
    assert_string_equal(found.type_name, "Horn");
    assert_false(pn_actor_attachment(world, bus, 3, &found));

    fixture_write(self, "resources/component_types/Horn.lua", "Horn = { pitch = 2 }");
    assert_true(pn_script_reload(world, "Horn"));
    assert_false(pn_script_reload(world, "Bell"));
    assert_int_equal(pn_script_get(world, bus, "Horn", "pitch").integer, 2);

    assert_true(pn_actor_detach(world, bus, found.key));
    assert_false(pn_actor_detach(world, bus, found.key));
    assert_true(pn_actor_search(world, 0, &(pn_search){.component = "Horn"}) == 0);
}

typedef struct pump {
    pn_list stops;
    bool disabled;
} pump;

typedef struct order {
    char* name;
    pn_vec2 place;
    int32_t litres;
} order;

static const pn_type pump_type;

static void fill(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const order* given = arguments;
    order* answer = results;
    *(pn_vec2*)pn_list_add(&((pump*)pn_get(world, entity, &pump_type))->stops, &pn_vec2_item) = given->place;
    pn_text_set(&answer->name, given->name);
    answer->place = pn_vec2_scale(given->place, 2);
    answer->litres = given->litres + 1;
}

static const pn_type order_type = {
    PN_TYPE(order, "an order"),
    PN_FIELDS({PN_FIELD(order, name, PN_TEXT)}, {PN_FIELD(order, place, PN_VEC2)},
              {PN_FIELD(order, litres, PN_INT), .initial = 7}),
};

static const pn_type pump_type = {
    PN_TYPE(pump, "Health"),
    .methods =
        (const pn_method[]){
            {"Fill", .call = fill, .arguments = &order_type, .results = &order_type, .required = 2}, {0}},
    .disabled_offset = offsetof(pump, disabled),
    PN_FIELDS({PN_FIELD(pump, stops, PN_LIST), .element = &pn_vec2_item}),
};

static pump* add_pump(const fixture* self)
{
    pn_register(self->world, &pump_type);
    run(self, "Pump = Actor.Create('pump'):AddComponent('Health')");
    return pn_get(self->world, pn_actor_find(self->world, "pump"), &pump_type);
}

static void a_games_type_replaces_a_built_in_one_without_a_word(void** state)
{
    fixture* self = with_scripts(state);
    const pump* added = add_pump(self);
    run(self, "Pump.enabled = false");
    assert_true(added->disabled);
    assert_string_equal(self->log, "");
}

static void a_method_takes_and_gives_what_its_tables_say(void** state)
{
    fixture* self = with_scripts(state);
    add_pump(self);
    run(self, "local name, place, litres = Pump:Fill('diesel', Vector3(1, 2, 3))"
              "assert(name == 'diesel' and place.y == 4 and litres == 8 and Pump.stops[1].y == 2)"
              "assert(select(3, Pump:Fill('', {0, 0}, '1')) == 2)"
              "assert(not pcall(Pump.Fill, Pump, 'no place') and not pcall(Pump.Fill, Pump, '', {0, 0}, {}))"
              "Actor.Destroy(Pump.actor)");
    fixture_tick(self, 1);
    run(self, "assert(select(3, Pump:Fill('', {0, 0}, 1)) == 7)");
}

static void one_bad_item_leaves_a_list_of_plain_values_as_it_was(void** state)
{
    fixture* self = with_scripts(state);
    const pump* added = add_pump(self);
    run(self, "Pump.stops = {{1, 2}, Vector2(3, 4)} Pump.stops = {{5, 6}, 'far'}");
    assert_int_equal(added->stops.count, 2);
    assert_true(((const pn_vec2*)added->stops.items)[1].x == 3);
    assert_contains(self->log, "each item of \"stops\" of Health must be two numbers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(lua_sees_what_c_adds_and_removes),
        FIXTURE_TEST(colors_entities_and_lists_read_and_write),
        FIXTURE_TEST(a_bad_value_leaves_the_field_alone),
        FIXTURE_TEST(a_games_type_replaces_a_built_in_one_without_a_word),
        FIXTURE_TEST(a_method_takes_and_gives_what_its_tables_say),
        FIXTURE_TEST(one_bad_item_leaves_a_list_of_plain_values_as_it_was),
        FIXTURE_TEST(a_registered_resource_is_found_by_name),
        FIXTURE_TEST(a_typed_event_reaches_subscribers_as_a_table),
        FIXTURE_TEST(a_published_event_reaches_each_side_once),
        FIXTURE_TEST(c_reads_and_writes_a_scripts_fields),
        FIXTURE_TEST(c_calls_methods_and_survives_their_errors),
        FIXTURE_TEST(c_lists_finds_reloads_and_removes_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
