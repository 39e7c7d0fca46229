/// Whether a cell will hold a tile of some group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// None of its candidates is in the group.
    Never,
    /// Some are, or the cell is in conflict.
    Maybe,
    /// All are.
    Always,
}

impl Presence {
    #[inline]
    pub(crate) fn of(some_inside: bool, some_outside: bool) -> Self {
        // Arithmetic, because a branch on a random tile is mispredicted.
        match 1 + u8::from(some_inside) - u8::from(some_outside) {
            0 => Self::Never,
            1 => Self::Maybe,
            _ => Self::Always,
        }
    }
}
