//! Sizes and places the boxes of a fixed page exactly as its CSS says. Only text, tables and floats are left to `flow`.

use std::sync::Arc;

use super::size::{Axis, ENDLESS, Room, pack};
use super::transform;
use crate::boxes::{Block, Child, Role};
use crate::flow::{self, CollapsedMargin};
use crate::inline::{Continuation, Line, Method, Paragraph, Setter, Widths};
use crate::limits::{Allowance, PAGE_DASHES};
use crate::pagebreak::PageSlice;
use crate::panel;
use crate::picture::Pictures;
use crate::print::{DisplayList, Group, Item, PlacedPicture};
use crate::selection::{Slot, SlotKind};
use crate::setup::{Frame, Rect};
use crate::style::*;

struct BoxLayout<'s, 'a> {
    setter: &'s mut Setter<'a>,
    pictures: &'s Pictures,
    dashes: &'s Allowance,
    lines: Vec<Line>,
    /// The box whose background covers the page.
    canvas: Option<Arc<Style>>,
    /// Counts the boxes met, since those at one `z-index` are painted in that order.
    order: usize,
}

/// A box and its content, from the top left corner of its border.
#[derive(Default)]
struct LaidBox<'b> {
    size: [f32; 2],
    /// Its own background and borders, and then what is in its flow.
    ground: Vec<Item>,
    flow: DisplayList,
    /// Boxes that are painted as a whole, by `z-index` and order.
    layers: Vec<((i32, usize), DisplayList)>,
    /// Boxes that wait for a positioned ancestor, with their order and where they would be in the flow.
    waiting: Vec<(&'b Block, usize, [f32; 2])>,
    /// The margin of a first child that collapses with the box's own.
    inner_margin: f32,
}

/// Gives what is printed, in CSS pixels, and its lines in the order of the source.
pub(super) fn lay_out(root: &Block, setter: &mut Setter, pictures: &Pictures) -> (DisplayList, Vec<Line>) {
    let sheet = setter.frame.text_block();
    let dashes = &Allowance::new(PAGE_DASHES);
    let mut layout = BoxLayout { setter, pictures, dashes, lines: Vec::new(), canvas: None, order: 0 };
    let mut page = LaidBox::default();
    layout.children(root, Room { width: sheet.width, height: Some(sheet.height) }, [0.0; 2], false, &mut page);
    layout.pin(&mut page, sheet);
    page.ground = layout.canvas.map_or_else(Vec::new, |style| ground(&style, sheet, pictures));
    let mut offset = 0;
    let mut place = |line: &Line| {
        offset = line.paragraph.source(line.text.clone()).map_or(offset, |source| source.start);
        offset
    };
    let mut lines: Vec<_> = layout.lines.into_iter().map(|line| (place(&line), line)).collect();
    lines.sort_by_key(|(offset, _)| *offset);
    (page.flatten(None), lines.into_iter().map(|(_, line)| line).collect())
}

/// The colour, pictures and gradients behind a box.
fn ground(style: &Style, rect: Rect, pictures: &Pictures) -> Vec<Item> {
    let radius = panel::radius(style, rect, [true; 4]);
    let area = panel::Area { rect, shown: rect, radius, px: 1.0, has_text: false, shows_whole: false };
    panel::background(style, rect, [true; 4]).into_iter().chain(panel::layers(style, area, pictures)).collect()
}

impl BoxLayout<'_, '_> {
    /// Stacks a block's content from `corner`, and gives its height.
    fn children<'b>(
        &mut self,
        block: &'b Block,
        room: Room,
        corner: [f32; 2],
        collapses: bool,
        into: &mut LaidBox<'b>,
    ) -> f32 {
        let needs_flow = |child: &Child| match child {
            Child::Block(block) => block.style.own.float != Float::None || block.marker.is_some(),
            Child::Text(_, floats) => !floats.is_empty(),
            Child::Table(_) => true,
        };
        if block.children.iter().any(needs_flow) || block.style.text.is_vertical() && block.role != Role::Canvas {
            self.gather_pinned(block, corner, into);
            return self.flow(&block.children, &block.style, room, corner, into);
        }
        if block.style.own.display == Display::Flex {
            return self.flex(block, room, corner, into);
        }
        let mut y = 0.0;
        let mut margins = CollapsedMargin::default();
        let mut pinned = block.pinned.iter().peekable();
        for (index, child) in block.children.iter().enumerate() {
            let at = [corner[0], corner[1] + y + margins.size()];
            while let Some((_, block)) = pinned.next_if(|(before, _)| *before <= index) {
                into.waiting.push((block, self.next_order(), at));
            }
            let order = self.next_order();
            let (style, laid, slack) = match child {
                Child::Block(block) => (&block.style, self.in_flow(block, room), None),
                Child::Text(paragraph, _) if let Some((_, style, _)) = paragraph.sole_picture() => {
                    (style, self.picture(paragraph, room), Some(paragraph.style.text.align))
                }
                _ => {
                    y += std::mem::take(&mut margins).size();
                    y += self.flow(std::slice::from_ref(child), &block.style, room, at, into);
                    continue;
                }
            };
            let [top, right, bottom, left] = style.own.margin.map(|margin| margin.of(room.width));
            let gap = margins.with(top).with(laid.inner_margin).size();
            if index == 0 && collapses {
                into.inner_margin = gap;
            } else {
                y += gap;
            }
            let share = match (slack, [LEFT, RIGHT].map(|side| style.own.margin[side] == Margin::Auto)) {
                (Some(Align::Center), _) | (None, [true, true]) => 0.5,
                (Some(Align::Right | Align::End), _) | (None, [true, false]) => 1.0,
                _ => 0.0,
            };
            let x = left + (room.width - left - right - laid.size[0]).max(0.0) * share;
            let height = laid.size[1];
            self.adopt(laid, style, order, [corner[0] + x, corner[1] + y], room, into);
            y += height;
            margins = CollapsedMargin::default().with(bottom);
        }
        for (_, block) in pinned {
            into.waiting.push((block, self.next_order(), [corner[0], corner[1] + y + margins.size()]));
        }
        y + if collapses { 0.0 } else { margins.size() }
    }

    /// Lines a block's children up at their own sizes, without wrapping or growing them, and gives their height.
    fn flex<'b>(&mut self, block: &'b Block, room: Room, corner: [f32; 2], into: &mut LaidBox<'b>) -> f32 {
        into.waiting.extend(block.pinned.iter().map(|(_, block)| (block, self.next_order(), corner)));
        let arrangement = &block.style.own.arrangement;
        let (main, cross) = if arrangement.direction.is_row() { (0, 1) } else { (1, 0) };
        let plain = Arc::new(Style::anonymous(&block.style.text));
        let share = if main == 0 { room.width / block.children.len() as f32 } else { room.width };
        let stretches = main == 1 && matches!(arrangement.align, Packing::Normal | Packing::Stretch);
        let item = |child: &'b Child| match child {
            Child::Block(block) if stretches => (&block.style, self.in_flow(block, room)),
            Child::Block(block) => (&block.style, self.boxed(block, room, share, [None; 2])),
            Child::Text(paragraph, _) if let Some((_, style, _)) = paragraph.sole_picture() => {
                (style, self.picture(paragraph, room))
            }
            Child::Text(paragraph, _) if !stretches => {
                let width = self.setter.extent(paragraph).most.ceil().min(share);
                (&plain, self.anonymous(child, &plain, Room { width, ..room }))
            }
            _ => (&plain, self.anonymous(child, &plain, Room { width: share, ..room })),
        };
        let items: Vec<_> = block.children.iter().map(item).collect();
        let margins = |style: &Style| {
            [[LEFT, RIGHT], [TOP, BOTTOM]].map(|sides| sides.map(|side| style.own.margin[side].of(room.width)))
        };
        let outer = |(style, laid): &(&Arc<Style>, LaidBox), axis: usize| {
            laid.size[axis] + margins(style)[axis].iter().sum::<f32>()
        };
        let mut used = [0.0; 2];
        used[main] = items.iter().map(|item| outer(item, main)).sum();
        used[cross] = items.iter().map(|item| outer(item, cross)).fold(0.0, f32::max);
        let whole = [room.width, room.height.unwrap_or(used[1])];
        let (mut along, gap) = pack(arrangement.justify, whole[main] - used[main], items.len());
        for item in items {
            let (style, _) = item;
            let mut at = [0, 1].map(|axis| corner[axis] + margins(style)[axis][0]);
            at[main] += along;
            let (before, _) = pack(arrangement.align, whole[cross] - outer(&item, cross), 1);
            at[cross] += before;
            along += outer(&item, main) + gap;
            let order = self.next_order();
            let (_, laid) = item;
            self.adopt(laid, style, order, at, room, into);
        }
        used[1]
    }

    fn anonymous<'b>(&mut self, child: &Child, style: &Style, room: Room) -> LaidBox<'b> {
        let mut laid = LaidBox::default();
        let height = self.flow(std::slice::from_ref(child), style, room, [0.0; 2], &mut laid);
        LaidBox { size: [room.width, height], ..laid }
    }

    fn in_flow<'b>(&mut self, block: &'b Block, room: Room) -> LaidBox<'b> {
        let own = &block.style.own;
        let available = room.width - own.margin[LEFT].of(room.width) - own.margin[RIGHT].of(room.width);
        let shrinks = matches!(own.display, Display::Table | Display::InlineBlock);
        self.boxed(block, room, available, [(!shrinks).then_some(available), None])
    }

    /// `stretch` is the size of the border box where the style gives none, and it is not to fit its content.
    fn boxed<'b>(&mut self, block: &'b Block, room: Room, available: f32, stretch: [Option<f32>; 2]) -> LaidBox<'b> {
        if let (Role::Replaced, [Child::Text(paragraph, _)]) = (block.role, &*block.children) {
            return self.picture(paragraph, room);
        }
        let style = &block.style;
        let has_background = style.own.background.is_some() || style.own.effects.background_image.is_some();
        if block.role == Role::Canvas && has_background {
            self.canvas.get_or_insert_with(|| style.clone());
        }
        let [top, right, bottom, left] = [TOP, RIGHT, BOTTOM, LEFT].map(|side| style.edge(side, room.width));
        let [across, down] = Axis::both(style, room);
        let width = across.size.or(stretch[0].map(|width| width - left - right)).unwrap_or_else(|| {
            if style.text.is_vertical() {
                let (_, width) = self.columns(&block.children, down.size.or(room.height));
                return width;
            }
            let Widths { least, most } = self.with_frame(room.width, |setter| flow::extent(block, setter));
            most.min(available - left - right).max(least)
        });
        let height = down.size.or(stretch[1].map(|height| height - top - bottom)).map(|height| down.limit(height));
        let inner = Room { width: across.limit(width), height };
        let mut laid = LaidBox::default();
        let collapses = top == 0.0 && style.is_in_flow() && style.own.effects.overflow == Overflow::Visible;
        let first_line = self.lines.len();
        let content = self.children(block, inner, [left, top], collapses, &mut laid);
        // A span that is pinned in place is still a word of its sentence.
        if let Some(last) = self.lines[first_line..].last_mut().filter(|_| style.own.display == Display::Inline) {
            last.continuation = Continuation::SameLine;
        }
        laid.size = [inner.width + left + right, height.unwrap_or(down.limit(content)) + top + bottom];
        self.decorate(style, &mut laid);
        laid
    }

    fn picture<'b>(&mut self, paragraph: &Arc<Paragraph>, room: Room) -> LaidBox<'b> {
        let Some((picture, style, offset)) = paragraph.sole_picture() else { return LaidBox::default() };
        // The page's text is read from its lines.
        if !picture.text().is_empty() {
            self.lines.extend(self.setter.lines(paragraph, &[room.width], room.width));
        }
        let [across, down] = Axis::both(style, room);
        let aspect = picture.aspect();
        let [width, height] = match (across.size, down.size) {
            (Some(width), Some(height)) => [across.limit(width), down.limit(height)],
            (Some(width), None) => [across.limit(width), down.limit(across.limit(width) * aspect)],
            (None, height) => {
                let width = height.map_or(picture.natural_size(room.width)[0], |height| height / aspect);
                let height = down.limit(across.limit(width) * aspect);
                [height / aspect, height]
            }
        };
        let [top, right, bottom, left] = [TOP, RIGHT, BOTTOM, LEFT].map(|side| style.edge(side, room.width));
        let content = Rect::new(left, top, width, height);
        let [wide, high] = match style.own.effects.fit {
            ObjectFit::Fill => [width, height],
            ObjectFit::Contain => [width.min(height / aspect), height.min(width * aspect)],
            ObjectFit::Cover => [width.max(height / aspect), height.max(width * aspect)],
        };
        let mut laid = LaidBox { size: [width + left + right, height + top + bottom], ..LaidBox::default() };
        if style.text.visibility == Visibility::Visible && width > 0.0 && height > 0.0 {
            let rect = Rect::new(left + (width - wide) / 2.0, top + (height - high) / 2.0, wide, high);
            let slot = |start| Slot {
                rect: content,
                source: start..start + 1,
                onward: [1.0, 0.0],
                kind: SlotKind::Picture,
                note: None,
            };
            laid.flow.items.push(Item::Picture(PlacedPicture { rect, offset, picture: picture.clone() }));
            laid.flow.slots.push(offset.map(slot).into_iter().collect());
            let radius = (panel::radius(style, content, [true; 4]) - left).max(0.0);
            laid.flow.group(|group| Group { clip: Some(content), radius, ..group });
        }
        self.decorate(style, &mut laid);
        laid
    }

    fn decorate(&self, style: &Arc<Style>, laid: &mut LaidBox) {
        let rect = Rect::new(0.0, 0.0, laid.size[0], laid.size[1]);
        if style.text.visibility == Visibility::Visible {
            if self.canvas.as_ref().is_none_or(|canvas| !Arc::ptr_eq(canvas, style)) {
                laid.ground = ground(style, rect, self.pictures);
            }
            panel::shadows(style, rect, [true; 4], &mut laid.ground);
            panel::borders(style, rect, [true; 4], self.dashes, &mut laid.ground);
        }
    }

    /// Puts a finished box into its parent, with the corner of its border `at` a place.
    fn adopt<'b>(
        &mut self,
        mut laid: LaidBox<'b>,
        style: &Style,
        order: usize,
        mut at: [f32; 2],
        room: Room,
        into: &mut LaidBox<'b>,
    ) {
        let own = &style.own;
        let effects = &style.own.effects;
        let [top, right, bottom, left] = own.border.map(|border| border.width);
        let padding_box = Rect::new(left, top, laid.size[0] - left - right, laid.size[1] - top - bottom);
        let is_positioned = own.position != Position::Flow || effects.transform.is_some();
        if is_positioned {
            self.pin(&mut laid, padding_box);
        }
        let offset = style.relative_offset([room.width, room.height.unwrap_or(0.0)]);
        at = [at[0] + offset[0], at[1] + offset[1]];
        into.waiting
            .extend(laid.waiting.drain(..).map(|(block, order, [x, y])| (block, order, [x + at[0], y + at[1]])));
        let clip = (effects.overflow == Overflow::Hidden && own.clip == Visibility::Visible).then_some(padding_box);
        if !is_positioned && clip.is_none() && effects.transparency == 0.0 {
            laid.flow.items.splice(..0, laid.ground);
            laid.flow.magnify(1.0, at);
            for (_, layer) in &mut laid.layers {
                layer.magnify(1.0, at);
            }
            into.flow.append(laid.flow);
            return into.layers.append(&mut laid.layers);
        }
        let size = laid.size;
        let opacity = if own.clip == Visibility::Hidden { 0.0 } else { 1.0 - effects.transparency };
        let mut print = laid.flatten(clip.map(|clip| (clip, (panel::radius(style, clip, [true; 4]) - left).max(0.0))));
        transform::apply(style, size, opacity, &mut print);
        print.magnify(1.0, at);
        if is_positioned {
            into.layers.push(((effects.z_index, order), print));
        } else {
            into.flow.append(print);
        }
    }

    /// Places the boxes that have been waiting for `within`, the padding box of a positioned ancestor.
    fn pin(&mut self, laid: &mut LaidBox, within: Rect) {
        let room = Room { width: within.width, height: Some(within.height) };
        for (block, order, still) in std::mem::take(&mut laid.waiting) {
            let own = &block.style.own;
            let wholes = [within.height, within.width];
            let inset =
                [TOP, RIGHT, BOTTOM, LEFT].map(|side| own.inset[side].map(|length| length.of(wholes[side % 2])));
            let margin = own.margin.map(|margin| margin.of(within.width));
            let taken = |[start, end]: [usize; 2]| {
                inset[start].unwrap_or(0.0) + inset[end].unwrap_or(0.0) + margin[start] + margin[end]
            };
            let axes = [[LEFT, RIGHT], [TOP, BOTTOM]];
            let free = [within.width - taken(axes[0]), within.height - taken(axes[1])];
            let stretch = [0, 1].map(|axis| axes[axis].iter().all(|side| inset[*side].is_some()).then_some(free[axis]));
            let child = self.boxed(block, room, free[0], stretch);
            let at = [0, 1].map(|axis| {
                let [start, end] = axes[axis];
                let spare = free[axis] - child.size[axis];
                let is_centred = own.margin[start] == Margin::Auto && own.margin[end] == Margin::Auto;
                let origin = [within.x, within.y][axis];
                margin[start]
                    + match (inset[start], inset[end]) {
                        (Some(inset), Some(_)) if is_centred => origin + inset + spare / 2.0,
                        (Some(inset), _) => origin + inset,
                        (None, Some(_)) => origin + spare,
                        (None, None) => still[axis],
                    }
            });
            self.adopt(child, &block.style, order, at, room, laid);
        }
    }

    fn gather_pinned<'b>(&mut self, block: &'b Block, at: [f32; 2], into: &mut LaidBox<'b>) {
        into.waiting.extend(block.pinned.iter().map(|(_, block)| (block, self.next_order(), at)));
        for child in &block.children {
            match child {
                Child::Block(block) => self.gather_pinned(block, at, into),
                Child::Table(table) => {
                    for cell in &table.cells {
                        self.gather_pinned(&cell.block, at, into);
                    }
                }
                Child::Text(_, floats) => {
                    for (_, float) in floats {
                        self.gather_pinned(float, at, into);
                    }
                }
            }
        }
    }

    /// Sets content as it would be set on a flowing page, and gives its height.
    fn flow(&mut self, children: &[Child], style: &Style, room: Room, at: [f32; 2], into: &mut LaidBox) -> f32 {
        let (slice, measure, height) = if style.text.is_vertical() {
            let measure = room.height.unwrap_or(self.setter.frame.depth);
            let (slice, _) = self.columns(children, Some(measure));
            (slice, measure, measure)
        } else {
            // A word, or a line that must not wrap, overflows its box.
            let least =
                if let [Child::Text(paragraph, _)] = children { self.setter.extent(paragraph).least } else { 0.0 };
            let (slice, height) = self.columns(children, Some(room.width.max(least)));
            (slice, room.width.max(least), height)
        };
        let Some(slice) = slice else { return height };
        let dashes = self.dashes;
        let mut print = self.with_frame(measure, |setter| slice.print_within(setter, dashes));
        print.magnify(1.0, [0.0, slice.top]);
        if style.text.is_vertical() {
            print.turn(room.width);
        }
        print.magnify(1.0, at);
        into.flow.append(print);
        self.lines.extend(slice.lines);
        height
    }

    /// Lines of a length, and the room that they take side by side.
    fn columns(&mut self, children: &[Child], length: Option<f32>) -> (Option<PageSlice>, f32) {
        let length = length.unwrap_or(self.setter.frame.depth);
        let (galley, depth) = self.with_frame(length, |setter| flow::lay_out_children(children, setter));
        (PageSlice::whole(galley, f32::INFINITY), depth)
    }

    fn with_frame<T>(&mut self, measure: f32, work: impl FnOnce(&mut Setter) -> T) -> T {
        let frame = &Frame::fixed([measure.max(1.0), ENDLESS]);
        work(&mut Setter { method: Method::Greedy, ..self.setter.within(frame) })
    }

    fn next_order(&mut self) -> usize {
        self.order += 1;
        self.order
    }
}

impl LaidBox<'_> {
    /// All of it in painting order, with its content clipped to a rectangle with corners of some radius.
    fn flatten(mut self, clip: Option<(Rect, f32)>) -> DisplayList {
        self.flow.group(|group| group);
        self.layers.push(((0, 0), self.flow));
        self.layers.sort_by_key(|(rank, _)| *rank);
        let mut print = DisplayList::default();
        for (_, layer) in self.layers {
            print.append(layer);
        }
        let (clip, radius) = clip.unzip();
        print.group(|group| Group { clip, radius: radius.unwrap_or(0.0), ..group });
        print.items.splice(..0, self.ground);
        print
    }
}
