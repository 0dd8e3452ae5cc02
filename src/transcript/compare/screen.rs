//! Reduces output to what a screen would show.

/// `bytes` with LF for every line ending, and no spaces before one.
pub fn screen_form(bytes: &[u8]) -> Vec<u8> {
    // Among LFs a lone CR moves the cursor, which shows. It ends lines only in a file that has no LF.
    let newline = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut form = Vec::with_capacity(bytes.len());
    let mut from = 0;
    for end in memchr::memchr_iter(newline, bytes) {
        let line = &bytes[from..end];
        let length = line.iter().rposition(|byte| !matches!(byte, b' ' | b'\r')).map_or(0, |last| last + 1);
        form.extend_from_slice(&line[..length]);
        form.push(b'\n');
        from = end + 1;
    }
    form.extend_from_slice(&bytes[from..]);
    form
}
