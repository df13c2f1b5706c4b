//! Where an entry of the outline or a link leads.

use std::cell::OnceCell;
use std::collections::HashMap;

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, ObjectIdentifier};
use hayro::kurbo::Point;

use super::trees;
use crate::Destination;

pub struct Destinations<'a> {
    pdf: &'a Pdf,
    pages: OnceCell<HashMap<ObjectIdentifier, usize>>,
    named: OnceCell<HashMap<Vec<u8>, MaybeRef<Object<'a>>>>,
}

impl<'a> Destinations<'a> {
    pub fn new(pdf: &'a Pdf) -> Self {
        Self { pdf, pages: OnceCell::new(), named: OnceCell::new() }
    }

    /// That of an outline item or an annotation, which has it either itself or in a `GoTo` action.
    pub fn of(&self, item: &Dict<'a>) -> Option<Destination> {
        let action = || item.get::<Dict>("A").filter(|action| action.get::<Name>("S").as_deref() == Some(b"GoTo"));
        let stated = match item.get::<Object>("Dest").or_else(|| action()?.get("D"))? {
            Object::Name(name) => self.named(&name)?,
            Object::String(name) => self.named(&name)?,
            other => other,
        };
        match stated {
            Object::Dict(wrapper) => self.explicit(&wrapper.get("D")?),
            other => self.explicit(&other.into_array()?),
        }
    }

    fn named(&self, name: &[u8]) -> Option<Object<'a>> {
        let xref = self.pdf.xref();
        let named = self.named.get_or_init(|| {
            let root = trees::root(xref);
            let tree = root.get::<Dict>("Names").and_then(|names| names.get("Dests")).unwrap_or_default();
            let entries = trees::entries(tree, "Names", xref).into_iter();
            let mut named: HashMap<_, _> =
                entries.filter_map(|(key, value)| Some((key.into_string()?.to_vec(), value))).collect();
            named.extend(root.get::<Dict>("Dests").unwrap_or_default().entries().map(|(key, to)| (key.to_vec(), to)));
            named
        });
        match named.get(name)? {
            MaybeRef::Ref(reference) => xref.get((*reference).into()),
            MaybeRef::NotRef(object) => Some(object.clone()),
        }
    }

    /// A page, a way of fitting it to the window, and that way's numbers.
    fn explicit(&self, array: &Array<'a>) -> Option<Destination> {
        let mut items = array.raw_iter();
        let index = match items.next()? {
            MaybeRef::Ref(reference) => *self.page_indices().get(&reference.into())?,
            MaybeRef::NotRef(number) => usize::try_from(number.into_i32()?).ok()?,
        };
        let page = self.pdf.pages().get(index)?;
        let mut items = items.map(|item| trees::resolve(item, self.pdf.xref()));
        let fit = items.next().flatten().and_then(Object::into_name);
        let [first, second, _, fourth] = std::array::from_fn(|_| items.next()??.into_f32().map(f64::from));
        let (left, top) = match fit.as_deref() {
            Some(b"XYZ") => (first, second),
            Some(b"FitH" | b"FitBH") => (None, first),
            Some(b"FitR") => (first, fourth),
            _ => (None, None),
        };
        let whole = page.intersected_crop_box();
        let corner = Point::new(left.unwrap_or(whole.x0), top.unwrap_or(whole.y1));
        let shown = if top.is_some() { page.initial_transform(true).to_kurbo() * corner } else { Point::ZERO };
        Some(Destination { page: index, point: [shown.x as f32, shown.y as f32] })
    }

    fn page_indices(&self) -> &HashMap<ObjectIdentifier, usize> {
        let pages = self.pdf.pages().iter().enumerate();
        self.pages.get_or_init(|| pages.filter_map(|(index, page)| Some((page.raw().obj_id()?, index))).collect())
    }
}
