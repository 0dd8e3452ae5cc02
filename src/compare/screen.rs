//! Reduces output to what a screen would show.

/// `bytes` with LF for every line ending, and no spaces before one.
pub fn screen_form(bytes: &[u8]) -> Vec<u8> {
    // Among LFs a lone CR moves the cursor, which shows. It ends lines only in a file that has no LF.
    let newline = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut form = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == newline) {
        match line.strip_suffix(&[newline]) {
            Some(text) => {
                let end = text.iter().rposition(|byte| !matches!(byte, b' ' | b'\r')).map_or(0, |last| last + 1);
                form.extend_from_slice(&text[..end]);
                form.push(b'\n');
            }
            None => form.extend_from_slice(line),
        }
    }
    form
}

/// `bytes` without ANSI control sequences, such as colours.
pub fn without_escapes(mut bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(bytes.len());
    while let Some(start) = memchr::memmem::find(bytes, b"\x1b[") {
        plain.extend_from_slice(&bytes[..start]);
        let sequence = &bytes[start + 2..];
        let parameters = sequence.iter().take_while(|byte| (0x20..0x40).contains(*byte)).count();
        bytes = sequence.get(parameters + 1..).unwrap_or_default();
    }
    plain.extend_from_slice(bytes);
    plain
}
