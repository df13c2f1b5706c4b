//! The kinds of file that a book holds.

/// What a resource is, as far as a reader cares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MediaType {
    /// XHTML or HTML.
    Html,
    /// An SVG drawing.
    Svg,
    /// A JPEG, PNG, GIF, WebP, JPEG XL or AVIF picture.
    Raster,
    /// Text with no markup.
    PlainText,
    /// A style sheet.
    Css,
    /// EPUB 2's contents file.
    Ncx,
    /// Anything else.
    Other,
}

impl MediaType {
    /// Believes a declared type that it knows, and otherwise the file name.
    pub(crate) fn of(declared: &str, path: &str) -> Self {
        let declared = declared.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        match declared.as_str() {
            "application/xhtml+xml" | "text/html" | "text/x-oeb1-document" | "application/x-dtbook+xml" => Self::Html,
            "image/svg+xml" => Self::Svg,
            "image/jpeg" | "image/jpg" | "image/png" | "image/gif" | "image/webp" => Self::Raster,
            "image/jxl" | "image/avif" => Self::Raster,
            "text/css" => Self::Css,
            "application/x-dtbncx+xml" => Self::Ncx,
            _ => match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
                "xhtml" | "html" | "htm" | "xht" => Self::Html,
                "svg" => Self::Svg,
                "jpg" | "jpeg" | "jpe" | "jfif" | "png" | "apng" | "gif" | "webp" | "jxl" | "avif" => Self::Raster,
                "css" => Self::Css,
                "ncx" => Self::Ncx,
                "txt" => Self::PlainText,
                _ => Self::Other,
            },
        }
    }

    /// What the ending of a file's name says that it is.
    pub fn of_name(name: &str) -> Self {
        Self::of("", name)
    }

    /// Whether this is a picture, drawn or in pixels.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Raster)
    }

    pub(crate) fn can_be_shown(self) -> bool {
        self.is_picture() || matches!(self, Self::Html | Self::PlainText)
    }
}
