use glam::{Vec3, vec3};
use octavo_geometry::*;
use proptest::prelude::*;

use crate::{seeded, triangle};

const STYLES: [Style; 5] = [Style::Cloth, Style::Leather, Style::Paperback, Style::Pamphlet, Style::Board];

fn bindery() -> impl Strategy<Value = Bindery> {
    (0..STYLES.len(), 0..3usize)
        .prop_map(|(style, detail)| Bindery::new(STYLES[style], [Detail::Coarse, Detail::Medium, Detail::Fine][detail]))
}

fn book() -> impl Strategy<Value = Book> {
    let share = || prop_oneof![0f32..=1.0, Just(0.0), Just(1.0)];
    (0.3f32..=3.5, 0.03f32..0.5, any::<bool>(), share(), share(), 0.02f32..=0.29).prop_map(
        |(height, block, left, read, open, gutter)| {
            let bound = if left { Bound::Left } else { Bound::Right };
            let paper_thickness = block / 100.0;
            Book {
                width: 1.0,
                height,
                pages: 200,
                paper_thickness,
                bound,
                page: read * 200.0,
                open,
                gutter,
                ..Book::default()
            }
        },
    )
}

/// The box round all but the ribbon.
fn extent(bindery: Bindery, book: &Book) -> [Vec3; 2] {
    let mut buffer = MeshBuffer::new(Bindery::ROOM);
    let mut mesh = buffer.mesh();
    bindery.build(book, &mut mesh).unwrap();
    let points = mesh.positions().iter().zip(mesh.surfaces()).filter(|(_, surface)| **surface != Surface::Ribbon as u8);
    points.fold([Vec3::MAX, Vec3::MIN], |[least, most], (at, _)| [least.min((*at).into()), most.max((*at).into())])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn values_are_finite_and_all_but_slivers_face_as_their_normals_do(bindery in bindery(), book in book(), folds: bool) {
        let mut buffer = MeshBuffer::new(Bindery::ROOM);
        let mut mesh = buffer.mesh();
        if folds { bindery.folded_back() } else { bindery }.build(&book, &mut mesh)?;
        prop_assert!(mesh.positions().iter().flatten().chain(mesh.uvs().iter().flatten()).all(|value| value.is_finite()));
        prop_assert!(mesh.normals().iter().all(|normal| (Vec3::from(*normal).length() - 1.0).abs() < 1e-3));
        for corners in mesh.indices().as_chunks::<3>().0 {
            let [a, b, c] = triangle(corners.map(|corner| mesh.positions()[corner as usize].into()));
            let normal: Vec3 = corners.iter().map(|corner| Vec3::from(mesh.normals()[*corner as usize])).sum();
            let surface = Surface::ALL[usize::from(mesh.surfaces()[corners[0] as usize])];
            prop_assert!(folds || (b - a).cross(c - a).dot(normal.as_dvec3()) > -2e-3, "{surface:?} at {a}");
        }
    }

    #[test]
    fn a_shut_book_fills_its_bounds(bindery in bindery(), book in book()) {
        let book = Book { open: 0.0, ..book };
        for (found, told) in extent(bindery, &book).into_iter().zip(bindery.shut_bounds(&book)) {
            prop_assert!(found.abs_diff_eq(told, 0.011), "{found} {told}");
        }
    }

    #[test]
    fn an_open_book_keeps_its_outline_whatever_the_page(bindery in bindery(), book in book(), folds: bool) {
        let bindery = if folds { bindery.folded_back() } else { bindery };
        let told = bindery.open_bounds(&Book { page: 100.0, ..book })?;
        for (found, told) in extent(bindery, &Book { open: 1.0, ..book }).into_iter().zip(told) {
            prop_assert!((found - told).abs().cmplt(vec3(1e-3, 1e-3, 0.02)).all(), "{found} {told}");
        }
    }
}

#[test]
fn there_is_room_for_any_style_and_for_all_its_leaves_in_the_air() {
    let leaf = Airborne { pose: Pose { lift: 0.5, tilt: 0.0 }, heading: Heading::Left, stiffness: Stiffness::Crisp };
    for style in STYLES {
        let mut buffer = MeshBuffer::new(Bindery::ROOM);
        let book = Book { open: 1.0, ..Book::default() };
        assert!(Bindery::new(style, Detail::Fine).build(&book, &mut buffer.mesh()).is_ok());
        let leaves = Bindery::build_leaves(&book, &[leaf; MAX_AIRBORNE], glam::Vec2::ZERO, &mut buffer.mesh());
        assert_eq!(leaves.unwrap().count(), MAX_AIRBORNE);
    }
}

#[test]
fn a_paperback_s_cover_flexes_as_it_swings_and_a_board_does_not() {
    let bend = |style| {
        let mut buffer = MeshBuffer::new(Bindery::ROOM);
        let mut mesh = buffer.mesh();
        let book = Book { open: 0.4, ..Book::default() };
        let front = Bindery::new(style, Detail::Fine).build(&book, &mut mesh).unwrap().front;
        let corners = mesh.indices()[front.start as usize..front.end as usize].iter().map(|index| *index as usize);
        let flat =
            corners.filter(|index| (0.05..0.99).contains(&mesh.uvs()[*index][0]) && mesh.normals()[*index][1] == 0.0);
        let normals: Vec<_> = flat.map(|index| Vec3::from(mesh.normals()[index])).collect();
        normals.iter().map(|normal| normal.angle_between(normals[0])).fold(0.0, f32::max)
    };
    assert!(bend(Style::Paperback) > 0.25 && bend(Style::Board) < 0.01);
}
