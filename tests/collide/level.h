// What the tests of colliders build their levels from.
#pragma once

#include "assets/image.h"
#include "base/memory.h"
#include "pinion/arcade.h"
#include "pinion/collider.h"
#include "pinion/tilemap.h"
#include "pinion/time.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define GRAVITY 30.0f
#define NEAR 2e-3f

#define assert_near(value, expected)                                                                 \
    do {                                                                                             \
        double actual = (value);                                                                     \
        if (!(fabs(actual - (expected)) <= NEAR)) {                                                  \
            fail_msg("line %d: %s is %.6f, not %.6f", __LINE__, #value, actual, (double)(expected)); \
        }                                                                                            \
    } while (0)

static inline int level_set_up(void** state)
{
    int status = fixture_set_up(state);
    pn_plugin_add(((fixture*)*state)->world, &pn_tilemap_plugin);
    pn_plugin_add(((fixture*)*state)->world, &pn_arcade_plugin);
    return status;
}

#define LEVEL_TEST(function) cmocka_unit_test_setup_teardown(function, level_set_up, fixture_tear_down)

static inline pn_world* world_of(void** state)
{
    return ((fixture*)*state)->world;
}

static inline pn_transform* transform_of(pn_world* world, pn_entity actor)
{
    return pn_require(world, actor, &pn_transform_type);
}

static inline pn_vec3* place_of(pn_world* world, pn_entity actor)
{
    return &transform_of(world, actor)->position;
}

static inline pn_collider* collider_of(pn_world* world, pn_entity actor)
{
    return pn_require(world, actor, &pn_collider_type);
}

static inline pn_vec3* velocity_of(pn_world* world, pn_entity actor)
{
    return &((pn_velocity*)pn_add(world, actor, &pn_velocity_type))->linear;
}

static inline pn_entity add_box(pn_world* world, float x, float y, float width, float height)
{
    pn_entity actor = pn_actor_create(world, "box");
    *place_of(world, actor) = (pn_vec3){x, y, 0};
    ((pn_collider*)pn_add(world, actor, &pn_collider_type))->size = (pn_vec2){width, height};
    return actor;
}

static inline pn_entity add_ball(pn_world* world, float x, float y, float radius)
{
    pn_entity actor = add_box(world, x, y, 0, 0);
    collider_of(world, actor)->radius = radius;
    return actor;
}

static inline pn_entity add_points(pn_world* world, const pn_vec2* points, size_t count)
{
    pn_entity actor = add_box(world, 0, 0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        *(pn_vec2*)pn_list_add(&collider_of(world, actor)->points, &pn_vec2_item) = points[i];
    }
    return actor;
}

#define add_polygon(world, ...) \
    add_points(world, (pn_vec2[]){__VA_ARGS__}, PNI_COUNT(((pn_vec2[]){__VA_ARGS__})))

static inline pn_entity fixed(pn_world* world, pn_entity actor)
{
    collider_of(world, actor)->is_static = true;
    return actor;
}

static inline pn_entity trigger(pn_world* world, pn_entity actor)
{
    collider_of(world, actor)->trigger = true;
    return actor;
}

static inline pn_entity add_wall(pn_world* world, float x, float y, float width, float height)
{
    return fixed(world, add_box(world, x, y, width, height));
}

static inline pn_entity falling(pn_world* world, pn_entity actor)
{
    ((pn_velocity*)pn_add(world, actor, &pn_velocity_type))->acceleration.y = GRAVITY;
    return actor;
}

static inline void step(pn_world* world, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_true(pn_world_tick(world));
    }
}

static inline int count_contacts(const pn_world* world, pn_contact_phase phase)
{
    pn_collisions contacts = pn_collider_contacts(world);
    int count = 0;
    for (size_t i = 0; i < contacts.count; i++) {
        count += contacts.items[i].phase == phase;
    }
    return count;
}

static inline void write_tiles(const fixture* self)
{
    pni_image image = {500, 100};
    image.pixels = pni_alloc((size_t)image.width * (size_t)image.height * sizeof(pn_color));
    char* path = pni_format("%s/resources/maps/tiles.png", self->folder);
    pn_error error;
    assert_true(pni_image_write_png(&image, path, &error));
    free(path);
    free(image.pixels);
}

/// Each row is a line of cells of 1 x 1 m: '#' is whole, '_' its lower half, '/' and '\\' are slopes, and '='
/// is one-way. Each string of `layers` is one layer, with its rows ended by '\n'; the last is NULL.
static inline pn_entity add_map(const fixture* self, const char* const* layers)
{
    static const char tiles[] = " #_/\\=";
    size_t columns = strcspn(layers[0], "\n");
    size_t rows = strlen(layers[0]) / (columns + 1);
    char* text;
    size_t size;
    FILE* file = open_memstream(&text, &size);
    fprintf(file, "<map orientation='orthogonal' width='%zu' height='%zu' tilewidth='100' tileheight='100'>",
            columns, rows);
    fputs(
        "<tileset firstgid='1' name='t' tilewidth='100' tileheight='100' tilecount='5' columns='5'>"
        "<image source='tiles.png' width='500' height='100'/>"
        "<tile id='0'/>"
        "<tile id='1'><objectgroup><object id='1' x='0' y='50' width='100' height='50'/></objectgroup></tile>"
        "<tile id='2'><objectgroup><object id='1' x='0' y='0'><polygon points='0,100 100,0 "
        "100,100'/></object></objectgroup></tile>"
        "<tile id='3'><objectgroup><object id='1' x='0' y='0'><polygon points='0,0 100,100 "
        "0,100'/></object></objectgroup></tile>"
        "<tile id='4'><properties><property name='one_way' type='bool' value='true'/></properties></tile>"
        "</tileset>",
        file);
    for (size_t layer = 0; layers[layer]; layer++) {
        fprintf(file,
                "<layer name='%zu' width='%zu' height='%zu'><properties><property name='solid' type='bool' "
                "value='true'/>"
                "</properties><data encoding='csv'>",
                layer, columns, rows);
        for (size_t i = 0; i < columns * rows; i++) {
            fprintf(file, "%s%td", i > 0 ? "," : "", strchr(tiles, layers[layer][i + i / columns]) - tiles);
        }
        fputs("</data></layer>", file);
    }
    fputs("</map>", file);
    fclose(file);
    fixture_write(self, "resources/maps/level.tmx", text);
    free(text);
    write_tiles(self);
    pn_entity actor = pn_actor_create(self->world, "map");
    pn_text_set(&((pn_tilemap*)pn_add(self->world, actor, &pn_tilemap_type))->map, "level");
    return actor;
}

#define add_tiles(state, ...) add_map(*(state), (const char* const[]){__VA_ARGS__, NULL})
