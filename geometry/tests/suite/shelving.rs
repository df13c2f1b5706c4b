use glam::{Vec3, vec2, vec3};
use octavo_geometry::{Bookcase, Bound, Facing, Joiner, Lens, MeshBuffer, Slot};
use proptest::prelude::*;

fn case(width: f32) -> Bookcase {
    Bookcase { width, pitch: 250.0, board: 20.0, upright: 30.0, depth: 190.0 }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn books_stand_in_order_inside_the_case_and_can_be_picked(
        width in 200f32..5000.0, spines: bool, sizes in prop::collection::vec((100f32..160.0, 160f32..205.0, 10f32..60.0, -400f32..120.0), 0..250),
    ) {
        let case = case(width);
        let facing = if spines { Facing::Spine } else { Facing::Cover };
        let mut slots: Vec<_> = sizes.into_iter().map(|(x, y, z, section)| Slot { size: vec3(x, y, z), section, ..Slot::default() }).collect();
        let rows = case.arrange(facing, &mut slots);
        prop_assert_eq!(Bookcase::slots_in(&slots, 0..rows), 0..slots.len());
        let breadth = |slot: &Slot| if spines { slot.size.z } else { slot.size.x };
        for pair in slots.windows(2) {
            let apart = pair[1].left >= pair[0].left + breadth(&pair[0]);
            prop_assert!(pair[1].row == pair[0].row + 1 || pair[1].row == pair[0].row && apart);
        }
        for (index, slot) in slots.iter().enumerate() {
            prop_assert!(slot.left >= -width / 2.0 && slot.left + breadth(slot) <= width / 2.0);
            let into_bay = (slot.left + width / 2.0) % case.bay_step();
            prop_assert!(into_bay + breadth(slot) <= case.bay_width(), "it is clear of the dividers");
            let (_, middle) = case.pose(facing, slot, Bound::Left);
            let lens = Lens { size: vec2(1280.0, 800.0), eye: middle.with_z(1500.0) };
            prop_assert_eq!(case.pick(facing, &slots, lens.ray(lens.pixel(middle))), Some(index));
            let on_shelf_edge = vec3(middle.x, case.floor(slot.row) - 15.0, 0.0);
            prop_assert_eq!(case.pick(facing, &slots, lens.ray(lens.pixel(on_shelf_edge))), None);
        }
    }
}

#[test]
fn the_last_book_of_a_row_leans_on_its_neighbour() {
    let mut slots = [Slot { size: vec3(130.0, 200.0, 30.0), ..Slot::default() }; 3];
    case(900.0).arrange(Facing::Spine, &mut slots);
    let top_corner = slots[2].left - 200.0 * slots[2].lean.sin();
    assert!(slots[1].lean == 0.0 && slots[2].lean > 0.1 && (top_corner - slots[1].left - 30.0).abs() < 1.5);
}

#[test]
fn a_case_of_two_dozen_rows_fits_its_room_and_faces_out() {
    let mut buffer = MeshBuffer::new(Joiner::ROOM);
    let joiner = Joiner::new().unwrap();
    let mut mesh = buffer.mesh();
    joiner.build(&case(20_000.0), 24, &mut mesh).unwrap();
    joiner.build_cornice(&case(1200.0), 60.0, &mut mesh).unwrap();
    for corners in mesh.indices().chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|n| Vec3::from(mesh.positions()[corners[n] as usize]));
        assert!((b - a).cross(c - a).dot(mesh.normals()[corners[0] as usize].into()) > 0.0, "{a} {b} {c}");
    }
}

#[test]
fn a_section_stands_apart_and_leaves_room_for_its_label() {
    let book = |section| Slot { size: vec3(130.0, 200.0, 30.0), section, ..Slot::default() };
    let mut slots = [book(100.0), book(1.0), book(1.0)];
    case(900.0).arrange(Facing::Spine, &mut slots);
    assert_eq!(slots[1].left - slots[0].left, 100.0);
    assert!((40.0..50.0).contains(&(slots[2].left - slots[1].left)));
}
