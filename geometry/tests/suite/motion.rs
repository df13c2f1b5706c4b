use octavo_geometry::{Gutter, Spring};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_spring_takes_the_same_path_at_30_60_and_144_hz(position in -1f32..2.0, velocity in -20f32..20.0, rate in 2f32..30.0, sixths in 1u16..6) {
        let [slow, usual, fast] = [30, 60, 144].map(|hz| {
            let mut spring = Spring { position, velocity };
            for _ in 0..hz / 6 * sixths { spring.advance(1.0, rate, 1.0 / f32::from(hz)); }
            spring.position
        });
        prop_assert!((slow - usual).abs() < 1e-4 && (fast - usual).abs() < 1e-4);
    }

    #[test]
    fn a_spring_starts_with_the_velocity_it_is_given_and_ends_at_its_goal(velocity in -20f32..20.0) {
        let mut spring = Spring { position: 0.0, velocity };
        spring.advance(1.0, 10.0, 1e-4);
        prop_assert!((spring.position / 1e-4 - velocity).abs() < 0.05);
        spring.advance(1.0, 10.0, 2.0);
        prop_assert!((spring.position - 1.0).abs() < 1e-5);
    }

    #[test]
    fn a_gutter_can_leave_the_page_on_whole_pixels(width in 200f32..2000.0, share in 0.05f32..0.2) {
        let gutter = Gutter::on_pixels(share * width, width)?;
        let inset = gutter.inset() * width;
        prop_assert!(gutter.length() <= share + 1e-6 && (inset - inset.round()).abs() < 1e-3);
    }
}
