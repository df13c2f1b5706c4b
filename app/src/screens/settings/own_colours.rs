//! Chooses the reader's own paper and ink: from a few that go well, or by hue, saturation and lightness.

use egui::Ui;

use crate::settings::{Colour, Hsl, Settings};
use crate::strings::say;
use crate::ui::{self, Kit, Type};

const PAPERS: [(Colour, &str); 6] = [
    (Colour([246, 236, 208]), "paper-straw"),
    (Colour([226, 232, 214]), "paper-sage"),
    (Colour([221, 229, 236]), "paper-mist"),
    (Colour([243, 224, 216]), "paper-rose"),
    (Colour([22, 30, 46]), "paper-midnight"),
    (Colour([22, 38, 32]), "paper-forest"),
];
const INKS: [(Colour, &str); 6] = [
    (Colour([24, 22, 20]), "ink-black"),
    (Colour([74, 44, 24]), "ink-brown"),
    (Colour([30, 52, 42]), "ink-green"),
    (Colour([30, 42, 84]), "ink-indigo"),
    (Colour([222, 168, 92]), "ink-amber"),
    (Colour([208, 208, 200]), "ink-chalk"),
];

#[derive(Default)]
pub struct OwnColours {
    part: Part,
    /// Where the sliders stand. A grey has no hue, so its colour alone could not tell.
    mix: Option<Hsl>,
    /// While a slider is held only the specimen follows it, since every change of colour draws the pages again.
    is_held: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Paper,
    Ink,
}

impl OwnColours {
    pub fn show(&mut self, ui: &mut Ui, kit: &Kit, settings: &mut Settings) {
        let kept = *self.part.of(settings);
        let mut mix = self.mix.filter(|mix| self.is_held || Colour::from(*mix) == kept).unwrap_or(kept.into());
        let mut draft = *settings;
        *self.part.of(&mut draft) = mix.into();
        specimen(ui, kit, draft);

        let mut part = self.part;
        kit.segments(ui, "colour", &mut part, &[(Part::Paper, "paper"), (Part::Ink, "ink")]);
        let choices = if self.part == Part::Paper { PAPERS } else { INKS };
        for (cell, (colour, key)) in ui::cells::<6>(ui).into_iter().zip(choices) {
            if kit.swatch(ui, cell.center(), ui::rgb(colour.0), &say!(key), colour == kept) {
                mix = colour.into();
            }
        }
        self.is_held = ui.scope(|ui| sliders(ui, kit, &mut mix)).inner;
        if !self.is_held {
            *self.part.of(settings) = mix.into();
        }
        self.mix = Some(mix);
        self.part = part;
        // This is below the sliders, so that its coming and going does not move them.
        if draft.palette().ink != draft.ink_colour.0 {
            kit.prose(ui, &say!("ink-adjusted"), Type::QUIET);
        }
    }
}

impl Part {
    fn of(self, settings: &mut Settings) -> &mut Colour {
        match self {
            Self::Paper => &mut settings.paper_colour,
            Self::Ink => &mut settings.ink_colour,
        }
    }
}

fn specimen(ui: &mut Ui, kit: &Kit, settings: Settings) {
    let palette = settings.palette();
    ui::slip(ui, ui::rgb(palette.paper), |ui| kit.prose(ui, &say!("specimen"), Type::new(18.0, ui::rgb(palette.ink))));
}

/// Tells whether one is held.
fn sliders(ui: &mut Ui, kit: &Kit, mix: &mut Hsl) -> bool {
    ui.spacing_mut().item_spacing.y = 0.0;
    let now = *mix;
    let show = |hsl: Hsl| ui::rgb(Colour::from(hsl).0);
    // Paper and ink are so near to white and black that their own hues could not be told apart.
    let vivid = Hsl { saturation: 0.4, lightness: 0.55, ..now };
    let held = [
        ui::colour_slider(ui, kit, &say!("hue"), &mut mix.hue, |hue| show(Hsl { hue, ..vivid })),
        ui::colour_slider(ui, kit, &say!("saturation"), &mut mix.saturation, |saturation| {
            show(Hsl { saturation: 0.6 * saturation, ..vivid })
        }),
        ui::colour_slider(ui, kit, &say!("lightness"), &mut mix.lightness, |lightness| show(Hsl { lightness, ..now })),
    ];
    held.contains(&true)
}
