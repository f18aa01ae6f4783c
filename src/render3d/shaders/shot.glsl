// What every stage knows. shot_uniforms.c and lighting.h have the same layout.

struct Lamp {
    vec3 position;
    float falloff;
    vec3 back;
    int kind;
    vec3 color;
    float padding;
    float cone_scale, cone_offset;
    int first_map, map_count;
};

struct ShadowMap {
    mat4 matrix;
    vec2 corner;
    float side;
    float bias;
};

layout(std140) uniform Shot {
    // The camera, also while a shadow map is drawn.
    vec3 eye;
    float perspective; // 1, or 0 if it is orthographic
    vec3 right;
    float reach_x; // half the width of the view; at 1 m, with perspective
    vec3 up;
    float reach_y;
    vec3 back;
    float near;
    vec2 pixels; // of the framebuffer
    float density; // of those in a pixel of the canvas
    float exposure;

    int lamp_count, tone_mapping, fog_kind;
    float shadow_texel;
    vec3 fog_color;
    float fog_most;
    float fog_start, fog_density, fog_horizon, sky_levels;
    float sky_brightness, sky_ambient, sun_radius, far;
    vec4 ambient[9];
    Lamp lamps[32];
    ShadowMap maps[48];
} shot;

// From the world to the clip space of the view that is being drawn.
uniform mat4 view_matrix;

vec3 linear_of(vec3 srgb)
{
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec4 linear_of(vec4 srgb)
{
    return vec4(linear_of(srgb.rgb), srgb.a);
}

vec3 unit_or_zero(vec3 vector)
{
    float largest = max(max(abs(vector.x), abs(vector.y)), abs(vector.z));
    return largest > 1e-30 ? normalize(vector / largest) : vec3(0.0);
}

vec3 toward_eye(vec3 position)
{
    return shot.perspective > 0.0 ? unit_or_zero(shot.eye - position) : shot.back;
}

// The share of what lies at a position that the fog hides.
float fog_at(vec3 position)
{
    vec3 arm = shot.eye - position;
    float distance = shot.perspective > 0.0 ? length(arm) : dot(arm, shot.back);
    float depth = max(distance - shot.fog_start, 0.0) * shot.fog_density;
    float hidden = shot.fog_kind == 0 ? min(depth, 1.0) : 1.0 - exp(shot.fog_kind == 1 ? -depth : -depth * depth);
    return hidden * shot.fog_most;
}

vec3 through_fog(vec3 color, vec3 position)
{
    return mix(color, shot.fog_color, fog_at(position));
}
