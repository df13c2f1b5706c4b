//! The reader's own colours, and what keeps a pair of them legible.

use octavo_typeset::Palette;
use serde::{Deserialize, Serialize};

/// WCAG's least for body text. Black or white reaches it on any paper.
const LEAST_CONTRAST: f32 = 4.5;

/// In sRGB. It is stored as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

/// Hue, saturation and lightness, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hsl {
    pub hue: f32,
    pub saturation: f32,
    pub lightness: f32,
}

/// The paper as it is given, and the ink made as much darker or lighter as it must be to be read on it.
pub fn legible(paper: Colour, ink: Colour) -> Palette {
    let reads = |ink: Colour| ink.contrast(paper) >= LEAST_CONTRAST;
    let mut good = if reads(Colour::BLACK) { Colour::BLACK } else { Colour::WHITE };
    // Dark ink on dark paper becomes light ink of the same hue, which is kinder than the dullest grey that would do.
    let is_on_wrong_side = (Hsl::from(ink).lightness < 0.5) != (good == Colour::BLACK);
    let mut poor = if is_on_wrong_side && !reads(ink) { ink.inverted() } else { ink };
    if reads(poor) {
        return Palette { paper: paper.0, ink: poor.0 };
    }
    for _ in 0..u8::BITS {
        let middle = Colour(std::array::from_fn(|channel| poor.0[channel].midpoint(good.0[channel])));
        *if reads(middle) { &mut good } else { &mut poor } = middle;
    }
    Palette { paper: paper.0, ink: good.0 }
}

impl Colour {
    const BLACK: Self = Self([0; 3]);
    const WHITE: Self = Self([255; 3]);

    /// How bright it looks, from 0 to 255. Scaling the channels scales this alike.
    pub fn brightness(self) -> f32 {
        self.weighted(|level| level * level).sqrt()
    }

    fn luminance(self) -> f32 {
        self.weighted(|level| egui::ecolor::linear_from_gamma(level / 255.0))
    }

    fn weighted(self, curve: impl Fn(f32) -> f32) -> f32 {
        let [red, green, blue] = self.0.map(|level| curve(level.into()));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    /// As light as this is dark.
    fn inverted(self) -> Self {
        let hsl = Hsl::from(self);
        Hsl { lightness: 1.0 - hsl.lightness, ..hsl }.into()
    }
}

impl From<Colour> for Hsl {
    fn from(Colour(channels): Colour) -> Self {
        let [red, green, blue] = channels.map(|level| f32::from(level) / 255.0);
        let most = red.max(green).max(blue);
        let least = red.min(green).min(blue);
        let lightness = most.midpoint(least);
        let chroma = most - least;
        if chroma == 0.0 {
            return Self { hue: 0.0, saturation: 0.0, lightness };
        }
        let sixths = match most {
            _ if most == red => (green - blue) / chroma,
            _ if most == green => (blue - red) / chroma + 2.0,
            _ => (red - green) / chroma + 4.0,
        };
        let saturation = (chroma / (1.0 - (2.0 * lightness - 1.0).abs())).min(1.0);
        Self { hue: (sixths / 6.0).rem_euclid(1.0), saturation, lightness }
    }
}

impl From<Hsl> for Colour {
    fn from(Hsl { hue, saturation, lightness }: Hsl) -> Self {
        let reach = saturation * lightness.min(1.0 - lightness);
        Self([0.0, 8.0, 4.0].map(|start: f32| {
            let twelfths = (start + 12.0 * hue) % 12.0;
            let level = lightness - reach * (twelfths - 3.0).min(9.0 - twelfths).clamp(-1.0, 1.0);
            (255.0 * level).round() as u8
        }))
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let digits = written.trim().trim_start_matches('#');
        let digits: Option<Vec<u8>> = digits.chars().map(|digit| digit.to_digit(16).map(|digit| digit as u8)).collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| 17 * digit))),
            Some(digits @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|at| 16 * digits[at] + digits[at + 1]))),
            _ => Err("a colour is written like #f4ecd8"),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colours() -> impl Iterator<Item = Colour> + Clone {
        (0..216u8).map(|index| Colour([index % 6, index / 6 % 6, index / 36].map(|level| 51 * level)))
    }

    #[test]
    fn every_pair_is_made_legible_and_one_that_is_already_is_left_alone() {
        for (paper, ink) in colours().flat_map(|paper| colours().map(move |ink| (paper, ink))) {
            let palette = legible(paper, ink);
            assert!(palette.paper == paper.0 && Colour(palette.ink).contrast(paper) >= LEAST_CONTRAST, "{palette:?}");
            assert!(ink.contrast(paper) < LEAST_CONTRAST || palette.ink == ink.0, "{ink:?} became {palette:?}");
        }
    }

    #[test]
    fn a_colour_survives_the_sliders_and_the_file() {
        for colour in colours() {
            assert_eq!(Colour::from(Hsl::from(colour)), colour);
            assert_eq!(Colour::try_from(String::from(colour)), Ok(colour));
        }
        for wrong in ["", "#12", "#12345g", "#+1+2+3", "#ééé", "#1234567"] {
            assert!(Colour::try_from(wrong.to_owned()).is_err(), "{wrong}");
        }
    }
}
