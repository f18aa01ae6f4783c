#version 330 core

uniform sampler2DArray pages;

in vec2 texel;
flat in vec4 bounds;
flat in vec4 tint;
flat in int layer;

out vec4 fragment;

// At half size every sample falls exactly between two texels. The nudge makes all choose alike.
const float nudge = 1.0 / 256.0;

void main()
{
    ivec2 nearest = ivec2(clamp(texel + nudge, bounds.xy, bounds.zw));
    fragment = texelFetch(pages, ivec3(nearest, layer), 0) * tint;
}
