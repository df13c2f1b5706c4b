//! How a book is bound: its shape and colour, the same at every launch.

use glam::Vec3;
use octavo_geometry::{Binding, Book as Shape, Bound};
use octavo_library_store::Book;
use octavo_publication::Direction;

/// Binders' cloths, for books that bring no colour of their own.
const CLOTHS: [[u8; 3]; 10] = [
    [110, 32, 34],
    [34, 62, 92],
    [38, 78, 60],
    [28, 44, 78],
    [72, 42, 74],
    [30, 76, 84],
    [132, 52, 36],
    [44, 48, 62],
    [96, 98, 56],
    [84, 28, 50],
];

#[derive(Clone, Copy)]
pub struct Look {
    /// Shut, and a unit wide.
    pub shape: Shape,
    /// The size and the middle of the box round it.
    pub size: Vec3,
    pub middle: Vec3,
    /// Its height, as a share of the tallest book's.
    pub stature: f32,
    pub cloth: [u8; 3],
    seed: u64,
}

impl Look {
    /// What can be told without the cover.
    pub fn of(book: &Book) -> Self {
        // FNV-1a, because the standard hasher may change between releases.
        let name = book.title.bytes().chain(book.authors.iter().flat_map(|author| author.bytes()));
        let seed =
            name.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        // True proportion would make a pamphlet too thin to letter and an epic a cube.
        let thickness = (0.09 + 0.15 * (book.length as f32 / 1e6).sqrt()).min(0.36);
        let pages = (book.length / 1700).clamp(2, 20_000) as u32;
        let shape = Shape {
            width: 1.0,
            pages,
            paper_thickness: thickness * 2.0 / pages as f32,
            page: pages as f32 / 2.0,
            binding: if book.has_cover && book.length < 100_000 { Binding::Paperback } else { Binding::Hardback },
            bound: if book.direction == Direction::Rtl { Bound::Right } else { Bound::Left },
            ..Shape::default()
        };
        let plain = Self { shape, size: Vec3::ZERO, middle: Vec3::ZERO, stature: 1.0, cloth: CLOTHS[0], seed };
        let stature = 0.85 + 0.15 * plain.chance(1);
        Self { stature, ..plain }.covered(1.46 + 0.1 * plain.chance(2), CLOTHS[plain.choice(3, CLOTHS.len())])
    }

    /// The same book under a cover of this height over width.
    pub fn covered(self, proportion: f32, cloth: [u8; 3]) -> Self {
        let shape = Shape { height: self.shape.height_for_cover(proportion.clamp(0.6, 1.8)), ..self.shape };
        let [least, most] = shape.shut_bounds();
        Self { shape, size: most - least, middle: (least + most) / 2.0, cloth, ..self }
    }

    /// The thickness of its leaves, in page widths.
    pub fn thickness(&self) -> f32 {
        self.shape.pages as f32 / 2.0 * self.shape.paper_thickness
    }

    /// A number from 0 to 1 that depends only on the book and the question.
    pub fn chance(&self, question: u64) -> f32 {
        fastrand::Rng::with_seed(self.seed ^ question.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
    }

    pub fn choice(&self, question: u64, among: usize) -> usize {
        ((self.chance(question) * among as f32) as usize).min(among - 1)
    }
}

pub fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}
