//! What is on one page, apart from how it looks.

use serde::{Deserialize, Serialize};

use crate::{Area, PageText};

#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PageContents {
    pub text: PageText,
    pub links: Vec<Link>,
    /// Where bitmaps lie, from the lowest to the topmost.
    pub pictures: Vec<Area>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    pub area: Area,
    pub target: LinkTarget,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LinkTarget {
    Inside(Destination),
    /// An `http`, `https` or `mailto` address.
    Outside(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Destination {
    /// From 0.
    pub page: usize,
    /// The top left corner of what it leads to.
    pub point: [f32; 2],
}
