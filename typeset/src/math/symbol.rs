//! What characters mean to a formula: which are operators of what kind, and their styled forms.

/// TeX's classes, which decide the spaces in a row and where it may break.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Ordinary,
    /// A sum or integral sign.
    Large,
    /// A function's name, such as "sin".
    Name,
    Binary,
    Relation,
    Open,
    Close,
    /// A fence that may open or close.
    Bar,
    Punctuation,
    /// Room that leaves the classes on either side of it neighbours.
    Space,
}

impl Class {
    pub fn of_operator(text: &str) -> Self {
        let Some(first) = text.chars().next() else { return Self::Ordinary };
        match first {
            _ if first.is_alphabetic() && text.chars().count() > 1 => Self::Name,
            '(' | '[' | '{' | '⟨' | '⌊' | '⌈' | '⟦' => Self::Open,
            ')' | ']' | '}' | '⟩' | '⌋' | '⌉' | '⟧' => Self::Close,
            '|' | '‖' => Self::Bar,
            ',' | ';' => Self::Punctuation,
            '∏'..='∑' | '∫'..='∳' | '⋀'..='⋃' | '⨀'..='⨜' => Self::Large,
            '+' | '−' | '±' | '∓' | '×' | '÷' | '·' | '∖'..='∙' | '∧'..='∪' | '⊓'..='⊡' | '⋄'..='⋇' => {
                Self::Binary
            }
            '⋮'..='⋱' => Self::Ordinary,
            '=' | '<' | '>' | ':' | '←'..='⇿' | '∈'..='∍' | '∝' | '∣'..='∦' | '∴'..='⋿' | '⟵'..='⟿' | '⩽'..='⫌' => {
                Self::Relation
            }
            _ => Self::Ordinary,
        }
    }

    pub fn is_fence(self) -> bool {
        matches!(self, Self::Open | Self::Close | Self::Bar)
    }

    /// The space between neighbours, in eighteenths of an em. Scripts have only the thinnest.
    pub fn space_before(self, next: Self, in_script: bool) -> f32 {
        match (self, next) {
            (Self::Open, _) | (_, Self::Close | Self::Punctuation) | (Self::Relation, Self::Relation) => 0.0,
            (Self::Relation | Self::Binary | Self::Punctuation, _) | (_, Self::Relation | Self::Binary)
                if in_script =>
            {
                0.0
            }
            (Self::Relation, _) | (_, Self::Relation) => 5.0,
            (Self::Binary, _) | (_, Self::Binary) => 4.0,
            (Self::Name, Self::Open) => 0.0,
            (Self::Punctuation | Self::Large | Self::Name, _) | (_, Self::Large | Self::Name) => 3.0,
            _ => 0.0,
        }
    }
}

/// The character that the face draws for one that is typed as an operator.
pub(super) fn operator_form(character: char) -> char {
    match character {
        '-' => '−',
        '*' => '∗',
        '\'' => '′',
        '\u{2329}' | '\u{3008}' => '⟨',
        '\u{232a}' | '\u{3009}' => '⟩',
        other => other,
    }
}

/// The form of an accent that can be widened.
pub(super) fn accent_form(character: char) -> char {
    match character {
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        'ˇ' => '\u{30c}',
        '→' => '\u{20d7}',
        '.' => '˙',
        other => other,
    }
}

/// A letter or digit in one of the alphabets that `mathvariant` names.
pub(super) fn styled(character: char, variant: &str) -> char {
    // The first Latin letter, Greek letter and digit, and the letters that Unicode keeps elsewhere.
    let (latin, greek, digits, others) = match variant {
        "bold" => (0x1d400, 0x1d6a8, 0x1d7ce, ""),
        "italic" => (0x1d434, 0x1d6e2, 0, "hℎϵ𝜖ϑ𝜗ϕ𝜙ϱ𝜚ϖ𝜛∂𝜕"),
        "bold-italic" => (0x1d468, 0x1d71c, 0x1d7ce, ""),
        "script" => (0x1d49c, 0, 0, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"),
        "bold-script" => (0x1d4d0, 0, 0x1d7ce, "ℬ𝓑ℰ𝓔ℱ𝓕ℋ𝓗ℐ𝓘ℒ𝓛ℳ𝓜ℛ𝓡"),
        "fraktur" => (0x1d504, 0, 0, "CℭHℌIℑRℜZℨ"),
        "double-struck" => (0x1d538, 0, 0x1d7d8, "CℂHℍNℕPℙQℚRℝZℤ"),
        "bold-fraktur" => (0x1d56c, 0, 0x1d7ce, ""),
        "sans-serif" => (0x1d5a0, 0, 0x1d7e2, ""),
        "bold-sans-serif" => (0x1d5d4, 0x1d756, 0x1d7ec, ""),
        "sans-serif-italic" => (0x1d608, 0, 0x1d7e2, ""),
        "sans-serif-bold-italic" => (0x1d63c, 0x1d790, 0x1d7ec, ""),
        "monospace" => (0x1d670, 0, 0x1d7f6, ""),
        _ => return character,
    };
    let mut pairs = others.chars().step_by(2).zip(others.chars().skip(1).step_by(2));
    let from = |first: u32, base: char| char::from_u32(first + character as u32 - base as u32);
    let regular = || match character {
        'A'..='Z' => from(latin, 'A'),
        'a'..='z' => from(latin + 26, 'a'),
        'Α'..='Ω' if greek > 0 && variant != "italic" => from(greek, 'Α'),
        'α'..='ω' if greek > 0 => from(greek + 26, 'α'),
        '0'..='9' if digits > 0 => from(digits, '0'),
        _ => None,
    };
    pairs.find(|(plain, _)| *plain == character).map(|(_, other)| other).or_else(regular).unwrap_or(character)
}
