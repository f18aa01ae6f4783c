layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec4 own_tangent;
layout(location = 3) in vec4 own_uvs;
layout(location = 4) in vec4 own_color;
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in mat4x3 member_matrix;
layout(location = 11) in vec4 member_color;
layout(location = 12) in int pose; // negative at rest

uniform sampler2D poses, morphs;
uniform ivec2 morph_counts; // targets and vertices

out vec3 position, normal;
out vec4 tangent, uvs, color;
flat out float fade;

vec4 item_of(sampler2D table, int index)
{
    return texelFetch(table, ivec2(index % 2048, index / 2048), 0);
}

mat4x3 joint_matrix(float joint)
{
    int first = pose + (morph_counts.x + 3) / 4 + 3 * int(joint);
    return transpose(mat3x4(item_of(poses, first), item_of(poses, first + 1), item_of(poses, first + 2)));
}

void main()
{
    vec3 point = own_position;
    vec3 facing = own_normal;
    mat4x3 matrix = member_matrix;
#ifdef MORPHED
    for (int target = 0; pose >= 0 && target < morph_counts.x; target++) {
        float weight = item_of(poses, pose + target / 4)[target % 4];
        if (weight != 0.0) {
            int first = 2 * (target * morph_counts.y + gl_VertexID);
            point += weight * item_of(morphs, first).xyz;
            facing += weight * item_of(morphs, first + 1).xyz;
        }
    }
#endif
#ifdef SKINNED
    if (pose >= 0) {
        matrix = joint_matrix(joints.x) * weights.x + joint_matrix(joints.y) * weights.y +
                 joint_matrix(joints.z) * weights.z + joint_matrix(joints.w) * weights.w;
    }
#endif
    position = matrix * vec4(point, 1.0);
    gl_Position = view_matrix * vec4(position, 1.0);
#if !defined(DEPTH_ONLY) || defined(CUTOUT)
    uvs = own_uvs;
    color = linear_of(own_color) * vec4(linear_of(member_color.rgb), 1.0);
    fade = member_color.a;
#endif
#ifndef DEPTH_ONLY
    // The cofactors keep a normal square to its surface under any scale, a flat one too. A mirror turns them inward.
    mat3 cofactors = mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
    float handedness = dot(matrix[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = unit_or_zero(cofactors * facing) * handedness;
    tangent = vec4(unit_or_zero(mat3(matrix) * own_tangent.xyz), own_tangent.w * handedness);
#endif
}
