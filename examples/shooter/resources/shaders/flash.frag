// Whitens an enemy that has just been hit.
vec4 effect(vec2 uv, vec4 color)
{
    vec4 texel = sample_image(uv) * color;
    return vec4(mix(texel.rgb, vec3(1.0), 0.7), texel.a);
}
