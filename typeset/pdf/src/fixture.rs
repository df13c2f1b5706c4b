//! Writes small PDFs, for the tests of any crate.

use std::fmt::Write;

/// The objects that every fixture starts with.
const CATALOGUE: usize = 1;
const PAGE_TREE: usize = 2;
const INFO: usize = 3;

/// Its pages can use Helvetica as `/F`.
pub struct PdfFixture {
    objects: Vec<String>,
    pages: Vec<usize>,
    catalogue: String,
    trailer: String,
}

impl PdfFixture {
    /// `info` is the entries of its information dictionary.
    pub fn new(info: &str) -> Self {
        let objects = vec![String::new(), String::new(), format!("<< {info} >>")];
        Self { objects, pages: Vec::new(), catalogue: String::new(), trailer: String::new() }
    }

    /// Adds an object, and gives a reference to it.
    pub fn object(&mut self, body: &str) -> String {
        self.objects.push(body.into());
        format!("{} 0 R", self.objects.len())
    }

    /// The reference that the object after this many more will have.
    pub fn ahead(&self, objects: usize) -> String {
        format!("{} 0 R", self.objects.len() + 1 + objects)
    }

    pub fn stream(&mut self, entries: &str, content: &str) -> String {
        self.object(&format!("<< {entries} /Length {} >>\nstream\n{content}\nendstream", content.len()))
    }

    /// `entries` may replace the page's `/Resources`.
    pub fn page(&mut self, [width, height]: [u32; 2], content: &str, entries: &str) -> String {
        let contents = self.stream("", content);
        self.pages.push(self.objects.len() + 1);
        let size = format!("/MediaBox [0 0 {width} {height}]");
        self.object(&format!("<< /Type /Page /Parent {PAGE_TREE} 0 R {size} /Contents {contents} {entries} >>"))
    }

    /// An A4 page with lines of 12-point text, 16 points apart, inside margins of 100 points.
    pub fn text_page(&mut self, lines: &[&str], entries: &str) -> String {
        let lines: String = lines.iter().flat_map(|line| ["(", line, ") Tj T* "]).collect();
        self.page([595, 842], &format!("BT /F 12 Tf 16 TL 100 730 Td {lines}ET"), entries)
    }

    pub fn add_to_catalogue(&mut self, entries: &str) {
        self.catalogue += entries;
    }

    /// Gives it the password "lantern". Its streams stay as they are, which the format allows.
    pub fn lock(&mut self) {
        // What the standard handler's fourth revision makes of that password, this owner's key and this id.
        let check = "3f882524dbf61a021a0557fc78aa3a07";
        let owner = "11".repeat(32);
        let id = "22".repeat(16);
        let filters = "/CF << /StdCF << /CFM /V2 /Length 16 >> >> /StmF /Identity /StrF /Identity";
        let keys = format!("/O <{owner}> /U <{check}{check}> /P -4");
        let handler = self.object(&format!("<< /Filter /Standard /V 4 /R 4 /Length 128 {filters} {keys} >>"));
        self.trailer = format!("/Encrypt {handler} /ID [<{id}> <{id}>]");
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let kids: String = self.pages.iter().flat_map(|page| [page.to_string(), " 0 R ".into()]).collect();
        let font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>";
        self.objects[CATALOGUE - 1] = format!("<< /Type /Catalog /Pages {PAGE_TREE} 0 R {} >>", self.catalogue);
        self.objects[PAGE_TREE - 1] =
            format!("<< /Type /Pages /Count {} /Kids [{kids}] /Resources << {font} >> >>", self.pages.len());
        let count = self.objects.len() + 1;
        let mut file = String::from("%PDF-1.7\n");
        let mut table = format!("xref\n0 {count}\n0000000000 65535 f \n");
        for (index, body) in self.objects.iter().enumerate() {
            let _cannot_fail = writeln!(table, "{:010} 00000 n ", file.len());
            let _cannot_fail = writeln!(file, "{} 0 obj\n{body}\nendobj", index + 1);
        }
        let trailer = format!("<< /Size {count} /Root {CATALOGUE} 0 R /Info {INFO} 0 R {} >>", self.trailer);
        format!("{file}{table}trailer\n{trailer}\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
    }
}
