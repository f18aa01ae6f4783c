#include "ui/text_cells.h"

// Of a row's height, for a line feed that is selected.
#define LINE_FEED_WIDTH 0.25f

// In pixels, between cells that count as touching.
#define TOUCHING 0.5f

static const pni_cell unplaced = {INFINITY, -INFINITY};

static bool is_placed(const pni_cell* cell)
{
    return cell->left <= cell->right;
}

static float advance_of(const pni_layout* layout, const pni_layout_line* line)
{
    double total = 0;
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        total += layout->glyphs.items[line->first_glyph + i].advance;
    }
    return (float)total;
}

static void place_glyphs(pni_cells* self, const pni_text_model* text, const pni_layout_line* line, double pen)
{
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        pni_layout_glyph* glyph = &self->layout.glyphs.items[line->first_glyph + i];
        pni_cell* cell = &self->cells.items[pni_text_index(text, glyph->cluster)];
        glyph->position.x += line->left;
        cell->left = fminf(cell->left, (float)pen);
        pen += glyph->advance;
        cell->right = fmaxf(fmaxf(cell->right, cell->left), (float)pen);
        cell->right_to_left = glyph->right_to_left;
    }
}

// A ligature has one glyph for several graphemes, which share its width.
static void share_ligatures(pni_cell* cells, const pni_row* row, float start)
{
    for (size_t first = row->first, count = 1; first < row->end; first += count) {
        for (count = 1; first + count < row->end && !is_placed(&cells[first + count]);) {
            count++;
        }
        pni_cell whole = is_placed(&cells[first]) ? cells[first] : (pni_cell){start, start};
        float width = (whole.right - whole.left) / (float)count;
        for (size_t i = 0; i < count; i++) {
            float left = whole.left + width * (float)(whole.right_to_left ? count - 1 - i : i);
            cells[first + i] = (pni_cell){left, left + width, .right_to_left = whole.right_to_left};
        }
    }
}

// Spaces at the end hang outside a line that may wrap. In any other they take room, as the caret must.
static void add_row(pni_cells* self, const pni_text_model* text, bool wraps, float alignment)
{
    uint32_t number = (uint32_t)self->rows.count;
    pni_layout_line* line = &self->layout.lines.items[number];
    pni_row row = {pni_text_index(text, line->start), pni_text_index(text, line->end), line->right_to_left,
                   number + 1 < self->layout.lines.count && line[1].start == line->end};
    float advance = advance_of(&self->layout, line);
    float width = wraps ? line->width : advance;
    float left = floorf(fmaxf(self->size.x - width, 0) * (row.right_to_left ? 1 - alignment : alignment));
    self->size.x = wraps ? self->size.x : fmaxf(self->size.x, ceilf(width));
    line->left = row.right_to_left ? left + width - line->width : left;
    float pen = row.right_to_left ? left + width - advance : left;
    place_glyphs(self, text, line, pen);
    share_ligatures(self->cells.items, &row, pen);
    for (size_t i = row.first; i < row.end; i++) {
        self->cells.items[i].row = number;
    }
    if (!row.wraps) {
        float end = row.right_to_left ? pen : pen + advance;
        self->cells.items[row.end] = (pni_cell){end, end, number, row.right_to_left, true};
    }
    pni_push(self->rows, row);
}

void pni_cells_build(pni_cells* self, const pni_text_model* text, float width, bool wraps, float alignment)
{
    self->cells.count = self->rows.count = 0;
    while (self->cells.count < text->stops.count) {
        pni_push(self->cells, unplaced);
    }
    self->size = (pn_vec2){width, self->layout.size.y};
    while (self->rows.count < self->layout.lines.count) {
        add_row(self, text, wraps, alignment);
    }
}

void pni_cells_free(pni_cells* self)
{
    pni_layout_free(&self->layout);
    free(self->cells.items);
    free(self->rows.items);
}

static pni_caret settled(const pni_cells* self, pni_caret caret)
{
    size_t index = PNI_MIN(caret.index, self->cells.count - 1);
    return (pni_caret){index, caret.trails && index > 0 && !self->cells.items[index - 1].ends_row};
}

const pni_cell* pni_cells_under(const pni_cells* self, pni_caret caret)
{
    caret = settled(self, caret);
    return &self->cells.items[caret.index - caret.trails];
}

static pni_box box_in_row(const pni_cells* self, uint32_t row, float left, float right)
{
    float height = pni_cells_row_height(self);
    return (pni_box){{left, (float)row * height}, {right, (float)(row + 1) * height}};
}

pni_box pni_cells_caret(const pni_cells* self, pni_caret caret)
{
    const pni_cell* cell = pni_cells_under(self, caret);
    float x = settled(self, caret).trails != cell->right_to_left ? cell->right : cell->left;
    return box_in_row(self, cell->row, x, x);
}

static pni_caret caret_beside(const pni_cells* self, size_t index, bool on_right)
{
    bool trails = on_right != self->cells.items[index].right_to_left;
    return (pni_caret){index + trails, trails};
}

static float middle_of(const pni_cell* cell)
{
    return (cell->left + cell->right) / 2;
}

static pni_caret hit_row(const pni_cells* self, const pni_row* row, float x)
{
    const pni_cell* last = &self->cells.items[row->end];
    if (row->first == row->end || (!row->wraps && (row->right_to_left ? x <= last->left : x >= last->left))) {
        return (pni_caret){row->end};
    }
    size_t nearest = row->first;
    float least = INFINITY;
    for (size_t i = row->first; i < row->end; i++) {
        const pni_cell* cell = &self->cells.items[i];
        float distance = fmaxf(cell->left - x, x - cell->right);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return caret_beside(self, nearest, x > middle_of(&self->cells.items[nearest]));
}

pni_caret pni_cells_hit(const pni_cells* self, pn_vec2 point)
{
    float row = fminf(fmaxf(point.y / pni_cells_row_height(self), 0), (float)(self->rows.count - 1));
    return hit_row(self, &self->rows.items[(size_t)row], point.x);
}

static bool step_in_row(const pni_cells* self, pni_caret* caret, bool rightward)
{
    const pni_row* row = &self->rows.items[pni_cells_under(self, *caret)->row];
    float x = pni_cells_caret(self, *caret).min.x;
    float least = INFINITY;
    for (size_t i = row->first; i < row->end; i++) {
        const pni_cell* cell = &self->cells.items[i];
        float distance = rightward ? middle_of(cell) - x : x - middle_of(cell);
        if (cell->right > cell->left && distance > 0 && distance < least) {
            least = distance;
            *caret = caret_beside(self, i, rightward);
        }
    }
    return isfinite(least);
}

pni_caret pni_cells_step(const pni_cells* self, pni_caret caret, bool rightward)
{
    caret = settled(self, caret);
    size_t number = pni_cells_under(self, caret)->row;
    bool forward = rightward != self->rows.items[number].right_to_left;
    if (step_in_row(self, &caret, rightward) || number == (forward ? self->rows.count - 1 : 0)) {
        return caret;
    }
    const pni_row* row = &self->rows.items[forward ? number + 1 : number - 1];
    float beyond = 2 * self->size.x + 1;
    pni_caret next = hit_row(self, row, forward == row->right_to_left ? beyond : -beyond);

    // Both sides of a wrap are one place in the text, and a key should get further than that.
    if (next.index == caret.index) {
        step_in_row(self, &next, rightward);
    }
    return next;
}

pni_caret pni_cells_row_edge(const pni_cells* self, pni_caret caret, bool end)
{
    const pni_row* row = &self->rows.items[pni_cells_under(self, caret)->row];
    return end ? (pni_caret){row->end, row->wraps} : (pni_caret){row->first};
}

bool pni_cells_next_box(const pni_cells* self, size_t* index, size_t end, pni_box* box)
{
    end = PNI_MIN(end, self->cells.count - 1);
    if (*index >= end) {
        return false;
    }
    pni_cell run = self->cells.items[(*index)++];
    if (run.ends_row) {
        float width = LINE_FEED_WIDTH * pni_cells_row_height(self);
        *(run.right_to_left ? &run.left : &run.right) += run.right_to_left ? -width : width;
    }
    for (; *index < end; ++*index) {
        const pni_cell* cell = &self->cells.items[*index];
        if (cell->ends_row || cell->row != run.row || cell->left > run.right + TOUCHING ||
            cell->right < run.left - TOUCHING) {
            break;
        }
        run.left = fminf(run.left, cell->left);
        run.right = fmaxf(run.right, cell->right);
    }
    *box = box_in_row(self, run.row, roundf(run.left), roundf(run.right));
    return true;
}
