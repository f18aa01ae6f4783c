// The methods of a Tilemap that give tables. Each makes them afresh.
//
// An allocation may run a finalizer, which may remove the component. So these hold only the map, which stays
// for the tick, and look the component up at each use.
#include "lua/values.h"
#include "tilemap/tiles.h"

typedef struct reading {
    lua_State* lua;
    pn_entity entity;
    const pni_tiled_map* map; // NULL if there is none
    float pixels_per_meter;
    int layer; // that the second argument names, or -1
} reading;

static pn_tilemap* tilemap_of(const reading* self)
{
    return pn_get(pni_lua_world(self->lua), self->entity, &pn_tilemap_type);
}

static reading begin(lua_State* lua, bool takes_layer)
{
    const char* name = takes_layer ? luaL_optstring(lua, 2, NULL) : NULL;
    reading self = {lua, pni_lua_struct_holder(lua, &pn_tilemap_type), .layer = -1};
    const pni_tiles* tiles = tilemap_of(&self) ? pni_tiles_of(pni_lua_world(lua), tilemap_of(&self)) : NULL;
    if (tiles) {
        self.map = tiles->map;
        self.pixels_per_meter = tiles->pixels_per_meter;
        self.layer = name ? pni_tiles_find_layer(tiles, name, false) : -1;
        self.map = name && self.layer < 0 ? NULL : self.map;
    }
    return self;
}

static void push_actor_of(const reading* self, int32_t object)
{
    pni_lua_push_actor(self->lua, tilemap_of(self) ? pni_tilemap_actor_of(tilemap_of(self), object) : 0);
}

static void add_members(const reading* self, const pni_value* value);

static void push_property(const reading* self, const pni_value* value)
{
    luaL_checkstack(self->lua, LUA_MINSTACK, NULL);
    if (pni_referred_object(value)) {
        push_actor_of(self, pni_referred_object(value));
    } else if (value->kind >= PNI_LIST) {
        lua_newtable(self->lua);
        add_members(self, value);
    } else {
        pni_lua_push_value(self->lua, value);
    }
}

// To the table on top of the stack.
static void add_members(const reading* self, const pni_value* value)
{
    for (size_t i = 0; i < value->count; i++) {
        push_property(self, &value->items[i]);
        if (value->kind == PNI_LIST) {
            lua_rawseti(self->lua, -2, (lua_Integer)i + 1);
        } else {
            lua_setfield(self->lua, -2, value->items[i].key);
        }
    }
}

static void add_layer_properties(const reading* self, const pni_tiled_layer* layer)
{
    if (layer->group >= 0) {
        add_layer_properties(self, &self->map->layers.items[layer->group]);
    }
    add_members(self, &layer->properties);
}

static void set_text(lua_State* lua, const char* key, const char* text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void set_vector(lua_State* lua, const char* key, pn_vec2 vector)
{
    pni_lua_push_vec2(lua, vector);
    lua_setfield(lua, -2, key);
}

//: Tilemap:GetProperties(layer?: string): table<string, any>
//:     -- Those of a layer with those of its groups; without a layer, the map's.
static int get_properties(lua_State* lua)
{
    reading self = begin(lua, true);
    lua_newtable(lua);
    if (self.map && self.layer >= 0) {
        add_layer_properties(&self, &self.map->layers.items[self.layer]);
    } else if (self.map) {
        add_members(&self, &self.map->properties);
    }
    return 1;
}

//: Tilemap:GetTileProperties(id: integer): (properties: table<string, any>, class: string)
//:     -- What Tiled knows of a tile.
static int get_tile_properties(lua_State* lua)
{
    int32_t id = pni_lua_int(lua, 2);
    reading self = begin(lua, false);
    bool is_id = self.map && !((uint32_t)id & PNI_GID_FLIPS);
    pni_tiled_tile tile = is_id ? pni_tiled_tile_of(self.map, (uint32_t)id) : (pni_tiled_tile){0};
    lua_newtable(lua);
    if (tile.set) {
        add_members(&self, &tile.details->properties);
    }
    lua_pushstring(lua, tile.set ? tile.details->class_name : "");
    return 2;
}

//: Tilemap:GetLayers(): MapLayer[] -- From the back.
//: class MapLayer -- A layer of a Tilemap.
//: MapLayer.name: string -- As in Tiled.
//: MapLayer.kind: "tiles"|"objects"|"image"|"group" -- What it holds.
//: MapLayer.class: string -- As in Tiled, or "".
//: MapLayer.group?: string -- The name of the group that it lies in.
static int get_layers(lua_State* lua)
{
    static const char* const kinds[] = {"tiles", "objects", "image", "group"};
    reading self = begin(lua, false);
    lua_newtable(lua);
    for (size_t i = 0; self.map && i < self.map->layers.count; i++) {
        const pni_tiled_layer* layer = &self.map->layers.items[i];
        lua_newtable(lua);
        set_text(lua, "name", layer->name);
        set_text(lua, "kind", kinds[layer->kind]);
        set_text(lua, "class", layer->class_name);
        set_text(lua, "group", layer->group < 0 ? NULL : self.map->layers.items[layer->group].name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static void set_points(const reading* self, const pni_tiled_object* object, const pni_affine* to_world)
{
    pni_affine space = pni_object_space(self->map);
    pni_affine frame = pni_object_frame(&space, object);
    lua_createtable(self->lua, (int)object->point_count, 0);
    for (size_t i = 0; i < object->point_count; i++) {
        pn_vec2 point = pni_affine_point(&frame, pni_affine_vector(&space, object->points[i]));
        pni_lua_push_vec2(self->lua, pni_affine_point(to_world, point));
        lua_rawseti(self->lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(self->lua, -2, "points");
}

//: class MapObject -- An object of a Tilemap.
//: MapObject.id: integer -- As in Tiled.
//: MapObject.name: string -- As in Tiled, or "".
//: MapObject.class: string -- As in Tiled, or "".
//: MapObject.layer: string -- The name of its layer.
//: MapObject.shape: "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile" -- Its form.
//: MapObject.position: Vector2 -- In the world.
//: MapObject.size: Vector2 -- In metres.
//: MapObject.rotation: number -- In degrees.
//: MapObject.points?: Vector2[] -- Of a polygon or a polyline, in the world.
//: MapObject.actor?: Actor -- The one that was made from it.
//: MapObject.properties: table<string, any> -- With those that it inherits.
static void push_object(const reading* self, const pni_tiled_object* object)
{
    static const char* const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                         "polygon",   "polyline", "text",    "tile"};
    lua_State* lua = self->lua;
    const pni_tiled_layer* layer = &self->map->layers.items[object->layer];
    float metres = 1 / self->pixels_per_meter;
    pni_affine of_actor = pni_affine_of_entity(pni_lua_world(lua), self->entity);
    pni_affine of_layer = {{metres, 0}, {0, metres}, pn_vec2_scale(layer->offset, metres)};
    pni_affine to_world = pni_affine_multiply(&of_actor, &of_layer);
    lua_newtable(lua);
    lua_pushinteger(lua, object->id);
    lua_setfield(lua, -2, "id");
    set_text(lua, "name", object->name);
    set_text(lua, "class", object->class_name);
    set_text(lua, "layer", layer->name);
    set_text(lua, "shape", shapes[object->shape]);
    set_vector(lua, "position", pni_affine_point(&to_world, pni_object_pivot(self->map, object)));
    set_vector(lua, "size", pn_vec2_scale(object->size, metres));
    lua_pushnumber(lua, object->rotation);
    lua_setfield(lua, -2, "rotation");
    if (object->shape == PNI_TILED_POLYGON || object->shape == PNI_TILED_POLYLINE) {
        set_points(self, object, &to_world);
    }
    push_actor_of(self, object->id);
    lua_setfield(lua, -2, "actor");
    lua_newtable(lua);
    for (size_t i = 0; i < PNI_OBJECT_PROPERTY_SOURCES; i++) {
        add_members(self, &object->properties[i]);
    }
    lua_setfield(lua, -2, "properties");
}

static bool lies_in(const pni_tiled_map* map, int layer, int group)
{
    while (layer != group && layer >= 0) {
        layer = map->layers.items[layer].group;
    }
    return layer == group;
}

//: Tilemap:GetObjects(layer?: string): MapObject[] -- Those of a layer or a group, or all.
static int get_objects(lua_State* lua)
{
    reading self = begin(lua, true);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (size_t i = 0; self.map && i < self.map->layers.count; i++) {
        const pni_tiled_layer* layer = &self.map->layers.items[i];
        for (size_t object = 0; object < layer->objects.count && lies_in(self.map, (int)i, self.layer);
             object++) {
            push_object(&self, &layer->objects.items[object]);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

//: Tilemap:GetObject(actor?: Actor): MapObject? -- The one that the actor came from.
static int get_object(lua_State* lua)
{
    pn_entity actor = pni_lua_optional_actor(lua, 2);
    reading self = begin(lua, false);
    const pni_tiled_object* object = self.map ? pni_tilemap_object_of(tilemap_of(&self), actor) : NULL;
    if (object) {
        push_object(&self, object);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

const luaL_Reg pni_lua_tilemap_methods[] = {
    {"GetProperties", get_properties}, {"GetTileProperties", get_tile_properties},
    {"GetLayers", get_layers},         {"GetObjects", get_objects},
    {"GetObject", get_object},         {0},
};
