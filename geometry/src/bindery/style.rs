//! The ways to bind a book, and their measures.

/// How a book is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Boards that overhang, a grooved hinge, a rounded spine, headbands and a ribbon.
    Cloth,
    /// As `Cloth`, with a fuller spine and raised bands.
    Leather,
    /// A card cover, cut flush, that flexes as it opens.
    Paperback,
    /// One folded sheaf, with two staples.
    Pamphlet,
    /// Thick leaves with round corners.
    Board,
}

/// In page widths, unless said otherwise.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    /// The thickness of the case.
    pub board: f32,
    /// How far it overhangs the pages.
    pub square: f32,
    /// The width of the groove between spine and board, if there is one.
    pub hinge: f32,
    /// How far the block's back is rounded, and the length of the handles of the spine's curve, as shares of the
    /// block's thickness.
    pub rounding: f32,
    pub bulge: f32,
    /// The radius of the boards' corners.
    pub corner: f32,
    /// How far the fore-edge of a swinging cover lags.
    pub flex: f32,
}

impl Style {
    /// Where a leather spine's bands are, from 0 at the head to 1 at the tail.
    pub const BANDS: [f32; 3] = [0.085, 0.665, 0.925];
    /// How many times as long as the gutter the bow of an open page's head is.
    pub const BOW_LENGTH: f32 = 3.6;

    /// How far the head of an open page is below its level, `along` from the spine. The tail has its like. All three
    /// are in page widths.
    pub fn bow(gutter: f32, along: f32) -> f32 {
        0.15 * gutter * (1.0 - along / (Self::BOW_LENGTH * gutter)).max(0.0).powi(2)
    }

    /// Whether it has stiff boards that overhang, headbands and a ribbon.
    pub fn is_cased(self) -> bool {
        matches!(self, Self::Cloth | Self::Leather)
    }

    /// The radius of the pages' outer corners, in page widths.
    pub fn page_corner(self) -> f32 {
        if self == Self::Board { 0.045 } else { 0.0 }
    }

    /// The page height that gives the front board the proportions `height_over_width`, in page widths.
    pub fn height_for_cover(self, height_over_width: f32) -> f32 {
        let Measures { square, hinge, .. } = self.measures();
        height_over_width * (1.0 - hinge + square) - 2.0 * square
    }

    pub(super) fn measures(self) -> Measures {
        let cloth =
            Measures { board: 0.016, square: 0.022, hinge: 0.05, rounding: 0.1, bulge: 0.24, corner: 0.01, flex: 0.0 };
        let card =
            Measures { board: 0.004, square: 0.003, hinge: 0.0, rounding: 0.0, bulge: 0.05, corner: 0.004, flex: 0.3 };
        match self {
            Self::Cloth => cloth,
            Self::Leather => Measures { board: 0.019, hinge: 0.04, bulge: 0.34, corner: 0.016, ..cloth },
            Self::Paperback => card,
            Self::Pamphlet => Measures { bulge: 0.55, flex: 0.4, ..card },
            Self::Board => Measures { board: 0.014, bulge: 0.12, corner: 0.048, flex: 0.0, ..card },
        }
    }
}
