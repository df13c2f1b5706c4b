//! The links on a page. Actions other than going to a page or to a web address are passed over.

use hayro::hayro_interpret::{RectExt, TransformExt};
use hayro::hayro_syntax::object::{self, Array, Dict, Name, Rect};
use hayro::hayro_syntax::page::Page;

use super::destinations::Destinations;
use super::strings;
use crate::{Link, LinkTarget};

const MOST_LINKS: usize = 2000;

pub fn on<'a>(page: &Page<'a>, destinations: &Destinations<'a>) -> Vec<Link> {
    let to_page = page.initial_transform(true).to_kurbo();
    let annotations = page.raw().get::<Array>("Annots").into_iter().flat_map(|all| all.iter::<Dict>());
    let link = |annotation: Dict<'a>| {
        annotation.get::<Name>("Subtype").filter(|kind| &**kind == b"Link")?;
        let area = to_page.transform_rect_bbox(annotation.get::<Rect>("Rect")?.to_kurbo());
        let inside = destinations.of(&annotation).map(LinkTarget::Inside);
        let target = inside.or_else(|| address(&annotation).map(LinkTarget::Outside))?;
        area.is_finite().then_some(Link { area: area.into(), target })
    };
    annotations.filter_map(link).take(MOST_LINKS).collect()
}

fn address(annotation: &Dict) -> Option<String> {
    let action = annotation.get::<Dict>("A").filter(|action| action.get::<Name>("S").as_deref() == Some(b"URI"))?;
    let address = strings::decode(&action.get::<object::String>("URI")?).trim().replace(char::is_control, "");
    if address.starts_with("www.") {
        return Some(format!("http://{address}"));
    }
    let (scheme, _) = address.split_once(':')?;
    ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known)).then_some(address)
}
