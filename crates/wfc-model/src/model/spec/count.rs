//! Counts, in cells or in percent.

use wfc_constraints::{Count, PiecesFirst};
use wfc_core::Constraint;

use super::{Effect, Site};
use crate::error::Result;
use crate::{Area, Model, bail};

pub(super) fn count<'a>(
    model: &Model,
    site: Site,
    names: &'a [String],
    min: usize,
    max: Option<usize>,
    area: Area,
) -> Result<Vec<Effect<'a>>> {
    let tiles = model.all_tiles_named(names)?;
    let mut count = match max {
        Some(max) => Count::new(&tiles, min..=max),
        None => Count::new(&tiles, min..),
    };
    let mut first = PiecesFirst::new(&tiles, min);
    if let Some(cells) = site.cells_in(&area, "count")? {
        (count, first) = (count.within(cells.clone()), first.within(cells));
    }
    let needs_pieces = min > 0 && model.rules().anchors(&tiles) != tiles;
    let label = count.describe(model.rules());
    let mut effects = vec![
        Effect::Quota { label, tiles, area, min, max },
        Effect::AtRisk(if max.is_some() { names } else { &[] }, area),
        Effect::Constraint(count.into()),
    ];
    if needs_pieces {
        effects.push(Effect::Bias(Box::new(first)));
    }
    Ok(effects)
}

/// Percentages of some cells as whole numbers of them: those between the two, or else the nearest.
pub(super) fn in_cells(min: f64, max: Option<f64>, cells: usize) -> Result<(usize, Option<usize>)> {
    if let Some(wrong) = max.into_iter().chain([min]).find(|it| !(0.0..=100.0).contains(it)) {
        bail!("a count in percent is from 0 to 100%, and this is {wrong}%");
    }
    if max.is_some_and(|max| max < min) {
        bail!("this count is malformed: its minimum is above its maximum");
    }
    let of = |percent: f64| percent * cells as f64 / 100.0;
    let (least, most) = (of(min).ceil() as usize, max.map(|max| of(max).floor() as usize));
    let nearest = of(min).round() as usize;
    Ok(if most.is_some_and(|most| most < least) { (nearest, Some(nearest)) } else { (least, most) })
}
