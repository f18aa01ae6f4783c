#version 330 core

uniform vec2 canvas;

layout(location = 0) in vec4 pivot_and_corner;
layout(location = 1) in vec3 size_and_rotation;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 edges;
layout(location = 4) in float page;

out vec2 texel;
flat out vec4 bounds;
flat out vec4 tint;
flat out int layer;

void main()
{
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 arm = pivot_and_corner.zw + along * size_and_rotation.xy;
    if (size_and_rotation.z != 0.0) {
        float angle = radians(mod(size_and_rotation.z, 360.0));
        arm = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * arm;
    }
    gl_Position = vec4((pivot_and_corner.xy + arm) / canvas * 2.0 - 1.0, 0.0, 1.0);

    texel = mix(edges.xy, edges.zw, along);
    bounds = vec4(min(edges.xy, edges.zw), max(edges.xy, edges.zw) - 0.5);
    tint = color;
    layer = int(page);
}
