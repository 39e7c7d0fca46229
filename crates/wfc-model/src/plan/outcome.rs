//! How near a finished map came to what was wished.

use std::fmt;

use wfc_core::Placement;
use wfc_grid::Position;
use wfc_shape::Guide;
use wfc_tiles::Map;

use super::Plan;
use crate::topology::place;

/// A share that is further off than this many points gets a warning.
const NEAR_ENOUGH: f64 = 2.0;

/// A stretched sketch gives way along its outlines, so only a map that follows less of it than
/// this many percent gets a warning.
const FOLLOWED_ENOUGH: f64 = 70.0;

/// What became of a plan's wishes; [`Plan::outcome`] gives it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Outcome {
    /// Each share that was asked for.
    pub shares: Vec<ShareOutcome>,
    /// The cells of a guide of the map's own size that hold something else.
    pub gave_way: Vec<GaveWay>,
    /// A sentence, with both figures, for each wish that the rules put out of reach.
    pub warnings: Vec<String>,
}

/// A share as it was asked, and as it came out. It displays as `water: 29.8% (asked 30%)`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ShareOutcome {
    /// The names of the tiles, as they were written.
    pub tiles: String,
    /// In percent.
    pub asked: f64,
    /// In percent; of the cells with any share's tiles, if the shares add up to 100%.
    pub reached: f64,
}

/// A wish for one cell that was not met. It displays as `3,4: wall -> floor`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GaveWay {
    /// Where it is.
    pub position: Position,
    text: String,
}

impl fmt::Display for ShareOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:.1}% (asked {}%)", self.tiles, self.reached, self.asked)
    }
}

impl fmt::Display for GaveWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Plan {
    /// How near a map of this plan came to its shares and guides, in every layer.
    pub fn outcome(&self, map: &Map) -> Outcome {
        let mut outcome = Outcome::default();
        for (plan, layer) in std::iter::once(self).chain(&self.upper_layers).zip(map.layers()) {
            plan.judge_shares(layer, &mut outcome);
            plan.wishes
                .sketches
                .iter()
                .for_each(|guide| plan.judge_guide(guide, layer, &mut outcome));
        }
        outcome
    }

    fn judge_shares(&self, map: &Map, outcome: &mut Outcome) {
        let Ok(Some(shares)) = self.wishes.asked_shares(map.rules()) else { return };
        let percent = |fraction: f64| (fraction * 1e4).round() / 100.0;
        for (share, reached) in shares.asked().iter().zip(shares.reached(map)) {
            let tiles = crate::printable(share.name(map.rules()));
            let (asked, reached) = (percent(share.fraction), percent(reached));
            if (asked - reached).abs() > NEAR_ENOUGH {
                outcome.warnings.push(format!(
                    "the share of {tiles} is {reached:.1}%, and {asked}% was asked; the rules, pins and constraints leave it out of reach"
                ));
            }
            outcome.shares.push(ShareOutcome { tiles, asked, reached });
        }
    }

    fn judge_guide(&self, guide: &Guide, map: &Map, outcome: &mut Outcome) {
        let (mut wished, mut missed, rules) = (0_usize, 0_usize, map.rules());
        for (cell, wish) in guide.wishes(map, &Placement::default()) {
            let tile = map.tiles()[cell.index()];
            wished += 1;
            missed += usize::from(!wish.contains(tile));
            if let Some(position) =
                map.grid().position(cell).filter(|_| guide.is_exact() && !wish.contains(tile))
            {
                let (at, wish) = (place(&self.output, position), rules.describe(wish));
                let text = crate::printable(format_args!("{at}: {wish} -> {}", rules.name(tile)));
                outcome.gave_way.push(GaveWay { position, text });
            }
        }
        let followed = 100.0 * (wished - missed) as f64 / wished.max(1) as f64;
        if missed > 0 && (guide.is_exact() || followed < FOLLOWED_ENOUGH) {
            outcome.warnings.push(format!(
                "{missed} of the guide's {wished} cells gave way to the rules, so {followed:.1}% of it is followed"
            ));
        }
    }
}
