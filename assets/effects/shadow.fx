// What a box takes from the light on a rectangle of furniture that has been drawn already.
blend multiply
depth test
cull none

[vertex]
in vec2 uv;
out vec3 at;
flat out vec3 facing;
flat out vec4 box;
flat out vec4 measures;

void main() {
    at = corner + uv.x * along + uv.y * up;
    facing = normalize(cross(along, up));
    box = sides;
    measures = vec4(depths, reach, strength);
    gl_Position = clip * vec4(at, 1.0);
    gl_Position.z -= 2e-5 * gl_Position.w;
}

[fragment]
in vec3 at;
flat in vec3 facing;
flat in vec4 box;
flat in vec4 measures;
out vec4 colour;

void main() {
    vec2 hidden = hidden_by(box, measures.xy, at) * measures.w;
    // What it hides of the room never quite ends, and must by the edge of the rectangle.
    vec2 outside = max(box.xy - at.xy, at.xy - box.zw) / measures.z;
    hidden.y *= clamp(2.0 - 2.0 * max(outside.x, outside.y), 0.0, 1.0);
#ifdef IN_FLIGHT
    vec2 reaching = vec2(1.0);
#else
    vec2 reaching = through_opening(at);
#endif
    vec3 bounced = 0.55 * BOUNCE * (1.0 - reaching.x);
    vec3 shaded = light_on(facing, reaching * (1.0 - hidden)) + bounced * (1.0 - hidden.y);
    colour = vec4(encoded(shaded / (light_on(facing, reaching) + bounced)), 1.0);
}
