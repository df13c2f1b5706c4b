//! The shadow of a leaf, as four half-planes: cheap enough for a software renderer to soften at every pixel.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{LeafMesh, STRAIGHT};

/// Where the raised part of a leaf darkens the level pages.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    /// `edge.dot(vec3(x, y, 1))` is how far a point lies outside that edge. The first runs along the fold.
    pub edges: [Vec3; 4],
    /// Of the leaf's highest point above the pages.
    pub height: f32,
}

impl LeafMesh {
    /// The shadow on pages at z = `level`, for a light that moves it by `drift` for each unit of height.
    pub fn shadow(&self, level: f32, drift: Vec2) -> Shadow {
        let direction = |from: Vec3, to: Vec3| (to - from).xy().normalize_or(Vec2::Y);
        // All tilted rulings are parallel, but the first two may be the wedge's. End 0 to end 1 keeps the leaf's
        // own stack on the right hand, under either mirror.
        let outward = -direction(self.position(STRAIGHT + 2, 0), self.position(STRAIGHT + 2, 1)).perp();
        let reach = |ruling: &usize| self.position(*ruling, 0).xy().dot(outward);
        let fold = (STRAIGHT + 2..Self::RULINGS).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(STRAIGHT);
        // Folding mirrors the fore-edge's normal in the fold.
        let home = vec2(outward.x.signum(), 0.0);
        let fore = home - 2.0 * home.dot(outward) * outward;
        let mut shadow =
            Shadow { edges: [outward, fore, fore.perp(), -fore.perp()].map(|n| n.extend(f32::MAX)), height: 0.0 };
        for point in (fold..Self::RULINGS).flat_map(|ruling| [0, 1].map(|end| self.position(ruling, end))) {
            let height = (point.z - level).max(0.0);
            shadow.height = shadow.height.max(height);
            for edge in &mut shadow.edges {
                edge.z = edge.z.min(-edge.xy().dot(point.xy()) - edge.xy().dot(drift * height).max(0.0));
            }
        }
        shadow
    }
}
