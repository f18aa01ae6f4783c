// A pni_mark of effects.h.
layout(location = 0) in vec3 from;
layout(location = 1) in vec4 from_color;
layout(location = 2) in vec3 to;
layout(location = 3) in vec4 to_color;
layout(location = 4) in float size;

uniform mat4x3 place;

// These two are divided by the depth, as the quad itself is flat on the screen.
out vec4 color;
out vec4 position;

out vec2 spot; // in pixels, along the line from its start and across it
flat out float span, radius;

// A mark that lies on a surface shows in front of it, as a wire of its thickness would.
vec4 project(vec3 point)
{
#ifndef IN_METERS
    float thickness = size * shot.density * 2.0 * shot.reach_y / shot.pixels.y;
    point += shot.perspective > 0.0 ? (shot.eye - point) * min(thickness, 0.02) : shot.back * thickness;
#endif
    return view_matrix * vec4(point, 1.0);
}

// Narrows the shares of the way to those that are inside a plane, given how far inside each end is.
void keep_inside(inout vec2 kept, float start, float end)
{
    if (start < 0.0 && end < 0.0) {
        kept = vec2(1.0, 0.0);
    } else if (start < 0.0) {
        kept.x = max(kept.x, start / (start - end));
    } else if (end < 0.0) {
        kept.y = min(kept.y, start / (start - end));
    }
}

// What lies far beside the view is cut off too, since its pixels would be too large a number to be exact.
vec2 part_in_view(vec4 a, vec4 b)
{
    vec2 kept = vec2(0.0, 1.0);
    vec2 margin = 1.0 + 4.0 * radius / shot.pixels;
    keep_inside(kept, a.w + a.z, b.w + b.z);
    for (int axis = 0; axis < 2; axis++) {
        keep_inside(kept, a.w * margin[axis] + a[axis], b.w * margin[axis] + b[axis]);
        keep_inside(kept, a.w * margin[axis] - a[axis], b.w * margin[axis] - b[axis]);
    }
    return kept;
}

void main()
{
    vec3 start = place * vec4(from, 1.0);
    vec3 end = place * vec4(to, 1.0);
    vec4 a = project(start);
    vec4 b = project(end);
#ifdef IN_METERS
    radius = size * shot.pixels.y / (4.0 * shot.reach_y * a.w);
#else
    radius = size * shot.density / 2.0;
#endif
    vec2 kept = part_in_view(a, b);
    vec4 first = mix(a, b, kept.x);
    vec4 last = mix(a, b, kept.y);
    vec2 way = from == to ? vec2(0.0) : (last.xy / last.w - first.xy / first.w) * shot.pixels / 2.0;
    span = length(way);
    vec2 along = span > 0.0 ? way / span : vec2(1.0, 0.0);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float share = corner.x > 0.0 ? kept.y : kept.x;
    vec4 near_end = corner.x > 0.0 ? last : first;
    vec2 arm = (along * corner.x + vec2(-along.y, along.x) * corner.y) * radius;
    spot = corner * radius + vec2(corner.x > 0.0 ? span : 0.0, 0.0);
    color = mix(from_color, to_color, share) / near_end.w;
    position = vec4(mix(start, end, share), 1.0) / near_end.w;
    gl_Position = vec4(near_end.xyz / near_end.w + vec3(arm * 2.0 / shot.pixels, 0.0), 1.0);
    if (!(kept.x <= kept.y && radius > 0.0)) {
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    }
}
