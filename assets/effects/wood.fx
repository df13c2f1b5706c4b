// The bookcase. Grain runs along each board, and shadow gathers under the shelves and in the corners.
blend none
depth write
cull back

[vertex]
in vec3 position;
in vec3 normal;
in vec4 extra;
out vec3 at;
out vec3 facing;
out vec2 along;
flat out float is_panel;

void main() {
    at = position + vec3(0.0, lift, 0.0);
    gl_Position = clip * vec4(at, 1.0);
    facing = normal;
    int surface = int(extra.w);
    is_panel = float(surface == PANEL);
    if (surface == SHELF) {
        along = vec2(at.x + 977.0 * row, 1.5 * at.y + 0.5 * at.z + 131.0 * row);
    } else {
        along = vec2(at.y - row * pitch, surface == PANEL ? 0.8 * at.x : 1.4 * at.x + 0.35 * at.z);
    }
}

[fragment]
in vec3 at;
in vec3 facing;
in vec2 along;
flat in float is_panel;
out vec4 colour;

void main() {
    // The back is of planks, each cut from another part of the tree.
    float plank = at.x / (0.62 * pitch) + 0.37;
    float joint = clamp(abs(fract(plank + 0.5) - 0.5) * 0.62 * pitch / 1.6, 0.0, 1.0);
    vec3 albedo = timber(along + is_panel * floor(plank) * vec2(1777.0, 391.0)) * mix(1.0, 0.62 + 0.5 * joint, is_panel);

    // Where two walls meet, each hides light from the other. The nearest is the one that the point is on.
    vec3 gaps = vec3(bays.z - abs(across_bay(at.x)), min(at.y - opening.x, opening.y - at.y), at.z + depth);
    vec3 open = clamp(gaps / (0.2 * pitch) + 4.0 * abs(facing), 0.0, 1.0);
    open = 0.62 + 0.38 * open * (2.0 - open);
    float corner = mix(1.0, open.x * open.y * open.z, clamp((opening.z - at.z) / (0.3 * pitch), 0.0, 1.0));

    vec3 normal = normalize(facing);
    vec2 reaching = through_opening(at);
    vec3 light = light_on(normal, reaching * vec2(0.5 + 0.5 * corner, corner)) + 0.55 * BOUNCE * corner * (1.0 - reaching.x);
    float shine = max(dot(normal, normalize(LAMP + normalize(eye - at))), 0.0);
    shine *= shine;
    shine *= shine;
    shine *= shine;
    shine *= shine;
    vec3 wax = DIRECT * (0.04 * shine * shine * reaching.x * (1.0 - 0.7 * is_panel));
    float aside = at.x / half_window + 0.3;
    colour = vec4(encoded((albedo * light + wax) * (1.04 - 0.2 * aside * aside)) * room_light.rgb, 1.0);
}
