//! Chooses books to add, on systems that offer no file dialog.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Rect, Ui, pos2, vec2};
use octavo_library_store::Format;
use octavo_reader_fsm::{AppEvent, AppState};

use crate::command::{Command, Commands, Edit};
use crate::jobs::Task;
use crate::screen::Situation;
use crate::services::Services;
use crate::sheet::SheetContents;
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Icon, Kit, Place, Sheet, Type, Typing};

pub struct Chooser {
    services: Rc<Services>,
    /// What is in the location field. It outlives the sheet, so that Escape discards nothing.
    typed: String,
    /// It fails with a message for the reader.
    listing: Task<Result<Listing, String>>,
    folder: Option<PathBuf>,
    entries: Vec<(Kind, PathBuf)>,
}

enum Listing {
    Folder(PathBuf, Vec<(Kind, PathBuf)>),
    /// What was typed is a file.
    File(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Folder,
    Book,
}

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Watch,
    Add,
}

impl Chooser {
    pub fn new(services: &Rc<Services>) -> Self {
        Self {
            services: services.clone(),
            typed: String::new(),
            listing: Task::default(),
            folder: None,
            entries: Vec::new(),
        }
    }

    pub fn browse(&mut self) {
        if self.folder.is_none() {
            self.list("~".into());
        }
    }

    fn location(&mut self, ui: &mut Ui, kit: &Kit, rect: Rect) {
        if let Some(parent) = self.folder.as_deref().and_then(Path::parent)
            && kit.icon_button(ui, pos2(rect.left() + 20.0, rect.center().y), Icon::Up, &say!("parent-folder"))
        {
            self.list(parent.into());
        }
        let field = rect.with_min_x((rect.left() + 48.0).min(rect.right()));
        if kit.field(ui, field, Field::Location, &mut self.typed) == Typing::Entered {
            self.list(self.typed.trim().into());
        }
    }

    fn entries(&mut self, ui: &mut Ui, kit: &Kit, commands: &mut Commands) {
        if self.entries.is_empty() {
            kit.nothing_here(ui, Icon::Folder, &say!("no-books-here"));
        }
        let mut chosen = None;
        ui.push_id(&self.folder, |ui| {
            ui::rows(ui, ui::TARGET, self.entries.len(), None, |ui, index| {
                let (kind, path) = &self.entries[index];
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let (rect, pressed) = kit.row(ui, &name, ui::TARGET, false);
                let icon = if *kind == Kind::Book { Icon::Book } else { Icon::Folder };
                kit.icon(
                    ui,
                    rect.left_center() + vec2(10.0, 0.0),
                    icon,
                    if *kind == Kind::Book { ui::BRASS } else { ui::FADED },
                );
                kit.line(ui, rect.with_min_x(rect.left() + 34.0), &name, Type::BODY);
                if pressed {
                    chosen = Some((*kind, path.clone()));
                }
            })
        });
        match chosen {
            Some((Kind::Folder, path)) => self.list(path),
            Some((Kind::Book, path)) => add(path, commands),
            None => {}
        }
    }

    fn list(&mut self, path: PathBuf) {
        self.listing = self.services.jobs.spawn(move || {
            let home = directories::UserDirs::new().map_or_else(|| "/".into(), |folders| folders.home_dir().to_owned());
            let path = path
                .strip_prefix("~")
                .map_or(path.clone(), |rest| home.components().chain(rest.components()).collect());
            if path.is_file() {
                return Ok(Listing::File(path));
            }
            match entries(&path) {
                Ok(entries) => Ok(Listing::Folder(path, entries)),
                Err(cause) => Err(format!("{}: {cause}", path.display())),
            }
        });
    }
}

impl SheetContents for Chooser {
    fn is_up(&self, state: AppState) -> bool {
        state == AppState::Chooser
    }

    fn frame(&self) -> Sheet {
        Sheet { title: say!("add-books"), place: Place::Hanging, most: vec2(620.0, 600.0) }
    }

    fn update(&mut self, commands: &mut Commands) {
        match commands.poll(&mut self.listing).and_then(|listed| commands.report(listed)) {
            Some(Listing::Folder(folder, entries)) => {
                self.typed = folder.display().to_string();
                self.folder = Some(folder);
                self.entries = entries;
            }
            Some(Listing::File(file)) => add(file, commands),
            None => {}
        }
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, _: Situation, commands: &mut Commands) {
        let [location] = ui::cells(ui);
        self.location(ui, kit, location);
        let buttons =
            [(Button::Watch, "watch-folder", Emphasis::Plain), (Button::Add, "add-folder", Emphasis::Primary)];
        let buttons = if self.folder.is_some() { &buttons[..] } else { &[] };
        let pressed = ui::above_buttons(ui, kit, buttons, |ui| self.entries(ui, kit, commands));
        if let Some((folder, button)) = self.folder.as_ref().zip(pressed) {
            if button == Button::Watch {
                commands.push(Command::Edit(Edit::Watch(folder.clone())));
            }
            add(folder.clone(), commands);
        }
    }
}

fn add(path: PathBuf, commands: &mut Commands) {
    commands.raise(AppEvent::Back);
    commands.push(Command::Import(vec![path]));
}

fn entries(folder: &Path) -> std::io::Result<Vec<(Kind, PathBuf)>> {
    let visible =
        std::fs::read_dir(folder)?.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let sort = |path: PathBuf| match Format::of_name(&path) {
        Some(Format::Epub) => Some((Kind::Book, path)),
        _ if path.is_dir() => Some((Kind::Folder, path)),
        format => format.map(|_| (Kind::Book, path)),
    };
    let mut entries: Vec<_> = visible.filter_map(|entry| sort(entry.path())).collect();
    entries.sort_by_cached_key(|(kind, path)| (*kind, path.to_string_lossy().to_lowercase()));
    Ok(entries)
}
