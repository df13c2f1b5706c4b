//! SVG through resvg. This runs in the sandbox, and has only what its host gives it.

use std::io::Cursor;
use std::sync::{Arc, Mutex};

use fontdb::{Database, FaceInfo, ID, Source};
use image::{ImageFormat, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Options, Tree};
use rustc_hash::FxHashMap;

use super::View;
use super::bitmap::{self, Codec, unweighted};
use super::error::{PictureError, damaged};
use super::message::{Question, pack, unpack, unpack_owned};
use super::sandbox::Host;
use super::svg_letters::{self, LetterBox};
use crate::cache::lock;
use crate::fonts::Generic;

/// Parsing and drawing recurse over the elements, so deeper drawings are refused.
const MAX_DEPTH: u32 = 64;

pub(super) fn draw(
    bytes: &[u8],
    View { whole, corner, size }: View,
    host: &dyn Host,
) -> Result<RgbaImage, PictureError> {
    let tree = parse(bytes, host)?;
    let mut pixmap = Pixmap::new(size[0], size[1]).ok_or(PictureError::TooLarge)?;
    let transform = fit(&tree, whole.map(|side| side as f32)).post_translate(-(corner[0] as f32), -(corner[1] as f32));
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    RgbaImage::from_raw(size[0], size[1], pixmap.take()).map(unweighted).ok_or(PictureError::TooLarge)
}

/// Where `words` stand in a drawing that is fitted to a box of some height over its width.
pub(super) fn letters(
    bytes: &[u8],
    aspect: f32,
    words: &str,
    host: &dyn Host,
) -> Result<Vec<Vec<LetterBox>>, PictureError> {
    let tree = parse(bytes, host)?;
    Ok(svg_letters::find(&tree, fit(&tree, [1.0, aspect]).post_scale(1.0, 1.0 / aspect), words))
}

/// Makes a drawing as large as a box lets it be, in the middle of that.
fn fit(tree: &Tree, [width, height]: [f32; 2]) -> Transform {
    let size = tree.size();
    let scale = (width / size.width()).min(height / size.height());
    Transform::from_scale(scale, scale)
        .post_translate((width - scale * size.width()) / 2.0, (height - scale * size.height()) / 2.0)
}

fn parse(bytes: &[u8], host: &dyn Host) -> Result<Tree, PictureError> {
    let loader = Loader {
        host,
        numbers: Mutex::default(),
        files: Mutex::default(),
        pictures: Mutex::default(),
        faces: Mutex::default(),
    };
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, options| loader.embed(bytes, options)),
        resolve_string: Box::new(|reference, options| loader.link(reference, options)),
    };
    let font_resolver = FontResolver {
        select_font: Box::new(|font, database| loader.face(face_for(font), database)),
        select_fallback: Box::new(|character, tried, database| {
            loader.face(Question::FaceWith(character), database).filter(|id| !tried.contains(id))
        }),
    };
    let options =
        Options { max_depth: MAX_DEPTH, font_size: 16.0, image_href_resolver, font_resolver, ..Options::default() };
    Tree::from_str(&String::from_utf8_lossy(bytes), &options).map_err(damaged)
}

/// Fetches each file and face once, however often the drawing uses it.
struct Loader<'a> {
    host: &'a dyn Host,
    numbers: Mutex<FxHashMap<Question, Option<usize>>>,
    /// By the host's number.
    files: Mutex<FxHashMap<usize, Option<ImageKind>>>,
    /// By content, for a `data:` URL is decoded afresh at each use.
    pictures: Mutex<FxHashMap<Arc<Vec<u8>>, Option<ImageKind>>>,
    faces: Mutex<FxHashMap<usize, Option<FaceInfo>>>,
}

impl Loader<'_> {
    fn link(&self, reference: &str, options: &Options) -> Option<ImageKind> {
        let number = self.number(Question::File { reference: reference.into() })?;
        if let Some(known) = lock(&self.files).get(&number) {
            return known.clone();
        }
        let picture = self.content(number).and_then(|(_, bytes)| self.embed(Arc::new(bytes), options));
        lock(&self.files).insert(number, picture.clone());
        picture
    }

    fn embed(&self, bytes: Arc<Vec<u8>>, options: &Options) -> Option<ImageKind> {
        if let Some(known) = lock(&self.pictures).get(&bytes) {
            return known.clone();
        }
        self.host.allow_memory(bytes.len() as u64);
        let picture = self.read(bytes.clone(), options);
        lock(&self.pictures).insert(bytes, picture.clone());
        picture
    }

    /// A picture within a drawing. A drawing within one can name no further files, so there are no loops.
    fn read(&self, bytes: Arc<Vec<u8>>, options: &Options) -> Option<ImageKind> {
        let Some(codec) = Codec::of(&bytes) else {
            return Tree::from_data_nested(&bytes, options).ok().map(ImageKind::SVG);
        };
        self.host.allow_memory(bitmap::size(&bytes).ok()?.pixels() * codec.bytes_per_pixel());
        match codec {
            Codec::Common(ImageFormat::Jpeg) => Some(ImageKind::JPEG(bytes)),
            Codec::Common(ImageFormat::Png) => Some(ImageKind::PNG(bytes)),
            Codec::Common(ImageFormat::Gif) => Some(ImageKind::GIF(bytes)),
            Codec::Common(ImageFormat::WebP) => Some(ImageKind::WEBP(bytes)),
            Codec::Common(_) => None,
            // resvg knows neither, and takes no bare pixels.
            Codec::Avif | Codec::JpegXl => {
                let mut png = Cursor::new(Vec::new());
                bitmap::decode(&bytes).ok()?.write_to(&mut png, ImageFormat::Png).ok()?;
                Some(ImageKind::PNG(Arc::new(png.into_inner())))
            }
        }
    }

    /// A face's id in a drawing's database. A drawing within a drawing has a database of its own.
    fn face(&self, question: Question, database: &mut Arc<Database>) -> Option<ID> {
        let number = self.number(question)?;
        let mut faces = lock(&self.faces);
        let info = faces.entry(number).or_insert_with(|| self.describe(number)).as_ref()?;
        let entered = database.faces().find(|other| other.post_script_name == info.post_script_name);
        Some(entered.map(|other| other.id).unwrap_or_else(|| Arc::make_mut(database).push_face_info(info.clone())))
    }

    /// The face has been chosen already, so resvg needs only its bytes, and a name that tells it from the others.
    fn describe(&self, number: usize) -> Option<FaceInfo> {
        let (index, bytes) = self.content(number)?;
        self.host.allow_memory(bytes.len() as u64);
        Some(FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new(bytes)),
            index,
            families: Vec::new(),
            post_script_name: number.to_string(),
            style: fontdb::Style::Normal,
            weight: fontdb::Weight::NORMAL,
            stretch: fontdb::Stretch::Normal,
            monospaced: false,
        })
    }

    fn number(&self, question: Question) -> Option<usize> {
        *lock(&self.numbers).entry(question).or_insert_with_key(|question| {
            unpack(&self.host.ask(&pack(question, Vec::new()))).map(|(number, _)| number)
        })
    }

    /// The bytes of a file, and the index of a face in it.
    fn content(&self, number: usize) -> Option<(u32, Vec<u8>)> {
        unpack_owned(self.host.ask(&pack(&Question::Content(number), Vec::new())))
    }
}

fn face_for(font: &usvg::Font) -> Question {
    let generic = font.families().iter().find_map(|family| Generic::of(&family.to_string().to_lowercase()));
    Question::Face {
        generic: generic.unwrap_or_default(),
        weight: font.weight(),
        italic: font.style() != usvg::FontStyle::Normal,
    }
}
