// Put before both shaders of every effect. Colours stay in sRGB throughout, so paper keeps its exact value.

layout(std140) uniform Draw {
    mat4 clip;
    // Each effect says what these are.
    vec4 values[7];
    // How brightly the theme lights the bookcase and the bindings. Pages have their own colours.
    vec4 room_light;
};

const vec3 LIGHT = vec3(-0.32, 0.42, 0.85);

// 1 for a surface that faces the reader squarely.
float lit(vec3 normal) {
    return 0.42 + 0.58 * max(dot(normal, LIGHT), 0.0) / LIGHT.z;
}

// The light on a resting page. It is exactly 1 beyond the gutter, which `along` measures from 0 to 1.
float gutter_light(float along) {
    float within = max(1.0 - along, 0.0);
    float squared = within * within;
    return 1.0 - squared * (0.17 + 0.3 * squared * squared);
}

// How dark a leaf's shadow is, from how far a point lies outside each of its edges, in widths of the penumbra.
float leaf_shadow(vec4 outside) {
    vec4 t = clamp(0.75 - outside, 0.0, 1.0);
    t = t * t * (3.0 - 2.0 * t);
    return t.x * t.y * t.z * t.w;
}

// The light inside a bookcase, at `below` the shelf above and `behind` the front, both in rows.
float shelf_light(float below, float behind) {
    float shade = smoothstep(-0.1, 0.2 + 0.25 * behind, below - 0.32 * behind);
    return mix(1.0, 0.36 + 0.64 * shade, clamp(behind * 9.0, 0.0, 1.0)) * (1.0 - 0.22 * max(behind, 0.0));
}

// A warm lamp above the middle of the window. `at` runs from -1 to 1.
vec3 lamp(vec2 at) {
    vec2 away = (at - vec2(-0.1, 0.25)) * vec2(0.52, 0.42);
    return vec3(1.04, 1.0, 0.94) * (1.0 - 0.62 * min(dot(away, away), 1.0));
}

vec3 turned(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// The light on the outside of a book, which is `shelved` from 0, in the hand, to 1.
vec3 book_light(vec3 facing, vec4 clipped, float scatter, float shelved) {
    float sheen = pow(max(dot(facing, normalize(LIGHT + vec3(0.0, -0.3, 1.0))), 0.0), 14.0) * 0.1 * shelved;
    // Little light reaches the flanks of books that stand close together.
    float hemmed = 1.0 - 0.5 * facing.x * facing.x * shelved;
    vec3 pool = mix(vec3(1.0), lamp(clipped.xy / clipped.w), 0.7 * shelved);
    return (mix(lit(facing), 1.0, scatter) * hemmed + sheen) * pool * room_light.rgb;
}

// Keeps a page that is seen at its own size wholly on its sharpest mipmap, whatever a GPU's rounding.
const float SHARPER = -0.5;
