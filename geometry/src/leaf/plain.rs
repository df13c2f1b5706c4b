//! The leaf written plainly, with library sines. It is the oracle for the tuned one.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{BENT_SEGMENTS, Heading, Leaf, LeafMesh, PADDING, PAPER_LIFT, Pose, STRAIGHT, Stance};
use crate::gutter::{SEGMENTS, spacing};

impl Leaf {
    /// The same as [`Self::bend`] within 1e-5, and several times slower.
    pub fn bend_plainly(&self, pose: Pose, heading: Heading, mesh: &mut LeafMesh) {
        let stance = self.stance(pose, heading);
        let foot = self.straight_rulings(&stance, mesh);
        self.tilted_rulings(&stance, foot, mesh);
    }

    /// The part that still lies on its stack. Gives the place where it ends.
    fn straight_rulings(&self, stance: &Stance, mesh: &mut LeafMesh) -> Vec2 {
        let lying = 1.0 - stance.lifted;
        let curved = lying.min(self.from.length());
        let mut x = 0.0;
        let mut at = Vec2::ZERO;
        for ruling in 0..STRAIGHT {
            let next = if ruling <= SEGMENTS { curved * spacing(ruling as f32 / SEGMENTS as f32) } else { lying };
            at += Vec2::from_angle(self.from.slope((x + next) / 2.0)) * (next - x);
            x = next;
            let (sin, cos) = self.from.slope(x).sin_cos();
            let ends = [0.0, self.height].map(|v| (vec3(at.x, v, at.y), vec2(x, v)));
            self.write(stance, mesh, ruling, ends, vec3(-sin, 0.0, cos));
        }
        at
    }

    fn tilted_rulings(&self, stance: &Stance, foot: Vec2, mesh: &mut LeafMesh) {
        let Stance { lifted, tail, slant, .. } = *stance;
        let (sin_tau, cos_tau) = slant.atan().sin_cos();
        let (sin_beta, cos_beta) = stance.beta.sin_cos();
        let mut ruling = STRAIGHT;
        // `left` is the near end's distance from the fore-edge, and `section` the integral up to there.
        let mut emit = |left: f32, section: Vec2| {
            let reaches_far_edge = ruling == STRAIGHT || left >= slant * self.height;
            let ends = [0.0, if reaches_far_edge { self.height } else { left / slant }].map(|v| {
                // Only the first ruling can be cut short by the fore-edge: it closes the wedge at the far corner.
                let overshoot = (slant * v - left).max(0.0);
                let x = lifted - left + slant * v - overshoot;
                let a = (section.x - overshoot) * cos_tau;
                let b = section.y * cos_tau;
                let h = x * sin_tau + v * cos_tau;
                let p = a * cos_tau + h * sin_tau;
                let at = foot + vec2(p * cos_beta - b * sin_beta, p * sin_beta + b * cos_beta);
                (vec3(at.x, h * cos_tau - a * sin_tau, at.y), vec2(1.0 - lifted + x, v))
            });
            let (sin, cos) = self.phi(stance, left).sin_cos();
            let normal = vec3(
                -sin * cos_tau * cos_beta - cos * sin_beta,
                sin * sin_tau,
                cos * cos_beta - sin * cos_tau * sin_beta,
            );
            self.write(stance, mesh, ruling, ends, normal);
            ruling += 1;
        };

        let mut left = lifted;
        let mut section = Vec2::ZERO;
        let mut corner = Some(lifted.min(slant * self.height));
        emit(left, section);
        for segment in 1..=BENT_SEGMENTS + 1 {
            let share = spacing(segment as f32 / BENT_SEGMENTS as f32);
            let next = if segment <= BENT_SEGMENTS { tail + (lifted - tail) * (1.0 - share) } else { 0.0 };
            let direction = Vec2::from_angle(self.phi(stance, (left + next) / 2.0));
            if let Some(corner) = corner.take_if(|corner| *corner >= next) {
                emit(corner, section + direction * (left - corner));
            }
            section += direction * (left - next);
            left = next;
            emit(left, section);
        }
    }

    /// Takes y, and the flat sheet's second coordinate, as distances from the near edge.
    fn write(&self, stance: &Stance, mesh: &mut LeafMesh, ruling: usize, ends: [(Vec3, Vec2); 2], normal: Vec3) {
        let flip = vec3(stance.mirror, stance.near, 1.0);
        for (far, (position, flat)) in ends.into_iter().enumerate() {
            let position = (position + vec3(0.0, -self.height / 2.0, PAPER_LIFT)) * flip;
            let values = [position.x, position.y, position.z, flat.x, 0.5 + stance.near * (0.5 - flat.y / self.height)];
            for (component, value) in mesh.ends[far ^ stance.near_end()].iter_mut().zip(values) {
                component[PADDING + ruling] = value;
            }
        }
        for (component, value) in mesh.normals.iter_mut().zip((normal * flip).to_array()) {
            component[PADDING + ruling] = value;
        }
    }
}
