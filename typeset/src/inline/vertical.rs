//! How glyphs stand in a line that will be turned to run down the page.

use super::shape::Glyph;
use crate::style::Orientation;

/// In ems above the baseline: the middle of a line, and the top and middle of an ideograph.
const LINE_MIDDLE: f32 = 0.26;
const IDEOGRAPH_TOP: f32 = 0.88;
const IDEOGRAPH_MIDDLE: f32 = 0.38;
/// Characters that are set side by side take up at most this many ems.
const WIDEST_COMBINED: f32 = 1.1;

/// Whether a character is shaped for standing upright, after Unicode's `Vertical_Orientation`.
pub(super) fn is_upright(character: char, orientation: Orientation) -> bool {
    let is_symbol = || "§©®±¼½¾×÷‖†‡‰※‼⁂⁇⁈⁉⁑∞∴∵•".contains(character);
    let is_wide = matches!(character,
        '\u{1100}'..='\u{11ff}' | '\u{2100}'..='\u{2189}' | '\u{2460}'..='\u{27bf}' | '\u{2b12}'..='\u{2b59}'
        | '\u{2e80}'..='\u{a4cf}' | '\u{a960}'..='\u{a97f}' | '\u{ac00}'..='\u{faff}' | '\u{fe10}'..='\u{fe1f}'
        | '\u{fe30}'..='\u{fe6f}' | '\u{ff01}'..='\u{ff60}' | '\u{ffe0}'..='\u{ffe7}' | '\u{1f000}'..='\u{3ffff}');
    match orientation {
        Orientation::Sideways => false,
        Orientation::Upright => true,
        Orientation::Mixed => is_wide || follows_line(character) || is_symbol(),
    }
}

/// Brackets, dashes and the like, which lie on their sides unless the face has a vertical form of them.
pub(super) fn follows_line(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{259f}' | '〈'..='】' | '〔'..='〟' | '\u{fe59}'..='\u{fe5e}' | '｛'..='｠')
        || "—―‥…〰゠ー（）－：；＜＝＞［］＿￣".contains(character)
}

/// Centres a glyph that was shaped for a level line in an em of a vertical one. A mark goes with its base, whose
/// width is `base`.
pub(super) fn stand_up(glyph: &mut Glyph, base: &mut f32) {
    let [x, y] = glyph.offset;
    if glyph.advance > 0.0 {
        *base = glyph.advance;
        glyph.offset = [IDEOGRAPH_TOP - y, LINE_MIDDLE - *base / 2.0 + x];
        glyph.advance = 1.0;
    } else {
        glyph.offset = [IDEOGRAPH_TOP - 1.0 - y, LINE_MIDDLE + *base / 2.0 + x];
    }
    glyph.upright = true;
}

/// Centres a sideways glyph that was drawn to go with ideographs.
pub(super) fn lay_down(glyph: &mut Glyph) {
    glyph.offset[1] += LINE_MIDDLE - IDEOGRAPH_MIDDLE;
}

/// Sets level glyphs side by side across one em of a vertical line.
pub(super) fn combine(glyphs: &mut [Glyph]) {
    let width: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
    let scale = (WIDEST_COMBINED / width).min(1.0);
    let step = 1.0 / glyphs.len() as f32;
    let mut across = -width / 2.0;
    for (index, glyph) in glyphs.iter_mut().enumerate() {
        let along = 0.5 + (0.34 - glyph.offset[1]) * scale - index as f32 * step;
        let offset = [along, LINE_MIDDLE + (across + glyph.offset[0]) * scale];
        across += glyph.advance;
        *glyph = Glyph { offset, advance: step, scale: glyph.scale * scale, upright: true, ..*glyph };
    }
}
