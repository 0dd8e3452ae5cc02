//! The way between a file as it was saved and the text that a compiler gets.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::text::{Legacy, encoding_of};

pub struct Saved {
    pub bytes: Vec<u8>,
    encoding: &'static Encoding,
}

impl Saved {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { encoding: encoding_of(&bytes, Legacy::Gbk), bytes }
    }

    fn is_utf16(&self) -> bool {
        [UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    /// UTF-16 becomes UTF-8, and other encodings stay, since a program prints its strings' very bytes.
    pub fn text_encoding(&self) -> &'static Encoding {
        if self.is_utf16() { UTF_8 } else { self.encoding }
    }

    /// Each byte of the text, with the offset in the file that it comes from. Every line ending becomes one LF.
    pub fn text(&self) -> Vec<(u8, usize)> {
        let mut at = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let mut text: Vec<_> = self.bytes.iter().copied().zip(0..).skip(at).collect();
        if self.is_utf16() {
            text.clear();
            for c in self.encoding.decode_without_bom_handling(&self.bytes[at..]).0.chars() {
                text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| (byte, at)));
                at += 2 * c.len_utf16();
            }
        }
        let mut last = 0;
        text.retain(|&(byte, _)| (std::mem::replace(&mut last, byte), byte) != (b'\r', b'\n'));
        text.into_iter().map(|(byte, origin)| (if byte == b'\r' { b'\n' } else { byte }, origin)).collect()
    }

    /// Gives new text the file's own encoding, and the ending of the file's first line.
    pub fn encoder(&self) -> impl Fn(&[u8]) -> Vec<u8> {
        let decoded = self.encoding.decode(&self.bytes).0;
        let rest = decoded.trim_start_matches(|c| c != '\r' && c != '\n');
        let ending = ["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n");
        move |text| {
            let text = text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(ending.as_bytes());
            let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            match self.is_utf16() {
                true => String::from_utf8_lossy(&text).encode_utf16().flat_map(to_bytes).collect(),
                false => text,
            }
        }
    }
}
