//! Groups of properties that few elements set, kept out of line so that the others do not pay for them.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use super::computed::{FlexDirection, FlexWrap, ObjectFit, Overflow, Packing, TableLayout};
use crate::css::{Length, Paint, Token};

/// A value that is read only once the box has a size. Its lengths are already in device pixels.
pub(crate) type Tokens = Option<Arc<[Token]>>;

/// Reads as the initial values until one is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rare<T>(Option<Arc<T>>);

pub(crate) trait Initial: Clone + Default + 'static {
    fn initial() -> &'static Self;
}

/// How a box is painted, beyond its colour and borders.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub z_index: i32,
    /// One less the opacity.
    pub transparency: f32,
    pub overflow: Overflow,
    pub fit: ObjectFit,
    pub transform: Tokens,
    pub origin: Tokens,
    pub background_image: Tokens,
    pub background_size: Tokens,
    pub background_position: Tokens,
    pub background_repeat: Tokens,
    /// The topmost first.
    pub shadows: Vec<Shadow>,
    /// A `mask` or `border-image`, which is not drawn.
    pub undrawn_picture: Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shadow {
    pub offset: [f32; 2],
    pub blur: f32,
    pub spread: f32,
    pub paint: Paint,
    pub is_inset: bool,
}

/// How a flex box, grid or table arranges its parts, and what a part asks of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    pub direction: FlexDirection,
    pub wrap: FlexWrap,
    pub justify: Packing,
    pub align: Packing,
    pub align_content: Packing,
    pub justify_items: Packing,
    pub align_self: Packing,
    pub justify_self: Packing,
    pub column_gap: Length,
    pub row_gap: Length,
    pub grow: f32,
    pub shrink: Option<f32>,
    pub basis: Option<Length>,
    pub order: i32,
    pub columns: Tokens,
    pub rows: Tokens,
    pub areas: Tokens,
    pub auto_columns: Tokens,
    pub auto_rows: Tokens,
    pub auto_flow: Tokens,
    pub column_start: Tokens,
    pub column_end: Tokens,
    pub row_start: Tokens,
    pub row_end: Tokens,
    /// Width over height.
    pub aspect_ratio: Option<f32>,
    pub table_layout: TableLayout,
}

impl Initial for Effects {
    fn initial() -> &'static Self {
        static INITIAL: LazyLock<Effects> = LazyLock::new(Effects::default);
        &INITIAL
    }
}

impl Initial for Arrangement {
    fn initial() -> &'static Self {
        static INITIAL: LazyLock<Arrangement> = LazyLock::new(Arrangement::default);
        &INITIAL
    }
}

impl<T: Initial> Deref for Rare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or_else(|| T::initial())
    }
}

impl<T: Initial> DerefMut for Rare<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}
