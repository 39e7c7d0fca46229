//! Global tile numbers (gids), whose top bits flip their tile. A cell's gids, from its bottom layer
//! up, are its *stack*.

use wfc_tiles::Transform;

pub(super) const FLIP_X: u32 = 1 << 31;
pub(super) const FLIP_Y: u32 = 1 << 30;
/// Swaps x and y before the other flips; turns a hexagon a sixth clockwise after them.
pub(super) const FLIP_DIAGONAL: u32 = 1 << 29;
pub(super) const TURN_THIRD: u32 = 1 << 28;
pub(super) const FLIPS: u32 = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_THIRD;

/// The flip bits that transform a square tile.
pub(super) fn flips_of(transform: Transform) -> u32 {
    let turns = [0, FLIP_DIAGONAL | FLIP_Y, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_X];
    turns[usize::from(transform.turns % 4)] ^ if transform.mirrored { FLIP_X } else { 0 }
}

/// What the flip bits of a gid do to a square tile.
pub(super) fn transform_of(gid: u32) -> Transform {
    let mut all = Transform::all(&wfc_grid::Topology::Square.into());
    all.find(|&transform| flips_of(transform) == gid & FLIPS & !TURN_THIRD).unwrap_or_default()
}

/// A tile's name, followed by a letter for each of its flips.
pub(super) fn with_flips(name: String, gid: u32) -> String {
    let letters = [(FLIP_X, 'h'), (FLIP_Y, 'v'), (FLIP_DIAGONAL, 'd'), (TURN_THIRD, 'r')];
    let flips: String =
        letters.iter().filter(|(bit, _)| gid & bit != 0).map(|(_, letter)| letter).collect();
    if flips.is_empty() { name } else { format!("{name} {flips}") }
}

/// A stack without its empty top layers.
pub(super) fn trimmed(stack: &[u32]) -> &[u32] {
    &stack[..stack.iter().rposition(|&gid| gid != 0).map_or(0, |last| last + 1)]
}

/// The first `layers` of a stack, [`trimmed`].
pub(super) fn lowest(stack: &[u32], layers: usize) -> &[u32] {
    trimmed(&stack[..layers.min(stack.len())])
}
