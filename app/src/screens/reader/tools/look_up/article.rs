//! Sets a dictionary's article on the card's paper.

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Align2, Color32, Galley, Rect, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2};
use octavo_library_store::{Article, Paragraph, Run, Style};
use octavo_typeset::Palette;

use crate::ui::{self, Kit, Type};

const SIZE: f32 = 16.5;
const LINE: f32 = 20.0;
/// Of a step of indent, and of the room in which a sense's number hangs.
const INDENT: f32 = 22.0;

#[derive(Clone, Copy)]
pub struct Inks {
    pub paper: Color32,
    pub text: Color32,
    quiet: Color32,
    link: Color32,
}

impl Inks {
    pub fn of(palette: Palette) -> Self {
        let [paper, text] = [palette.paper, palette.ink].map(ui::rgb);
        let is_dark = paper.intensity() < text.intensity();
        // At night no shadow parts the card from the page.
        let paper = if is_dark { paper.lerp_to_gamma(text, 0.08) } else { paper };
        let link = if is_dark { text.lerp_to_gamma(ui::BRASS, 0.6) } else { Color32::from_rgb(140, 44, 32) };
        Self { paper, text, quiet: text.lerp_to_gamma(paper, 0.36), link }
    }
}

/// Gives the word of a link that was pressed.
pub fn show(ui: &mut Ui, kit: &Kit, article: &Article, inks: Inks) -> Option<String> {
    let (head, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{} ({})", article.headword, article.dictionary))
    });
    kit.line(ui, head, &article.headword, Type::new(25.0, inks.text));
    let rest = head.width() - kit.width_of(ui, &article.headword, 25.0) - 20.0;
    if rest > 60.0 {
        let at = head.right_center() + vec2(0.0, 3.0);
        kit.write(ui, at, Align2::RIGHT_CENTER, &article.dictionary, Type::new(13.0, inks.quiet), rest);
    }
    let rule = ui.painter().round_to_pixel_center(head.bottom());
    ui.painter().hline(head.x_range(), rule, (1.0, inks.text.lerp_to_gamma(inks.paper, 0.8)));
    ui.add_space(3.0);
    let mut pressed = None;
    for (index, paragraph) in article.paragraphs.iter().enumerate() {
        let room = ui.available_rect_before_wrap();
        let steps = paragraph.depth + usize::from(!paragraph.marker.is_empty());
        let column = room.with_min_x(room.left() + (steps as f32 * INDENT).min(room.width() / 2.0));
        let marker = column.min - vec2(6.0, 0.0);
        ui.painter().text(marker, Align2::RIGHT_TOP, &paragraph.marker, ui::serif_bold(SIZE), inks.quiet);
        let builder = UiBuilder::new().id_salt(index).max_rect(column);
        pressed = ui.scope_builder(builder, |ui| set(ui, kit, paragraph, inks)).inner.or(pressed);
    }
    pressed
}

fn set(ui: &mut Ui, kit: &Kit, paragraph: &Paragraph, inks: Inks) -> Option<String> {
    let words: String = paragraph.runs.iter().map(|run| run.text.as_str()).collect();
    if !ui::is_plain(&words) {
        kit.prose(ui, &words, Type::new(SIZE, inks.text));
        return links_below(ui, kit, paragraph, inks);
    }
    let mut job = LayoutJob::default();
    job.wrap.max_width = ui.available_width().max(1.0);
    for run in &paragraph.runs {
        // A link is kept on one line, so that it is one target.
        let text = if run.link.is_some() { run.text.replace(' ', "\u{a0}") } else { run.text.clone() };
        job.append(&text, 0.0, format(run, inks));
    }
    let galley = ui.painter().layout_job(job);
    let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
    ui.painter().galley(rect.min, galley.clone(), inks.text);
    let mut pressed = None;
    let mut start = 0;
    for run in &paragraph.runs {
        let end = start + run.text.chars().count();
        let place = || extent(&galley, start, end).translate(rect.min.to_vec2());
        pressed = run.link.clone().filter(|_| is_pressed(ui, place(), start, &run.text, inks)).or(pressed);
        start = end;
    }
    pressed
}

fn format(run: &Run, inks: Inks) -> TextFormat {
    let (font, ink) = match run.style {
        Style::Bold => (ui::serif_bold(SIZE), inks.text),
        Style::Italic => (ui::serif_italic(SIZE), inks.text),
        Style::Quiet => (ui::serif(SIZE), inks.quiet),
        _ => (ui::serif(SIZE), inks.text),
    };
    TextFormat { line_height: Some(LINE), ..TextFormat::simple(font, if run.link.is_some() { inks.link } else { ink }) }
}

/// Of some characters, as far as they are on the first one's line.
fn extent(galley: &Galley, start: usize, end: usize) -> Rect {
    let first = galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(start) });
    let last = galley.pos_from_cursor(CCursor::new(end));
    first.with_max_x(if last.top() == first.top() { last.right() } else { galley.size().x })
}

/// Text that needs shaping is one picture, in which a link cannot be found.
fn links_below(ui: &mut Ui, kit: &Kit, paragraph: &Paragraph, inks: Inks) -> Option<String> {
    let links: Vec<&Run> = paragraph.runs.iter().filter(|run| run.link.is_some()).collect();
    if links.is_empty() {
        return None;
    }
    let width = ui.available_width();
    let mut pressed = None;
    ui.horizontal_wrapped(|ui| {
        for (index, run) in links.into_iter().enumerate() {
            let Some(text) = kit.text(ui, &run.text, Type::new(SIZE, inks.link), width) else { continue };
            let rect = ui.allocate_exact_size(text.size(), Sense::hover()).0;
            text.paint(ui, rect.min);
            if is_pressed(ui, rect, index, &run.text, inks) {
                pressed.clone_from(&run.link);
            }
        }
    });
    pressed
}

fn is_pressed(ui: &Ui, rect: Rect, number: usize, name: &str, inks: Inks) -> bool {
    let response = ui.interact(rect.expand(2.0), ui.scope_id().with(("link", number)), Sense::click());
    let response = ui::named(ui, response, name.trim(), None);
    if response.hovered() || response.has_focus() {
        ui.painter().hline(rect.x_range(), rect.bottom() - 2.0, Stroke::new(1.0, inks.link));
    }
    response.clicked()
}
