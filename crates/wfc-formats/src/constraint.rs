//! Constraints as plain descriptions, which fit a map of any size.

use indexmap::IndexSet;
use wfc_constraints::{Connected, Count, Joined, LongestRun, Mirror, Passage, Separation};
use wfc_core::{CellWeights, Term};
use wfc_grid::{Axis, CellId, Grid, Shape};
use wfc_tiles::{TileGroup, TileId, Transform};

use crate::area::{self, Area};
use crate::error::{FormatError, Result, bail, unknown};
use crate::label::parse_edge;
use crate::model::Model;
use crate::names::Named;
use crate::plan::{Plan, spell};
use crate::quota::Quota;

/// A constraint, in the words of a rules file: tiles by [name](Model::tiles_named), and places as
/// [areas](Area). [`Plan::constrain`] applies one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc names its fields")]
pub enum ConstraintSpec {
    /// At least `min` and at most `max` cells of the `area` hold one of `tiles`.
    Count { tiles: Vec<String>, min: usize, max: Option<usize>, area: Area },
    /// All that can be walked `through` forms one area.
    Connect { through: PassageSpec },
    /// The `cells` reach each other `through` a passage. Negative coordinates count from the far side.
    Join { cells: Vec<[i64; 3]>, through: PassageSpec },
    /// Any two cells that hold one of `tiles` are `distance` steps apart, or more.
    Separate { tiles: Vec<String>, distance: usize },
    /// No more than `length` cells in a line along `axis` hold one of `tiles`.
    LongestRun { tiles: Vec<String>, axis: Axis, length: usize },
    /// The halves along `axis` mirror each other. Variants and patterns face their own mirror
    /// images, the tiles of `pairs` each other, and any other tile itself.
    Mirror { axis: Axis, pairs: Vec<[String; 2]> },
    /// In the `area`, the weights of `tiles` are multiplied by `factor`.
    Weight { tiles: Vec<String>, factor: f64, area: Area },
}

/// What can be walked on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PassageSpec {
    /// These tiles, through every side.
    Tiles(Vec<String>),
    /// The sides that have one of these labels, whole or as a part.
    Edges(Vec<String>),
}

impl ConstraintSpec {
    /// What messages call it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Count { .. } => "count",
            Self::Connect { .. } | Self::Join { .. } => "connection",
            Self::Separate { .. } => "separation",
            Self::LongestRun { .. } => "longest run",
            Self::Mirror { .. } => "mirror",
            Self::Weight { .. } => "weight",
        }
    }

    /// Finds the mistakes that do not depend on a map's size.
    pub(crate) fn check(&self, model: &Model) -> Result<()> {
        let one_cell = Grid::from(Shape::new(model.topology, [1; 3])?);
        let malformed =
            |reason| FormatError::new(format_args!("this {} is malformed: {reason}", self.kind()));
        let Term::Constraint(mut constraint) = self.constraint(model, None)? else { return Ok(()) };
        constraint.start(&one_cell, &model.rules).map_err(malformed)
    }

    /// The constraint, on `cells` if it is confined to some.
    fn constraint(&self, model: &Model, cells: Option<Vec<CellId>>) -> Result<Term> {
        Ok(match self {
            Self::Count { tiles, min, max, .. } => {
                let tiles = model.all_named(tiles)?;
                let count = match max {
                    Some(max) => Count::new(tiles, min..=max),
                    None => Count::new(tiles, min..),
                };
                cells.into_iter().fold(count, Count::within).into()
            }
            Self::Connect { through } => Connected::new(through.passage(model)?).into(),
            Self::Join { cells: ends, .. } if ends.len() < 2 => {
                bail!("a connection joins two cells or more")
            }
            Self::Join { through, .. } => {
                let passage = through.passage(model)?;
                match cells {
                    Some(cells) => Joined::new(cells, passage).into(),
                    None => Connected::new(passage).into(),
                }
            }
            Self::Separate { tiles, distance } => {
                Separation::new(model.all_named(tiles)?, *distance).into()
            }
            Self::LongestRun { tiles, axis, length } => {
                LongestRun::new(model.all_named(tiles)?, *axis, *length).into()
            }
            Self::Mirror { axis, pairs } => mirror(model, *axis, pairs)?.into(),
            Self::Weight { tiles, factor, .. } => weights(model.all_named(tiles)?, *factor, cells)?,
        })
    }

    /// The names that could break it where a pattern model's output has no cells.
    fn at_risk(&self) -> &[String] {
        match self {
            Self::Count { tiles, max: Some(_), .. }
            | Self::Connect { through: PassageSpec::Tiles(tiles) }
            | Self::Separate { tiles, .. }
            | Self::LongestRun { tiles, .. } => tiles,
            _ => &[],
        }
    }
}

impl Plan<'_> {
    /// Adds a constraint.
    ///
    /// The last N - 1 rows and columns of a pattern model's unwrapped output have no cells for a
    /// constraint to watch. Colours that could break it there are kept out of that rim.
    ///
    /// # Errors
    /// When a name is unknown, a place is outside the output, the numbers make no sense, or a
    /// count contradicts an earlier one.
    ///
    /// ```
    /// # use wfc_formats::{Model, ReadOptions, ConstraintSpec, PassageSpec};
    /// # let model = Model::read("tests/fixtures/format-1/labels.toml", &ReadOptions::default())?;
    /// let mut plan = model.plan([20, 20, 1], [false; 3])?;
    /// let through = PassageSpec::Tiles(vec!["meadow".into()]);
    /// plan.constrain(&ConstraintSpec::Connect { through })?;
    /// assert_eq!(plan.constraints().len(), 1);
    /// # Ok::<(), wfc_formats::FormatError>(())
    /// ```
    pub fn constrain(&mut self, spec: &ConstraintSpec) -> Result<()> {
        let (model, kind) = (self.model, spec.kind());
        spec.check(model)?;
        let area = match spec {
            ConstraintSpec::Count { area, .. } | ConstraintSpec::Weight { area, .. } => *area,
            _ => Area::WHOLE,
        };
        let ranges = area.ranges(&self.output, kind)?;
        let cell_of = |position| self.cells.index_of(position).map(CellId::new);
        let cells = match spec {
            ConstraintSpec::Join { cells, .. } => {
                Some(cells.iter().map(|&end| self.end_of_path(end)).collect::<Result<_>>()?)
            }
            _ if area == Area::WHOLE => None,
            _ => Some(area::positions(ranges.clone()).filter_map(cell_of).collect()),
        };
        let constraint = spec.constraint(model, cells)?;

        if let ConstraintSpec::Count { ref tiles, min, max, .. } = *spec {
            let Term::Constraint(count) = &constraint else { bail!("a count is a constraint") };
            let (label, tiles) = (count.describe(&model.rules), model.all_named(tiles)?);
            let quota = Quota { label, tiles, area: ranges.clone(), min, max };
            self.quotas.iter().try_for_each(|earlier| quota.check_against(earlier))?;
            self.quotas.push(quota);
        }
        if let (ConstraintSpec::Mirror { axis, .. }, Some(_)) = (spec, &model.patterns) {
            self.keep_to_mirrored_patterns(*axis)?;
        }
        if self.cells != self.output {
            let mut risky = TileGroup::default();
            for name in spec.at_risk() {
                if let Named::Values(values) = model.named(name)? {
                    risky.extend(values.iter());
                }
            }
            let cells = self.cells;
            let rim = area::positions(ranges).filter(|&at| cells.index_of(at).is_none());
            let label = format!("the rim that a {kind} keeps clear unless the output wraps");
            if !risky.is_empty() {
                self.require(rim, &model.values_but(&risky), &label)?;
            }
        }
        match constraint {
            Term::Constraint(constraint) => self.constraints.push(constraint),
            Term::Bias(bias) => self.biases.push(bias),
            Term::Restrictions(more) => self.restrictions.extend(more),
        }
        Ok(())
    }

    fn end_of_path(&self, end: [i64; 3]) -> Result<CellId> {
        let position = Area::at(end).ranges(&self.output, "connection")?.map(|range| range.start);
        let Some(index) = self.cells.index_of(position) else {
            let (place, cells) = (spell(&self.output, position), self.cells);
            bail!(
                "no pattern starts at {place}; join places in the first {cells}, or wrap the output"
            );
        };
        Ok(CellId::new(index))
    }

    fn keep_to_mirrored_patterns(&mut self, axis: Axis) -> Result<()> {
        if self.cells.wrap()[axis.index()] {
            bail!("an output of patterns cannot both wrap and be mirrored along {axis}");
        }
        let paired: TileGroup = mirrored_patterns(self.model, axis).flatten().collect();
        let only = wfc_tiles::Restriction::new(self.grid().cells(), paired);
        self.restrictions.push(only.labelled("the patterns whose mirror image is in the sample"));
        Ok(())
    }
}

impl PassageSpec {
    fn passage(&self, model: &Model) -> Result<Passage> {
        let labels = match self {
            Self::Tiles(names) => return Ok(Passage::tiles(model.all_named(names)?)),
            Self::Edges(labels) if labels.is_empty() => bail!("name at least one edge label"),
            Self::Edges(_) if model.edges.is_empty() => {
                bail!("these rules have no edge labels; connect tiles instead")
            }
            Self::Edges(labels) => labels,
        };
        let carries = |edge: &[String], label: &str| {
            let whole = parse_edge(label);
            edge.iter().any(|part| part == label) || *edge == whole || edge.iter().rev().eq(&whole)
        };
        let edges = model.edges.iter().flatten();
        let labels: Vec<_> = labels.iter().map(|label| label.trim()).collect();
        if let Some(label) =
            labels.iter().find(|label| !edges.clone().any(|edge| carries(edge, label)))
        {
            return Err(unknown("edge label", label, edges.flatten().collect::<IndexSet<_>>()));
        }
        let is_open = |edge: &[String]| labels.iter().any(|label| carries(edge, label));
        Ok(Passage::edges(&model.rules, |tile, side| model.edge(tile, side).is_some_and(is_open)))
    }
}

fn mirror(model: &Model, axis: Axis, pairs: &[[String; 2]]) -> Result<Mirror> {
    let rules = &model.rules;
    let one = |name: &String| {
        let missing = || unknown("tile", name, rules.tiles().map(|tile| rules.name(tile)));
        rules.find(name.trim()).ok_or_else(missing)
    };
    let mut all: Vec<_> = mirrored_patterns(model, axis).collect();
    for [tile, image] in pairs {
        all.push([one(tile)?, one(image)?]);
    }
    let mirror = Mirror::new(axis);
    pair_by_labels(model, mirror.transform(), &mut all);
    Ok(all.into_iter().fold(mirror, |mirror, [tile, image]| mirror.pairing(tile, image)))
}

/// Pairs each variant whose image was not generated with one that has the image's labels, since a
/// tile that faces nothing could stand nowhere.
fn pair_by_labels(model: &Model, flip: Transform, pairs: &mut Vec<[TileId; 2]>) {
    let (rules, compass) = (&model.rules, model.rules.compass());
    let mut taken: TileGroup = pairs.iter().flatten().copied().collect();
    for tile in rules.tiles().filter(|&tile| rules.transformed(tile, flip).is_none()) {
        let is_image = |&other: &TileId| {
            let mirrors = |side| {
                let edges = model.edge(tile, side).zip(model.edge(other, flip.side(side, compass)));
                edges.is_some_and(|(own, theirs)| own.iter().rev().eq(theirs))
            };
            !taken.contains(tile) && !taken.contains(other) && compass.sides().all(mirrors)
        };
        let mut poses = Transform::all(compass).filter_map(|pose| rules.transformed(tile, pose));
        if let Some(image) = poses.find(is_image) {
            taken.extend([tile, image]);
            pairs.push([tile, image]);
        }
    }
}

/// Each pattern whose mirror image is a pattern too, with that image.
fn mirrored_patterns(model: &Model, axis: Axis) -> impl Iterator<Item = [TileId; 2]> {
    model.rules.tiles().filter_map(move |tile| {
        let (patterns, axis) = (model.patterns.as_ref()?, axis.index());
        let image = patterns.shape().positions().map(|mut position| {
            position[axis] = patterns.shape().size()[axis] - 1 - position[axis];
            patterns.value(tile, position)
        });
        Some([tile, patterns.find(&image.collect::<Option<Vec<_>>>()?)?])
    })
}

fn weights(tiles: TileGroup, factor: f64, cells: Option<Vec<CellId>>) -> Result<Term> {
    if !(factor.is_finite() && factor >= 0.0) {
        bail!("a weight must be finite and not negative, and this is {factor}");
    }
    let inside = cells.map(|cells| {
        let mut inside = vec![false; cells.iter().max().map_or(0, |last| last.index() + 1)];
        cells.iter().for_each(|cell| inside[cell.index()] = true);
        inside
    });
    let weights = CellWeights::new(move |cell, tile| {
        let is_inside = inside.as_ref().is_none_or(|all| all.get(cell.index()) == Some(&true));
        if is_inside && tiles.contains(tile) { factor } else { 1.0 }
    });
    Ok(weights.into())
}
