//! Rules learned from samples and example maps.

use wfc_grid::Direction4::{East, West};
use wfc_grid::{Grid, Shape, SquareGrid, Stagger, Topology};
use wfc_tiles::{
    Example, PatternOptions, Patterns, RulesBuilder, Sample, TileError, TileId, Transform,
};

use crate::{allows, pairs};

fn sample(
    topology: Topology,
    size: [u32; 3],
    wrap: bool,
    value: impl Fn(usize) -> usize,
) -> Sample {
    let shape = Shape::new(topology, size).unwrap().wrapped([wrap; 3]).unwrap();
    Sample::new(shape, (0..shape.volume()).map(|index| value(index) as u16).collect()).unwrap()
}

#[test]
fn patterns_fit_exactly_where_they_overlap() {
    for (topology, size, side) in [(Topology::Square, [7, 5, 1], 3), (Topology::Cube, [4, 3, 3], 2)]
    {
        let sample = sample(topology, size, true, |index| usize::from(index * index % 11 == 3));
        let (patterns, rules) =
            Patterns::learn(&sample, PatternOptions { size: side, symmetry: 8 }).unwrap();
        assert!(rules.tile_count() > 8 && rules.dead_ends().next().is_none());
        for pair in pairs(&rules) {
            let step = topology.step([0; 3], pair.side).unwrap();
            let agree = patterns.shape().positions().all(|at| {
                let there = [0, 1, 2].map(|axis| (i64::from(at[axis]) - step[axis]) as u32);
                let covering = patterns.value(pair.neighbour, there);
                covering.is_none() || covering == patterns.value(pair.tile, at)
            });
            assert_eq!(allows(&rules, pair), agree, "{pair:?}");
        }
    }
}

#[test]
fn a_pattern_weighs_as_often_as_it_occurs() {
    for (wrap, blank, dotted) in [(false, 5.0, 1.0), (true, 8.0, 1.0)] {
        let dot = sample(Topology::Square, [4, 3, 1], wrap, |index| usize::from(index == 0));
        let (patterns, rules) =
            Patterns::learn(&dot, PatternOptions { size: 2, symmetry: 1 }).unwrap();
        let weight = |values: [u16; 4]| patterns.find(&values).map(|tile| rules.weight(tile));
        assert_eq!((weight([0; 4]), weight([1, 0, 0, 0])), (Some(blank), Some(dotted)));
        assert_eq!(weight([0, 0, 0, 1]).is_some(), wrap);
    }
}

#[test]
fn symmetry_adds_the_mirror_first_and_then_the_turns() {
    let sample = sample(Topology::Square, [2, 2, 1], false, |index| index);
    for symmetry in 1..=8 {
        let (patterns, rules) =
            Patterns::learn(&sample, PatternOptions { size: 2, symmetry }).unwrap();
        assert_eq!(rules.tile_count(), usize::from(symmetry));
        assert_eq!(patterns.find(&[1, 0, 3, 2]).is_some(), symmetry >= 2);
        assert_eq!(patterns.find(&[1, 3, 0, 2]).is_some(), symmetry >= 3);
    }
}

#[test]
fn bad_samples_and_options_are_refused() {
    let small = sample(Topology::Square, [3, 2, 1], false, |_| 0);
    let error = |sample, size, symmetry| {
        Patterns::learn(sample, PatternOptions { size, symmetry }).unwrap_err()
    };
    assert_eq!(error(&small, 0, 1), TileError::PatternSize { size: 0 });
    assert_eq!(error(&small, 2, 9), TileError::Symmetry { symmetry: 9 });
    assert_eq!(error(&small, 3, 1), TileError::SampleTooSmall { sample: *small.shape(), size: 3 });
    let noise = sample(Topology::Square, [130, 130, 1], true, |index| index);
    assert_eq!(error(&noise, 2, 1), TileError::TooManyPatterns);
    assert_eq!(
        Sample::new(*small.shape(), vec![0]),
        Err(TileError::CellCount { found: 1, expected: 6 })
    );
    let hex = sample(Topology::Hex(Stagger::OddRows), [2, 2, 1], false, |_| 0);
    assert_eq!(error(&hex, 2, 8), TileError::Symmetry { symmetry: 8 });
    assert_eq!(error(&hex, 3, 1), TileError::SampleTooSmall { sample: *hex.shape(), size: 3 });
    let mixed = Patterns::learn_all(&[small, hex], PatternOptions::default());
    assert_eq!(mixed.unwrap_err(), TileError::MixedSamples);
}

#[test]
fn hex_patterns_fit_exactly_where_they_overlap() {
    for topology in Topology::ALL.into_iter().filter(|kind| matches!(kind, Topology::Hex(_))) {
        for size in 2..=4 {
            let sample = sample(topology, [6, 6, 1], true, |at| usize::from(at * at % 11 == 3));
            let (patterns, rules) =
                Patterns::learn(&sample, PatternOptions { size, symmetry: 2 }).unwrap();
            assert!(rules.tile_count() > 4 && rules.dead_ends().next().is_none());
            let grid = Grid::from(Shape::new(topology, [12, 12, 1]).unwrap());
            let cell = grid.cell_at([5, 5, 0]).unwrap();
            let shown = |tile, cell| patterns.window(&grid, cell).zip(patterns.values(tile));
            for pair in pairs(&rules) {
                let next = grid.neighbour(cell, pair.side).unwrap();
                let theirs: Vec<_> = shown(pair.neighbour, next).collect();
                let agree = shown(pair.tile, cell).all(|(at, own)| {
                    theirs.iter().all(|&(there, value)| at != there || own == value)
                });
                assert_eq!(allows(&rules, pair), agree, "{pair:?}");
            }
        }
    }
}

#[test]
fn a_hex_example_counts_in_six_turns() {
    let topology = Topology::Hex(Stagger::OddRows);
    let flower = sample(topology, [3, 3, 1], false, |index| index);
    for symmetry in [1, 2, 3, 6, 12] {
        let (_, rules) = Patterns::learn(&flower, PatternOptions { size: 3, symmetry }).unwrap();
        assert_eq!(rules.tile_count(), usize::from(symmetry));
    }

    let mut builder = RulesBuilder::new(topology);
    let tiles = ["sea", "land"].map(|name| builder.add_tile(name, 1.0).unwrap());
    let grid = Grid::from(Shape::new(topology, [2, 1, 1]).unwrap());
    let turns = Transform::of_symmetry(6, builder.compass()).unwrap();
    builder.learn_all(&[Example { grid: &grid, tiles: &tiles }], &turns).unwrap();
    let rules = builder.compile().unwrap();
    assert!(pairs(&rules).all(|pair| allows(&rules, pair) == (pair.tile != pair.neighbour)));
}

#[test]
fn the_counts_of_several_samples_add_up() {
    let samples = [0, 0, 1].map(|value| sample(Topology::Square, [3, 2, 1], false, |_| value));
    let (_, rules) =
        Patterns::learn_all(&samples, PatternOptions { size: 2, symmetry: 1 }).unwrap();
    assert!(rules.tiles().map(|tile| rules.weight(tile)).eq([4.0, 2.0]));
}

#[test]
fn an_example_map_teaches_its_pairs_and_their_frequencies() {
    let mut builder = RulesBuilder::new(Topology::Square);
    let [sea, land] = ["sea", "land"].map(|name| builder.add_tile(name, 1.0).unwrap());
    let (row, tile) = (SquareGrid::new(5, 1).unwrap(), TileId::new(2));
    assert_eq!(
        builder.learn(&row, &[land, land, land, land, tile]),
        Err(TileError::TileNotFound { tile })
    );
    builder.learn(&row, &[sea, sea, sea, sea, land]).unwrap();
    let rules = builder.compile().unwrap();
    assert_eq!([sea, land].map(|tile| rules.weight(tile)), [4.0, 1.0]);
    assert!(rules.neighbours(land, West).eq([sea]) && rules.neighbours(land, East).eq([]));

    // East of sea, the example has sea three times and land once.
    let chances: Vec<_> = rules
        .pair_weights(sea, East)
        .iter()
        .map(|&(tile, factor)| rules.weight(tile) * factor)
        .collect();
    assert!((chances[0] / chances[1] - 3.0).abs() < 1e-12, "{chances:?}");
}
