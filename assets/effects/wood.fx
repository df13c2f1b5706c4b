// The bookcase. Grain runs along each board, and shadow gathers under the shelves and in the corners.
blend none
depth write
cull back

[both]
#define pitch values[0].x
#define board values[0].y
#define half_width values[0].z
// The mesh is a few rows that follow the camera. This is how far they are below the case's top.
#define lowered values[0].w
// Two over the size of the window in pixels.
#define window values[1].xy
#define case_depth values[1].z
#define bay_step values[2].x
#define bay_width values[2].y

[vertex]
in vec3 position;
in vec3 normal;
in vec4 extra;
out vec2 grain;
out vec3 tone;
out vec3 within;

void main() {
    gl_Position = clip * vec4(position, 1.0);
    vec3 at = position - vec3(0.0, lowered, 0.0);
    int surface = int(extra.w);
    float row = floor(-at.y / pitch + 0.5);
    if (surface == SHELF) {
        grain = vec2(at.x + 377.0 * row, 1.6 * at.y + 0.6 * at.z);
    } else {
        grain = vec2(at.y + 0.37 * at.x * float(surface == UPRIGHT), (surface == PANEL ? 0.7 : 1.5) * at.x + 0.4 * at.z);
    }
    grain /= vec2(1300.0, 300.0);
    float gloss = pow(max(dot(normal, normalize(LIGHT + vec3(0.2, 0.5, 0.6))), 0.0), 10.0);
    tone = vec3(lit(normal) * (surface == PANEL ? 0.74 : 1.0) * (1.0 + 0.35 * max(normal.y, 0.0))) + gloss * vec3(0.3, 0.32, 0.36);
    tone *= room_light.rgb;
    within = vec3(position.x + half_width + (bay_step - bay_width) / 2.0, -position.y, -position.z) / pitch;
}

[fragment]
uniform sampler2D first;
in vec2 grain;
in vec3 tone;
in vec3 within;
out vec4 colour;

void main() {
    float below = fract(within.y - 0.002);
    float deep = clamp(within.z * 3.0 - 0.15, 0.0, 1.0);
    // Distances to the side, and to where the back meets the shelf.
    float across = abs(fract(within.x * (pitch / bay_step)) - 0.5) * (bay_step / pitch);
    vec2 gaps = vec2(0.5 * bay_width / pitch - across, abs(1.0 - board / pitch - below) + case_depth - within.z);
    vec2 open = clamp(gaps * vec2(3.2, 4.0), 0.0, 1.0);
    open = 0.6 + 0.4 * open * (2.0 - open);
    float light = shelf_light(below, within.z - 0.02) * mix(1.0, open.x * open.y, deep);
    colour = vec4(texture(first, grain).rgb * tone * lamp(gl_FragCoord.xy * window - 1.0) * light, 1.0);
}
