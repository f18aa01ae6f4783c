uniform sampler2D map0, map1, map2, map3, map4;

// The struct of paint_meshes.c.
uniform vec4 material[14];
#define BASE_COLOR material[0]
#define EMISSIVE material[1].rgb
#define ALPHA_CUTOFF material[1].a
#define METALLIC material[2].x
#define ROUGHNESS material[2].y
#define NORMAL_SCALE material[2].z
#define OCCLUSION_STRENGTH material[2].w
#define KEEPS_ALPHA material[3].x
#define HIDES material[3].y
#define RECEIVES_SHADOWS material[3].z
#define FADES material[3].w

in vec3 position, normal;
in vec4 tangent, uvs, color;
flat in float fade;
out vec4 result;

vec2 uv_of(int map)
{
    vec4 axes = material[4 + 2 * map];
    vec4 rest = material[5 + 2 * map];
    return mat2(axes) * (rest.z > 0.0 ? uvs.zw : uvs.xy) + rest.xy;
}

// `front` is the normal of the triangle's front.
vec3 bumped(vec3 front)
{
    vec2 uv = uv_of(1);
    vec3 bump = (texture(map1, uv).xyz * 2.0 - 1.0) * vec3(NORMAL_SCALE, NORMAL_SCALE, 1.0);

    // Without tangents, the image's right and up follow from how its coordinates change across the screen.
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float turn = uv_x.x * uv_y.y - uv_x.y * uv_y.x < 0.0 ? -1.0 : 1.0;
    vec3 right = (dFdx(position) * uv_y.y - dFdy(position) * uv_x.y) * turn;
    vec3 up = (dFdx(position) * uv_y.x - dFdy(position) * uv_x.x) * turn;
    float handedness = dot(cross(front, right), up);
    if (dot(tangent.xyz, tangent.xyz) > 0.0) {
        right = tangent.xyz;
        handedness = tangent.w;
    }
    right = unit_or_zero(right - front * dot(front, right));
    up = cross(front, right) * (handedness < 0.0 ? -1.0 : 1.0);
    return unit_or_zero(right * bump.x + up * bump.y + front * bump.z);
}

Surface surface_of(vec3 base)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 flat_normal = cross(unit_or_zero(dFdx(position)), unit_or_zero(dFdy(position))) * side;
    vec3 front = unit_or_zero(dot(normal, normal) > 0.0 ? normal : flat_normal);
    Surface surface =
        Surface(position, front * side, front * side, base, EMISSIVE, METALLIC, ROUGHNESS, 1.0, RECEIVES_SHADOWS > 0.0);
#ifdef NORMAL_MAP
    surface.normal = bumped(front) * side;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vec3 factors = texture(map2, uv_of(2)).rgb;
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= texture(map3, uv_of(3)).rgb;
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(map4, uv_of(4)).r, OCCLUSION_STRENGTH);
#endif
    return surface;
}

void main()
{
#if !defined(DEPTH_ONLY) || defined(CUTOUT)
    // With MSAA a pixel's middle may lie outside its triangle, where the colours run past their ends.
    vec4 base = BASE_COLOR * clamp(color, 0.0, 1.0);
#endif
#ifdef COLOR_MAP
    base *= texture(map0, uv_of(0));
#endif
#ifndef DEPTH_ONLY
#ifdef UNLIT
    vec3 shown = base.rgb;
#else
    vec3 shown = shade(surface_of(base.rgb));
#endif
    float alpha = mix(1.0, base.a, KEEPS_ALPHA) * mix(1.0, fade, FADES);
    result = vec4(mix(shown, shot.fog_color * HIDES, fog_at(position)) * alpha, alpha * HIDES);
#endif
#ifdef CUTOUT
    if (base.a < ALPHA_CUTOFF) {
        discard;
    }
#endif
}
