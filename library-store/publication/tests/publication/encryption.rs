//! Obfuscated fonts open, and locked chapters do not.

use octavo_publication::ReadError;
use octavo_publication::fixture::Files;

use crate::lantern::*;

const IDPF: &str = "http://www.idpf.org/2008/embedding";
const ADOBE: &str = "http://ns.adobe.com/pdf/enc#RC";
const AES: &str = "http://www.w3.org/2001/04/xmlenc#aes128-cbc";
const FONT: &str = "OPS/my face.otf";

fn font() -> Vec<u8> {
    b"OTTO".iter().copied().chain((0..2000).map(|index| index as u8)).collect()
}

fn masked(key: &[u8], length: usize) -> Vec<u8> {
    font().iter().enumerate().map(|(at, byte)| if at < length { byte ^ key[at % key.len()] } else { *byte }).collect()
}

fn listing(files: Files, algorithm: &str, path: &str) -> Files {
    let xml = format!(
        "<encryption><enc:EncryptedData><enc:EncryptionMethod Algorithm='{algorithm}'/><enc:CipherData>
         <enc:CipherReference URI='{}'/></enc:CipherData></enc:EncryptedData></encryption>",
        path.replace(' ', "%20")
    );
    files.set("META-INF/encryption.xml", xml)
}

fn read_font(files: Files, algorithm: &str) -> Result<Vec<u8>, ReadError> {
    let book = listing(files, algorithm, FONT).open();
    assert_whole(&book);
    book.read(&book.resolve(first_href(&book), "my%20face.otf").unwrap())
}

#[test]
fn idpf_obfuscation_is_keyed_by_the_identifier_without_its_spaces() {
    let key = sha1_smol::Sha1::from("urn:one:two").digest().bytes();
    let files = files().replace(OPF, "urn:fixture", "\n urn:one: two\t").set(FONT, masked(&key, 1040));
    assert_eq!(read_font(files, IDPF).unwrap(), font());
}

#[test]
fn adobe_obfuscation_is_keyed_by_whichever_identifier_is_a_uuid() {
    let uuid = "<dc:identifier>urn:uuid:00010203-0405-0607-0809-0a0b0c0d0e0f</dc:identifier></metadata>";
    let files = files().replace(OPF, "</metadata>", uuid).set(FONT, masked(&Vec::from_iter(0..16), 1024));
    assert_eq!(read_font(files, ADOBE).unwrap(), font());
}

#[test]
fn a_font_listed_as_obfuscated_but_stored_plain_is_left_alone() {
    assert_eq!(read_font(files().set(FONT, font()), IDPF).unwrap(), font());
}

#[test]
fn a_locked_font_costs_only_itself() {
    assert!(matches!(read_font(files().set(FONT, masked(&[7], 2000)), AES), Err(ReadError::Encrypted { .. })));
}

#[test]
fn a_locked_chapter_is_refused_as_drm() {
    assert!(refusal(listing(files().set(NIGHT, masked(&[7], 2000)), AES, NIGHT).bytes()).contains("DRM"));
}

#[test]
fn a_licence_file_and_unreadable_chapters_are_drm_even_with_no_listing() {
    for licence in ["rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl"] {
        let licensed = files().set(licence, "<rights/>");
        assert_sound(&licensed.open());
        assert!(refusal(licensed.set(NIGHT, masked(&[7], 2000)).bytes()).contains("DRM"));
    }
}

#[test]
fn a_listing_left_behind_on_plain_chapters_is_ignored() {
    assert_sound(&listing(files(), AES, NIGHT).open());
}
