// The grid packer: square cells of one size, with a stack of the free cells.
#include "atlas/packer.h"

typedef struct grid_packer {
    qp_packer packer;
    int cell_px, column_count;
    int free_count;
    int free_cells[];
} grid_packer;

static qp_packer *create_packer(qp_context *ctx, int size_px, int max_rect_px)
{
    const int column_count = size_px / max_rect_px;
    const int cell_count = column_count * column_count;
    grid_packer *self = qp_alloc(ctx, sizeof *self + (size_t)cell_count * sizeof *self->free_cells);
    if (!self)
        return nullptr;
    *self = (grid_packer){
        {size_px}, .cell_px = max_rect_px, .column_count = column_count, .free_count = cell_count};
    for (int i = 0; i < cell_count; i++)
        self->free_cells[i] = cell_count - 1 - i;
    return &self->packer;
}

static bool insert_rect(qp_packer *packer, qp_irect *rect)
{
    grid_packer *self = (grid_packer *)packer;
    if (self->free_count == 0 || rect->width > self->cell_px || rect->height > self->cell_px)
        return false;
    const int cell_index = self->free_cells[--self->free_count];
    rect->x = cell_index % self->column_count * self->cell_px;
    rect->y = cell_index / self->column_count * self->cell_px;
    return true;
}

static void remove_rect(qp_packer *packer, qp_irect rect)
{
    grid_packer *self = (grid_packer *)packer;
    self->free_cells[self->free_count++] =
        rect.y / self->cell_px * self->column_count + rect.x / self->cell_px;
}

const qp_packer_ops qp_packer_grid = {
    .create = create_packer, .insert_rect = insert_rect, .remove_rect = remove_rect};
