//! Short texts outside the flow of a book: spines, covers, panels, running heads and page numbers.

use std::sync::Arc;

use image::{GrayImage, Luma};

use crate::fonts::{FontSpec, Fonts, Language};
use crate::inline::{Collector, Line, Method, Setter};
use crate::paint::{Allowances, Canvas, Palette};
use crate::setup::{Frame, PageSetup};
use crate::style::{Align, Caps, Direction, Hyphens, Slant, Style, TextStyle};

/// No label shows more characters than this.
const LONGEST: usize = 1000;
/// Each try at fitting a label is this much smaller than the last.
const SHRINK_STEP: f32 = 0.94;

/// The style of the book face that a label is set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LabelFace {
    Regular,
    Italic,
    Bold,
    SmallCaps,
}

/// How a label is set, and the room it has. Sizes are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelStyle {
    pub face: LabelFace,
    pub size: f32,
    /// The text shrinks as far as this before any of it is left out.
    pub min_size: f32,
    pub max_width: u32,
    pub max_lines: u32,
}

impl Fonts {
    /// The coverage of `text`, in any script, in balanced and centred lines. The image is as wide as the widest
    /// line and as high as the lines, and at least one pixel each way. What does not fit ends in an ellipsis.
    pub fn label(&self, text: &str, style: &LabelStyle) -> GrayImage {
        self.label_with(text, style, None)
    }

    /// A [label](Self::label) in one of the installed [families](Self::families).
    pub fn specimen(&self, family: &str, text: &str, style: &LabelStyle) -> GrayImage {
        self.label_with(text, style, Some(family))
    }

    fn label_with(&self, text: &str, style: &LabelStyle, family: Option<&str>) -> GrayImage {
        let frame = Frame::new(PageSetup::new(u32::MAX, u32::MAX, style.size), 1.2, Default::default());
        // The ink of italics and of some letters reaches a little past their advance.
        let padding = (frame.em() / 12.0).ceil();
        let room = (style.max_width.min(8192) as f32 - 2.0 * padding).max(1.0);
        // Japanese draws some ideographs its own way, and its kana give it away.
        let language = Language::new(if text.contains(|c| matches!(c, '\u{3041}'..='\u{30ff}')) { "ja" } else { "" });
        let mut font = FontSpec::new(language);
        font.families.installed = family.map(Arc::from);
        let mut items = Vec::new();
        let mut size = [0.0f32; 2];
        self.with_shaper(|shaper| {
            let mut setter = Setter { fonts: self, shaper, frame: &frame, method: Method::TotalFit, pictures: None };
            let lines = setter.label_in(text, style, room, &font);
            size[0] = lines.iter().map(|line| line.natural + line.hang()).fold(0.0, f32::max).min(room).ceil();
            for mut line in lines {
                line.rect.x = padding;
                line.rect.y = size[1];
                line.rect.width = size[0];
                size[1] += line.rect.height;
                setter.place(&line, &mut items);
            }
        });
        let width = ((size[0] + 2.0 * padding) as u32).min(style.max_width).max(1);
        let size = [width, (size[1] as u32).max(1)];
        let allowances = Allowances::for_page(size);
        let mut canvas = Canvas::new(size, self, None, Palette { paper: [255; 3], ink: [0; 3] }, &allowances);
        canvas.paint(&items);
        GrayImage::from_fn(width, canvas.image.height(), |x, y| Luma([255 - canvas.image.get_pixel(x, y).0[1]]))
    }
}

impl Setter<'_> {
    /// The lines of a label that has `room` pixels across.
    pub(crate) fn label(&mut self, text: &str, style: &LabelStyle, room: f32, language: Language) -> Vec<Line> {
        self.label_in(text, style, room, &FontSpec::new(language))
    }

    fn label_in(&mut self, text: &str, style: &LabelStyle, room: f32, font: &FontSpec) -> Vec<Line> {
        let text = &text[..text.char_indices().nth(LONGEST).map_or(text.len(), |(at, _)| at)];
        let max_lines = style.max_lines.max(1) as usize;
        let mut size = style.size.max(1.0).min(self.frame.largest_text());
        let smallest = style.min_size.max(1.0).min(size);
        loop {
            let lines = self.wrap(text, style.face, size, room, font);
            if lines.len() <= max_lines && (size <= smallest || !lines.iter().any(Line::splits_word)) {
                return lines;
            } else if size <= smallest {
                break;
            }
            size = (size * SHRINK_STEP).max(smallest);
        }
        let mut shortened = |end: usize| {
            self.wrap(
                &format!("{}…", text[..end].trim_end_matches([' ', ',', ';', ':', '.'])),
                style.face,
                size,
                room,
                font,
            )
        };
        let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
        let fitting = ends.partition_point(|end| shortened(*end).len() <= max_lines);
        let end = ends[fitting.saturating_sub(1)];
        // A whole word reads better than part of one, unless it would leave much of the room empty.
        let word_end = text[..text.ceil_char_boundary(end + 1)].rfind(' ').filter(|space| *space >= end * 3 / 4);
        let mut lines = shortened(word_end.unwrap_or(end));
        lines.truncate(max_lines);
        lines
    }

    fn wrap(&mut self, text: &str, face: LabelFace, size: f32, room: f32, font: &FontSpec) -> Vec<Line> {
        let mut style = TextStyle::new(font.clone(), size);
        style.align = Align::Center;
        style.hyphens = Hyphens::None;
        let is_alphabetic = !text.chars().any(|c| matches!(c, '\u{590}'..='\u{1cff}' | '\u{2e80}'..));
        match face {
            LabelFace::Regular => {}
            // Other scripts have no italic, and look wrong when slanted.
            LabelFace::Italic if !is_alphabetic => {}
            LabelFace::Italic => style.font.slant = Slant::Italic,
            LabelFace::Bold => style.font.weight = 700,
            LabelFace::SmallCaps => style.font.caps = Caps::Small,
        }
        if unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl {
            style.direction = Direction::Rtl;
        }
        // Letters that join must not be spaced, and the marks of such scripts need more height.
        if !is_alphabetic {
            style.pitch = (size * 1.45).round();
        } else if face == LabelFace::SmallCaps {
            style.letter_spacing = 0.04 * size;
        }
        let paragraph = Collector::plain(text, &Arc::new(Style::anonymous(&style)));
        paragraph.map_or_else(Vec::new, |paragraph| self.lines(&Arc::new(paragraph), &[room], room))
    }
}
