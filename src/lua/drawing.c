// Image and Text.
#include "lua/vm.h"

//: namespace Image
//:     -- Images that are drawn for one tick. Colours are 0 to 255, and a higher `order` is on top.
//: namespace Text -- Text that is drawn for one tick.

// A name is nearly always the very string that it was in the last tick, which saves hashing it.
static const pn_image* image_argument(lua_State* lua)
{
    pni_vm* vm = pni_vm_of(lua);
    const char* name = pni_lua_text(lua, 1);
    size_t slot = name[0] ? (uintptr_t)name / 16 % PNI_IMAGE_CACHE_SLOTS : 0; // "" may not be Lua's
    pni_asset* known = pni_image_asset(vm->image_cache[slot].image);
    if (vm->image_cache[slot].name == name && known->data && !known->renamed) {
        known->hits++;
        pni_asset_touch(vm->world, known);
    } else {
        pni_lua_push_reference(lua, vm->image_names);
        lua_pushvalue(lua, 1);
        lua_rawseti(lua, -2, (lua_Integer)slot + 1);
        lua_pop(lua, 1);
        vm->image_cache[slot].name = name;
        vm->image_cache[slot].image = pn_image_named(vm->world, name);
    }
    return vm->image_cache[slot].image;
}

static pn_vec2 pair_at(lua_State* lua, int first)
{
    float x = pni_lua_float(lua, first);
    return (pn_vec2){x, pni_lua_float(lua, first + 1)};
}

static pn_color color_at(lua_State* lua, int first)
{
    uint8_t channels[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = (uint8_t)pni_truncate(pni_lua_float(lua, first + i));
    }
    return (pn_color){channels[0], channels[1], channels[2], channels[3]};
}

// Every image function starts with a name and a position.
static pn_image_def start_image(lua_State* lua, float pivot)
{
    pn_vec2 position = pair_at(lua, 2);
    return (pn_image_def){image_argument(lua), position, 0, {1, 1}, {pivot, pivot}, PN_WHITE, 0};
}

// The longer ones end with a colour and a sorting order.
static void finish_image(lua_State* lua, int first, pn_image_def* def)
{
    def->color = color_at(lua, first);
    def->sorting_order = pni_lua_int(lua, first + 4);
}

static int add_to(pni_layer* layer, pn_image_def def)
{
    *pni_layer_add_image(layer, def.sorting_order) = def;
    return 0;
}

//: Image.Draw(image: string, x, y: number) -- In the world, centred.
static int draw(lua_State* lua)
{
    return add_to(&pni_vm_of(lua)->drawing->open.world, start_image(lua, 0.5f));
}

//: Image.DrawEx(image: string, x, y, rotation, scale_x, scale_y, pivot_x, pivot_y, r, g, b, a, order: number)
//:     -- In the world. The pivot, from 0 to 1 within the image, is at x, y.
static int draw_ex(lua_State* lua)
{
    pn_image_def def = start_image(lua, 0);
    def.rotation = pni_lua_float(lua, 4);
    def.scale = pair_at(lua, 5);
    def.pivot = pair_at(lua, 7);
    finish_image(lua, 9, &def);
    return add_to(&pni_vm_of(lua)->drawing->open.world, def);
}

//: Image.DrawUI(image: string, x, y: number) -- In pixels of the canvas, from the image's top-left corner.
static int draw_ui(lua_State* lua)
{
    return add_to(&pni_vm_of(lua)->drawing->open.ui, start_image(lua, 0));
}

//: Image.DrawUIEx(image: string, x, y, r, g, b, a, order: number) -- On the canvas, tinted.
static int draw_ui_ex(lua_State* lua)
{
    pn_image_def def = start_image(lua, 0);
    finish_image(lua, 4, &def);
    return add_to(&pni_vm_of(lua)->drawing->open.ui, def);
}

//: Image.DrawUIScaled(image: string, x, y, scale_x, scale_y, r, g, b, a, order: number)
//:     -- On the canvas, scaled and tinted.
static int draw_ui_scaled(lua_State* lua)
{
    pn_image_def def = start_image(lua, 0);
    def.scale = pair_at(lua, 4);
    finish_image(lua, 6, &def);
    return add_to(&pni_vm_of(lua)->drawing->open.ui, def);
}

//: Image.GetSize(image: string): (width, height: integer) -- In pixels; zeros for a missing image.
static int get_size(lua_State* lua)
{
    pn_vec2 size = pn_image_size(pni_lua_world(lua), image_argument(lua));
    lua_pushinteger(lua, (lua_Integer)size.x);
    lua_pushinteger(lua, (lua_Integer)size.y);
    return 2;
}

//: Image.DrawPixel(x, y, r, g, b, a: number) -- One pixel of the canvas.
static int draw_pixel(lua_State* lua)
{
    pn_vec2 place = pair_at(lua, 1);
    pn_draw_pixel(pni_lua_world(lua), pni_truncate(place.x), pni_truncate(place.y), color_at(lua, 3));
    return 0;
}

//: Text.Draw(text: Printable, x, y: number, font: string, size, r, g, b, a: number)
//:     -- In pixels of the canvas, from the top left of the first line. The font "" is the built-in one.
static int draw_text(lua_State* lua)
{
    pn_vec2 place = pair_at(lua, 2);
    pn_text_def def = {pni_lua_text(lua, 1),  pni_lua_text(lua, 4),  pni_lua_int(lua, 5),
                       pni_truncate(place.x), pni_truncate(place.y), PN_WHITE};
    def.color = color_at(lua, 6);
    pn_draw_text(pni_lua_world(lua), &def);
    return 0;
}

void pni_lua_open_drawing(pni_vm* vm)
{
    static const luaL_Reg image[] = {
        {"Draw", draw},
        {"DrawEx", draw_ex},
        {"DrawUI", draw_ui},
        {"DrawUIEx", draw_ui_ex},
        {"DrawUIScaled", draw_ui_scaled},
        {"DrawPixel", draw_pixel},
        {"GetSize", get_size},
        {0},
    };
    static const luaL_Reg text[] = {{"Draw", draw_text}, {0}};
    pni_lua_namespace(vm->lua, "Image", image);
    pni_lua_namespace(vm->lua, "Text", text);

    lua_createtable(vm->lua, PNI_IMAGE_CACHE_SLOTS, 0);
    vm->image_names = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
}
