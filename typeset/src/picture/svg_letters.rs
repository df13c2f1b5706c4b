//! Where the letters of a drawing stand. This runs in the sandbox.

use resvg::tiny_skia::{Point, Transform};
use resvg::usvg::layout::Span;
use resvg::usvg::{Group, Node, Tree};
use serde::{Deserialize, Serialize};
use unicode_bidi::{BidiClass, bidi_class};

use crate::print::mapped;
use crate::setup::Rect;

/// In ems: how far a letter's box reaches above its baseline, and how high it is.
const ASCENT: f32 = 0.9;
const HEIGHT: f32 = 1.2;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LetterBox {
    /// Among the characters of the drawing's words.
    pub index: u32,
    /// Its corner and size, as shares of the drawing's.
    pub shares: [f32; 4],
    /// A vector that points to the next letter.
    pub onward: [f32; 2],
}

/// The letters of each stretch of one line and style that is found in `words`. `fit` leads to a square of side one.
pub(super) fn find(tree: &Tree, fit: Transform, words: &str) -> Vec<Vec<LetterBox>> {
    let (indices, inked): (Vec<u32>, Vec<char>) =
        (0..).zip(words.chars()).filter(|(_, sign)| !sign.is_whitespace()).unzip();
    let mut runs = Vec::new();
    let mut next = 0;
    each_span(tree.root(), &mut |span, transform| {
        let (characters, mut boxes): (Vec<_>, Vec<_>) =
            letters(tree, span, transform.post_concat(fit)).into_iter().unzip();
        // Some words may not be drawn, and some may be drawn twice.
        let start = (next..inked.len()).chain(0..next).find(|start| inked[*start..].starts_with(&characters));
        if let Some(start) = start.filter(|_| !characters.is_empty()) {
            for (letter, index) in boxes.iter_mut().zip(&indices[start..]) {
                letter.index = *index;
            }
            next = start + characters.len();
            runs.push(boxes);
        }
    });
    runs
}

fn each_span(group: &Group, visit: &mut dyn FnMut(&Span, Transform)) {
    for node in group.children() {
        match node {
            Node::Group(inner) => each_span(inner, visit),
            Node::Text(text) => {
                for span in text.layouted().iter().filter(|span| span.visible) {
                    visit(span, text.abs_transform());
                }
            }
            Node::Path(_) | Node::Image(_) => {}
        }
    }
}

/// In reading order, and not yet numbered. The letters of a ligature share it equally.
fn letters(tree: &Tree, span: &Span, transform: Transform) -> Vec<(char, LetterBox)> {
    let is_rtl = |letter: char| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL | BidiClass::NSM);
    let mut letters = Vec::new();
    for glyph in span.positioned_glyphs.iter().filter(|glyph| !glyph.text.trim().is_empty()) {
        let measure = |data: &[u8], index: u32| {
            let metrics = swash::FontRef::from_index(data, index as usize)?.glyph_metrics(&[]);
            Some((metrics.advance_width(glyph.id.0 as u16), f32::from(metrics.units_per_em())))
        };
        let Some((advance, em)) = tree.fontdb().with_face_data(glyph.font, measure).flatten() else { continue };
        let transform = transform.pre_concat(glyph.transform());
        let backwards = glyph.text.starts_with(is_rtl);
        let mut onward = Point::from_xy(if backwards { -1.0 } else { 1.0 }, 0.0);
        Transform { tx: 0.0, ty: 0.0, ..transform }.map_point(&mut onward);
        let mut characters: Vec<_> = glyph.text.trim().chars().collect();
        if backwards {
            characters.reverse();
        }
        let width = advance / characters.len() as f32;
        for (number, character) in characters.into_iter().enumerate() {
            let rect = mapped(Rect::new(number as f32 * width, -ASCENT * em, width, HEIGHT * em), transform);
            let shares = [rect.x, rect.y, rect.width, rect.height];
            if shares.iter().all(|share| share.is_finite()) && onward.is_finite() {
                letters.push((character, LetterBox { index: 0, shares, onward: [onward.x, onward.y] }));
            }
        }
    }
    // Glyphs come from left to right.
    for stretch in letters.chunk_by_mut(|(a, _), (b, _)| is_rtl(*a) && is_rtl(*b)) {
        stretch.reverse();
    }
    letters
}
