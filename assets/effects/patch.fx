// Paint over a page, already multiplied by its alpha.
blend over
depth none
cull none

[fragment]
void main() {
    float above_notch = from_foot.y - from_foot.z + abs(from_foot.x);
    colour = tint * mix(1.0, clamp(above_notch + 0.5, 0.0, 1.0), notch);
}
