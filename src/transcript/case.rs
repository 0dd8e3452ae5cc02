//! What every check comes down to.

/// One input, and the bytes that must be printed for it.
#[derive(Clone)]
pub struct Case {
    /// The path of its files without their ending, as inert text, such as `wins/row`.
    pub name: String,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}
