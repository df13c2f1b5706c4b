//! The colours of the page and the light in the room, by day and by night.

use octavo_typeset::Palette;
use serde::{Deserialize, Serialize};

use super::{Colour, Settings, colour};

const NIGHT: Palette = Palette { paper: [38, 35, 33], ink: [204, 196, 182] };
const NIGHT_LIGHT: [u8; 3] = [140, 128, 112];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Paper,
    Sepia,
    Night,
    Black,
    Contrast,
    /// The reader's own paper and ink.
    Own,
}

/// Of a theme, or of the system.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Appearance {
    Light,
    Dark,
}

impl Settings {
    /// The paper and the ink.
    pub fn palette(self) -> Palette {
        match self.theme {
            Theme::Paper => Palette { paper: [250, 245, 233], ink: [28, 24, 20] },
            Theme::Sepia => Palette { paper: [236, 220, 188], ink: [62, 42, 26] },
            Theme::Night => NIGHT,
            Theme::Black => Palette { paper: [0; 3], ink: [196, 190, 180] },
            Theme::Contrast => Palette { paper: [255; 3], ink: [0; 3] },
            Theme::Own => colour::legible(self.paper_colour, self.ink_colour),
        }
    }

    pub fn appearance(self) -> Appearance {
        let Palette { paper, ink } = self.palette();
        if Colour(paper).brightness() < Colour(ink).brightness() { Appearance::Dark } else { Appearance::Light }
    }

    /// The light on the bookcase and the bindings. In the dark, a white cover is dimmer than the text.
    pub fn room_light(self) -> [u8; 3] {
        match (self.theme, self.appearance()) {
            (_, Appearance::Light) => [255; 3],
            (Theme::Black, _) => [116, 106, 94],
            _ => {
                let share = Colour(self.palette().ink).brightness() / Colour(NIGHT.ink).brightness();
                NIGHT_LIGHT.map(|level| (f32::from(level) * share.min(1.0)).round() as u8)
            }
        }
    }

    /// The colour of the dimmed room.
    pub fn room(self) -> [u8; 3] {
        match (self.theme, self.appearance()) {
            (Theme::Black | Theme::Contrast, _) => [0; 3],
            (_, Appearance::Light) => [58, 41, 30],
            (_, Appearance::Dark) => [17, 14, 12],
        }
    }

    /// A change between light and dark remembers the theme to go back to.
    pub fn with_theme(self, theme: Theme) -> Self {
        let new = Self { theme, ..self };
        if new.appearance() == self.appearance() { new } else { Self { other_theme: self.theme, ..new } }
    }

    /// From a light theme to a dark one, or back.
    pub fn with_other_theme(self) -> Self {
        let other = self.with_theme(self.other_theme);
        match self.appearance() {
            now if now != other.appearance() => other,
            Appearance::Light => self.with_theme(Theme::Night),
            Appearance::Dark => self.with_theme(Theme::Paper),
        }
    }

    /// Changed to that appearance, if they follow the system's.
    pub fn following(self, appearance: Appearance) -> Self {
        if self.follow_system && self.appearance() != appearance { self.with_other_theme() } else { self }
    }

    /// Those for a book that has its `own`. While the system is followed, day and night come to every book alike.
    pub fn for_book(self, own: Self) -> Self {
        let book = self.with_pages_of(own);
        if self.follow_system && book.appearance() != self.appearance() { book.with_colours_of(self) } else { book }
    }

    /// What a book is to keep when those in force for it are `changed`. A theme that only stands in for its `own` is not.
    pub fn changed_for_book(self, own: Self, changed: Self) -> Self {
        if changed.with_colours_of(self.for_book(own)) == changed { changed.with_colours_of(own) } else { changed }
    }

    fn with_colours_of(self, Self { theme, paper_colour, ink_colour, .. }: Self) -> Self {
        Self { theme, paper_colour, ink_colour, ..self }
    }
}
