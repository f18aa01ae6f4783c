layout(location = 0) in uvec2 corner; // of the square of quads
layout(location = 1) in uvec4 span; // column, row and step
layout(location = 2) in uvec4 side_steps;

uniform sampler2D map5; // heights
uniform mat4x3 to_world;

out vec3 position;
out vec3 grid; // column, sample and row

const uint QUADS = 32u;

void main()
{
    // Along a side, a vertex falls back to the last one that the neighbour has too.
    uvec2 steps = span.zz;
    steps.y = corner.x == 0u ? side_steps.x : corner.x == QUADS ? side_steps.y : steps.y;
    steps.x = corner.y == 0u ? side_steps.z : corner.y == QUADS ? side_steps.w : steps.x;
    ivec2 texel = min(ivec2((span.xy + corner * span.z) & ~(steps - 1u)), textureSize(map5, 0) - 1);

    grid = vec3(texel.x, texelFetch(map5, texel, 0).r, texel.y);
    position = to_world * vec4(grid, 1.0);
    gl_Position = view_matrix * vec4(position, 1.0);
}
