//! Edge labels from the pixels along the border of a tile's art.

use rustc_hash::FxHashMap;
use wfc_grid::{Direction, Direction4};
use wfc_model::{Colour, Edge, colour_name};
use wfc_render::Sprite;

/// By default, edges meet when no channel of a pixel differs by more than this. It is what saving
/// through a colour profile does to art, and too little to see.
pub(super) const USUAL_TOLERANCE: u8 = 2;

/// Edges that differ by up to this much more than the tolerance were probably meant to meet.
const NEAR: u8 = 16;
const MOST_NEAR_MISSES: usize = 32;

/// Gives edges that are within a tolerance of each other the label of the first.
pub(super) struct PixelLabels {
    tolerance: u8,
    /// Each edge that is like no earlier one, with what messages call it.
    distinct: Vec<(Vec<Colour>, String)>,
    /// What each edge so far counts as.
    known: FxHashMap<Vec<Colour>, Vec<Colour>>,
    pub(super) near_misses: Vec<String>,
}

/// The most that a channel differs, if that is at most `limit`.
fn difference<'a>(
    one: &[Colour],
    other: impl Iterator<Item = &'a Colour>,
    limit: u8,
) -> Option<u8> {
    let mut most = 0;
    for (a, b) in one.iter().flatten().zip(other.flatten()) {
        most = most.max(a.abs_diff(*b));
        if most > limit {
            return None;
        }
    }
    Some(most)
}

fn reversed(edge: &[Colour]) -> Vec<Colour> {
    edge.iter().rev().copied().collect()
}

impl PixelLabels {
    pub(super) fn new(tolerance: u8) -> Self {
        Self {
            tolerance,
            distinct: Vec::new(),
            known: FxHashMap::default(),
            near_misses: Vec::new(),
        }
    }

    /// The label along one side of a picture, read clockwise.
    pub(super) fn label(&mut self, art: &Sprite, side: Direction4, tile: &str) -> Edge {
        let [width, height, _] = art.size();
        let pixel = |x, y| art.get([x, y, 0]);
        let edge: Vec<Colour> = match side {
            Direction4::North => (0..width).map(|x| pixel(x, 0)).collect(),
            Direction4::West => (0..height).rev().map(|y| pixel(0, y)).collect(),
            Direction4::South => (0..width).rev().map(|x| pixel(x, height - 1)).collect(),
            Direction4::East => (0..height).map(|y| pixel(width - 1, y)).collect(),
        };
        if !self.known.contains_key(&edge) {
            let counts_as = self.classify(&edge, format!("the {} edge of {tile}", side.name()));
            self.known.insert(reversed(&edge), reversed(&counts_as));
            self.known.insert(edge.clone(), counts_as);
        }
        self.known[&edge].iter().copied().map(colour_name).collect()
    }

    fn classify(&mut self, edge: &[Colour], name: String) -> Vec<Colour> {
        let limit = self.tolerance.saturating_add(NEAR);
        let mut nearest: Option<(u8, Vec<Colour>, &str)> = None;
        for (other, other_name) in
            self.distinct.iter().filter(|(other, _)| other.len() == edge.len())
        {
            let forward = difference(edge, other.iter(), limit).map(|by| (by, other.clone()));
            let backward =
                difference(edge, other.iter().rev(), limit).map(|by| (by, reversed(other)));
            for (by, like) in forward.into_iter().chain(backward) {
                if nearest.as_ref().is_none_or(|(least, ..)| by < *least) {
                    nearest = Some((by, like, other_name));
                }
            }
        }
        if let Some((by, like, other)) = nearest {
            let verdict = match by <= self.tolerance {
                true => "so they count as one; edge_tolerance = 0 keeps them apart".to_owned(),
                false => format!("so they do not meet; edge_tolerance = {by} lets them"),
            };
            if self.near_misses.len() < MOST_NEAR_MISSES {
                self.near_misses
                    .push(format!("{name} differs from {other} by only {by} of 255, {verdict}"));
            }
            if by <= self.tolerance {
                return like;
            }
        }
        // One that is nearly its own reverse must meet itself.
        let mut own = edge.to_vec();
        if difference(edge, edge.iter().rev(), self.tolerance).is_some() {
            (0..edge.len() / 2).for_each(|at| own[edge.len() - 1 - at] = edge[at]);
        }
        self.distinct.push((own.clone(), name));
        own
    }
}
