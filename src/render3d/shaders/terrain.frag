uniform sampler2D map0, map1, map2, map3, map4; // the base, the blend map and the details
uniform sampler2D map6; // slopes
uniform sampler3D map7; // noise
uniform mat4x3 to_world;

// The struct of paint_terrain.c.
uniform vec4 material[7];
#define COLOR material[0].rgb
#define ROUGHNESS material[0].a
#define GROUND_COLOR material[1].rgb
#define RECEIVES_SHADOWS material[1].a
#define CLIFF_COLOR material[2].rgb
#define CLIFF_ANGLE material[2].a
#define SHORE_COLOR material[3].rgb
#define SHORE_LEVEL material[3].a
#define PEAK_COLOR material[4].rgb
#define PEAK_LEVEL material[4].a
#define METRES material[5].xyz
#define DETAIL_SIZE material[5].w
#define BASE_REPEATS material[6].xy
#define HANDEDNESS material[6].z

in vec3 position, grid;
out vec4 result;

// It comes from the samples, not the triangles, so the light does not change with the level of detail.
vec3 normal_at(vec2 samples)
{
    vec2 slope = texture(map6, (grid.xz + 0.5) / samples).xy / (samples - 1.0);
    return unit_or_zero(cross(to_world[2] + to_world[1] * slope.y, to_world[0] + to_world[1] * slope.x)) * HANDEDNESS;
}

// Four kinds, from -0.5 to 0.5, with grains of about this size. The lattice is tilted, so that no surface shows it.
vec4 noise_at(vec3 place, float size)
{
    const mat3 tilt = mat3(2.0, -1.0, 2.0, 2.0, 2.0, -1.0, -1.0, 2.0, 2.0) / 3.0;
    return texture(map7, tilt * place / (size * float(textureSize(map7, 0).x))) - 0.5;
}

// Noise frays the borders between the colours, mottles each of them, and roughens the cliffs.
vec3 natural_color(vec3 place, inout vec3 normal)
{
    vec4 broad = noise_at(place, 17.0) + 0.8 * noise_at(place.zyx * vec3(1.0, 2.5, -1.0), 4.3);
    vec4 fine = noise_at(place * vec3(-1.0, 2.0, 1.0), 0.9) + 0.8 * noise_at(place.zyx, 0.14);

    float angle = degrees(acos(clamp(normal.y, -1.0, 1.0))) + 6.0 * broad.x + 9.0 * fine.x;
    float cliff = smoothstep(-3.0, 3.0, angle - CLIFF_ANGLE);
    float shore = 1.0 - smoothstep(-0.008, 0.008, grid.y - SHORE_LEVEL + 0.012 * broad.y + 0.012 * fine.y);
    float peak = smoothstep(-0.015, 0.015, grid.y - PEAK_LEVEL + 0.07 * broad.y + 0.04 * fine.y);
    normal = normalize(normal + cliff * (0.25 * broad.xyz + 0.3 * fine.xyz));

    vec3 color = GROUND_COLOR * (1.0 + broad.z * vec3(0.5, 0.25, 0.1) + 0.35 * fine.z);
    color = mix(color, SHORE_COLOR * (1.0 + 0.12 * fine.z), shore);
    color = mix(color, PEAK_COLOR, peak);
    return mix(color, CLIFF_COLOR * (1.0 + 0.4 * broad.w + 0.4 * fine.w), cliff);
}

// The details by their shares, and the sum of those. `across` and `down` are how `at` changes on the screen.
vec4 details_at(vec3 shares, vec2 at, vec2 across, vec2 down)
{
    vec4 sum = vec4(0.0);
#ifdef RED_MAP
    sum += shares.r * vec4(textureGrad(map2, at, across, down).rgb, 1.0);
#endif
#ifdef GREEN_MAP
    sum += shares.g * vec4(textureGrad(map3, at, across, down).rgb, 1.0);
#endif
#ifdef BLUE_MAP
    sum += shares.b * vec4(textureGrad(map4, at, across, down).rgb, 1.0);
#endif
    return sum;
}

// From above, a detail would stretch down a cliff. So past 30 degrees it comes more and more from the sides.
vec3 with_details(vec3 base, vec2 uv, vec2 samples)
{
    vec2 slope = texture(map6, (grid.xz + 0.5) / samples).xy * METRES.y / METRES.xz;
    vec3 facing = max(abs(normalize(vec3(slope.x, 1.0, slope.y))) - 0.5, 0.0);
    facing *= facing / dot(facing, facing);

    vec3 shares = texture(map1, uv).rgb;
    vec3 at = vec3(uv.x, -grid.y, uv.y) * METRES / DETAIL_SIZE;
    vec3 across = dFdx(at);
    vec3 down = dFdy(at);
    vec4 sum = facing.y * details_at(shares, at.xz, across.xz, down.xz);
    if (facing.y < 1.0) {
        sum += facing.x * details_at(shares, at.zy, across.zy, down.zy);
        sum += facing.z * details_at(shares, at.xy, across.xy, down.xy);
    }
    return base * max(1.0 - sum.a, 0.0) + sum.rgb / max(sum.a, 1.0);
}

void main()
{
#ifndef DEPTH_ONLY
    vec2 samples = vec2(textureSize(map6, 0));
    vec2 uv = grid.xz / (samples - 1.0);
    vec3 normal = normal_at(samples);
#ifdef BASE_MAP
    vec3 color = texture(map0, uv * BASE_REPEATS).rgb;
#else
    vec3 color = natural_color(vec3(uv.x, grid.y, uv.y) * METRES, normal);
#endif
#ifdef BLEND_MAP
    color = with_details(color, uv, samples);
#endif
    vec3 facet = unit_or_zero(cross(dFdx(position), dFdy(position)));
    Surface surface =
        Surface(position, normal, facet, color * COLOR, vec3(0.0), 0.0, ROUGHNESS, 1.0, RECEIVES_SHADOWS > 0.0);
    result = vec4(through_fog(shade(surface), position), 1.0);
#endif
}
