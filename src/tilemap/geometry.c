#include "tilemap/geometry.h"

#include "base/numbers.h"

// Cells

// The measures of a staggered or hexagonal cell, which Tiled rounds to whole pixels.
typedef struct hexagon {
    int32_t slope_x, slope_y; // how far a slanted side reaches
    int32_t column, row;      // to the next staggered cell
    int32_t width, height;
} hexagon;

static bool is_staggered(const pni_tiled_map* map)
{
    return map->orientation == PNI_STAGGERED || map->orientation == PNI_HEXAGONAL;
}

static hexagon hexagon_of(const pni_tiled_map* map)
{
    int32_t side_x = map->staggers_x ? map->hexagon_side : 0;
    int32_t side_y = map->staggers_x ? 0 : map->hexagon_side;
    hexagon self = {(map->cell_width - side_x) / 2, (map->cell_height - side_y) / 2};
    self.column = self.slope_x + side_x;
    self.row = self.slope_y + side_y;
    self.width = self.column + self.slope_x;
    self.height = self.row + self.slope_y;
    return self;
}

// Feet lie on a lattice, but for the half step of every other row or column on a staggered grid.
typedef struct lattice {
    pni_spot origin, across, down, stagger;
} lattice;

static lattice lattice_of(const pni_tiled_map* map)
{
    double width = map->cell_width;
    double height = map->cell_height;
    if (map->orientation == PNI_ISOMETRIC) {
        double top_corner = floor(map->height * width / 2);
        return (lattice){
            {top_corner - floor(width / 2), height}, {width / 2, height / 2}, {-width / 2, height / 2}};
    }
    if (!is_staggered(map)) {
        return (lattice){{map->skew.x, height}, {width, map->skew.y}, {map->skew.x, height}};
    }
    hexagon cell = hexagon_of(map);
    return map->staggers_x ? (lattice){{0, cell.height}, {cell.column, 0}, {0, cell.height}, {0, cell.row}}
                           : (lattice){{0, cell.height}, {cell.width, 0}, {0, cell.row}, {cell.column, 0}};
}

static pni_spot on_lattice(const lattice* grid, double x, double y)
{
    return (pni_spot){grid->origin.x + x * grid->across.x + y * grid->down.x,
                      grid->origin.y + x * grid->across.y + y * grid->down.y};
}

static pni_spot off_lattice(const lattice* grid, pni_spot spot)
{
    double x = spot.x - grid->origin.x;
    double y = spot.y - grid->origin.y;
    double area = grid->across.x * grid->down.y - grid->across.y * grid->down.x;
    return (pni_spot){(x * grid->down.y - y * grid->down.x) / area,
                      (y * grid->across.x - x * grid->across.y) / area};
}

pni_spot pni_cell_foot(const pni_tiled_map* map, pn_cell cell)
{
    lattice grid = lattice_of(map);
    pni_spot foot = on_lattice(&grid, cell.x, cell.y);
    bool is_shifted = ((map->staggers_x ? cell.x : cell.y) & 1) != map->staggers_even;
    return is_shifted ? (pni_spot){foot.x + grid.stagger.x, foot.y + grid.stagger.y} : foot;
}

static size_t hexagon_outline(const pni_tiled_map* map, pn_vec2 corners[PNI_MAX_CELL_CORNERS])
{
    hexagon cell = hexagon_of(map);
    const int32_t octagon[][2] = {{0, cell.row},
                                  {0, cell.slope_y},
                                  {cell.slope_x, 0},
                                  {cell.column, 0},
                                  {cell.width, cell.slope_y},
                                  {cell.width, cell.row},
                                  {cell.column, cell.height},
                                  {cell.slope_x, cell.height}};
    size_t count = 0;
    for (size_t i = 0; i < PNI_COUNT(octagon); i++) {
        if (memcmp(octagon[i], octagon[(i + 1) % PNI_COUNT(octagon)], sizeof octagon[i]) != 0) {
            corners[count++] = (pn_vec2){(float)octagon[i][0], (float)(octagon[i][1] - cell.height)};
        }
    }
    return count;
}

size_t pni_cell_outline(const pni_tiled_map* map, pn_vec2 corners[PNI_MAX_CELL_CORNERS])
{
    if (is_staggered(map)) {
        return hexagon_outline(map, corners);
    }
    lattice grid = lattice_of(map);
    pn_vec2 across = {(float)grid.across.x, (float)grid.across.y};
    pn_vec2 down = {(float)grid.down.x, (float)grid.down.y};
    corners[0] = map->orientation == PNI_ISOMETRIC ? (pn_vec2){floorf(across.x), -2 * down.y}
                                                   : pn_vec2_scale(down, -1);
    corners[1] = pn_vec2_add(corners[0], across);
    corners[2] = pn_vec2_add(corners[1], down);
    corners[3] = pn_vec2_add(corners[0], down);
    return 4;
}

pni_box pni_cell_bounds(const pni_tiled_map* map)
{
    pn_vec2 corners[PNI_MAX_CELL_CORNERS];
    pni_box bounds = PNI_EMPTY_BOX;
    for (size_t i = pni_cell_outline(map, corners); i-- > 0;) {
        bounds = pni_box_add(bounds, corners[i]);
    }
    return bounds;
}

pni_spot pni_cell_centre(const pni_tiled_map* map, pn_cell cell)
{
    pni_box bounds = pni_cell_bounds(map);
    pni_spot foot = pni_cell_foot(map, cell);
    return (pni_spot){foot.x + (bounds.min.x + bounds.max.x) / 2, foot.y + (bounds.min.y + bounds.max.y) / 2};
}

static int32_t whole_cells(double cells)
{
    int32_t whole = pni_truncate(floor(cells));
    return PNI_CLAMP(whole, -PNI_MAX_CELL, PNI_MAX_CELL);
}

static bool cell_holds(const pni_tiled_map* map, pn_cell cell, pni_spot spot)
{
    pn_vec2 corners[PNI_MAX_CELL_CORNERS];
    size_t count = pni_cell_outline(map, corners);
    pni_spot foot = pni_cell_foot(map, cell);
    for (size_t i = 0; i < count; i++) {
        pn_vec2 side = pn_vec2_subtract(corners[(i + 1) % count], corners[i]);
        if (side.x * (spot.y - foot.y - corners[i].y) < side.y * (spot.x - foot.x - corners[i].x)) {
            return false;
        }
    }
    return true;
}

pn_cell pni_cell_at(const pni_tiled_map* map, pni_spot spot)
{
    lattice grid = lattice_of(map);
    pn_vec2 corners[PNI_MAX_CELL_CORNERS];
    pni_cell_outline(map, corners);
    pn_vec2 start = is_staggered(map) ? (pn_vec2){0, (float)-grid.origin.y} : corners[0];
    pni_spot place = off_lattice(&grid, (pni_spot){spot.x - start.x, spot.y - start.y});
    pn_cell guess = {whole_cells(place.x), whole_cells(place.y)};
    for (int i = 0; is_staggered(map) && i < 4; i++) {
        pn_cell neighbour = {guess.x - i % 2, guess.y - i / 2};
        if (cell_holds(map, neighbour, spot)) {
            return neighbour;
        }
    }
    return guess;
}

pni_cell_range pni_cells_near(const pni_tiled_map* map, pni_area area, pni_box reach)
{
    lattice grid = lattice_of(map);
    pni_spot min = {area.min.x - reach.max.x - grid.stagger.x, area.min.y - reach.max.y - grid.stagger.y};
    pni_spot max = {area.max.x - reach.min.x, area.max.y - reach.min.y};
    if (!(min.x <= max.x && min.y <= max.y)) {
        return PNI_NO_CELLS;
    }
    const double far = 1e18; // in place of infinity, which a step of zero would turn into NaN
    pni_cell_range range = PNI_NO_CELLS;
    for (int i = 0; i < 4; i++) {
        pni_spot corner = {i & 1 ? PNI_MIN(max.x, far) : PNI_MAX(min.x, -far),
                           i & 2 ? PNI_MIN(max.y, far) : PNI_MAX(min.y, -far)};
        pni_spot place = off_lattice(&grid, corner);
        range =
            pni_cell_range_join(range, (pni_cell_range){whole_cells(place.x), whole_cells(place.y),
                                                        whole_cells(place.x + 1), whole_cells(place.y + 1)});
    }
    return range;
}

// On a staggered grid the cells next to the corners may stick out further than they do.
pni_area pni_cells_area(const pni_tiled_map* map, pni_cell_range range, pni_box reach)
{
    const int32_t columns[] = {range.left, PNI_MIN(range.left + 1, range.right), range.right};
    const int32_t rows[] = {range.top, PNI_MIN(range.top + 1, range.bottom), range.bottom};
    pni_area area = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < PNI_COUNT(columns) * PNI_COUNT(rows); i++) {
        pni_spot foot =
            pni_cell_foot(map, (pn_cell){columns[i % PNI_COUNT(columns)], rows[i / PNI_COUNT(columns)]});
        area.min = (pni_spot){fmin(area.min.x, foot.x + reach.min.x), fmin(area.min.y, foot.y + reach.min.y)};
        area.max = (pni_spot){fmax(area.max.x, foot.x + reach.max.x), fmax(area.max.y, foot.y + reach.max.y)};
    }
    return area;
}

// Tiles

static pn_vec2 picture_size(const pni_tiled_tile* tile)
{
    return (pn_vec2){(float)PNI_MAX(tile->picture.width, 1), (float)PNI_MAX(tile->picture.height, 1)};
}

pn_vec2 pni_tile_size(const pni_tiled_map* map, const pni_tiled_tile* tile)
{
    return tile->set->fits_grid ? (pn_vec2){(float)map->cell_width, (float)map->cell_height}
                                : picture_size(tile);
}

pni_affine pni_tile_frame(const pni_tiled_map* map, const pni_tiled_tile* tile, uint32_t flips, pn_vec2 size)
{
    pn_vec2 own = picture_size(tile);
    pn_vec2 drawn = size;
    if (tile->set->keeps_aspect) {
        drawn = size.x * own.y < size.y * own.x ? (pn_vec2){size.x, own.y * size.x / own.x}
                                                : (pn_vec2){own.x * size.y / own.y, size.y};
    }
    pn_vec2 shift = {tile->set->offset.x * drawn.x / own.x, tile->set->offset.y * drawn.y / own.y};
    float across = flips & PNI_GID_HORIZONTAL ? -1 : 1;
    float down = flips & PNI_GID_VERTICAL ? -1 : 1;
    pni_affine frame = {{across * drawn.x, 0}, {0, down * drawn.y}};
    if (map->orientation == PNI_HEXAGONAL) {
        float degrees = (flips & PNI_GID_DIAGONAL ? 60.0f : 0) + (flips & PNI_GID_TURN_120 ? 120.0f : 0);
        frame.x = degrees != 0 ? pn_vec2_rotate(frame.x, degrees) : frame.x;
        frame.y = degrees != 0 ? pn_vec2_rotate(frame.y, degrees) : frame.y;
    } else if (flips & PNI_GID_DIAGONAL) {
        frame = (pni_affine){{0, down * drawn.x}, {across * drawn.y, 0}};
        size = (pn_vec2){size.y, size.x};
    }
    frame.origin = (pn_vec2){(size.x - frame.x.x - frame.y.x) / 2 + shift.x,
                             (-size.y - frame.x.y - frame.y.y) / 2 + shift.y};
    return frame;
}

pni_affine pni_tile_object_frame(const pni_tiled_map* map, const pni_tiled_object* object,
                                 const pni_tiled_tile* tile)
{
    pn_vec2 usual = {map->orientation == PNI_ISOMETRIC ? 0.5f : 0, 1};
    pn_vec2 anchor = tile->set->aligns ? tile->set->anchor : usual;
    pni_affine inner = pni_tile_frame(map, tile, object->flips, object->size);
    inner.origin.x -= anchor.x * object->size.x;
    inner.origin.y += (1 - anchor.y) * object->size.y;
    pni_affine space = pni_object_space(map);
    pni_affine outer = pni_object_frame(&space, object);
    return pni_affine_multiply(&outer, &inner);
}

// Objects

// Along both axes, objects count a cell as its height.
static pni_affine isometric_space(pn_vec2 cell, pn_vec2 origin)
{
    return (pni_affine){{cell.x / cell.y / 2, 0.5f}, {-cell.x / cell.y / 2, 0.5f}, origin};
}

pni_affine pni_object_space(const pni_tiled_map* map)
{
    pn_vec2 cell = {(float)map->cell_width, (float)map->cell_height};
    if (map->orientation == PNI_ISOMETRIC) {
        return isometric_space(cell, (pn_vec2){floorf((float)map->height * cell.x / 2), 0});
    }
    return (pni_affine){{1, map->skew.y / cell.x}, {map->skew.x / cell.y, 1}};
}

pni_affine pni_shape_space(const pni_tiled_tile* tile)
{
    pn_vec2 cell = tile->set->isometric_grid;
    return cell.y >= 1
               ? isometric_space(cell, (pn_vec2){floorf(cell.x / 2), (float)tile->picture.height - cell.y})
               : PNI_AFFINE_IDENTITY;
}

pni_affine pni_object_frame(const pni_affine* space, const pni_tiled_object* object)
{
    pn_vec2 across =
        object->rotation != 0 ? pn_vec2_rotate((pn_vec2){1, 0}, object->rotation) : (pn_vec2){1, 0};
    return (pni_affine){across, {-across.y, across.x}, pni_affine_point(space, object->position)};
}

pn_vec2 pni_object_pivot(const pni_tiled_map* map, const pni_tiled_object* object)
{
    if (object->shape == PNI_TILED_TILE) {
        pni_affine frame = pni_tile_object_frame(map, object, &object->tile);
        return pni_affine_point(&frame, (pn_vec2){0.5f, 0.5f});
    }
    pni_affine space = pni_object_space(map);
    pni_affine frame = pni_object_frame(&space, object);
    if (object->shape == PNI_TILED_TEXT) {
        pn_vec2 anchor = object->text->alignment;
        return pni_affine_point(&frame, (pn_vec2){object->size.x * anchor.x, object->size.y * anchor.y});
    }
    return pni_affine_point(&frame, pni_affine_vector(&space, pni_object_half(object)));
}

// A box whose corners are quarters of an ellipse. Where two of those meet, their point comes once.
static void add_rounded_box(pn_vec2 size, pn_vec2 radii, pni_points* points)
{
    enum {
        STEPS_A_QUARTER = 4
    };
    static const pn_vec2 directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    pn_vec2 half = pn_vec2_scale(size, 0.5f);
    pn_vec2 flat = pn_vec2_subtract(half, radii);
    for (int quarter = 0; quarter < 4; quarter++) {
        pn_vec2 signs = pn_vec2_add(directions[quarter], directions[(quarter + 1) % 4]);
        bool has_side = (quarter % 2 == 0 ? flat.x : flat.y) != 0;
        for (int step = 0; step < STEPS_A_QUARTER + has_side; step++) {
            pn_vec2 arm = pn_vec2_rotate(directions[quarter], 90.0f * (float)step / STEPS_A_QUARTER);
            pni_push(*points, ((pn_vec2){half.x + signs.x * flat.x + arm.x * radii.x,
                                         half.y + signs.y * flat.y + arm.y * radii.y}));
        }
    }
}

void pni_object_outline(const pni_affine* space, const pni_tiled_object* object, pni_points* points)
{
    size_t first = points->count;
    pn_vec2 size = object->size;
    float radius = PNI_MIN(size.x, size.y) / 2;
    if (object->shape == PNI_TILED_POLYGON || object->shape == PNI_TILED_POLYLINE) {
        for (size_t i = 0; i < object->point_count; i++) {
            pni_push(*points, object->points[i]);
        }
    } else if (object->shape == PNI_TILED_RECTANGLE) {
        const pn_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
        for (size_t i = 0; i < PNI_COUNT(corners); i++) {
            pni_push(*points, corners[i]);
        }
    } else if (object->shape == PNI_TILED_ELLIPSE) {
        add_rounded_box(size, pn_vec2_scale(size, 0.5f), points);
    } else if (object->shape == PNI_TILED_CAPSULE) {
        add_rounded_box(size, (pn_vec2){radius, radius}, points);
    }
    for (size_t i = first; i < points->count; i++) {
        points->items[i] = pni_affine_vector(space, points->items[i]);
    }
}
