//! Brings a file's bytes to UTF-8.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-16, and drops a BOM. Bytes that are not UTF-8 stay, since a comment may hold any.
pub fn to_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    let (encoding, bom) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        // A script starts with ASCII, which gives away UTF-16 that has no BOM.
        [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    if encoding == UTF_8 {
        bytes.drain(..bom);
        return bytes;
    }
    encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned().into_bytes()
}
