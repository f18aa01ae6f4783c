uniform sampler2D map0;
uniform float hides; // 0 for particles that only add light

in vec2 corner;
flat in vec4 color;
flat in float fog;
out vec4 result;

void main()
{
#ifdef IMAGE
    vec4 shown = color * texture(map0, vec2(0.5, -0.5) * corner + 0.5);
#else
    float inside = max(1.0 - dot(corner, corner), 0.0);
    vec4 shown = vec4(color.rgb, color.a * inside * inside * inside);
#endif
    result = vec4(mix(shown.rgb, shot.fog_color * hides, fog) * shown.a, shown.a * hides);
}
