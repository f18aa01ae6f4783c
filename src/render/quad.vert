// See quad.h for the three forms. program.c puts the version first.
uniform vec2 pn_canvas;
uniform mat3x2 pn_turn; // of what is drawn by hand, on the canvas

layout(location = 0) in vec4 first;
layout(location = 1) in vec3 second;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 edges;
layout(location = 4) in vec2 page_and_form;
layout(location = 5) in float last;

out vec2 pn_texel;
out vec4 pn_tint;
flat out vec4 pn_edges;
flat out int pn_page; // -1 for a triangle

// At half size every sample falls exactly between two texels, and an image of odd size has its edges exactly on
// samples. These make all of them choose alike.
const float texel_nudge = 1.0 / 256.0;
#ifdef PN_LINEAR
const float pixel_nudge = 0.0;
#else
const float pixel_nudge = 1.0 / 64.0;
#endif

vec2 turned_corner(vec2 along)
{
    vec2 arm = first.zw + along * second.xy;
    if (second.z != 0.0) {
        float angle = radians(mod(second.z, 360.0));
        arm = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * arm;
    }
    return pn_turn * vec3(first.xy + arm, 1.0);
}

vec4 unpack_color(vec2 halves)
{
    ivec2 bits = ivec2(halves);
    return vec4(bits.x & 255, bits.x >> 8, bits.y & 255, bits.y >> 8) / 255.0;
}

void main()
{
    int form = int(page_and_form.y);
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 upper = gl_VertexID == 0 ? first.xy : first.zw;
    vec2 lower = gl_VertexID == 2 ? second.xy : vec2(second.z, last);
    vec2 corner = form == 0 ? turned_corner(along) : (gl_VertexID < 2 ? upper : lower) - pixel_nudge;
    gl_Position = vec4(corner / pn_canvas * 2.0 - 1.0, 0.0, 1.0);

    pn_texel = mix(edges.xy, edges.zw, along) + (form == 0 ? texel_nudge : 0.0);
    pn_edges = vec4(min(edges.xy, edges.zw), max(edges.xy, edges.zw));
    pn_page = form == 2 ? -1 : int(page_and_form.x);
    pn_tint = form == 2 && gl_VertexID > 0 ? unpack_color(gl_VertexID == 1 ? edges.xy : edges.zw) : color;
}
