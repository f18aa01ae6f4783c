// Copies a picture upside down, and encodes it as sRGB.
uniform sampler2D map0;
in vec2 clip;
out vec4 result;

void main()
{
    vec3 light = texelFetch(map0, ivec2((vec2(0.5, -0.5) * clip + 0.5) * vec2(textureSize(map0, 0))), 0).rgb;
    result = vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}
