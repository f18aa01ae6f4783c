uniform vec4 paint;

in vec4 color, position;
in vec2 spot;
flat in float span, radius;
out vec4 result;

void main()
{
#ifndef SQUARE
    // The smallest dots stay square, or they would come and go as they move.
    float beyond = spot.x - clamp(spot.x, 0.0, span);
    if (beyond != 0.0 && length(vec2(beyond, spot.y)) > max(radius, 1.0)) {
        discard;
    }
#endif
    vec4 shown = paint * linear_of(clamp(color / position.w, 0.0, 1.0));
    result = vec4(through_fog(shown.rgb, position.xyz / position.w) * shown.a, shown.a);
}
