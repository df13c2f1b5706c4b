//! The faces compiled into the program.

use std::sync::{Arc, OnceLock};

use super::{Face, Generic};

/// The bytes of Libertinus Serif Regular, the face of body text.
pub fn book_face() -> &'static [u8] {
    bytes(0)
}

/// The bytes of its bold and its italic.
pub fn book_face_companions() -> [&'static [u8]; 2] {
    [bytes(1), bytes(2)]
}

pub(crate) fn math_face() -> &'static [u8] {
    bytes(MATH)
}

const SEMIBOLD: usize = 4;
const SANS: usize = 6;
const MONO: usize = 10;
const MATH: usize = 14;
const STURDY: usize = 15;
const WIDE: usize = 19;
const SLOTS: usize = 23;
/// The names of the two families from `STURDY` on, which the reader may choose as if they were installed.
pub(super) const FAMILIES: [&str; 2] = ["DejaVu Serif Condensed", "DejaVu Sans"];

/// Each family lists regular, bold, italic and bold italic.
fn bytes(slot: usize) -> &'static [u8] {
    // Constant positions let the linker drop the faces that are not named here.
    macro_rules! typst {
        ($position:literal) => {
            typst_assets::fonts().nth($position).unwrap_or_default()
        };
    }
    match slot {
        0 => typst!(0),
        1 => typst!(1),
        2 => typst!(2),
        3 => typst!(3),
        4 => typst!(4),
        5 => typst!(5),
        6 => notosans::REGULAR_TTF,
        7 => notosans::BOLD_TTF,
        8 => notosans::ITALIC_TTF,
        9 => notosans::BOLD_ITALIC_TTF,
        10 => typst!(16),
        11 => typst!(13),
        12 => typst!(15),
        13 => typst!(14),
        14 => typst!(7),
        15 => dejavu::serif_condensed::regular(),
        16 => dejavu::serif_condensed::bold(),
        17 => dejavu::serif_condensed::italic(),
        18 => dejavu::serif_condensed::bold_italic(),
        19 => dejavu::sans::regular(),
        20 => dejavu::sans::bold(),
        21 => dejavu::sans::oblique(),
        _ => dejavu::sans::bold_oblique(),
    }
}

#[derive(Default)]
pub(super) struct BuiltinFaces([OnceLock<Arc<Face>>; SLOTS]);

impl BuiltinFaces {
    pub fn text(&self, generic: Generic, weight: u16, italic: bool) -> Arc<Face> {
        let style = usize::from(weight > 500) + 2 * usize::from(italic);
        self.slot(match generic {
            Generic::Serif if (501..700).contains(&weight) => SEMIBOLD + usize::from(italic),
            Generic::Serif => style,
            Generic::Sans => SANS + style,
            Generic::Mono => MONO + style,
        })
    }

    pub fn named(&self, family: &str, weight: u16, italic: bool) -> Option<Arc<Face>> {
        let first = [STURDY, WIDE][FAMILIES.iter().position(|name| *name == family)?];
        // They have no semibold, and the regular is emboldened for it so that bold still stands out.
        Some(self.slot(first + usize::from(weight > 600) + 2 * usize::from(italic)))
    }

    pub fn math(&self) -> Arc<Face> {
        self.slot(MATH)
    }

    pub fn symbols(&self) -> impl Iterator<Item = Arc<Face>> {
        [0, MATH, MONO].into_iter().map(|slot| self.slot(slot))
    }

    fn slot(&self, slot: usize) -> Arc<Face> {
        let load = || {
            // The sans and mono faces are much larger on their em than the book face; this evens them out.
            let face = match slot {
                ..SANS => Face::builtin(bytes(slot), 1.0),
                SANS..MONO => Face::builtin(bytes(slot), 0.88),
                MONO..MATH => Face::builtin(bytes(slot), 0.8),
                // fontdue would outline all of its thousands of glyphs for the sake of one arrow.
                MATH => Face::from_bytes(Arc::new(bytes(slot))),
                STURDY.. => Face::builtin(bytes(slot), 0.9),
            };
            Arc::new(face.expect("the built-in faces are valid"))
        };
        self.0[slot].get_or_init(load).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slot_holds_the_face_it_stands_for() {
        let mut database = fontdb::Database::new();
        for slot in 0..SLOTS {
            database.load_font_data(bytes(slot).to_vec());
        }
        let names: Vec<_> = database.faces().map(|face| face.post_script_name.as_str()).collect();
        assert_eq!(
            names.join(" "),
            "LibertinusSerif-Regular LibertinusSerif-Bold LibertinusSerif-Italic LibertinusSerif-BoldItalic \
             LibertinusSerif-Semibold LibertinusSerif-SemiboldItalic \
             NotoSans NotoSans-Bold NotoSans-Italic NotoSans-BoldItalic \
             DejaVuSansMono DejaVuSansMono-Bold DejaVuSansMono-Oblique DejaVuSansMono-BoldOblique NewCMMath-Book \
             DejaVuSerifCondensed DejaVuSerifCondensed-Bold DejaVuSerifCondensed-Italic DejaVuSerifCondensed-BoldItalic \
             DejaVuSans DejaVuSans-Bold DejaVuSans-Oblique DejaVuSans-BoldOblique"
        );
    }
}
