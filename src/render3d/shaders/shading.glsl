// Light on a surface. Every fragment stage may call `shade`, and writes linear light.

uniform samplerCube sky;
uniform sampler2DShadow shadows;

const int DIRECTIONAL = 0;
const int POINT = 1;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 bare_normal; // before any normal map
    vec3 color;
    vec3 emissive;
    float metallic, roughness, occlusion;
    bool receives_shadows;
};

// Where a surface is in a map, from 0 to 1 on each axis. It is lifted by as much as the filter could reach into it.
vec3 place_in_map(int map, Surface surface, vec3 to_light, float distance)
{
    float facing = dot(surface.bare_normal, to_light);
    float lift = shot.maps[map].bias * distance * (0.6 + 2.8 * sqrt(max(1.0 - facing * facing, 0.0)));
    vec4 clip = shot.maps[map].matrix * vec4(surface.position + surface.bare_normal * lift, 1.0);
    return clip.xyz / clip.w * 0.5 + 0.5;
}

// The mean over a square of three texels a side. It touches sixteen, and the card compares four in each read.
float light_in_map(int map, vec3 place)
{
    float side = shot.maps[map].side / shot.shadow_texel;
    vec2 middle = shot.maps[map].corner / shot.shadow_texel + clamp(place.xy * side, 1.5, side - 1.5) - 0.5;
    vec2 part = fract(middle);
    vec4 weights = vec4(2.0 - part, 1.0 + part);
    vec4 at = (floor(middle).xyxy + vec4(1.0 / weights.xy - 0.5, part / weights.zw + 1.5)) * shot.shadow_texel;
    return (textureLod(shadows, vec3(at.xy, place.z), 0.0) * weights.x * weights.y +
            textureLod(shadows, vec3(at.zy, place.z), 0.0) * weights.z * weights.y +
            textureLod(shadows, vec3(at.xw, place.z), 0.0) * weights.x * weights.w +
            textureLod(shadows, vec3(at.zw, place.z), 0.0) * weights.z * weights.w) / 9.0;
}

int face_toward(vec3 direction)
{
    vec3 size = abs(direction);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + int(direction[axis] < 0.0);
}

// The finest cascade that holds the surface counts. Near its edge it gives way to the next, and the last to light.
float light_reaching(Lamp lamp, Surface surface, vec3 to_light, float distance)
{
    bool is_sun = lamp.kind == DIRECTIONAL;
    int map = lamp.first_map + (lamp.kind == POINT ? face_toward(-to_light) : 0);
    int end = is_sun ? map + lamp.map_count : map + 1;
    float light = 0.0;
    float left = 1.0;
    for (; map < end && left > 0.0; map++) {
        vec3 place = place_in_map(map, surface, to_light, distance);
        vec2 inset = 0.5 - abs(place.xy - 0.5);
        float weight = is_sun ? clamp(min(inset.x, inset.y) * 20.0, 0.0, 1.0) * step(place.z, 1.0) : 1.0;
        if (weight > 0.0) {
            light += left * weight * light_in_map(map, place);
            left *= 1.0 - weight;
        }
    }
    return light + left;
}

// Lambert and GGX, times pi, so that a light of 1 shows a matt surface in its own colour.
vec3 reflected(Surface surface, vec3 matt, vec3 gloss, vec3 to_eye, vec3 to_light)
{
    vec3 halfway = unit_or_zero(to_eye + to_light);
    float lit = max(dot(surface.normal, to_light), 0.0);
    float seen = max(dot(surface.normal, to_eye), 1e-3);
    float aligned = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float spread = pow(max(surface.roughness, 0.06), 2.0);
    float peak = spread / (1.0 - aligned * aligned * (1.0 - spread * spread));
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, spread);
    vec3 fresnel = mix(gloss, vec3(1.0), pow(clamp(1.0 - dot(to_eye, halfway), 0.0, 1.0), 5.0));
    return (matt * (1.0 - fresnel) + fresnel * peak * peak * unmasked) * lit;
}

vec3 light_of(Lamp lamp, Surface surface, vec3 matt, vec3 gloss, vec3 to_eye)
{
    vec3 arm = lamp.kind == DIRECTIONAL ? lamp.back : lamp.position - surface.position;
    float distance = max(length(arm), 1e-6);
    vec3 to_light = arm / distance;
    float near = max(1.0 - distance * distance * lamp.falloff, 0.0);
    float within = clamp(dot(to_light, lamp.back) * lamp.cone_scale + lamp.cone_offset, 0.0, 1.0);
    float strength = near * near * smoothstep(0.0, 1.0, within);
    if (strength <= 0.0 || dot(surface.normal, to_light) <= 0.0) {
        return vec3(0.0);
    }
#ifdef SHADOWS
    if (lamp.map_count > 0 && surface.receives_shadows) {
        strength *= light_reaching(lamp, surface, to_light, distance);
    }
#endif
    return lamp.color * strength * reflected(surface, matt, gloss, to_eye, to_light);
}

vec3 sky_at(vec3 direction, float level)
{
    return textureLod(sky, vec3(direction.xy, -direction.z), level).rgb;
}

// What the whole sky sheds on a matt surface, before `sky_ambient`.
vec3 sky_around(vec3 n)
{
    vec4 sum = shot.ambient[0] + shot.ambient[1] * n.x + shot.ambient[2] * n.y + shot.ambient[3] * n.z +
               shot.ambient[4] * n.x * n.y + shot.ambient[5] * n.y * n.z + shot.ambient[6] * n.z * n.x +
               shot.ambient[7] * (n.x * n.x - n.y * n.y) + shot.ambient[8] * (3.0 * n.z * n.z - 1.0);
    return max(sum.rgb, 0.0);
}

// A rough surface mirrors a blurred level of the sky, and the roughest mirror what a matt one gets.
vec3 ambient_light(Surface surface, vec3 matt, vec3 gloss, vec3 to_eye)
{
    float smoothness = 1.0 - surface.roughness;
    float grazing = pow(clamp(1.0 - dot(surface.normal, to_eye), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(gloss, max(gloss, smoothness * smoothness), grazing);
    vec3 around = sky_around(surface.normal);
    float level = clamp(shot.sky_levels + 1.0 + 2.0 * log2(max(surface.roughness, 1e-3)), 0.0, shot.sky_levels - 1.0);
    vec3 mirrored = mix(sky_at(reflect(-to_eye, surface.normal), level), around, smoothstep(0.4, 0.9, surface.roughness));
    return (matt * (1.0 - fresnel) * around + fresnel * mirrored) * shot.sky_ambient * surface.occlusion;
}

vec3 tone_mapped(vec3 light)
{
    const float knee = 0.8;
    light = min(light, 1e4);
    if (shot.tone_mapping == 1) {
        vec3 steep = pow(light, vec3(1.5));
        return steep / (steep + 0.3);
    }
    float peak = max(max(light.r, light.g), light.b);
    if (shot.tone_mapping == 2 || peak <= knee) {
        return min(light, 1.0);
    }
    float eased = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(eased), light * eased / peak, 1.0 / (1.0 + 0.15 * (peak - eased)));
}

// As the screen is to show it, but for fog.
vec3 shade(Surface surface)
{
    vec3 to_eye = toward_eye(surface.position);
    vec3 matt = surface.color * (1.0 - surface.metallic);
    vec3 gloss = mix(vec3(0.04), surface.color, surface.metallic);
    vec3 light = surface.emissive + ambient_light(surface, matt, gloss, to_eye);
    for (int i = 0; i < shot.lamp_count; i++) {
        light += light_of(shot.lamps[i], surface, matt, gloss, to_eye);
    }
    return tone_mapped(light * shot.exposure);
}
