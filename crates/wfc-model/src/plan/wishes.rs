//! All that is wished of one layer, and the terms that it comes to.

use std::sync::Arc;

use wfc_core::{Problem, Term};
use wfc_grid::{Region, Topology};
use wfc_shape::{Evenness, Guide, Minimise, Resemblance, Share, Shares};
use wfc_tiles::{Rules, TileGroup};

use crate::error::Result;
use crate::model::spec::Wish;
use crate::{Area, Model, parse_colour};

#[derive(Clone, Debug, Default)]
pub(super) struct Wishes {
    shares: Vec<AskedShare>,
    terrain: Vec<(TileGroup, f64)>,
    pub(super) sketches: Vec<Guide>,
    noises: Vec<(Vec<(TileGroup, f64)>, f64)>,
    minimised: TileGroup,
    pub(super) factors: Vec<(TileGroup, f64)>,
    pub(super) passes: Option<u32>,
    pub(super) is_upper_layer: bool,
}

#[derive(Clone, Debug)]
struct AskedShare {
    tiles: TileGroup,
    label: String,
    is_from_rules: bool,
    percent: Option<f64>,
    clump: Option<f64>,
}

impl Wishes {
    /// Adds a wish. One that does not go with the others is refused, and changes nothing.
    /// `region_of` finds the box of a sketch.
    pub(super) fn add(
        &mut self,
        wish: Wish,
        model: &Model,
        region_of: impl FnOnce(&Area) -> Result<Region>,
    ) -> Result<()> {
        let mut all = self.clone();
        match wish {
            Wish::Share { tiles, label, percent, clump } => {
                let stays = |share: &AskedShare| {
                    !share.is_from_rules || share.tiles == tiles || share.tiles.is_disjoint(&tiles)
                };
                all.shares.retain(stays);
                match all.shares.iter_mut().find(|share| share.tiles == tiles) {
                    Some(share) => {
                        share.percent = percent.or(share.percent);
                        share.clump = clump.or(share.clump);
                    }
                    None => all.shares.push(AskedShare {
                        tiles,
                        label,
                        is_from_rules: false,
                        percent,
                        clump,
                    }),
                }
            }
            Wish::Terrain(kinds) => all.terrain.extend(kinds),
            Wish::Sketch { groups, sketch, area } => {
                all.sketches.push(Guide::sketch(groups, sketch, region_of(&area)?));
            }
            Wish::Noise { bands, size } => all.noises.push((bands, size)),
            Wish::Minimise(tiles) => all.minimised = all.minimised.union(&tiles),
            Wish::Reweigh { tiles, factor } => all.factors.push((tiles, factor)),
            Wish::Passes(passes) => all.passes = Some(passes),
        }
        all.shares(&*all.reweighted(model.rules().compiled())?)?;
        *self = all;
        Ok(())
    }

    /// Marks the shares so far as the rules' own. A later one for some of their tiles replaces them.
    pub(super) fn end_rules(&mut self) {
        self.shares.iter_mut().for_each(|share| share.is_from_rules = true);
    }

    /// The rules, with the weights that are wished for.
    pub(super) fn reweighted(&self, rules: &Arc<Rules>) -> Result<Arc<Rules>> {
        let mut rules = rules.clone();
        for (tiles, factor) in &self.factors {
            rules = Arc::new(rules.reweighted(tiles, *factor)?);
        }
        Ok(rules)
    }

    /// The shares that were asked for. A clump with no share gets one from its tiles' weights.
    pub(super) fn asked_shares(&self, rules: &Rules) -> Result<Option<Shares>> {
        let weight = |tiles: &TileGroup| tiles.iter().map(|tile| rules.weight(tile)).sum::<f64>();
        let stated = self.shares.iter().filter(|share| share.percent.is_some());
        let left = 1.0 - stated.clone().filter_map(|share| share.percent).sum::<f64>() / 100.0;
        let unstated =
            rules.all_but(stated.flat_map(|share| share.tiles.iter()).collect::<TileGroup>());
        let share = |asked: &AskedShare| {
            let by_weight =
                || left.max(0.0) * weight(&asked.tiles) / weight(&unstated).max(f64::MIN_POSITIVE);
            let fraction = asked.percent.map_or_else(by_weight, |percent| percent / 100.0);
            let mut share = Share::new(&asked.tiles, fraction).labelled(&asked.label);
            share.clump = asked.clump;
            share
        };
        Ok((!self.shares.is_empty())
            .then(|| Shares::new(self.shares.iter().map(share), rules))
            .transpose()?)
    }

    /// The shares that were asked for, and those of a terrain set. Its other terrains divide what
    /// is left, unless a guide says where they go.
    pub(super) fn shares(&self, rules: &Rules) -> Result<Option<Shares>> {
        let asked = self.asked_shares(rules)?;
        let is_terrain = |share: &AskedShare| self.terrain.iter().any(|kind| kind.0 == share.tiles);
        let is_guided = !self.sketches.is_empty() || !self.noises.is_empty();
        if self.terrain.is_empty() || is_guided || !self.shares.iter().all(is_terrain) {
            return Ok(asked);
        }
        let own = |tiles: &TileGroup| self.shares.iter().find(|share| share.tiles == *tiles);
        let part = |(tiles, part): &(TileGroup, f64)| {
            let factors = self.factors.iter().filter(|(weighted, _)| tiles.is_subset(weighted));
            let is_banned = tiles.is_subset(&self.minimised);
            if is_banned { 0.0 } else { part * factors.map(|(_, factor)| factor).product::<f64>() }
        };
        let free =
            self.terrain.iter().filter(|kind| own(&kind.0).is_none_or(|it| it.percent.is_none()));
        let left = 1.0 - self.shares.iter().filter_map(|share| share.percent).sum::<f64>() / 100.0;
        let parts: f64 = free.clone().map(part).sum();
        if parts <= 0.0 {
            return Ok(asked);
        }
        let mut all: Vec<Share> = asked.iter().flat_map(Shares::asked).cloned().collect();
        all.retain(|share| own(&share.tiles).is_some_and(|it| it.percent.is_some()));
        let stated = all.len();
        for kind in free {
            let mut share = Share::new(&kind.0, left.max(0.0) * part(kind) / parts);
            share.clump = own(&kind.0).and_then(|it| it.clump);
            all.push(share);
        }
        let shares = Shares::new(all, rules)?.filling_after(stated);
        Ok(Some(if self.shares.is_empty() { shares.optional() } else { shares }))
    }

    /// The terms other than shares. `seed` is that of a world; a map's is not known yet.
    pub(super) fn terms(&self, model: &Model, seed: Option<u64>) -> Vec<Term> {
        let mut terms: Vec<Term> = self.sketches.iter().cloned().map(Term::from).collect();
        let noises = self.noises.iter().map(|(bands, size)| Guide::noise(bands.clone(), *size));
        terms.extend(
            noises.map(|guide| seed.map_or(guide.clone(), |seed| guide.seeded(seed)).into()),
        );
        if !self.minimised.is_empty() {
            terms.push(Minimise::new(&self.minimised).into());
        }
        if model.examples().is_empty() {
            terms.extend(seed.is_none().then(|| Evenness::default().into()));
        } else if is_picture(model) {
            terms.push(Resemblance::on_request().into());
        } else if self.is_upper_layer {
            terms.push(Resemblance::sparse().into());
        } else {
            terms.push(Resemblance::new().into());
        }
        terms
    }

    /// Gives a finite map's problem all that is wished. The shares that its counts imply serve
    /// when nothing else says where tiles go.
    pub(super) fn add_to(&self, problem: &mut Problem, model: &Model, implied: Option<Shares>) {
        // Both were checked as each wish came.
        problem.rules = self.reweighted(&problem.rules).unwrap_or_else(|_| problem.rules.clone());
        let is_free =
            self.sketches.is_empty() && self.noises.is_empty() && model.examples().is_empty();
        let shares = self.shares(&problem.rules).ok().flatten().or(implied.filter(|_| is_free));
        // A guide leads first, so that shares count its cells and go where it leaves room.
        self.terms(model, None)
            .into_iter()
            .chain(shares.map(Term::from))
            .for_each(|term| problem.add(term));
        problem.refine = self.passes;
    }
}

/// A picture keeps the classic look of the overlapping model, unless refinement is asked for.
fn is_picture(model: &Model) -> bool {
    let is_colour = |value| parse_colour(model.value_name(value)).is_some();
    model.topology() == Topology::Square
        && model.patterns().is_some()
        && model.values().any(is_colour)
}
