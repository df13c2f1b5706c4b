//! The maths face: its glyphs' ink, its constants, and the larger forms of those that stretch. All is in ems.

use std::sync::{LazyLock, OnceLock};

use ttf_parser::math::{Constants, GlyphConstruction, MathValue, Table};
use ttf_parser::{Face, GlyphId};

use super::formula::{Formula, Mark};

/// A stretched glyph repeats its middle at most this many times.
const MOST_REPEATS: usize = 200;

pub(super) static FONT: LazyLock<MathFont> = LazyLock::new(|| MathFont::new().expect("the built-in faces are valid"));

pub(super) struct MathFont {
    face: Face<'static>,
    table: Table<'static>,
    constants: Constants<'static>,
    unit: f32,
    /// Left, bottom, right and top. Finding them means following the outline.
    ink: Vec<OnceLock<[f32; 4]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Down,
    Across,
}

impl MathFont {
    fn new() -> Option<Self> {
        let face = Face::parse(crate::fonts::math_face(), 0).ok()?;
        let table = face.tables().math?;
        let ink = vec![OnceLock::new(); face.number_of_glyphs().into()];
        Some(Self { table, constants: table.constants?, unit: 1.0 / f32::from(face.units_per_em()), ink, face })
    }

    pub fn constant(&self, read: fn(&Constants<'static>) -> MathValue<'static>) -> f32 {
        f32::from(read(&self.constants).value) * self.unit
    }

    pub fn find(&self, character: char) -> Option<GlyphId> {
        self.face.glyph_index(character)
    }

    /// A glyph `size` ems large. Its height and depth are those of its ink, and so may be negative.
    pub fn glyph(&self, id: GlyphId, size: f32) -> Formula {
        let [_, bottom, _, top] = self.ink(id).map(|side| side * size);
        let scale = |units: i16| f32::from(units) * self.unit * size;
        let info = self.table.glyph_info;
        let width = f32::from(self.face.glyph_hor_advance(id).unwrap_or(0)) * self.unit * size;
        Formula {
            width,
            ascent: top,
            descent: -bottom,
            slant: info.and_then(|info| info.italic_corrections?.get(id)).map_or(0.0, |slant| scale(slant.value)),
            accent_x: info.and_then(|info| info.top_accent_attachments?.get(id)).map(|accent_x| scale(accent_x.value)),
            marks: vec![Mark::Glyph { face: None, id: id.0, at: [0.0; 2], size, advance: width }],
            text: String::new(),
        }
    }

    /// As `glyph`, with no more width than its ink, as an accent needs.
    fn trimmed(&self, id: GlyphId, size: f32) -> Formula {
        let [left, _, right, _] = self.ink(id);
        let mut glyph = self.glyph(id, size);
        for mark in &mut glyph.marks {
            mark.shift([-left * size, 0.0]);
        }
        Formula { width: (right - left) * size, accent_x: None, ..glyph }
    }

    /// The smallest form of a glyph that is at least `length` long, or else its longest.
    pub fn stretched(&self, id: GlyphId, size: f32, length: f32, way: Way) -> Formula {
        let form = |id| if way == Way::Down { self.glyph(id, size) } else { self.trimmed(id, size) };
        let forms = self.table.variants.and_then(|all| match way {
            Way::Down => all.vertical_constructions.get(id),
            Way::Across => all.horizontal_constructions.get(id),
        });
        let Some(forms) = forms else { return form(id) };
        let units = length / size / self.unit;
        match forms.variants.into_iter().find(|form| f32::from(form.advance_measurement) >= units) {
            Some(long_enough) => form(long_enough.variant_glyph),
            None => self
                .assembled(forms, size, units, way)
                .unwrap_or_else(|| form(forms.variants.last().map_or(id, |longest| longest.variant_glyph))),
        }
    }

    /// Joins parts, from the bottom or the left, that overlap equally.
    fn assembled(&self, forms: GlyphConstruction, size: f32, units: f32, way: Way) -> Option<Formula> {
        let parts = forms.assembly?.parts;
        let least = f32::from(self.table.variants?.min_connector_overlap);
        let repeated = |times: usize| {
            parts
                .into_iter()
                .flat_map(move |part| std::iter::repeat_n(part, if part.part_flags.extender() { times } else { 1 }))
        };
        let length = |times, overlap: f32| {
            repeated(times).map(|part| f32::from(part.full_advance) - overlap).sum::<f32>() + overlap
        };
        let repeats: [usize; MOST_REPEATS] = std::array::from_fn(|times| times);
        let times = repeats.partition_point(|times| length(*times, least) < units);
        let connectors = repeated(times).flat_map(|part| [part.start_connector_length, part.end_connector_length]);
        let most = connectors.filter(|length| *length > 0).min().map_or(least, f32::from);
        let joints = repeated(times).count().max(2) - 1;
        let overlap = ((length(times, 0.0) - units) / joints as f32).min(most).max(least);
        let mut whole = Formula::inkless();
        let mut along = 0.0;
        for part in repeated(times) {
            let glyph = self.glyph(part.glyph_id, size);
            let at = if way == Way::Down { [0.0, -along - glyph.descent] } else { [along, 0.0] };
            whole.put(glyph, at);
            along += (f32::from(part.full_advance) - overlap) * self.unit * size;
        }
        Some(whole).filter(|whole| !whole.marks.is_empty())
    }

    fn ink(&self, id: GlyphId) -> [f32; 4] {
        let find = || {
            let sides = self.face.glyph_bounding_box(id).map(|ink| [ink.x_min, ink.y_min, ink.x_max, ink.y_max]);
            sides.unwrap_or_default().map(|side| f32::from(side) * self.unit)
        };
        self.ink.get(usize::from(id.0)).map_or([0.0; 4], |ink| *ink.get_or_init(find))
    }
}
