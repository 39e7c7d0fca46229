//! Which rectangles of a map are read. An infinite map is mostly nothing, which must cost nothing.

use wfc_grid::Region;
use wfc_model::{Result, bail};

use super::gid::FLIPS;
use super::map::{Chunk, Part, TiledMap};
use crate::files::check_input_size;

/// A rectangle is too sparse when it has this many times the cells of its chunks.
const SPARSE: usize = 4;
/// One of up to this many cells is cheap, however sparse.
const SMALL: usize = 1 << 16;

/// A chunk that has a tile, with the rectangle around its tiles.
#[derive(Clone, Copy)]
struct Painted<'a> {
    chunk: Chunk<'a>,
    tiles: Region,
}

impl TiledMap {
    /// The map as examples: all of a finite one, and of an infinite one the rectangle around each
    /// cluster of tiles.
    pub(super) fn parts(&self) -> Result<Vec<Part>> {
        let chunks = self.chunks()?;
        if let Some(bounds) = self.bounds {
            return Ok(vec![self.part(&chunks, bounds)?]);
        }
        let (mut parts, mut total) = (Vec::new(), 0);
        let mut clusters = vec![painted(&chunks)?];
        while let Some(mut cluster) = clusters.pop() {
            if let Some(rest) = split_off(&mut cluster) {
                clusters.extend([rest, cluster]);
                continue;
            }
            let region = around(cluster.iter().map(|painted| painted.tiles));
            total += 4 * region.volume() as u128 * self.frame.layers.len() as u128;
            check_input_size(total)?;
            let chunks: Vec<_> = cluster.iter().map(|painted| painted.chunk).collect();
            parts.push(self.part(&chunks, region)?);
        }
        Ok(parts)
    }

    /// The map as one rectangle. That of an infinite map is `wanted` if it holds every tile, and
    /// else the one around its tiles.
    pub(super) fn whole(&self, wanted: Option<Region>) -> Result<Part> {
        let chunks = self.chunks()?;
        if let Some(bounds) = self.bounds {
            return self.part(&chunks, bounds);
        }
        let painted = painted(&chunks)?;
        let region = around(painted.iter().map(|painted| painted.tiles));
        if let Some(wanted) = wanted.filter(|wanted| wanted.overlap(&region) == region) {
            return self.part(&chunks, wanted);
        }
        if region.volume() > SMALL && is_sparse(&painted, region) {
            let [width, height, _] = region.size;
            bail!(
                TooLarge,
                "the tiles of this infinite map lie scattered over {width}x{height} cells; move them together, or save each part as a map"
            );
        }
        self.part(&chunks, region)
    }
}

fn painted<'a>(chunks: &[Chunk<'a>]) -> Result<Vec<Painted<'a>>> {
    let of = |&chunk: &Chunk<'a>| {
        let cells = chunk.region.positions().zip(chunk.gids).filter(|(_, gid)| *gid & !FLIPS != 0);
        let tiles = around(cells.map(|(position, _)| Region::cell(position)));
        (!tiles.is_empty()).then_some(Painted { chunk, tiles })
    };
    let painted: Vec<_> = chunks.iter().filter_map(of).collect();
    if painted.is_empty() {
        bail!("this infinite map has no tiles");
    }
    Ok(painted)
}

fn around(regions: impl Iterator<Item = Region>) -> Region {
    let join = |one: Region, other: Region| {
        Region::spanning([0, 1, 2].map(|axis| {
            let (one, other) = (one.range(axis), other.range(axis));
            one.start.min(other.start)..one.end.max(other.end)
        }))
    };
    regions.reduce(join).unwrap_or_default()
}

fn is_sparse(cluster: &[Painted], region: Region) -> bool {
    region.volume() > SPARSE * cluster.iter().map(|painted| painted.chunk.gids.len()).sum::<usize>()
}

/// Cuts a sparse cluster across its length, at the widest gap that is not near an end.
fn split_off<'a>(cluster: &mut Vec<Painted<'a>>) -> Option<Vec<Painted<'a>>> {
    let region = around(cluster.iter().map(|painted| painted.tiles));
    let axis = usize::from(region.size[1] > region.size[0]);
    let start = |painted: &Painted| painted.chunk.region.origin[axis];
    cluster.sort_by_key(start);
    let gap =
        |&index: &usize| start(&cluster[index]) - cluster[index - 1].chunk.region.range(axis).end;
    // Cuts near the ends of a long list would make this quadratic.
    let margin = (cluster.len() / 64).max(1);
    let cuts = (1..cluster.len()).filter(|index| gap(index) >= 0);
    let is_inner = |index: &usize| (margin..=cluster.len() - margin).contains(index);
    let cut = cuts.max_by_key(|index| (is_inner(index), gap(index)))?;
    (gap(&cut) > 0 || is_sparse(cluster, region)).then(|| cluster.split_off(cut))
}
