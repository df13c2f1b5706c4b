//! Text to glyphs: picks a face for each character and runs harfrust with plans that are kept.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use unicode_script::{Script, UnicodeScript};

use super::linebreak::Route;
use super::measure::Breakpoint;
use super::vertical;
use super::word::Words;
use crate::fonts::{Face, FontSpec, Fonts};
use crate::style::{Caps, Case};

/// What one shaper may keep: its measured words, and its fonts with their plans.
const WORD_BYTES: usize = 8 << 20;
const MAX_FONTS: usize = 96;
/// The size of made-up small capitals, for faces without true ones.
const SMALL_CAP_SCALE: f32 = 0.78;

/// The caches that one thread shapes with.
#[derive(Default)]
pub(crate) struct Shaper {
    fonts: FxHashMap<FontSpec, usize>,
    stacks: Vec<(Stack, Words)>,
    /// The one that was last asked for, which the next question is mostly about too.
    last: usize,
    /// Room that each paragraph uses in turn.
    pub(super) spare_points: Vec<Breakpoint>,
    pub(super) spare_routes: Vec<Route>,
}

/// A font specification resolved to faces.
pub(super) struct Stack {
    pub spec: FontSpec,
    pub hyphenation: Option<hypher::Lang>,
    /// Those the style names, then the fallbacks met so far.
    pub faces: Vec<Arc<Face>>,
    named: usize,
    /// The widths of a space and a hyphen, in ems.
    pub space: f32,
    pub hyphen: f32,
    choices: FxHashMap<char, usize>,
    plans: FxHashMap<(Segment, bool), ShapePlan>,
    buffer: Buffer,
}

/// Distances are in ems of the style's size.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// An index into the stack's faces.
    pub face: usize,
    pub id: u16,
    /// The byte of the shaped text where its cluster starts.
    pub cluster: usize,
    pub advance: f32,
    pub offset: [f32; 2],
    pub scale: f32,
    /// Whether it stands upright in a vertical line.
    pub upright: bool,
}

/// A stretch of text that is shaped in one go.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Segment {
    face: usize,
    script: Script,
    shrunk: bool,
    upright: bool,
    /// Whether figures stand among capitals, where old-style ones would look like lower case.
    lining: bool,
}

impl Shaper {
    pub(super) fn stack(&mut self, fonts: &Fonts, spec: &FontSpec) -> &mut (Stack, Words) {
        let last = Some(self.last).filter(|last| self.stacks.get(*last).is_some_and(|(stack, _)| stack.spec == *spec));
        let index = last.or_else(|| self.fonts.get(spec).copied()).unwrap_or_else(|| {
            if self.stacks.len() >= MAX_FONTS {
                *self = Self::default();
            }
            self.fonts.insert(spec.clone(), self.stacks.len());
            self.stacks.push((Stack::new(fonts, spec), Words::default()));
            self.stacks.len() - 1
        });
        self.last = index;
        &mut self.stacks[index]
    }

    /// Forgets the measured words if they have outgrown their budget.
    pub(super) fn trim(&mut self) {
        if self.stacks.iter().map(|(_, words)| words.bytes()).sum::<usize>() > WORD_BYTES {
            for (_, words) in &mut self.stacks {
                *words = Words::default();
            }
        }
    }
}

impl Stack {
    pub fn new(fonts: &Fonts, spec: &FontSpec) -> Self {
        let embedded = spec.families.embedded.iter().flat_map(|families| families.iter());
        let mut faces: Vec<_> = embedded.flat_map(|family| family.faces(spec.weight, spec.is_italic())).collect();
        faces.extend(spec.families.installed.as_ref().and_then(|family| fonts.installed(family, spec)));
        faces.push(fonts.builtin(spec.families.generic, spec.weight, spec.is_italic()));

        let mut stack = Self {
            spec: spec.clone(),
            hyphenation: spec.language.hyphenation(),
            named: faces.len(),
            faces,
            space: 0.0,
            hyphen: 0.0,
            choices: FxHashMap::default(),
            plans: FxHashMap::default(),
            buffer: Buffer::default(),
        };
        stack.space = stack.narrow_width(fonts, " ");
        stack.hyphen = stack.narrow_width(fonts, "-");
        stack
    }

    /// The width in ems of a sign that is never wider than one.
    fn narrow_width(&mut self, fonts: &Fonts, sign: &str) -> f32 {
        let mut glyphs = Vec::new();
        self.shape(fonts, sign, None, &mut glyphs);
        glyphs.iter().map(|glyph| glyph.advance).sum::<f32>().clamp(0.1, 1.0)
    }

    /// Whether the style names no face of the book's own.
    pub fn is_builtin(&self) -> bool {
        self.named == 1
    }

    /// Appends the glyphs of `text`, from left to right if `rtl` is known. Without it each script runs its own
    /// way, which is enough to measure by.
    pub fn shape(&mut self, fonts: &Fonts, text: &str, rtl: Option<bool>, out: &mut Vec<Glyph>) {
        self.shape_between(fonts, ["", text, ""], rtl, out);
    }

    /// As `shape`, for the middle one of three texts, so that letters join across a change of style.
    pub fn shape_between(
        &mut self,
        fonts: &Fonts,
        [before, text, after]: [&str; 3],
        rtl: Option<bool>,
        out: &mut Vec<Glyph>,
    ) {
        let first = out.len();
        let mut open: Option<(usize, Segment)> = None;
        let is_mixed = |pair: &[u8]| pair.iter().any(u8::is_ascii_digit) && pair.iter().any(u8::is_ascii_uppercase);
        let lining =
            self.spec.numerals.old_style && self.spec.caps == Caps::Normal && text.as_bytes().windows(2).any(is_mixed);
        for (at, character) in text.char_indices() {
            let mut segment = Segment { lining, ..self.classify(fonts, character, open.map(|(_, segment)| segment)) };
            // This selector asks for a character's emoji form.
            if text[at + character.len_utf8()..].starts_with('\u{fe0f}') || is_emoji_unasked(character) {
                let emoji = self.choose(fonts, '😀');
                segment.face = if self.faces[emoji].has(character) { emoji } else { segment.face };
            }
            match &mut open {
                Some((_, current)) if *current == segment => {}
                Some((_, current)) if *current == (Segment { script: Script::Common, ..segment }) => *current = segment,
                _ => {
                    if let Some((start, done)) = open.replace((at, segment)) {
                        self.shape_segment([before, &text[..at], &text[at..]], start, done, rtl, out);
                    }
                }
            }
        }
        if let Some((start, segment)) = open {
            self.shape_segment([before, text, after], start, segment, rtl, out);
        }
        if rtl == Some(true) {
            out[first..].reverse();
        }
    }

    fn classify(&mut self, fonts: &Fonts, character: char, previous: Option<Segment>) -> Segment {
        let script = match character {
            'a'..='z' | 'A'..='Z' => Script::Latin,
            ..'\u{aa}' | '\u{2010}'..='\u{205e}' => Script::Common,
            'क'..='ॐ' => Script::Devanagari,
            '一'..='\u{9fff}' => Script::Han,
            _ => character.script(),
        };
        let is_neutral = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
        let stays = |previous: &Segment| {
            let follows =
                script == Script::Inherited || (is_neutral && previous.face >= self.named && !character.is_ascii());
            is_blank(character) || (follows && self.faces[previous.face].has(character))
        };
        let upright = vertical::is_upright(character, self.spec.orientation);
        if let Some(previous) = previous.filter(stays) {
            let clings = script == Script::Inherited || is_blank(character);
            return Segment { upright: if clings { previous.upright } else { upright }, ..previous };
        }
        let face = self.choose(fonts, if em_dashes(character).is_some() { '—' } else { character });
        let is_small = || match (self.spec.caps, self.spec.case) {
            (Caps::Normal, _) | (Caps::Small, Case::Upper) => false,
            (Caps::Small, Case::AsWritten | Case::Capitalize) => character.is_lowercase(),
            _ => character.is_lowercase() || character.is_uppercase(),
        };
        let script = if is_neutral { previous.map_or(Script::Common, |previous| previous.script) } else { script };
        Segment { face, script, shrunk: !self.faces[face].has_small_caps && is_small(), upright, lining: false }
    }

    fn choose(&mut self, fonts: &Fonts, character: char) -> usize {
        *self.choices.entry(character).or_insert_with(|| {
            // These are wider, and stand higher, among ideographs than in the book face.
            let is_wide = match self.spec.language.primary() {
                "ja" => "—―‥…".contains(character),
                "zh" => "—―‥…·‘’“”".contains(character),
                _ => false,
            };
            let wide =
                is_wide.then(|| fonts.installed_like('一', &self.spec)).flatten().filter(|face| face.has(character));
            let named =
                self.faces[..self.named - usize::from(wide.is_some())].iter().position(|face| face.has(character));
            let fallback = || {
                let found =
                    if is_blank(character) { None } else { wide.or_else(|| fonts.fallback(character, &self.spec)) }?;
                Some(self.faces.iter().position(|face| face.is_same(&found)).unwrap_or_else(|| {
                    self.faces.push(found);
                    self.faces.len() - 1
                }))
            };
            named.or_else(fallback).unwrap_or(self.named - 1)
        })
    }

    /// Shapes `text[start..]`. Right-to-left glyphs are appended in reading order, for `shape` to turn round.
    fn shape_segment(
        &mut self,
        [before, text, after]: [&str; 3],
        start: usize,
        segment: Segment,
        rtl: Option<bool>,
        out: &mut Vec<Glyph>,
    ) {
        let face = &self.faces[segment.face];
        let spec = &self.spec;
        let buffer = &mut self.buffer;
        let rtl =
            rtl.unwrap_or(matches!(segment.script, Script::Arabic | Script::Hebrew | Script::Syriac | Script::Thaana));
        let direction = if rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(segment.script.as_iso15924_tag()));
        let plan = self.plans.entry((segment, rtl)).or_insert_with(|| {
            let language = harfrust::Language::new(spec.language.tag());
            ShapePlan::new(&face.font, direction, script, language.as_ref(), &features(spec, segment))
        });
        buffer.clear();
        buffer.set_direction(direction);
        buffer.set_script(script);
        for (at, character) in text[start..].char_indices() {
            let cluster = (start + at) as u32;
            if let Some(count) = em_dashes(character).filter(|_| !face.has(character)) {
                for _ in 0..count {
                    buffer.push('—'.into(), cluster);
                }
            } else if segment.shrunk || spec.case == Case::Upper {
                for capital in character.to_uppercase() {
                    buffer.push(capital.into(), cluster);
                }
            } else if spec.case == Case::Lower {
                for small in character.to_lowercase() {
                    buffer.push(small.into(), cluster);
                }
            } else {
                buffer.push(character.into(), cluster);
            }
        }
        if rtl {
            buffer.set_pre_context(if start == 0 { before } else { &text[..start] });
            buffer.set_post_context(after);
        }
        // A book's own font may be damaged in ways that the shaper does not expect.
        let shape = || harfrust::shape(&ShaperFont::new(&face.font), buffer, ShapeOptions::new().plan(Some(plan)));
        if !matches!(catch_unwind(AssertUnwindSafe(shape)), Ok(Ok(()))) {
            return;
        }
        let scale = face.scale * if segment.shrunk { SMALL_CAP_SCALE } else { 1.0 };
        let unit = scale / f32::from(face.font.units_per_em());
        let ems = |units: i32| (units as f32 * unit).clamp(-8.0, 8.0);
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| Glyph {
            face: segment.face,
            id: info.glyph_id as u16,
            cluster: info.cluster as usize,
            advance: ems(position.x_advance).max(0.0),
            offset: [ems(position.x_offset), ems(position.y_offset)],
            scale,
            upright: false,
        });
        let first = out.len();
        let mut base = 0.0;
        if rtl {
            out.extend(glyphs.rev())
        } else {
            out.extend(glyphs)
        }
        for glyph in out[first..].iter_mut().take_while(|_| segment.upright) {
            let character = text.get(glyph.cluster..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
            if !vertical::follows_line(character) || face.nominal(character) != Some(glyph.id) {
                vertical::stand_up(glyph, &mut base);
            } else if face.has('一') {
                vertical::lay_down(glyph);
            }
        }
        // Traditional Chinese centres its punctuation in the em, so no half of that is blank.
        if !rtl && !text.is_ascii() && !spec.language.is_traditional_chinese() {
            close_up_punctuation(text, &mut out[first..]);
        }
    }
}

/// Full-width brackets and stops are half blank. Where two meet, one such half is left out.
fn close_up_punctuation(text: &str, glyphs: &mut [Glyph]) {
    let is_among = |glyph: &Glyph, marks: &str| {
        glyph.advance == 1.0
            && text.get(glyph.cluster..).is_some_and(|rest| rest.starts_with(|mark| marks.contains(mark)))
    };
    let opens = |glyph: &Glyph| is_among(glyph, "「『（〔［｛〈《【〖“‘");
    let closes = |glyph: &Glyph| is_among(glyph, "」』）〕］｝〉》】〗”’、。，．");
    for index in 1..glyphs.len() {
        if closes(&glyphs[index - 1]) && (opens(&glyphs[index]) || closes(&glyphs[index])) {
            glyphs[index - 1].advance = 0.5;
        } else if opens(&glyphs[index - 1]) && opens(&glyphs[index]) {
            glyphs[index].advance = 0.5;
            glyphs[index].offset[0] -= 0.5;
        }
    }
}

/// How many em dashes a longer dash is. Few faces have those, and one from another face would not match.
fn em_dashes(character: char) -> Option<usize> {
    match character {
        '⸺' => Some(2),
        '⸻' => Some(3),
        _ => None,
    }
}

/// The old symbols that are emoji without a selector, though the symbol faces have them too.
fn is_emoji_unasked(character: char) -> bool {
    matches!(character, '\u{231a}'..='\u{2b55}')
        && "⌚⌛⏩⏪⏰⏳☔☕♿⚓⚡⚽⚾⛄⛅⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗⭐⭕".contains(character)
}

/// Spaces and invisible controls, which the shaper makes up for a face that lacks them.
fn is_blank(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{205f}'..='\u{206f}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}

fn features(spec: &FontSpec, Segment { upright, lining, .. }: Segment) -> Vec<Feature> {
    // Old-style figures would sit like lower case among capitals.
    let old_style =
        spec.numerals.old_style && !upright && !lining && (spec.case != Case::Upper || spec.caps == Caps::AllSmall);
    let on = [
        (b"smcp", spec.caps != Caps::Normal),
        (b"c2sc", spec.caps == Caps::AllSmall),
        (b"onum", old_style),
        (b"pnum", old_style && !spec.numerals.tabular),
        (b"tnum", spec.numerals.tabular),
        (b"vert", upright),
    ];
    let off = [b"liga", b"clig"]
        .into_iter()
        .filter(|_| upright || !spec.ligatures)
        .map(|tag| Feature::new(Tag::new(tag), 0, ..));
    on.into_iter().filter(|(_, wanted)| *wanted).map(|(tag, _)| Feature::new(Tag::new(tag), 1, ..)).chain(off).collect()
}
