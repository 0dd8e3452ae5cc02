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
