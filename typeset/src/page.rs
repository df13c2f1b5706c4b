//! A finished page: glyph runs, pictures and rules at their places, each remembering its source.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::{CharOffset, Locator};

use crate::css::Color;
use crate::flow::Panel;
use crate::fonts::Face;
use crate::inline::Setter;
use crate::pagebreak::Window;
use crate::picture::Picture;
use crate::selection::Slot;
use crate::setup::{Frame, Rect};
use crate::style::{BOTTOM, Border, Display, Grid, LEFT, RIGHT, Stroke, TOP};

/// What is printed on one page, in pixels from its top left corner, without running head or number.
pub struct Page {
    pub(crate) items: Vec<Item>,
    /// For each line, from left to right.
    pub(crate) slots: Vec<Vec<Slot>>,
    text: String,
    start: Locator,
    span: Range<u32>,
}

/// In painting order.
pub(crate) enum Item {
    Glyphs(GlyphRun),
    Picture(PlacedPicture),
    Background { rect: Rect, color: Color, radius: f32 },
    Rule { rect: Rect, color: Color },
}

/// Glyphs of one face, size and colour, from left to right.
pub struct GlyphRun {
    pub glyphs: Vec<PlacedGlyph>,
    /// Pixels to the em.
    pub size: f32,
    pub(crate) face: Arc<Face>,
    /// Whether the face lacks the weight or slant that was asked for.
    pub(crate) embolden: bool,
    pub(crate) slant: bool,
    pub(crate) color: Color,
    pub(crate) backdrop: Color,
}

/// One glyph, with its origin on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// Its index in the face. Zero means that no face has the character.
    pub id: u16,
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The character offset of its cluster in the document, unless it was generated or is an added hyphen.
    pub offset: Option<u32>,
}

/// A picture, which is decoded only when the page is rendered.
#[derive(Clone)]
pub struct PlacedPicture {
    pub rect: Rect,
    /// Its character offset in the document.
    pub offset: Option<u32>,
    pub(crate) picture: Arc<Picture>,
}

impl Page {
    pub(crate) fn new(window: &Window, start: Locator, span: Range<u32>, setter: &mut Setter) -> Self {
        let frame = *setter.frame;
        let shift = |rect: Rect| Rect { x: rect.x + frame.left, y: rect.y - window.top + frame.top, ..rect };
        let mut page = Self { items: Vec::new(), slots: Vec::new(), text: String::new(), start, span };
        let span = window.span.start - window.top + frame.top..window.span.end - window.top + frame.top;
        for panel in &window.panels {
            paint_panel(&Panel { rect: shift(panel.rect), style: panel.style.clone() }, &span, &frame, &mut page.items);
        }
        for line in &window.lines {
            let mut line = line.clone();
            line.rect = shift(line.rect);
            page.slots.push(setter.place(&line, &mut page.items));
            page.text.extend(
                line.paragraph.readable(line.text.clone()).map(|(_, character)| character).chain(line.separator()),
            );
        }
        page.text.truncate(page.text.trim_end_matches([' ', '\n']).len());
        if let [Item::Picture(plate)] = &mut *page.items
            && !page.span.is_empty()
        {
            plate.rect = mount(plate.rect, window.is_plate, &frame);
            page.slots.iter_mut().flatten().for_each(|slot| slot.rect = plate.rect);
        }
        page
    }

    /// The text in logical order. Lines are joined as in the source, with a line feed between paragraphs.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The place of the first thing on the page.
    pub fn start(&self) -> Locator {
        self.start.clone()
    }

    /// The offsets, in the item of [`start`](Self::start), that lead to this page.
    pub fn span(&self) -> Range<CharOffset> {
        CharOffset(self.span.start)..CharOffset(self.span.end)
    }

    /// The glyph runs, line by line.
    pub fn runs(&self) -> impl Iterator<Item = &GlyphRun> {
        self.items.iter().filter_map(|item| if let Item::Glyphs(run) = item { Some(run) } else { None })
    }

    /// The pictures, in the order of the source.
    pub fn pictures(&self) -> impl Iterator<Item = &PlacedPicture> {
        self.items.iter().filter_map(|item| if let Item::Picture(picture) = item { Some(picture) } else { None })
    }
}

/// Centres a picture that is alone on its page. A large one that is a whole document, as a cover is, grows
/// into the margins.
fn mount(rect: Rect, is_plate: bool, frame: &Frame) -> Rect {
    let (width, height, margin) = (frame.setup.width as f32, frame.setup.height as f32, frame.setup.inner_margin());
    let is_large = rect.width >= frame.measure / 2.0 || rect.height >= frame.depth / 2.0;
    if !(is_plate && is_large) {
        return Rect { y: frame.top + (frame.depth - rect.height) * 0.45, ..rect };
    }
    let scale = ((width - 2.0 * margin - 2.0) / rect.width).min((height - 2.0 * margin.min(frame.top)) / rect.height);
    let (fitted_width, fitted_height) = (rect.width * scale, rect.height * scale);
    Rect {
        x: (width - fitted_width) / 2.0,
        y: (height - fitted_height) / 2.0,
        width: fitted_width,
        height: fitted_height,
    }
}

/// A box that runs on to another page is left open on that side.
fn paint_panel(panel: &Panel, span: &Range<f32>, frame: &Frame, out: &mut Vec<Item>) {
    let (mut whole, style) = (panel.rect, &panel.style);
    if style.own.display == Display::Cell && style.text.grid == Grid::Collapse {
        // Collapsed borders lie on top of those of the next cell.
        whole.width += style.own.border[RIGHT].width;
        whole.height += style.own.border[BOTTOM].width;
    }
    let [top_border, bottom_border] = [TOP, BOTTOM].map(|side| style.own.border[side].width);
    let is_closed = [whole.y + 0.5 >= span.start, true, whole.bottom() <= span.end + bottom_border + 0.5, true];
    let top = whole.y.max(span.start).round();
    let bottom = if is_closed[BOTTOM] { whole.bottom() } else { span.end }.round();
    let (left, right) = (whole.x.max(frame.left).round(), whole.right().min(frame.left + frame.measure + 1.0).round());
    let rect = Rect { x: left, y: top, width: right - left, height: bottom - top };
    if !style.background().is_clear() {
        let has_border = style.own.border.iter().any(|border| border.width > 0.0);
        out.push(Item::Background {
            rect,
            color: style.background(),
            radius: if has_border { 0.0 } else { style.own.radius },
        });
    }
    let [left_border, right_border] = [LEFT, RIGHT].map(|side| style.own.border[side].width.min(rect.width));
    let strips = [
        Rect { height: top_border, ..rect },
        Rect { x: right - right_border, width: right_border, ..rect },
        Rect { y: bottom - bottom_border, height: bottom_border, ..rect },
        Rect { width: left_border, ..rect },
    ];
    for side in (0..4).filter(|side| is_closed[*side] && style.own.border[*side].width > 0.0) {
        let color = style.own.border[side].paint.or(style.text.color);
        out.extend(
            strokes(strips[side], &style.own.border[side], side % 2 == 0)
                .into_iter()
                .map(|rect| Item::Rule { rect, color }),
        );
    }
}

/// The solid pieces of one side of a border.
fn strokes(strip: Rect, border: &Border, is_level: bool) -> Vec<Rect> {
    let (length, width) = (if is_level { strip.width } else { strip.height }, border.width);
    let piece = |along: f32, long: f32, across: f32, thick: f32| match is_level {
        true => Rect { x: strip.x + along, y: strip.y + across, width: long, height: thick },
        false => Rect { x: strip.x + across, y: strip.y + along, width: thick, height: long },
    };
    let dashes = |dash: f32, period: f32| {
        let starts = (0..(length / period).ceil() as u32).map(|number| number as f32 * period);
        starts.map(|start| piece(start, dash.min(length - start), 0.0, width)).collect()
    };
    match border.stroke {
        Stroke::Dotted => dashes(width, 3.0 * width),
        Stroke::Dashed => dashes(4.0 * width, 7.0 * width),
        Stroke::Double if width >= 3.0 => {
            let third = (width / 3.0).round();
            vec![piece(0.0, length, 0.0, third), piece(0.0, length, width - third, third)]
        }
        _ => vec![strip],
    }
}
