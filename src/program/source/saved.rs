//! The way between a file as it was saved and the text that a compiler gets.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::text::{Legacy, encoding_of};

pub struct Saved {
    pub bytes: Vec<u8>,
    encoding: &'static Encoding,
}

/// One byte of the text, and where it comes from.
pub struct TextByte {
    pub byte: u8,
    pub offset_in_file: usize,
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

    /// The text, which has no BOM and one LF for every line ending.
    pub fn text(&self) -> Vec<TextByte> {
        let mut text = Vec::with_capacity(self.bytes.len());
        let mut previous = 0;
        let mut push = |byte: u8, offset_in_file: usize| {
            let ends_crlf = previous == b'\r' && byte == b'\n';
            previous = byte;
            if !ends_crlf {
                text.push(TextByte { byte: if byte == b'\r' { b'\n' } else { byte }, offset_in_file });
            }
        };
        let bom_length = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        if self.is_utf16() {
            let (decoded, _) = self.encoding.decode_without_bom_handling(&self.bytes[bom_length..]);
            let mut offset = bom_length;
            for character in decoded.chars() {
                for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                    push(byte, offset);
                }
                offset += 2 * character.len_utf16();
            }
        } else {
            for (offset, &byte) in self.bytes.iter().enumerate().skip(bom_length) {
                push(byte, offset);
            }
        }
        text
    }

    /// Gives new text the file's own encoding, and the ending of the file's first line.
    pub fn encoder(&self) -> impl Fn(&[u8]) -> Vec<u8> {
        let ending = self.first_line_ending();
        move |text| {
            let text = text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(ending.as_bytes());
            if !self.is_utf16() {
                return text;
            }
            let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            String::from_utf8_lossy(&text).encode_utf16().flat_map(to_bytes).collect()
        }
    }

    fn first_line_ending(&self) -> &'static str {
        let (decoded, ..) = self.encoding.decode(&self.bytes);
        let from_ending = decoded.trim_start_matches(|character| character != '\r' && character != '\n');
        ["\r\n", "\r"].into_iter().find(|ending| from_ending.starts_with(ending)).unwrap_or("\n")
    }
}
