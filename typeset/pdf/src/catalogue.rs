//! What is known of a PDF as soon as it is open.

use serde::{Deserialize, Serialize};

/// Every string is one line, free of control characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// `None` if it has none, or only one that its word processor made up.
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub subject: Option<String>,
    pub keywords: Vec<String>,
    pub language: Option<String>,
    /// Whether it asks for its pages to run from right to left.
    pub is_right_to_left: bool,
    /// Whether it asks for its first page to face its second.
    pub pairs_first_page: bool,
    /// The width and height of each page. Never empty.
    pub sizes: Vec<[f32; 2]>,
    /// The number that is printed on each page, or nothing if it does not say.
    pub labels: Vec<String>,
    pub outline: Vec<OutlineEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OutlineEntry {
    pub label: String,
    /// 0 at the top level, and at most one more than the entry before.
    pub depth: usize,
    /// From 0.
    pub page: usize,
}
