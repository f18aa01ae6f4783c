// A game's own shader follows this, with PN_EFFECT defined. program.c puts the version first.
uniform sampler2DArray pn_pages;
uniform bool pn_premultiply;

in vec2 pn_texel;
in vec4 pn_tint;
flat in vec4 pn_edges;
flat in int pn_page;

out vec4 pn_fragment;

// No sample strays outside the area, so nothing bleeds in from its neighbours.
vec4 pn_nearest(vec2 texel)
{
    return texelFetch(pn_pages, ivec3(clamp(texel, pn_edges.xy, pn_edges.zw - 0.5), pn_page), 0);
}

#ifdef PN_LINEAR

// Each texel counts by its alpha, or else the colour of clear ones would darken the edges.
vec4 pn_weighted(vec2 texel)
{
    vec4 color = pn_nearest(texel);
    return vec4(color.rgb * color.a, color.a);
}

vec4 pn_sample(vec2 texel)
{
    vec2 corner = floor(texel - 0.5) + 0.5;
    vec2 share = texel - corner;
    vec4 upper = mix(pn_weighted(corner), pn_weighted(corner + vec2(1.0, 0.0)), share.x);
    vec4 lower = mix(pn_weighted(corner + vec2(0.0, 1.0)), pn_weighted(corner + 1.0), share.x);
    vec4 sum = mix(upper, lower, share.y);
    return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

#else
#define pn_sample pn_nearest
#endif

vec2 image_size()
{
    return pn_edges.zw - pn_edges.xy;
}

vec4 sample_image(vec2 uv)
{
    return pn_sample(pn_edges.xy + uv * image_size());
}

#ifdef PN_EFFECT
vec4 effect(vec2 uv, vec4 color);
#endif

void main()
{
#ifdef PN_EFFECT
    vec4 color = effect((pn_texel - pn_edges.xy) / image_size(), pn_tint);
#else
    vec4 color = pn_page < 0 ? pn_tint : pn_sample(pn_texel) * pn_tint;
#endif
    pn_fragment = pn_premultiply ? vec4(color.rgb * color.a, color.a) : color;
}
