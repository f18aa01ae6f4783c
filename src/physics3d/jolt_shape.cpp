// Makes shapes.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

using namespace JPH;

namespace
{

pni_jolt_shape* hand_out(Shape* shape)
{
    shape->AddRef();
    return reinterpret_cast<pni_jolt_shape*>(shape);
}

pni_jolt_shape* hand_out(const Shape::ShapeResult& result)
{
    return result.IsValid() ? hand_out(result.Get().GetPtr()) : nullptr;
}

pni_jolt_shape* primitive(pni_jolt_primitive kind, pn_vec3 size, bool sharp)
{
    float radius = size.x / 2;
    float rounding = sharp ? 0 : min(cDefaultConvexRadius, pni_to_jolt(size).ReduceMin() / 20);
    if (kind == PNI_JOLT_BOX) {
        return hand_out(new BoxShape(pni_to_jolt(size) / 2, rounding));
    }
    if (kind == PNI_JOLT_CYLINDER) {
        return hand_out(new CylinderShape(size.y / 2, radius, rounding));
    }
    if (kind == PNI_JOLT_CAPSULE && size.y > size.x) {
        return hand_out(new CapsuleShape(size.y / 2 - radius, radius));
    }
    return hand_out(new SphereShape(radius));
}

pni_jolt_shape* hull(const pn_vec3* points, size_t count)
{
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (size_t i = 0; i < count; i++) {
        settings.mPoints.push_back(pni_to_jolt(points[i]));
        bounds.Encapsulate(settings.mPoints.back());
    }
    // Its scale in the world is not known here, so both follow its size.
    settings.mHullTolerance *= min(bounds.GetSize().ReduceMax(), 1.0f);
    settings.mMaxConvexRadius = bounds.GetSize().ReduceMin() / 50;
    settings.mMaxErrorConvexRadius = settings.mMaxConvexRadius;
    Shape::ShapeResult result = settings.Create();
    bool is_solid =
        result.IsValid() && static_cast<const ConvexHullShape*>(result.Get().GetPtr())->GetNumFaces() > 2;
    return is_solid ? hand_out(result) : nullptr;
}

// Jolt stores a corner in 21 bits an axis, but bounds its triangle by where it was given. A ray between the
// two would pass through the seam, so the corners go where they will be stored.
void snap_to_grid(TriangleList& triangles)
{
    constexpr float steps = (1 << 21) - 1;
    AABox bounds;
    for (const Triangle& triangle : triangles) {
        bounds.Encapsulate(triangle);
    }
    Vec3 step = bounds.GetSize() / steps;
    Vec3 density = Vec3::sReplicate(steps) / Vec3::sMax(bounds.GetSize(), Vec3::sReplicate(1e-20f));
    for (Triangle& triangle : triangles) {
        for (Float3& corner : triangle.mV) {
            UVec4 place = ((Vec3(corner) - bounds.mMin) * density + Vec3::sReplicate(0.5f)).ToInt();
            Vec3::sFusedMultiplyAdd(Vec3(place.ToFloat()), step, bounds.mMin).StoreFloat3(&corner);
        }
    }
}

pni_jolt_shape* hulls(const pn_vec3* points, size_t each, size_t count)
{
    StaticCompoundShapeSettings compound;
    for (size_t i = 0; i < count; i++) {
        if (pni_jolt_shape* part = hull(points + i * each, each)) {
            compound.AddShape(Vec3::sZero(), Quat::sIdentity(), pni_to_jolt(part));
            pni_to_jolt(part)->Release();
        }
    }
    return hand_out(compound.Create());
}

// Jolt welds the corners of loose triangles. Without that, a body would catch on every seam of a texture.
pni_jolt_shape* mesh(const pn_vec3* points, const uint32_t* indices, size_t index_count)
{
    TriangleList triangles;
    triangles.reserve(index_count / 3);
    for (size_t i = 0; i + 2 < index_count; i += 3) {
        triangles.emplace_back(pni_to_jolt(points[indices[i]]), pni_to_jolt(points[indices[i + 1]]),
                               pni_to_jolt(points[indices[i + 2]]));
    }
    snap_to_grid(triangles);
    return hand_out(MeshShapeSettings(triangles).Create());
}

// Jolt's grid is square, so what lies beyond the samples is holes.
Array<float> cut_out(const pni_jolt_heights& heights, pn_terrain_area area)
{
    Array<float> cut(size_t(area.columns) * size_t(area.rows), HeightFieldShapeConstants::cNoCollisionValue);
    for (int row = area.row; row < min(area.row + area.rows, heights.rows); row++) {
        for (int column = area.column; column < min(area.column + area.columns, heights.columns); column++) {
            cut[size_t(row - area.row) * size_t(area.columns) + size_t(column - area.column)] =
                heights.samples[size_t(row) * size_t(heights.columns) + size_t(column)] * heights.step.y;
        }
    }
    return cut;
}

// False if the shape has no room for heights like these. Unless its side is a power of two, SetHeights puts
// the bounds of coarse blocks in the wrong places, and bodies fall through the ground.
bool edit_in_place(HeightFieldShape& shape, const pni_jolt_heights& heights)
{
    if (!IsPowerOf2(shape.GetSampleCount()) || heights.lowest * heights.step.y < shape.GetMinHeightValue() ||
        heights.highest * heights.step.y > shape.GetMaxHeightValue()) {
        return false;
    }
    pn_terrain_area changed = heights.changed;
    int block = static_cast<int>(shape.GetBlockSize());
    pn_terrain_area area = {changed.column / block * block, changed.row / block * block};
    area.columns = AlignUp(changed.column + changed.columns, uint(block)) - area.column;
    area.rows = AlignUp(changed.row + changed.rows, uint(block)) - area.row;
    TempAllocatorMalloc scratch;
    shape.SetHeights(uint(area.column), uint(area.row), uint(area.columns), uint(area.rows),
                     cut_out(heights, area).data(), area.columns, scratch);
    return true;
}

pni_jolt_shape* heightfield(pni_jolt_heights heights)
{
    auto* older = reinterpret_cast<HeightFieldShape*>(heights.older);
    if (older && edit_in_place(*older, heights)) {
        return hand_out(older);
    }
    HeightFieldShapeSettings settings;
    int side = AlignUp(max(max(heights.columns, heights.rows), 4), settings.mBlockSize);
    side = older ? int(GetNextPowerOf2(uint32(side))) : side; // more edits are likely to follow
    settings.mSampleCount = uint(side);
    settings.mHeightSamples = cut_out(heights, {0, 0, side, side});
    settings.mScale = {heights.step.x, 1, heights.step.z};

    // Heights are stored in 16 bits between these two, which leave room for edits.
    float room = (heights.highest - heights.lowest) / 4 + 0.05f;
    settings.mMinHeightValue = (heights.lowest - room) * heights.step.y;
    settings.mMaxHeightValue = (heights.highest + room) * heights.step.y;
    return hand_out(settings.Create());
}

pni_jolt_shape* scaled(pni_jolt_shape* shape, pn_vec3 scale)
{
    return hand_out(new ScaledShape(pni_to_jolt(shape), pni_to_jolt(scale)));
}

void release(pni_jolt_shape* shape)
{
    pni_to_jolt(shape)->Release();
}

} // namespace

const pni_jolt_shapes pni_jolt_shape_table = {primitive, hull, hulls, mesh, heightfield, scaled, release};
