// Put before both shaders of every effect, after `clip`, `room_light` and the material's own parameters.
//
// One lamp lights everything. Light is summed in linear terms, and pictures hold sRGB. `room_light` is how brightly the
// theme lights furniture and bindings, in sRGB; pages have their own colours.

// The way to the lamp, for each unit towards the reader, and its radius in the same measure.
const vec2 LAMP_SLOPE = vec2(-0.36, 0.45);
const float LAMP_RADIUS = 0.3;
const vec3 LAMP = normalize(vec3(LAMP_SLOPE, 1.0));
// What reaches a surface that faces the reader: from the lamp, from the room, and off the wood round it.
const vec3 DIRECT = vec3(0.8, 0.77, 0.71);
const vec3 AMBIENT = vec3(0.22, 0.2, 0.18);
const vec3 BOUNCE = vec3(0.06, 0.04, 0.024);

// Keeps a page that is seen at its own size wholly on its sharpest mipmap, whatever a GPU's rounding.
const float SHARPER = -0.5;

// These two are within 1% of a power of 2.2 and its inverse, at a tenth of the cost.
vec3 linear(vec3 c) {
    return c * c * (0.8 + 0.2 * c);
}

vec3 encoded(vec3 light) {
    vec3 root = sqrt(max(light, 0.0));
    return root + 0.118 * root * (1.0 - root);
}

// `reaching` is the share of the lamp, and of the room, that nothing hides.
vec3 light_on(vec3 facing, vec2 reaching) {
    float square_on = max(dot(facing, LAMP), 0.0) / LAMP.z;
    return DIRECT * (square_on * reaching.x) + AMBIENT * (reaching.y * (0.75 + 0.25 * facing.z)) + BOUNCE * (0.4 + 0.6 * reaching.y);
}

// The shares of the lamp and of the room that lie in a rectangle of slopes: left, bottom, right, top.
vec2 shares_within(vec4 slopes) {
    vec4 lamp = smoothstep(-LAMP_RADIUS, LAMP_RADIUS, slopes - LAMP_SLOPE.xyxy);
    vec4 room = 0.5 * slopes * inversesqrt(0.7 + slopes * slopes);
    return vec2((lamp.z - lamp.x) * (lamp.w - lamp.y), (room.z - room.x) * (room.w - room.y));
}

// The shares that a box hides from a point. It has sides as for `shares_within`, and a back and a front.
vec2 hidden_by(vec4 sides, vec2 depths, vec3 at) {
    vec4 to = sides - at.xyxy;
    vec2 away = max(depths - at.z, 0.05);
    // A ray to the lamp rises to the left, so each side of the box matters from where that ray meets the other.
    vec2 near = clamp(to.yz / LAMP_SLOPE.yx, away.x, away.y);
    vec4 by_near = to / near.xyxy;
    vec4 by_far = to / away.y;
    vec2 shares = shares_within(vec4(min(by_near.xy, by_far.xy), max(by_near.zw, by_far.zw)));
    // Low light, which a box hides most of, counts for more than it does in the open.
    return min(shares * vec2(1.0, 1.7), vec2(1.0, 0.92)) * clamp(depths.y - at.z, 0.0, 1.0);
}

// Half a step of noise either way, which keeps a slow gradient from showing bands.
float dither(vec2 pixel) {
    return (fract(dot(pixel, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
}
