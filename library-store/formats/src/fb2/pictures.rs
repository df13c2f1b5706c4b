//! A FictionBook's pictures, which are decoded when they are shown.

use std::collections::HashMap;

use data_url::forgiving_base64;
use octavo_publication::{Assembly, Href, Node, Unread};

/// By their ids, in lower case.
pub(super) struct Pictures(HashMap<String, Href>);

pub(super) fn add<'a>(binaries: impl Iterator<Item = Node<'a>>, book: &mut Assembly) -> Pictures {
    let mut pictures = HashMap::new();
    for (number, binary) in binaries.enumerate() {
        let Some(id) = binary.any_attribute("id") else { continue };
        let ending = match binary.any_attribute("content-type").unwrap_or_default() {
            kind if kind.contains("svg") => "svg",
            kind if kind.contains("png") => "png",
            _ => "jpg",
        };
        let encoded = binary.first_child().and_then(Node::text).unwrap_or_default().to_owned();
        let size = encoded.len() as u64 * 3 / 4;
        let href = book.add_lazy_file(&format!("picture-{number}.{ending}"), size, move || decode(&encoded));
        pictures.entry(id.trim().to_lowercase()).or_insert(href);
    }
    Pictures(pictures)
}

impl Pictures {
    pub(super) fn shown_by(&self, image: Node) -> Option<&Href> {
        self.0.get(&image.any_attribute("href")?.trim().trim_start_matches('#').to_lowercase())
    }
}

/// Puts up with stray characters, wrong padding and a cut end.
fn decode(encoded: &str) -> Result<Vec<u8>, Unread> {
    let mut digits: Vec<u8> =
        encoded.bytes().filter(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)).collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    forgiving_base64::decode_to_vec(&digits).map_err(|_| Unread::Damaged("it is not Base64".to_owned()))
}
