//! Finding that an example's patterns can only repeat it.

use std::collections::BTreeSet;

use wfc_tiles::{MAX_TILES, Pair, PatternOptions, Patterns, Rules, TileGroup, TileId};

use super::Model;

/// How far from a pair the search for what rules it out goes.
const MOST_ROUNDS: usize = 8;

/// The pairs that can stand far from a border, or `None` if they are too many to leave no choice.
fn lasting_pairs(rules: &Rules) -> Option<BTreeSet<Pair>> {
    let dead: TileGroup = match rules.dead_ends().next() {
        Some(_) => rules.dead_tiles().iter().map(|dead| dead.tile).collect(),
        None => TileGroup::default(),
    };
    let sides = rules.compass().sides();
    let living = rules.tiles().filter(|&tile| !dead.contains(tile));
    let ends = living.flat_map(|tile| sides.clone().map(move |side| (tile, side)));
    let most = ends.clone().count() * 5 / 4;
    let pairs = ends.flat_map(|(tile, side)| {
        rules.neighbours(tile, side).map(move |other| Pair::new(tile, side, other))
    });
    let pairs: Vec<Pair> =
        pairs.filter(|pair| !dead.contains(pair.neighbour)).take(most + 1).collect();
    if pairs.len() > most {
        return None;
    }
    // A pair lasts only if some pair can stand beside it on every side.
    let mut lasting = BTreeSet::from_iter(pairs);
    for _ in 0..MOST_ROUNDS {
        let beside = |tile, side| {
            let all = Pair::new(tile, side, TileId::new(0))
                ..=Pair::new(tile, side, TileId::new(MAX_TILES));
            lasting.range(all).map(|pair| pair.neighbour)
        };
        let lasts = |pair: &&Pair| {
            sides.clone().all(|across| {
                beside(pair.tile, across).any(|first| {
                    beside(pair.neighbour, across)
                        .any(|second| lasting.contains(&Pair::new(first, pair.side, second)))
                })
            })
        };
        let kept: BTreeSet<Pair> = lasting.iter().filter(lasts).copied().collect();
        if std::mem::replace(&mut lasting, kept).len() == lasting.len() {
            break;
        }
    }
    Some(lasting)
}

/// Whether no tile has a choice of neighbour, far from a border.
pub(super) fn is_rigid(rules: &Rules) -> bool {
    lasting_pairs(rules).is_some_and(|pairs| {
        let mut next = pairs.iter().zip(pairs.iter().skip(1));
        next.all(|(one, next)| (one.tile, one.side) != (next.tile, next.side))
    })
}

pub(super) fn warn_of_rigid_patterns(model: &mut Model, options: PatternOptions) {
    let rules = model.rules();
    let outcome = match rules.tile_count() - rules.dead_tiles().len() {
        0 => "no output can be much larger than the example",
        1 => "the output will be one tile everywhere, but perhaps near its borders",
        _ => "the output will only repeat the example",
    };
    let is_looser = |&size: &u32| {
        let smaller = Patterns::learn_all(model.examples(), PatternOptions { size, ..options });
        smaller.is_ok_and(|(_, rules)| !is_rigid(&rules))
    };
    let advice = match (2..options.size).rev().find(is_looser) {
        Some(size) => format!("use pattern size {size}"),
        None => "no smaller size helps, so use more symmetry, or an example that shows its parts in more than one arrangement".to_owned(),
    };
    model.warn(format_args!(
        "patterns of size {} leave no choice, so {outcome}; {advice}",
        options.size
    ));
}
