//! The faces compiled into the program.

use std::sync::{Arc, OnceLock};

use super::{Face, Generic};

/// The bytes of Libertinus Serif Regular, the face of body text.
pub fn book_face() -> &'static [u8] {
    bytes(0)
}

pub(crate) fn math_face() -> &'static [u8] {
    bytes(MATH)
}

const SEMIBOLD: usize = 4;
const SANS: usize = 6;
const MONO: usize = 10;
const MATH: usize = 14;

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
        _ => typst!(7),
    }
}

#[derive(Default)]
pub(super) struct BuiltinFaces([OnceLock<Arc<Face>>; MATH + 1]);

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
                MATH.. => Face::from_bytes(Arc::new(bytes(slot))),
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
        for slot in 0..=MATH {
            database.load_font_data(bytes(slot).to_vec());
        }
        let names: Vec<_> = database.faces().map(|face| face.post_script_name.as_str()).collect();
        assert_eq!(
            names.join(" "),
            "LibertinusSerif-Regular LibertinusSerif-Bold LibertinusSerif-Italic LibertinusSerif-BoldItalic \
             LibertinusSerif-Semibold LibertinusSerif-SemiboldItalic \
             NotoSans NotoSans-Bold NotoSans-Italic NotoSans-BoldItalic \
             DejaVuSansMono DejaVuSansMono-Bold DejaVuSansMono-Oblique DejaVuSansMono-BoldOblique NewCMMath-Book"
        );
    }
}
