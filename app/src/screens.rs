//! The screens side by side, and the actions of `app.fsm`, which pass a book from one to another.

use std::rc::Rc;

use egui::Ui;
use octavo_reader_fsm::*;

use crate::chooser::Chooser;
use crate::importing::{Arrival, Importing};
use crate::input::Request;
use crate::meter::Meter;
use crate::motion::{Between, Fade};
use crate::notice::Notices;
use crate::reader::Reader;
use crate::services::Services;
use crate::settings::{self, Settings};
use crate::shelf::Shelf;
use crate::ui::{self, Kit};
use crate::{info, work};

pub struct Screens {
    services: Rc<Services>,
    pub shelf: Shelf,
    pub reader: Reader,
    pub chooser: Chooser,
    pub importing: Importing,
    pub notices: Notices,
    pub meter: Meter,
    /// As the window last reported it.
    pub full_screen: bool,
    /// A book to open as soon as the shelf is in front.
    next: Option<Volume>,
    /// How far the settings, info and chooser sheets have faded in.
    sheets: [Fade; 3],
}

/// The states in which each of the sheets is up.
const SHEETS: [&[AppState]; 3] =
    [&[AppState::ShelfSettings, AppState::ReaderSettings], &[AppState::Info], &[AppState::Chooser]];

pub fn has_sheet(state: AppState) -> bool {
    SHEETS.iter().any(|states| states.contains(&state))
}

impl Screens {
    pub fn new(services: &Rc<Services>) -> Result<Self, octavo_geometry::Error> {
        Ok(Self {
            services: services.clone(),
            shelf: Shelf::new(services),
            reader: Reader::new(services)?,
            chooser: Chooser::new(services),
            importing: Importing::new(services),
            notices: Notices::default(),
            meter: Meter::default(),
            full_screen: false,
            next: None,
            sheets: Default::default(),
        })
    }

    pub fn arrive(&mut self, Arrival { book, is_alone }: Arrival, state: AppState) {
        let volume = self.shelf.add(book);
        if is_alone {
            self.services.raise(AppEvent::Open(volume));
        } else if state == AppState::Shelf {
            self.shelf.keep_up();
            self.shelf.glide_to(volume);
        }
    }

    /// Every change of a setting comes through here.
    pub fn change(&mut self, settings: Settings) {
        let old = self.services.settings.replace(settings);
        if settings.shelf != old.shelf {
            self.shelf.rearrange();
            self.services.dissolve();
        }
        if settings != old {
            let folder = self.services.library.folders().config.clone();
            self.services.work.write(move || settings::save(&folder, settings).err().map(work::Message::Notice));
            self.services.refresh_controls();
        }
    }

    /// Brings the screens into line with the machines, and tells the machines what has come to an end.
    pub fn keep_up(&mut self, machine: &AppFSM) {
        let state = machine.state();
        self.reader.look().into_iter().for_each(|(volume, look)| self.shelf.dress(volume, look));
        self.shelf.keep_up();
        // A book that is waited for gets the machine to itself.
        if state != AppState::Resuming {
            self.shelf.fetch_jackets();
        }
        if self.shelf.is_done(machine.shelf().state()) {
            self.services.raise(AppEvent::Shelf(ShelfEvent::Done));
        }
        self.next
            .take_if(|_| state == AppState::Shelf)
            .into_iter()
            .for_each(|next| self.services.raise(AppEvent::Open(next)));
        self.reader.aim(machine);
        self.reader.keep_up(machine);
        self.notices.opacity.aim(machine.notice().state() == NoticeState::Showing);
        self.sheets.iter_mut().zip(SHEETS).for_each(|(fade, states)| fade.aim(states.contains(&state)));
    }

    pub fn step(&mut self, machine: &AppFSM) {
        self.shelf.step(machine.shelf().state());
        self.reader.step(machine);
        for fade in self.sheets.iter_mut().chain([&mut self.notices.opacity]).filter(|fade| fade.moves()) {
            fade.step(ui::SHEET_SECONDS);
            self.services.refresh_controls();
        }
    }

    pub fn moves(&self, machine: &AppFSM) -> bool {
        self.shelf.moves()
            || self.reader.moves(machine)
            || self.sheets.iter().chain([&self.notices.opacity]).any(|fade| fade.moves())
    }

    pub fn controls(&mut self, ui: &mut Ui, kit: &Kit, machine: &AppFSM, between: Between) {
        let state = machine.state();
        if !matches!(state, AppState::Launching | AppState::Resuming) {
            let opacity = (1.0 - 2.0 * self.reader.dimness(between)).max(0.0);
            ui::layer(ui, opacity, state == AppState::Shelf, |ui| {
                self.shelf.controls(ui, kit, machine.shelf().state())
            });
        }
        self.reader.controls(ui, kit, machine, between);
        let [settings, info, chooser] =
            [0, 1, 2].map(|sheet| (self.sheets[sheet].at(between), SHEETS[sheet].contains(&state)));
        let mut chosen = self.services.settings.get();
        settings::sheet(ui, kit, settings.0, settings.1, &mut chosen);
        self.change(chosen);
        info::sheet(ui, kit, info.0, info.1, &self.services);
        self.chooser.sheet(ui, kit, chooser.0, chooser.1, &mut self.importing);
        self.importing.controls(ui, kit);
        let showing = machine.notice().state() == NoticeState::Showing;
        ui::layer(ui, self.notices.opacity.at(between), showing, |ui| self.notices.card(ui, kit, &self.services));
        if machine.meter().state() == MeterState::On {
            self.meter.show(ui);
        }
    }

    fn take_down(&mut self, volume: Volume, event: ShelfEvent) {
        self.reader.borrow(volume, self.shelf.entry(volume));
        self.do_reopen(volume);
        self.services.raise(AppEvent::Shelf(event));
    }
}

impl AppController for Screens {
    fn do_reveal(&mut self) {
        self.services.dissolve();
    }

    fn do_resume(&mut self, volume: Volume) {
        self.take_down(volume, ShelfEvent::Lend(volume));
        self.reader.lay_open();
    }

    fn do_open(&mut self, volume: Volume) {
        self.take_down(volume, ShelfEvent::Pull(volume));
    }

    fn do_reopen(&mut self, volume: Volume) {
        self.next = None;
        self.reader.remember(Some(self.shelf.entry(volume).book.id));
    }

    fn do_open_next(&mut self, volume: Volume) {
        self.next = Some(volume);
    }

    fn do_begin(&mut self) {
        self.services.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Begin));
    }

    fn do_interrupt(&mut self) {
        self.services.raise(AppEvent::Reader(ReaderEvent::Interrupt));
        self.services.raise(AppEvent::Panel(PanelEvent::Dismiss));
    }

    fn do_close(&mut self) {
        self.do_interrupt();
        self.reader.remember(None);
    }

    fn do_shelve(&mut self) {
        self.reader.give_back().into_iter().for_each(|(volume, progress)| self.shelf.set_progress(volume, progress));
        self.reader.remember(None);
        self.services.raise(AppEvent::Shelf(ShelfEvent::Return));
    }

    fn do_browse(&mut self) {
        self.chooser.browse();
    }

    fn do_leave_full_screen(&mut self) {
        self.services.request(Request::FullScreen(false));
    }

    fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    fn is_another_book(&self, volume: Volume) -> bool {
        self.reader.book().is_none_or(|(open, ..)| open != volume)
    }

    fn notice(&mut self) -> &mut impl NoticeController {
        &mut self.notices
    }

    fn meter(&mut self) -> &mut impl MeterController {
        &mut self.meter
    }

    fn shelf(&mut self) -> &mut impl ShelfController {
        &mut self.shelf
    }

    fn reader(&mut self) -> &mut impl ReaderController {
        &mut self.reader
    }

    fn panel(&mut self) -> &mut impl PanelController {
        &mut self.reader
    }

    fn book_ui_buttons(&mut self) -> &mut impl BookUIButtonsController {
        &mut self.reader.buttons
    }

    fn raised(&mut self) -> Option<AppEvent> {
        self.services.outbox.borrow_mut().events.pop_front()
    }
}
