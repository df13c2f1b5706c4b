//! The boxes that AVIF and JPEG XL files are made of: a length, a kind of four letters, and content.

/// Each box of `bytes`, as its kind and content. One that is cut short has what there is of it.
pub(super) fn boxes(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> + Clone {
    std::iter::from_fn(move || {
        let mut fields = Fields(bytes);
        let length = fields.number(4)?;
        let kind = fields.bytes(4)?;
        let content_length = match length {
            0 => u64::MAX,
            1 => fields.number(8)?.checked_sub(16)?,
            _ => length.checked_sub(8)?,
        };
        let content = fields.bytes(content_length.min(fields.0.len() as u64) as usize)?;
        bytes = fields.0;
        Some((kind, content))
    })
}

/// The content of the first box of a kind.
pub(super) fn find<'a>(bytes: &'a [u8], kind: &[u8]) -> Option<&'a [u8]> {
    boxes(bytes).find(|(own, _)| *own == kind).map(|(_, content)| content)
}

/// What is left to read of a box's content.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// A big-endian number of `count` bytes.
    pub fn number(&mut self, count: usize) -> Option<u64> {
        Some(self.bytes(count)?.iter().fold(0, |number, byte| number << 8 | u64::from(*byte)))
    }

    /// The version and the flags that most boxes start with.
    pub fn version_and_flags(&mut self) -> Option<(u64, u64)> {
        Some((self.number(1)?, self.number(3)?))
    }
}
