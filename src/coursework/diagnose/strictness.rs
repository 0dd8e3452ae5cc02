//! How much of a reply counts when its format is compared.

use super::blocks::lines;
use crate::base::text::without_escapes;
use crate::coursework::suite::Step;
use crate::transcript::CLEAR;
use crate::transcript::compare::screen_form;

/// So many newlines in a row scroll a console clear.
const SCROLL: [u8; 15] = [b'\n'; 15];

const BELL: u8 = 0x07;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Bytes,
    /// This ignores what `--compare screen` does.
    Screen,
    /// This is the rubric's. It also ignores the way of clearing, colours, and whatever a clear wipes out.
    Marking,
}

/// Reply `at`, without what this strictness ignores.
pub fn shown(replies: &[&[u8]], at: usize, step: Step, strictness: Strictness) -> Vec<u8> {
    let reply = replies[at];
    let is_goodbye = matches!(step, Step::Goodbye(_));
    match strictness {
        Strictness::Bytes => reply.to_vec(),
        Strictness::Screen => {
            let mut text = screen_form(reply);
            if is_goodbye {
                text.pop_if(|byte| *byte == b'\n');
            } else if matches!(replies.get(at + 1), Some([b'\n' | b'\r', ..])) {
                // The next reply ends this one's last line, so the spaces at its end cannot be seen.
                text.truncate(text.trim_ascii_end().len());
            }
            text
        }
        Strictness::Marking => {
            let mut text = as_displayed(reply, step);
            if is_goodbye {
                text.truncate(text.trim_ascii_end().len());
            }
            text
        }
    }
}

/// The reply with spaces for its tabs, and without its bells.
fn without_tabs(reply: Vec<u8>) -> Vec<u8> {
    if memchr::memchr2(b'\t', BELL, &reply).is_none() {
        return reply;
    }
    let mut text = Vec::with_capacity(reply.len());
    for line in lines(&reply) {
        let start = text.len();
        for &byte in line {
            match byte {
                b'\t' => text.resize(start + (text.len() - start) / 8 * 8 + 8, b' '),
                BELL => {}
                _ => text.push(byte),
            }
        }
    }
    text
}

/// What a console shows of a reply, from its last clear on. Scrolling the console clear counts as a clear.
fn as_displayed(reply: &[u8], step: Step) -> Vec<u8> {
    let mut text = without_tabs(without_escapes(reply));
    if text.contains(&b'\n') {
        text = screen_form(&text);
    }
    if let Some(scroll) = memchr::memmem::find(&text, &SCROLL) {
        let length = text[scroll..].iter().take_while(|&&byte| byte == b'\n').count();
        // A screen starts with two newlines of its own, which cannot be told from the rest.
        let clear: &[u8] = if step == Step::Opening { b"\x0c" } else { b"\x0c\n\n" };
        text.splice(scroll..scroll + length, clear.iter().copied());
    }
    let start = match text.iter().rposition(|&byte| byte == CLEAR) {
        // A program is free to clear the console before its welcome.
        Some(clear) if step == Step::Opening => clear + 1,
        Some(clear) => clear,
        None => 0,
    };
    text.split_off(start)
}
