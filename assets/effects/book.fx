// A book's case and page block, on the shelf or in the hand, and the ribbons on the shelf.
blend none
depth write
cull back

[both]
#define pitch values[0].x
// 1 on the shelf, 0 in the reading light.
#define shelved values[0].z
#define jacket_height values[0].w
#define paper values[1].rgb
// The y of the case's top, which the camera has moved.
#define case_top values[1].a

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
// How the vertex moves with the book's thickness (x, z) and height (y), then its surface.
in vec4 extra;
// Place and page width; rotation; extra thickness, extra height, row, and where the cover starts in the jacket;
// the jacket's corner and the widths of its spine and cover; the cloth's colour, and whether the jacket has come.
in vec4 instance0, instance1, instance2, instance3, instance4;
out vec3 base;
out vec3 light;
out vec3 jacket;
out vec4 lines;

void main() {
    vec3 at = instance0.xyz + turned(instance1, position + extra.xyz * instance2.xyx) * instance0.w;
    vec3 facing = turned(instance1, normal);
    gl_Position = clip * vec4(at, 1.0);

    int surface = int(extra.w);
    bool printed = surface == COVER || surface == SPINE;
    float across = surface == SPINE ? uv.x * instance3.z : instance2.w + uv.x * instance3.w;
    jacket = vec3(instance3.xy + vec2(across, uv.y * jacket_height), printed ? instance4.a : 0.0);
    base = instance4.rgb;
    lines = vec4(0.0);
    // A reading lamp is near, and fills the folds of the case.
    float scatter = printed ? 0.0 : 0.45 * (1.0 - shelved);
    if (surface == EDGES || surface == PAGE || surface == ENDPAPER) {
        base = paper * vec3(0.99, 0.96, 0.9);
        lines.xy = vec2(uv.x * 105.0, 0.24);
        // Cut paper scatters light evenly, and the deeper leaves lie in the shade of the ones above.
        scatter = 0.75;
        base *= 1.0 - 1.7 * min(uv.x, 0.1) * (1.0 - shelved);
    } else if (surface == HEADBAND) {
        base = vec3(0.74, 0.56, 0.32);
        lines.xy = vec2(uv.x * 45.0, 0.45);
    } else if (surface == RIBBON) {
        base = vec3(0.62, 0.1, 0.12);
    }
    lines.zw = vec2(case_top - at.y - instance2.z * pitch, -at.z) / pitch;

    light = book_light(facing, gl_Position, scatter, shelved);
}

[fragment]
uniform sampler2D first;
in vec3 base;
in vec3 light;
in vec3 jacket;
in vec4 lines;
out vec4 colour;

void main() {
    // Gatherings of uneven thickness. They fade to their mean before they are finer than a pixel.
    float wave = abs(fract(lines.x + 0.9 * abs(fract(lines.x * 0.173) - 0.5)) - 0.5) * 2.0;
    float ruled = 1.0 - lines.y * mix(wave, 0.5, clamp(fwidth(lines.x) * 3.0 - 1.2, 0.0, 1.0));
    float shade = mix(1.0, shelf_light(lines.z, lines.w), shelved);
    colour = vec4(mix(base, texture(first, jacket.xy).rgb, jacket.z) * light * (ruled * shade), 1.0);
}
