//! Constraints as plain descriptions, which fit a map of any size.
//!
//! A new kind is a variant of [`ConstraintSpec`]. No match on it, or on [`ConstraintKind`], has a
//! wildcard arm, so the compiler lists what is left to do: here, and in the TOML reader.

mod count;
mod mirror;
mod passage;
mod site;
mod wish;

use wfc_constraints::{
    AreaSize, Connected, Joined, LongestRun, NoDeadEnds, NoLoops, Separation, ShortestRun,
};
use wfc_core::{Bias, CellWeights, Constraint};
use wfc_grid::{Axis, CellId, Grid, Shape};
use wfc_shape::{Share, Shares};
use wfc_tiles::TileGroup;

use self::count::{count, in_cells};
pub use self::passage::PassageSpec;
pub(crate) use self::site::Site;
pub(crate) use self::wish::Wish;
pub use self::wish::{Band, SketchSpec};
use crate::error::Result;
use crate::{Area, Model, bail};

/// A constraint, in the words of a rules file: tiles by [name](Model::tiles_named), and places as
/// [areas](Area). [`Plan::constrain`](crate::Plan::constrain) applies one.
#[derive(Clone, Debug, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(name(ConstraintKind), derive(strum::VariantArray))]
#[strum_discriminants(doc = "The variants of a [`ConstraintSpec`], without their fields.")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields))]
#[expect(missing_docs, reason = "each variant's doc names its fields")]
pub enum ConstraintSpec {
    /// At least `min` and at most `max` cells of the `area` hold one of `tiles`.
    Count {
        tiles: Vec<String>,
        #[cfg_attr(feature = "serde", serde(default))]
        min: usize,
        max: Option<usize>,
        #[cfg_attr(feature = "serde", serde(default))]
        area: Area,
    },
    /// Like a count, in percent of the `area`.
    CountPercent {
        tiles: Vec<String>,
        #[cfg_attr(feature = "serde", serde(default))]
        min: f64,
        max: Option<f64>,
        #[cfg_attr(feature = "serde", serde(default))]
        area: Area,
    },
    /// All that can be walked `through` forms one area.
    Connect { through: PassageSpec },
    /// The `cells` reach each other `through` a passage. Negative coordinates count from the far side.
    Join {
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::coordinates::positions"))]
        cells: Vec<[i64; 3]>,
        through: PassageSpec,
    },
    /// Any two cells that hold one of `tiles` are `distance` steps apart, or more.
    Separate { tiles: Vec<String>, distance: usize },
    /// No more than `length` cells in a line along `axis` hold one of `tiles`.
    LongestRun { tiles: Vec<String>, axis: Axis, length: usize },
    /// Each cell that holds one of `tiles` is in a line of `length` of them or more along `axis`.
    ShortestRun { tiles: Vec<String>, axis: Axis, length: usize },
    /// Each area that can be walked `through` has at least `min` and at most `max` cells.
    AreaSize {
        through: PassageSpec,
        #[cfg_attr(feature = "serde", serde(default))]
        min: usize,
        max: Option<usize>,
    },
    /// What can be walked `through` closes no loop.
    NoLoops { through: PassageSpec },
    /// Each cell that can be walked `through` leads on, `except` where it holds one of these tiles.
    NoDeadEnds {
        through: PassageSpec,
        #[cfg_attr(feature = "serde", serde(default))]
        except: Vec<String>,
    },
    /// The halves along `axis` mirror each other. Variants and patterns face their own mirror
    /// images, the tiles of `pairs` each other, and any other tile itself.
    Mirror {
        axis: Axis,
        #[cfg_attr(feature = "serde", serde(default))]
        pairs: Vec<[String; 2]>,
    },
    /// In the `area`, the weights of `tiles` are multiplied by `factor`.
    Weight {
        tiles: Vec<String>,
        factor: f64,
        #[cfg_attr(feature = "serde", serde(default))]
        area: Area,
    },
    /// A wish that about `percent` of the map hold `tiles`, in patches about `clump` cells across.
    /// Shares that add up to 100% are proportions among their tiles.
    Share { tiles: Vec<String>, percent: Option<f64>, clump: Option<f64> },
    /// A wish for patches of these `terrains`, in proportion. Shares, guides and a refinement of 0
    /// overrule it.
    Terrain { terrains: Vec<Band> },
    /// A wish that the `area` follow a `sketch`.
    Guide {
        sketch: SketchSpec,
        #[cfg_attr(feature = "serde", serde(default))]
        area: Area,
    },
    /// A wish for `bands` of one landscape, lowest first, whose hills are about `size` cells across.
    Noise { bands: Vec<Band>, size: f64 },
    /// A wish for as few of `tiles` as the other demands allow.
    Minimise { tiles: Vec<String> },
    /// The `passes` of refinement, unless the solver's settings say.
    Refine { passes: u32 },
}

impl ConstraintKind {
    /// Every kind.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Count | Self::CountPercent => "count",
            Self::Connect | Self::Join => "connection",
            Self::Separate => "separation",
            Self::LongestRun => "longest run",
            Self::ShortestRun => "shortest run",
            Self::AreaSize => "limit on the size of areas",
            Self::NoLoops => "ban on loops",
            Self::NoDeadEnds => "ban on dead ends",
            Self::Mirror => "mirror",
            Self::Weight => "weight",
            Self::Share | Self::Terrain => "share",
            Self::Guide | Self::Noise => "guide",
            Self::Minimise => "wish for few tiles",
            Self::Refine => "refinement",
        }
    }
}

/// One of the things that a spec comes to on a grid.
#[derive(Debug)]
pub(crate) enum Effect<'a> {
    Constraint(Box<dyn Constraint>),
    Bias(Box<dyn Bias>),
    Wish(Wish),
    /// The whole grid holds only these tiles, for this reason.
    Only(TileGroup, &'static str),
    /// These names could break it in the part of the area where a pattern model has no cells.
    AtRisk(&'a [String], Area),
    /// A count, which must not contradict another.
    Quota {
        label: String,
        tiles: TileGroup,
        area: Area,
        min: usize,
        max: Option<usize>,
    },
}

/// What a spec comes to in an endless world.
#[derive(Debug)]
pub(crate) enum WorldEffect {
    Weight { tiles: TileGroup, factor: f64, area: Area },
    Wish(Wish),
}

impl ConstraintSpec {
    /// Which variant this is.
    pub fn kind(&self) -> ConstraintKind {
        self.into()
    }

    /// The layers that it is about: the one that has its names, or for a mirror or a weight, all
    /// that do. Fails when it makes sense for none.
    pub(crate) fn layers(&self, model: &Model) -> Result<Vec<usize>> {
        let check = |layer: &Model| self.check(layer);
        if [
            ConstraintKind::Mirror,
            ConstraintKind::Weight,
            ConstraintKind::Minimise,
            ConstraintKind::Refine,
        ]
        .contains(&self.kind())
        {
            return model.layers_with(check);
        }
        Ok(vec![model.layer_with(self.kind().noun(), check)?])
    }

    /// Finds the mistakes that do not depend on a map's size.
    pub(crate) fn check(&self, model: &Model) -> Result<()> {
        let one_cell = Grid::from(Shape::new(model.topology(), [1; 3])?);
        for effect in self.effects(model, Site::Unknown)? {
            if let Effect::Constraint(mut constraint) = effect
                && let Err(reason) = constraint.start(&one_cell, model.rules())
            {
                bail!("this {} is malformed: {reason}", self.kind().noun());
            }
        }
        Ok(())
    }

    pub(crate) fn effects(&self, model: &Model, site: Site) -> Result<Vec<Effect<'_>>> {
        let noun = self.kind().noun();
        Ok(match self {
            Self::Count { tiles, min, max, area } => count(model, site, tiles, *min, *max, *area)?,
            Self::CountPercent { tiles, min, max, area } => {
                let (min, max) = in_cells(*min, *max, site.cell_count(area, noun)?)?;
                count(model, site, tiles, min, max, *area)?
            }
            Self::Connect { through } => {
                everywhere(Connected::new(through.passage(model)?), through.tiles())
            }
            Self::Join { cells, through } => {
                if cells.len() < 2 {
                    bail!("a connection joins two cells or more");
                }
                let ends = cells.iter().map(|&end| site.cell_at(end, noun));
                let ends = ends.collect::<Result<Vec<_>>>()?;
                everywhere(Joined::new(ends, through.passage(model)?), &[])
            }
            Self::Separate { tiles, distance } => {
                everywhere(Separation::new(model.all_tiles_named(tiles)?, *distance), tiles)
            }
            Self::LongestRun { tiles, axis, length } => {
                everywhere(LongestRun::new(model.all_tiles_named(tiles)?, *axis, *length), tiles)
            }
            Self::ShortestRun { tiles, axis, length } => {
                everywhere(ShortestRun::new(model.all_tiles_named(tiles)?, *axis, *length), tiles)
            }
            Self::AreaSize { through, min, max } => {
                let range = *min..=max.unwrap_or(usize::MAX);
                everywhere(AreaSize::new(through.passage(model)?, range), through.tiles())
            }
            Self::NoLoops { through } => {
                everywhere(NoLoops::new(through.passage(model)?), through.tiles())
            }
            Self::NoDeadEnds { through, except } => {
                let mut constraint = NoDeadEnds::new(through.passage(model)?);
                if !except.is_empty() {
                    constraint = constraint.except(model.all_tiles_named(except)?);
                }
                everywhere(constraint, through.tiles())
            }
            Self::Mirror { axis, pairs } => mirror::effects(model, site, *axis, pairs)?,
            Self::Weight { .. }
            | Self::Share { .. }
            | Self::Terrain { .. }
            | Self::Guide { .. }
            | Self::Noise { .. }
            | Self::Minimise { .. }
            | Self::Refine { .. } => vec![match self.world_effect(model)? {
                WorldEffect::Wish(wish) => Effect::Wish(wish),
                WorldEffect::Weight { tiles, factor, area } => {
                    Effect::Bias(Box::new(weights(tiles, factor, site.cells_in(&area, noun)?)))
                }
            }],
        })
    }

    /// What it comes to where there is no whole map. Only what forbids nothing has such an effect.
    pub(crate) fn world_effect(&self, model: &Model) -> Result<WorldEffect> {
        let wish = |wish| Ok(WorldEffect::Wish(wish));
        match self {
            Self::Weight { tiles, factor, area } => {
                let (tiles, factor) = (model.all_tiles_named(tiles)?, *factor);
                if !(factor.is_finite() && factor >= 0.0) {
                    bail!("a weight must be finite and not negative, and this is {factor}");
                }
                match *area {
                    Area::WHOLE => wish(Wish::Reweigh { tiles, factor }),
                    area => Ok(WorldEffect::Weight { tiles, factor, area }),
                }
            }
            Self::Share { tiles, percent, clump } => {
                let (tiles, label) = (model.all_tiles_named(tiles)?, tiles.join(","));
                // By itself it can only be out of range, which is found here, at its own line.
                let mut alone = Share::new(&tiles, percent.unwrap_or(0.0) / 100.0).labelled(&label);
                alone.clump = *clump;
                Shares::new([alone], model.rules())?;
                wish(Wish::Share { tiles, label, percent: *percent, clump: *clump })
            }
            Self::Terrain { terrains } => wish(Wish::Terrain(wish::bands(terrains, model)?)),
            Self::Guide { sketch, area } => wish(sketch.wish(model, *area)?),
            Self::Noise { bands, size } => {
                if !(1.0..=1e6).contains(size) {
                    bail!("the size of noise is 1 to 1,000,000 cells, and this is {size}");
                }
                wish(Wish::Noise { bands: wish::bands(bands, model)?, size: *size })
            }
            Self::Minimise { tiles } => wish(Wish::Minimise(model.all_tiles_named(tiles)?)),
            Self::Refine { passes } => wish(Wish::Passes(*passes)),
            Self::Count { .. }
            | Self::CountPercent { .. }
            | Self::Connect { .. }
            | Self::Join { .. }
            | Self::Separate { .. }
            | Self::LongestRun { .. }
            | Self::ShortestRun { .. }
            | Self::AreaSize { .. }
            | Self::NoLoops { .. }
            | Self::NoDeadEnds { .. }
            | Self::Mirror { .. } => bail!(
                Unsupported,
                "a {} cannot hold in a world, whose chunks are made apart from each other; remove it, or generate a finite map",
                self.kind().noun()
            ),
        }
    }
}

/// A constraint on the whole map, and the names that are [at risk](Effect::AtRisk) under it.
fn everywhere(constraint: impl Into<Box<dyn Constraint>>, at_risk: &[String]) -> Vec<Effect<'_>> {
    vec![Effect::AtRisk(at_risk, Area::WHOLE), Effect::Constraint(constraint.into())]
}

/// Multiplies the weights of `tiles` in `cells`, or else everywhere.
pub(crate) fn weights(tiles: TileGroup, factor: f64, cells: Option<Vec<CellId>>) -> CellWeights {
    let inside: Option<fixedbitset::FixedBitSet> =
        cells.map(|cells| cells.iter().map(|cell| cell.index()).collect());
    CellWeights::new(move |cell, tile| {
        let is_inside = inside.as_ref().is_none_or(|inside| inside.contains(cell.index()));
        if is_inside && tiles.contains(tile) { factor } else { 1.0 }
    })
}
