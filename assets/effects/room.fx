// The dimmed room: a pool of lamplight, and the open book's shadow in it. It lies between the book and the shelf.
blend over
depth test
cull none

[both]
#define tint values[0].rgb
#define opacity values[0].a
// The book's middle and half its size, then the reach of its shadow, all in clip space.
#define book values[1]
#define reach values[2].xy

[vertex]
in vec2 uv;
out vec2 at;

void main() {
    at = uv * 2.0 - 1.0;
    gl_Position = clip * vec4(at, 0.0, 1.0);
}

[fragment]
in vec2 at;
out vec4 colour;

void main() {
    vec2 outside = max(abs(at - book.xy) - book.zw, 0.0) / reach;
    float shadow = 0.6 / (1.0 + 5.0 * dot(outside, outside));
    // A little noise keeps so dark a gradient from banding.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) / 255.0;
    colour = vec4(tint * lamp(at) * (1.0 - shadow) + noise, 1.0) * opacity;
}
