//! Colours as the publisher wrote them. The theme is applied when a page is painted.

use cssparser::color::{clamp_unit_f32, parse_hash_color, parse_named_color};

use super::Token;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Color(pub [u8; 4]);

/// A colour, or whichever colour the element's text has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Current,
    Color(Color),
}

impl Color {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);
    pub const CLEAR: Self = Self([0; 4]);

    pub fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }

    /// This colour laid over an opaque one.
    pub fn over(self, below: Self) -> Self {
        let alpha = u32::from(self.0[3]);
        let mix = |i: usize| ((u32::from(self.0[i]) * alpha + u32::from(below.0[i]) * (255 - alpha)) / 255) as u8;
        Self([mix(0), mix(1), mix(2), 255])
    }
}

impl Paint {
    pub fn parse(token: &Token) -> Option<Self> {
        let (red, green, blue, alpha) = match token {
            Token::Ident(name) if &**name == "currentcolor" => return Some(Self::Current),
            Token::Ident(name) if &**name == "transparent" => (0, 0, 0, 0.0),
            Token::Ident(name) => parse_named_color(name).map(|(r, g, b)| (r, g, b, 1.0)).ok()?,
            Token::Hash(digits) => parse_hash_color(digits.as_bytes()).ok()?,
            Token::Function(name, arguments) => functional(name, arguments)?,
            _ => return None,
        };
        Some(Self::Color(Color([red, green, blue, clamp_unit_f32(alpha)])))
    }

    pub fn or(self, current: Color) -> Color {
        match self {
            Self::Current => current,
            Self::Color(color) => color,
        }
    }
}

fn functional(name: &str, arguments: &[Token]) -> Option<(u8, u8, u8, f32)> {
    let mut parts = arguments.iter().filter(|token| !matches!(token, Token::Delim(',' | '/')));
    let mut next = |full: f32| match parts.next()? {
        Token::Number(number) | Token::Dimension(number, _) => Some(number / full),
        Token::Percent(share) => Some(*share),
        _ => None,
    };
    let channels = match name {
        "rgb" | "rgba" => [next(255.0)?, next(255.0)?, next(255.0)?],
        "hsl" | "hsla" => {
            let hue = next(360.0)?;
            let saturation = next(100.0)?;
            let lightness = next(100.0)?;
            let reach = saturation * lightness.min(1.0 - lightness);
            [0.0, 8.0, 4.0].map(|phase: f32| {
                let angle = (phase + hue * 12.0).rem_euclid(12.0);
                lightness - reach * (angle - 3.0).min(9.0 - angle).clamp(-1.0, 1.0)
            })
        }
        _ => return None,
    };
    let [red, green, blue] = channels.map(clamp_unit_f32);
    Some((red, green, blue, next(1.0).unwrap_or(1.0)))
}
