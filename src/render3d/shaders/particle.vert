// A pni_particle of cloud.h.
layout(location = 0) in vec4 position_and_age;
layout(location = 1) in vec4 velocity_and_aging;
layout(location = 2) in vec3 size_rotation_spin;
layout(location = 3) in vec4 tint;

const int STEPS = 60;
uniform vec3 life[2 * (STEPS + 1)]; // the colour of each step, and then its alpha, size and speed
uniform mat4x3 place;
uniform vec4 paint;
uniform vec2 extent; // of a billboard of size 1
uniform float lag, stretch;

out vec2 corner;
flat out vec4 color;
flat out float fog;

vec3 life_at(float age, int part)
{
    float steps = clamp(age, 0.0, 1.0) * float(STEPS);
    int before = min(int(steps), STEPS - 1);
    return mix(life[2 * before + part], life[2 * before + 2 + part], steps - float(before));
}

void main()
{
    float aging = velocity_and_aging.w;
    float age = position_and_age.w - aging * lag;
    vec3 factors = life_at(age, 1);
    vec3 velocity = place * vec4(velocity_and_aging.xyz * factors.z, 0.0);
    vec3 middle = place * vec4(position_and_age.xyz, 1.0) - velocity * lag;
    vec2 half_size = extent * size_rotation_spin.x * factors.y * (age < 0.0 ? 0.0 : 0.5);

    float angle = radians(size_rotation_spin.y + size_rotation_spin.z * age / aging);
    vec3 up = shot.up * cos(angle) + shot.right * sin(angle);
    vec3 right = cross(up, shot.back);
    vec3 trail = velocity * min(stretch, age / aging);
    vec3 side = unit_or_zero(cross(trail, toward_eye(middle)));
    if (dot(side, side) > 0.0) {
        right = side;
        up = cross(toward_eye(middle), side);
    }

    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 arm = right * corner.x * half_size.x + up * corner.y * half_size.y;
    gl_Position = view_matrix * vec4(middle + arm - (corner.y < 0.0 ? trail : vec3(0.0)), 1.0);
    color = vec4(life_at(age, 0), factors.x) * linear_of(tint) * paint;
    fog = fog_at(middle);
}
