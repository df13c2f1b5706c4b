use std::collections::HashMap;

use glam::{Vec2, Vec3, vec2, vec3};
use octavo_geometry::*;
use proptest::prelude::*;

use crate::{Triangle, deepest_cut, seeded, triangle};

fn share() -> impl Strategy<Value = f32> {
    prop_oneof![4 => 0f32..=1.0, 1 => Just(0.0), 1 => Just(1.0)]
}

/// Any book, a unit wide.
fn book() -> impl Strategy<Value = Book> {
    let pages = prop_oneof![2u32..1500, 2u32..=20_000, Just(2), Just(20_000)];
    (0.25f32..=4.0, pages, 2e-4f32..1.5e-3, any::<[bool; 2]>(), share(), share(), 0.02f32..=0.3).prop_map(
        |(height, pages, paper_thickness, [hard, left], read, open, gutter)| {
            let binding = if hard { Binding::Hardback } else { Binding::Paperback };
            let bound = if left { Bound::Left } else { Bound::Right };
            Book { width: 1.0, height, pages, paper_thickness, binding, bound, page: read * pages as f32, open, gutter }
        },
    )
}

fn detail() -> impl Strategy<Value = Detail> {
    prop_oneof![Just(Detail::Coarse), Just(Detail::Medium), Just(Detail::Fine)]
}

struct Built {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    surfaces: Vec<Surface>,
    corners: Vec<[usize; 3]>,
    parts: Parts,
}

fn build(book: &Book, detail: Detail, leaves: &[Airborne]) -> Result<Built, Error> {
    let mut buffer = MeshBuffer::new(Binder::ROOM);
    let mut mesh = buffer.mesh();
    let parts = Binder::new(detail)?.build(book, leaves, &mut mesh)?;
    Ok(Built {
        positions: mesh.positions().iter().map(|&p| p.into()).collect(),
        normals: mesh.normals().iter().map(|&n| n.into()).collect(),
        uvs: mesh.uvs().iter().map(|&uv| uv.into()).collect(),
        surfaces: mesh.surfaces().iter().map(|&s| Surface::ALL[usize::from(s)]).collect(),
        corners: mesh.indices().chunks(3).map(|c| [c[0], c[1], c[2]].map(|index| index as usize)).collect(),
        parts,
    })
}

impl Built {
    fn triangles(&self, keep: impl Fn(u32, Surface) -> bool) -> Vec<Triangle> {
        let kept =
            (0..).step_by(3).zip(&self.corners).filter(|(index, corners)| keep(*index, self.surfaces[corners[0]]));
        kept.map(|(_, corners)| triangle(corners.map(|corner| self.positions[corner]))).collect()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn values_are_finite_and_normals_agree_with_the_winding(book in book(), detail in detail()) {
        let built = build(&book, detail, &[])?;
        prop_assert!(built.positions.iter().all(|p| p.is_finite()) && built.uvs.iter().all(|uv| uv.is_finite()));
        prop_assert!(built.normals.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-4));
        for (corners, [a, b, c]) in built.corners.iter().zip(built.triangles(|_, _| true)) {
            let normal: Vec3 = corners.iter().map(|&corner| built.normals[corner]).sum();
            prop_assert!((b - a).cross(c - a).dot(normal.as_dvec3()) > -1e-8, "{:?} at {a}", built.surfaces[corners[0]]);
        }
    }

    #[test]
    fn every_solid_is_closed_and_faces_out(book in book(), detail in detail()) {
        let triangles = build(&book, detail, &[])?.triangles(|_, _| true);
        let mut balance = HashMap::<_, i32>::new();
        for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            let [from, to] = [from, to].map(|point| (point + 0.0).to_array().map(f64::to_bits));
            *balance.entry((from, to)).or_default() += 1;
            *balance.entry((to, from)).or_default() -= 1;
        }
        prop_assert!(balance.values().all(|&count| count == 0));
        let volume: f64 = triangles.iter().map(|&[a, b, c]| a.cross(b).dot(c) / 6.0).sum();
        prop_assert!(volume > 0.7 * f64::from(book.height * book.paper_thickness * book.pages as f32 / 2.0));
    }

    #[test]
    fn pages_keep_their_size_and_the_spine_its_length(book in book()) {
        let length = |built: &Built, surface: Surface| -> f32 {
            let tail_edges = built.corners.iter().filter(|c| built.surfaces[c[0]] == surface);
            let edges = tail_edges.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).filter(|&(p, q)| built.uvs[p].y + built.uvs[q].y == 2.0);
            edges.map(|(p, q)| built.positions[p].distance(built.positions[q])).sum()
        };
        let [shut, open] = [0.0, book.open].map(|open| build(&Book { open, ..book }, Detail::Fine, &[]).unwrap());
        prop_assert!((length(&open, Surface::Page) + length(&open, Surface::Endpaper) - 4.0).abs() < 2e-4);
        // The outside of the covering gives a little as it bends.
        prop_assert!((length(&open, Surface::Spine) - length(&shut, Surface::Spine)).abs() < 0.02 + 0.01 * length(&shut, Surface::Spine));
    }

    #[test]
    fn a_small_change_of_any_parameter_moves_everything_a_little(book in book(), which in 0..6) {
        let mut other = book;
        let step = 1e-4;
        let toward = |value: f32, middle: f32| value + step * (middle - value).signum();
        match which {
            0 => other.open = toward(book.open, 0.5),
            1 => other.page = book.pages as f32 * toward(book.page / book.pages as f32, 0.5),
            2 => other.height = toward(book.height, 1.0),
            3 => other.gutter = toward(book.gutter, 0.1),
            4 => other.width = 1.0 + step * (book.height - 1.0).signum(),
            _ => other.paper_thickness *= 1.0 + step,
        }
        let a = build(&book, Detail::Fine, &[])?;
        let b = build(&other, Detail::Fine, &[])?;
        let moved = a.positions.iter().zip(&b.positions).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        prop_assert!(a.corners == b.corners && moved < 2e-3 * (1.0 + book.paper_thickness * book.pages as f32), "{moved}");
    }

    #[test]
    fn the_shut_case_fills_its_bounds_and_is_the_same_at_every_page(book in book()) {
        let book = Book { open: 0.0, ..book };
        let here = build(&book, Detail::Fine, &[])?;
        let first = build(&Book { page: 0.0, ..book }, Detail::Fine, &[])?;
        for n in (0..here.positions.len()).filter(|&n| matches!(here.surfaces[n], Surface::Cover | Surface::Spine | Surface::Cloth)) {
            prop_assert!(here.positions[n].abs_diff_eq(first.positions[n], 1e-4));
        }
        let found = here.positions.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &p| [low.min(p), high.max(p)]);
        prop_assert!(found.iter().zip(book.shut_bounds()).all(|(a, b)| a.abs_diff_eq(b, 0.005)), "{found:?}");
    }

    #[test]
    fn a_pointer_picks_the_point_of_the_page_that_is_seen_there(book in book(), column in 2usize..25) {
        let book = Book { open: 1.0, ..book };
        let built = build(&book, Detail::Fine, &[])?;
        let lens = Lens { size: vec2(3.0, 2.0), eye: vec3(0.0, 0.3, 7.0) };
        for (part, side) in [(&built.parts.read, -book.bound.sign()), (&built.parts.unread, book.bound.sign())] {
            let corners = built.corners[part.start as usize / 3 + 2 * column];
            let point = corners.iter().map(|&corner| built.positions[corner]).sum::<Vec3>() / 3.0;
            let uv = corners.iter().map(|&corner| built.uvs[corner]).sum::<Vec2>() / 3.0;
            let picked = book.pick(lens.ray(lens.pixel(point)))?.unwrap();
            prop_assert_eq!(picked.side, if side > 0.0 { Side::Right } else { Side::Left });
            prop_assert!(picked.at.abs_diff_eq(vec2(if side > 0.0 { uv.x } else { 1.0 - uv.x }, uv.y), 1e-3), "{picked:?} {uv}");
        }
        prop_assert_eq!(book.pick(lens.ray(lens.pixel(vec3(1.01, 0.0, 0.0))))?, None);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn nothing_cuts_into_the_paper(book in book(), share in 0f32..=1.0, lean in -1f32..=1.0) {
        let leaf = book.leaf(Stiffness::Limp)?;
        let pose = Pose { lift: share * leaf.landed(), tilt: leaf.tilt(share * leaf.landed(), lean) };
        let leaves = [Airborne { pose, heading: Heading::Left, stiffness: Stiffness::Limp }];
        let built = build(&book, Detail::Fine, &leaves[..usize::from(book.open == 1.0)])?;
        let is_paper = |surface| matches!(surface, Surface::Page | Surface::Endpaper | Surface::Edges);
        for stack in [0..built.parts.unread.start, built.parts.unread.start..built.parts.body[1].end] {
            let in_stack = |index, surface| stack.contains(&index) && is_paper(surface);
            let paper = built.triangles(in_stack);
            let rest = built.triangles(|index, surface| !in_stack(index, surface) && surface != Surface::Headband);
            let cut = deepest_cut(&rest, &paper).max(deepest_cut(&paper, &rest));
            prop_assert!(cut < 5e-4, "{cut}");
        }
    }
}

#[test]
fn bad_parameters_get_an_error_that_names_them() {
    let book = Book::default();
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let not_open = if bad == 0.0 { 1.5 } else { bad };
        for (book, wanted) in [
            (Book { width: bad, ..book }, Parameter::Width),
            (Book { height: bad, ..book }, Parameter::Height),
            (Book { paper_thickness: bad, ..book }, Parameter::PaperThickness),
            (Book { gutter: bad, ..book }, Parameter::Gutter),
            (Book { pages: 0, ..book }, Parameter::Pages),
            (Book { page: not_open * 400.0, ..book }, Parameter::Page),
            (Book { open: not_open, ..book }, Parameter::Open),
        ] {
            let error = build(&book, Detail::Fine, &[]).err();
            assert!(
                matches!(error, Some(Error::NotPositive(named, _) | Error::OutOfRange(named, _)) if named == wanted),
                "{book:?}"
            );
        }
    }
}

#[test]
fn eight_leaves_fit_but_not_nine_nor_any_in_a_shut_book_nor_in_a_small_mesh() {
    let flat = Book { open: 1.0, ..Book::default() };
    let leaf = Airborne { pose: Pose::default(), heading: Heading::Left, stiffness: Stiffness::Crisp };
    assert_eq!(build(&flat, Detail::Fine, &[leaf; 8]).unwrap().parts.leaves().count(), 8);
    assert_eq!(build(&flat, Detail::Fine, &[leaf; 9]).err(), Some(Error::TooManyLeaves(9)));
    assert_eq!(build(&Book::default(), Detail::Fine, &[leaf]).err(), Some(Error::TooManyLeaves(1)));
    let lost = Airborne { pose: Pose { lift: f32::NAN, tilt: 0.0 }, ..leaf };
    assert!(matches!(build(&flat, Detail::Fine, &[lost]), Err(Error::OutOfRange(Parameter::Lift, _))));
    let mut small = MeshBuffer::new(Room { vertices: 100, indices: 300 });
    assert_eq!(Binder::new(Detail::Fine).unwrap().build(&flat, &[], &mut small.mesh()).err(), Some(Error::OutOfRoom));
}
