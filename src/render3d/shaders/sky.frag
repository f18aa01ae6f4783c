in vec2 clip;
out vec4 result;

void main()
{
    // An orthographic camera sees the sky as a perspective one of about 60 degrees does.
    vec2 reach = vec2(shot.reach_x, shot.reach_y) * (shot.perspective > 0.0 ? 1.0 : 0.58 / shot.reach_y);
    vec3 direction = normalize(shot.right * clip.x * reach.x + shot.up * clip.y * reach.y - shot.back);
    vec3 color = texture(sky, vec3(direction.xy, -direction.z)).rgb * shot.sky_brightness;
    if (shot.sun_radius > 0.0) {
        float apart = distance(direction, shot.lamps[0].back) / shot.sun_radius;
        float glow = 1.0 - smoothstep(0.9, 1.1, apart) + 0.5 / (1.0 + 0.25 * apart * apart);
        color += shot.lamps[0].color * glow * smoothstep(-0.01, 0.01, direction.y);
    }
    color = min(color, 1.0);
    if (shot.fog_horizon > 0.0) {
        color = mix(color, shot.fog_color, shot.fog_most * (1.0 - smoothstep(0.0, shot.fog_horizon, direction.y)));
    }
    result = vec4(color, 1.0);
}
