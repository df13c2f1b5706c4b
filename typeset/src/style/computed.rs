//! An element's style once the cascade has run. Lengths are in device pixels.

use std::sync::Arc;

use super::rare::{Arrangement, Effects, Rare, Shadow, Tokens};
use super::variables::Variables;
use crate::css::{Color, Length, Paint, Token};
use crate::fonts::{FontSpec, Generic};

/// Indices into the four sides of a box.
pub(crate) const TOP: usize = 0;
pub(crate) const RIGHT: usize = 1;
pub(crate) const BOTTOM: usize = 2;
pub(crate) const LEFT: usize = 3;

/// Declares an enum whose first variant is the initial value, with the CSS words for each variant.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $first:ident = $first_words:pat, $($variant:ident = $words:pat),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) enum $name { #[default] $first, $($variant),* }

        impl $name {
            pub fn parse(value: &[Token]) -> Option<Self> {
                match crate::css::keyword(value)? {
                    $first_words => Some(Self::$first),
                    $($words => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

keywords! {
    Display {
        Inline = "inline" | "contents" | "ruby" | "ruby-base" | "math",
        None = "none" | "table-column" | "table-column-group",
        Block = "block" | "flow-root" | "run-in" | "table-caption" | "grid" | "-ms-grid",
        Flex = "flex" | "-webkit-box" | "-webkit-flex",
        InlineBlock = "inline-block" | "inline-flex" | "inline-grid",
        ListItem = "list-item",
        Table = "table" | "inline-table",
        RowGroup = "table-row-group" | "table-header-group" | "table-footer-group",
        Row = "table-row",
        Cell = "table-cell",
        RubyText = "ruby-text",
    }
    /// How a box lays out what it holds. `Contents` has no box, and leaves that to its parent.
    Inner {
        Flow = "flow",
        Flex = "flex" | "inline-flex" | "-webkit-flex",
        Grid = "grid" | "inline-grid",
        Contents = "contents",
    }
    /// Which rows of its table a group holds.
    Rows { Body = "table-row-group", Header = "table-header-group", Footer = "table-footer-group" }
    Float { None = "none", Left = "left" | "inline-start", Right = "right" | "inline-end" }
    Clear { None = "none", Left = "left", Right = "right", Both = "both" | "all" }
    Position { Flow = "static" | "sticky", Relative = "relative", Absolute = "absolute" | "fixed" }
    Direction { Ltr = "ltr", Rtl = "rtl" }
    WritingMode {
        Horizontal = "horizontal-tb" | "lr-tb" | "rl-tb",
        VerticalRl = "vertical-rl" | "tb-rl" | "tb",
        VerticalLr = "vertical-lr",
    }
    /// How glyphs stand in a vertical line.
    Orientation { Mixed = "mixed" | "vertical-right", Upright = "upright", Sideways = "sideways" | "sideways-right" }
    /// Tate-chu-yoko: a few characters side by side in the room of one.
    Combine { None = "none", All = "all" | "horizontal" }
    WordBreak { Normal = "normal" | "break-word", BreakAll = "break-all", KeepAll = "keep-all" }
    /// Which Japanese characters may start a line.
    LineBreak { Strict = "auto" | "strict", Normal = "normal", Loose = "loose" }
    Overflow { Visible = "visible", Hidden = "hidden" | "clip" | "auto" | "scroll" }
    FlexDirection { Row = "row", RowReverse = "row-reverse", Column = "column", ColumnReverse = "column-reverse" }
    FlexWrap { NoWrap = "nowrap", Wrap = "wrap", Reverse = "wrap-reverse" }
    TableLayout { Auto = "auto", Fixed = "fixed" }
    /// Where a flex box puts its items, along its direction or across it.
    Packing {
        Normal = "normal" | "auto",
        Stretch = "stretch",
        Start = "start" | "flex-start" | "self-start" | "left",
        Baseline = "baseline",
        Center = "center",
        End = "end" | "flex-end" | "self-end" | "right",
        Between = "space-between",
        Around = "space-around",
        Evenly = "space-evenly",
    }
    ObjectFit { Fill = "fill", Contain = "contain" | "scale-down", Cover = "cover" }
    Bidi { Normal = "normal", Isolate = "embed" | "isolate" | "plaintext", Override = "bidi-override" | "isolate-override" }
    Align {
        Start = "start",
        End = "end",
        Left = "left",
        Right = "right",
        Center = "center" | "-webkit-center" | "-moz-center" | "middle",
        Justify = "justify",
    }
    /// Preformatted text wraps too, since a page cannot scroll.
    WhiteSpace { Normal = "normal", NoWrap = "nowrap", Pre = "pre" | "pre-wrap" | "break-spaces", PreLine = "pre-line" }
    Hyphens { Auto = "auto", Manual = "manual", None = "none" }
    Case { AsWritten = "none", Upper = "uppercase", Lower = "lowercase", Capitalize = "capitalize", FullWidth = "full-width" | "-epub-fullwidth" }
    Caps { Normal = "normal", Small = "small-caps" | "petite-caps", AllSmall = "all-small-caps" | "all-petite-caps" }
    Slant { Upright = "normal", Italic = "italic" | "oblique" }
    Visibility { Visible = "visible", Hidden = "hidden" | "collapse" }
    Break {
        Auto = "auto",
        Avoid = "avoid" | "avoid-page" | "avoid-column",
        Page = "always" | "page" | "left" | "right" | "recto" | "verso" | "column",
    }
    Stroke {
        None = "none" | "hidden",
        Solid = "solid" | "groove" | "ridge" | "inset" | "outset",
        Dashed = "dashed",
        Dotted = "dotted",
        Double = "double",
    }
    Sizing { Content = "content-box", Border = "border-box" }
    Grid { Separate = "separate", Collapse = "collapse" }
    MarkerPlace { Outside = "outside", Inside = "inside" }
    Numbering {
        Disc = "disc",
        None = "none",
        Circle = "circle",
        Square = "square",
        Decimal = "decimal" | "hebrew" | "armenian" | "georgian",
        Ideographic = "cjk-decimal" | "cjk-ideographic" | "japanese-informal" | "simp-chinese-informal",
        Hiragana = "hiragana",
        Katakana = "katakana",
        ArabicIndic = "arabic-indic",
        Persian = "persian",
        Devanagari = "devanagari",
        LeadingZero = "decimal-leading-zero",
        LowerRoman = "lower-roman",
        UpperRoman = "upper-roman",
        LowerAlpha = "lower-alpha" | "lower-latin",
        UpperAlpha = "upper-alpha" | "upper-latin",
        LowerGreek = "lower-greek",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum LineHeight {
    #[default]
    Normal,
    Ems(f32),
    Pixels(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum VerticalAlign {
    #[default]
    Baseline,
    Sub,
    Super,
    Top,
    Middle,
    Bottom,
    Raised(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Margin {
    /// Nobody set it, which leaves a paragraph's spacing to the house style.
    #[default]
    Unset,
    Auto,
    Length(Length),
}

impl Margin {
    pub fn of(self, whole: f32) -> f32 {
        match self {
            Self::Length(length) => length.of(whole),
            Self::Unset | Self::Auto => 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Border {
    pub width: f32,
    pub stroke: Stroke,
    pub paint: Paint,
}

impl Default for Border {
    fn default() -> Self {
        Self { width: 0.0, stroke: Stroke::None, paint: Paint::Current }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Decoration {
    pub under: bool,
    pub over: bool,
    pub through: bool,
}

/// The side of a line that underlines or emphasis marks are asked to go on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LineSide {
    /// For horizontal lines.
    pub under: bool,
    /// For vertical ones.
    pub side: Float,
}

impl LineSide {
    /// Whether it is the side that descenders hang on, which in a vertical line is the left.
    pub fn is_under(self, style: &TextStyle) -> bool {
        if style.is_vertical() { self.side == Float::Left } else { self.under }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Emphasis {
    pub mark: Option<char>,
    pub color: Option<Color>,
    pub line_side: LineSide,
}

impl FlexDirection {
    pub fn is_row(self) -> bool {
        matches!(self, Self::Row | Self::RowReverse)
    }
}

/// Which lines `text-indent` moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct IndentedLines {
    /// All but those that it would otherwise move.
    pub hanging: bool,
    /// The first after each forced break too.
    pub each_line: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Published {
    pub weight: u16,
    pub letter_spacing: f32,
}

/// The properties that children inherit.
#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub font: FontSpec,
    /// The font size that lengths in ems refer to.
    pub em: f32,
    /// The size that is printed: `em`, held to what is legible and fits the page.
    pub size: f32,
    pub line_height: LineHeight,
    /// The line height that is used, in whole pixels.
    pub pitch: f32,
    pub color: Color,
    /// What lies behind the text, as far as the publisher's backgrounds tell.
    pub backdrop: Color,
    /// The background of the enclosing inline boxes.
    pub highlight: Color,
    /// The borders above and below an enclosing inline box that has them at its sides too.
    pub outline: Option<Arc<[Border; 2]>>,
    /// That of all the enclosing boxes together. A fixed page fades each box as a whole instead.
    pub opacity: f32,
    pub shadow: Option<Arc<Shadow>>,
    /// Whether the children are items of a flex box or grid.
    pub holds_items: bool,
    /// Whether an enclosing box is positioned, and small enough for others to be pinned to it.
    pub has_anchor: bool,
    /// Whether this box or an enclosing one has a picture or a gradient behind it.
    pub is_over_art: bool,
    /// Whether an enclosing block is classed as code, though its white space may collapse.
    pub is_in_listing: bool,
    /// How far the enclosing inline boxes lift the baseline.
    pub rise: f32,
    pub decoration: Decoration,
    pub underline: LineSide,
    pub emphasis: Emphasis,
    pub letter_spacing: f32,
    /// What the cascade says of the weight and the letter spacing, to which the reader's are added.
    pub published: Published,
    pub word_spacing: f32,
    pub align: Align,
    pub align_last: Option<Align>,
    pub indent: Option<Length>,
    pub indented_lines: IndentedLines,
    pub direction: Direction,
    pub writing_mode: WritingMode,
    pub orientation: Orientation,
    pub combine: Combine,
    pub word_break: WordBreak,
    pub white_space: WhiteSpace,
    pub hyphens: Hyphens,
    pub visibility: Visibility,
    pub numbering: Numbering,
    pub marker_text: Option<Arc<str>>,
    pub marker_picture: Tokens,
    pub marker_place: MarkerPlace,
    pub grid: Grid,
    pub cell_spacing: f32,
    pub quotes: Option<Arc<[Token]>>,
    pub variables: Option<Arc<Variables>>,
}

impl TextStyle {
    pub fn new(font: FontSpec, size: f32) -> Self {
        Self {
            font,
            em: size,
            size,
            line_height: LineHeight::Normal,
            pitch: (size * 1.2).round(),
            color: Color::BLACK,
            backdrop: Color::WHITE,
            highlight: Color::CLEAR,
            outline: None,
            opacity: 1.0,
            shadow: None,
            holds_items: false,
            has_anchor: false,
            is_over_art: false,
            is_in_listing: false,
            rise: 0.0,
            decoration: Decoration::default(),
            underline: LineSide::default(),
            emphasis: Emphasis::default(),
            letter_spacing: 0.0,
            published: Published { weight: 400, letter_spacing: 0.0 },
            word_spacing: 0.0,
            align: Align::Start,
            align_last: None,
            indent: None,
            indented_lines: IndentedLines::default(),
            direction: Direction::Ltr,
            writing_mode: WritingMode::Horizontal,
            orientation: Orientation::Mixed,
            combine: Combine::None,
            word_break: WordBreak::Normal,
            white_space: WhiteSpace::Normal,
            hyphens: Hyphens::Auto,
            visibility: Visibility::Visible,
            numbering: Numbering::Disc,
            marker_text: None,
            marker_picture: None,
            marker_place: MarkerPlace::Outside,
            grid: Grid::Separate,
            cell_spacing: 0.0,
            quotes: None,
            variables: None,
        }
    }

    pub fn is_code(&self) -> bool {
        (self.white_space == WhiteSpace::Pre || self.is_in_listing) && self.font.families.generic == Generic::Mono
    }

    pub fn is_vertical(&self) -> bool {
        self.writing_mode != WritingMode::Horizontal
    }
}

/// The properties that belong to one box alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxStyle {
    pub display: Display,
    pub inner: Inner,
    pub rows: Rows,
    /// Whether a flex box or grid sizes and places it.
    pub is_item: bool,
    pub float: Float,
    pub clear: Clear,
    pub position: Position,
    pub inset: [Option<Length>; 4],
    pub margin: [Margin; 4],
    pub padding: [Length; 4],
    pub border: [Border; 4],
    pub radius: Length,
    pub background: Option<Paint>,
    pub sizing: Sizing,
    pub width: Option<Length>,
    pub min_width: Option<Length>,
    pub max_width: Option<Length>,
    pub height: Option<Length>,
    pub min_height: Option<Length>,
    pub max_height: Option<Length>,
    pub vertical_align: VerticalAlign,
    pub bidi: Bidi,
    pub break_before: Break,
    pub break_after: Break,
    pub break_inside: Break,
    /// Hidden when `clip` or `clip-path` leaves nothing to see.
    pub clip: Visibility,
    /// The lines that `initial-letter` asks a drop capital to span.
    pub initial_lines: Option<f32>,
    pub content: Option<Arc<[Token]>>,
    pub counter_reset: Option<Arc<[Token]>>,
    pub counter_increment: Option<Arc<[Token]>>,
    pub effects: Rare<Effects>,
    pub arrangement: Rare<Arrangement>,
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub text: TextStyle,
    pub own: BoxStyle,
}

impl Style {
    /// The style of a box that no element made.
    pub fn anonymous(text: &TextStyle) -> Self {
        Self { text: text.clone(), own: BoxStyle::default() }
    }

    pub fn background(&self) -> Color {
        self.own.background.map_or(Color::CLEAR, |paint| self.color(paint))
    }

    pub fn color(&self, paint: Paint) -> Color {
        paint.or(self.text.color).faded(self.text.opacity)
    }

    /// Whether a picture or a gradient lies behind it.
    pub fn has_art(&self) -> bool {
        self.own.effects.background_image.is_some() && self.text.visibility == Visibility::Visible
    }

    pub fn is_inline(&self) -> bool {
        matches!(self.own.display, Display::Inline | Display::InlineBlock) && self.is_in_flow()
    }

    pub fn is_in_flow(&self) -> bool {
        self.own.float == Float::None && self.own.position != Position::Absolute
    }

    /// Whether the box shows itself by a background, a border or a shadow.
    pub fn is_decorated(&self) -> bool {
        !self.background().is_clear()
            || self.own.border.iter().any(|border| border.width > 0.0)
            || self.has_art()
            || !self.own.effects.shadows.is_empty()
    }

    /// How far `position: relative` moves a box, across and down, in a containing block of this size.
    pub fn relative_offset(&self, [width, height]: [f32; 2]) -> [f32; 2] {
        let inset = |side: usize, whole| self.own.inset[side].map(|length| length.of(whole));
        let offset = |start, end, whole| inset(start, whole).or(inset(end, whole).map(|end| -end)).unwrap_or(0.0);
        if self.own.position == Position::Relative {
            [offset(LEFT, RIGHT, width), offset(TOP, BOTTOM, height)]
        } else {
            [0.0; 2]
        }
    }

    /// Border and padding on one side.
    pub fn edge(&self, side: usize, whole: f32) -> f32 {
        self.own.border[side].width + self.own.padding[side].of(whole).max(0.0)
    }
}
