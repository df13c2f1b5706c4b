//! Input to gestures, and gestures and keys to the events of the machines.

use egui::{Event, Key, Modifiers, PointerButton};
use glam::{UVec2, Vec2};
use octavo_geometry::Side;
use octavo_reader_fsm::*;

use crate::app::App;
use crate::gesture::{Gesture, Pointer};
use crate::input::{Input, Request, Stroke, Viewport};
use crate::screens::has_sheet;
use crate::settings::{Settings, TextSize};
use crate::shelf::Step;
use crate::wheel::Wheel;

/// In logical pixels: how far a notch scrolls, and how far a drag that holds no leaf must go to turn one.
const NOTCH: f32 = 110.0;
const SWIPE: f32 = 60.0;

#[derive(Default)]
pub struct Router {
    pub gestures: GestureFSM,
    pointer: Pointer,
    pub wheels: WheelFSM,
    wheel: Wheel,
    /// Whether egui believes that the pointer is in its window.
    egui_has_pointer: bool,
}

/// Who gets the input that no control takes.
#[derive(Clone, Copy, PartialEq)]
enum Front {
    Shelf,
    Book,
    Panel,
    Nothing,
}

impl Router {
    /// When a timer next runs out.
    pub fn deadline(&self) -> Option<std::time::Duration> {
        [self.pointer.deadline, self.wheel.deadline].into_iter().flatten().min()
    }
}

impl App {
    pub fn input(&mut self, input: Input) {
        let viewport = self.services.viewport.get();
        let point = |at: Vec2| Point((at / viewport.scale).into());
        match input {
            Input::Resize(pixels) if pixels.min_element() > 0 => self.reshape(Viewport { pixels, ..viewport }),
            Input::Resize(_) => {}
            Input::Scale(scale) => self.reshape(Viewport { scale, ..viewport }),
            Input::FullScreen(full) => self.screens.full_screen = full,
            Input::Focus => self.gesture(GestureEvent::Focus),
            Input::Blur => self.gesture(GestureEvent::Blur),
            Input::Down(at) => {
                self.router.pointer.on_control = self.controls.covers(point(at));
                self.gesture(GestureEvent::Down(point(at)));
            }
            Input::Move(at) => self.gesture(GestureEvent::Move(point(at))),
            Input::Up => self.gesture(GestureEvent::Up),
            Input::Leave => self.hover(Point([-1.0; 2])),
            Input::Cancel => self.gesture(GestureEvent::Cancel),
            Input::Scroll(by) => self.scroll(by / viewport.scale, WheelEvent::Swipe),
            Input::Wheel(notches) => (0..notches.abs().max_element() as u32).for_each(|_| {
                self.scroll(notches / notches.abs().max_element() * NOTCH, WheelEvent::Notch);
            }),
            Input::Key(key, modifiers, stroke) => self.key(key, modifiers, stroke),
            Input::Text(text) if self.controls.is_typing() => self.controls.send(Event::Text(text)),
            Input::Text(_) => {}
            Input::Drop(paths) => self.screens.importing.start(paths),
            Input::Access(request) => self.controls.send(Event::AccessKitActionRequest(request)),
            Input::NoFileDialog => self.raise(AppEvent::Add),
        }
        self.keep_up();
    }

    pub fn expire_timers(&mut self) {
        let (router, now) = (&mut self.router, self.now);
        (router.pointer.now, router.wheel.now) = (now, now);
        if router.wheel.deadline.take_if(|deadline| *deadline <= now).is_some() {
            router.wheels.handle(&mut router.wheel, WheelEvent::Timeout);
        }
        if router.pointer.deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.gesture(GestureEvent::Timeout);
        }
    }

    fn raise(&self, event: AppEvent) {
        self.services.raise(event);
    }

    fn front(&self) -> Front {
        match self.machine.state() {
            state if has_sheet(state) || self.machine.panel().state() != PanelState::Hidden => Front::Panel,
            AppState::Shelf => Front::Shelf,
            AppState::Resuming | AppState::Opening | AppState::Reader => Front::Book,
            _ => Front::Nothing,
        }
    }

    fn reshape(&mut self, viewport: Viewport) {
        let pixels = viewport.pixels.min(UVec2::splat(self.services.gpu.largest_texture()));
        let viewport = Viewport { pixels, scale: viewport.scale.clamp(0.25, 8.0) };
        if self.services.viewport.replace(viewport) != viewport {
            // What the pointer held is no longer where it was.
            self.gesture(GestureEvent::Cancel);
            self.screens.shelf.rearrange();
            self.services.refresh_controls();
        }
    }

    fn gesture(&mut self, event: GestureEvent) {
        self.router.gestures.handle(&mut self.router.pointer, event);
        let Some(gesture) = self.router.pointer.recognised.take() else { return };
        let (front, shelf, reader) = (self.front(), AppEvent::Shelf, AppEvent::Reader);
        match gesture {
            Gesture::Hover(at) => self.hover(at),
            Gesture::Tap(at) => self.tap(at),
            // A finger cannot hover, so this is how it looks at a book without opening it.
            Gesture::LongPress(at) if front == Front::Shelf => {
                self.screens.shelf.choose(self.screens.shelf.book_at(at))
            }
            Gesture::Grab(Grip { from, to }) if front == Front::Shelf => {
                [ShelfEvent::Grab(from), ShelfEvent::Drag(to)].into_iter().for_each(|e| self.raise(shelf(e)))
            }
            Gesture::Grab(grip) if front == Front::Book => self.raise(reader(ReaderEvent::Grab(grip))),
            Gesture::LongPress(_) | Gesture::Grab(_) => {}
            Gesture::Drag(at) => [shelf(ShelfEvent::Drag(at)), reader(ReaderEvent::Drag(at))]
                .into_iter()
                .for_each(|event| self.raise(event)),
            Gesture::Release(grip, velocity) => self.release(grip, velocity),
            Gesture::CancelDrag => {
                self.raise(shelf(ShelfEvent::Release(Velocity::default())));
                self.raise(reader(ReaderEvent::Interrupt));
            }
            Gesture::PressControl(at) => self.press_control(at, true),
            Gesture::ReleaseControl(at) => self.press_control(at, false),
            Gesture::LeaveControl => self.press_control(Point([-1e4; 2]), false),
        }
    }

    fn press_control(&mut self, Point(at): Point, pressed: bool) {
        self.router.egui_has_pointer = true;
        self.controls.send(Event::PointerMoved(at.into()));
        self.controls.send(Event::PointerButton {
            pos: at.into(),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn hover(&mut self, at: Point) {
        let on_control = self.controls.covers(at) || self.router.gestures.state() == GestureState::Operating;
        if std::mem::replace(&mut self.router.egui_has_pointer, on_control) || on_control {
            self.controls.send(if on_control { Event::PointerMoved(at.0.into()) } else { Event::PointerGone });
        }
        if self.front() == Front::Shelf {
            self.screens.shelf.choose(self.screens.shelf.book_at(at).filter(|_| !on_control));
        }
    }

    fn tap(&mut self, at: Point) {
        self.controls.drop_focus();
        let event = match self.front() {
            _ if self.machine.notice().state() == NoticeState::Showing => Some(AppEvent::Notice(NoticeEvent::Dismiss)),
            Front::Shelf => self.screens.shelf.book_at(at).map(AppEvent::Open),
            // The second click of a double click on the shelf comes before the book has begun to open.
            Front::Book if self.screens.reader.is_shut() => None,
            Front::Book => Some(match self.screens.reader.edge_at(at) {
                Some(side) => AppEvent::Reader(ReaderEvent::Turn(self.screens.reader.way_at(side))),
                None => AppEvent::BookUIButtons(BookUIButtonsEvent::Tap),
            }),
            Front::Panel | Front::Nothing => None,
        };
        event.into_iter().for_each(|event| self.raise(event));
    }

    fn release(&self, grip: Grip, velocity: Velocity) {
        self.raise(AppEvent::Shelf(ShelfEvent::Release(velocity)));
        let across = Vec2::from(grip.to.0) - Vec2::from(grip.from.0);
        if self.machine.reader().state() == ReaderState::Dragging {
            self.raise(AppEvent::Reader(ReaderEvent::Release(velocity)));
        } else if self.front() == Front::Book && across.x.abs() > SWIPE.max(across.y.abs()) {
            self.raise(AppEvent::Reader(ReaderEvent::Turn(self.screens.reader.way_of(grip))));
        }
    }

    fn scroll(&mut self, by: Vec2, event: fn(Way) -> WheelEvent) {
        match self.front() {
            Front::Panel => self.controls.send(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: (-by).to_array().into(),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers: Modifiers::NONE,
            }),
            Front::Shelf => {
                self.screens.shelf.choose(None);
                self.raise(AppEvent::Shelf(ShelfEvent::Scroll(Distance(by.y))));
            }
            Front::Book if by != Vec2::ZERO && self.router.gestures.state() != GestureState::Dragging => {
                let sideways = self.screens.reader.way_at(if by.x > 0.0 { Side::Right } else { Side::Left });
                let way = if by.x.abs() > by.y.abs() {
                    sideways
                } else if by.y > 0.0 {
                    Way::Forward
                } else {
                    Way::Back
                };
                self.router.wheels.handle(&mut self.router.wheel, event(way));
                self.router
                    .wheel
                    .recognised
                    .take()
                    .into_iter()
                    .for_each(|way| self.raise(AppEvent::Reader(ReaderEvent::Turn(way))));
            }
            Front::Book | Front::Nothing => {}
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, stroke: Stroke) {
        let (front, settings, first) = (self.front(), self.services.settings.get(), stroke == Stroke::First);
        let mut set_text_size = |text_size| self.screens.change(Settings { text_size, ..settings });
        match (modifiers.command, key) {
            (true, Key::Plus | Key::Equals) => set_text_size(settings.text_size.changed_by(1)),
            (true, Key::Minus) => set_text_size(settings.text_size.changed_by(-1)),
            (true, Key::Num0) => set_text_size(TextSize::default()),
            (true, Key::Q) => self.services.request(Request::Quit),
            (true, Key::O) if first && front == Front::Shelf => self.services.request(Request::PickFiles),
            (true, Key::Comma) => self.raise(AppEvent::Settings),
            (true, Key::T) if first && self.machine.state() == AppState::Reader => {
                self.raise(AppEvent::Reader(ReaderEvent::Interrupt));
                self.raise(AppEvent::Panel(PanelEvent::Contents));
            }
            (_, Key::F1) => self.raise(AppEvent::Info),
            (_, Key::F11) if first => self.services.request(Request::FullScreen(!self.screens.full_screen)),
            (_, Key::F12) if first => self.raise(AppEvent::Meter(MeterEvent::Toggle)),
            (_, Key::Escape) if first => {
                self.controls.drop_focus();
                self.screens.shelf.choose(None);
                self.raise(AppEvent::Escape);
            }
            (_, Key::Escape) => {}
            _ if front == Front::Panel => self.key_to_controls(key, modifiers),
            (false, Key::Enter | Key::Space) if self.controls.has_focus() => self.key_to_controls(key, modifiers),
            (false, Key::Tab) => {
                if front == Front::Book && !self.screens.reader.buttons.opacity.is_aimed_up() {
                    self.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Tap));
                    self.keep_up();
                }
                self.key_to_controls(key, modifiers);
            }
            (false, _) if front == Front::Shelf && !modifiers.alt => self.shelf_key(key),
            // A held key turns no faster than the leaves do, so that they stop when it is let go.
            (false, _) if front == Front::Book && !modifiers.alt && (first || !self.screens.reader.is_behind()) => {
                self.book_key(key, modifiers)
            }
            _ => {}
        }
        // Whatever the key did, it took the leaf out of the hand.
        self.keep_up();
        if self.machine.reader().state() != ReaderState::Dragging
            && self.machine.shelf().state() != ShelfState::Dragging
        {
            self.gesture(GestureEvent::Cancel);
        }
    }

    fn key_to_controls(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            self.controls.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    fn shelf_key(&mut self, key: Key) {
        let step = match key {
            Key::Enter | Key::Space => {
                return self.screens.shelf.chosen().into_iter().for_each(|volume| self.raise(AppEvent::Open(volume)));
            }
            Key::ArrowLeft => Step::Along(-1),
            Key::ArrowRight => Step::Along(1),
            Key::ArrowUp => Step::Rows(-1),
            Key::ArrowDown => Step::Rows(1),
            Key::PageUp => Step::Windows(-1),
            Key::PageDown => Step::Windows(1),
            Key::Home => Step::First,
            Key::End => Step::Last,
            _ => return,
        };
        self.controls.drop_focus();
        self.screens.shelf.move_focus(step);
    }

    fn book_key(&self, key: Key, modifiers: Modifiers) {
        self.raise(AppEvent::Reader(match key {
            Key::ArrowLeft => ReaderEvent::Turn(self.screens.reader.way_at(Side::Left)),
            Key::ArrowRight => ReaderEvent::Turn(self.screens.reader.way_at(Side::Right)),
            Key::Space if modifiers.shift => ReaderEvent::Turn(Way::Back),
            Key::Space | Key::PageDown | Key::ArrowDown => ReaderEvent::Turn(Way::Forward),
            Key::PageUp | Key::ArrowUp => ReaderEvent::Turn(Way::Back),
            Key::Home => ReaderEvent::Jump(Destination::Start),
            Key::End => ReaderEvent::Jump(Destination::End),
            _ => return,
        }));
    }
}
