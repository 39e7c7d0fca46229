//! Auto-layer rules, applied to a new level. The editor runs them only where someone paints, and
//! games read only their results, so a level without those would be bare.
//!
//! Chances and noise are our own: they look like the editor's, but do not fall on the same cells.

use super::level::Tile;
use super::schema::{LayerDef, Rule, TilesetDef};

/// In a pattern, any value but 0. Below it, multiples of [`GROUP`] stand for groups of values.
const ANYTHING: u32 = 1_000_001;
const GROUP: u32 = 1000;
const MAX_OCTAVES: u32 = 8;

/// The IntGrid layer that rules look at.
pub(super) struct IntGrid<'a> {
    pub(super) def: &'a LayerDef,
    pub(super) size: [i64; 2],
    /// In cell order; empty if all are 0.
    pub(super) values: &'a [u32],
}

pub(super) struct AutoLayer<'a> {
    pub(super) def: &'a LayerDef,
    pub(super) tileset: &'a TilesetDef,
    pub(super) source: IntGrid<'a>,
    pub(super) seed: u64,
}

/// What a pattern asks of the cell at one offset.
struct Test {
    offset: [i64; 2],
    /// The value, group or [`ANYTHING`] that it must be, or must not.
    wanted: u32,
    must_be: bool,
}

impl AutoLayer<'_> {
    /// The tiles of each rule, in the order in which the rules are painted. No rule matches in the
    /// cells that are `covered`.
    pub(super) fn tiles(&self, mut covered: Vec<bool>) -> Vec<Vec<Tile>> {
        let [width, height] = self.source.size;
        covered.resize((width * height) as usize, false);
        let groups = self.def.auto_rule_groups.iter();
        let groups = groups.filter(|group| {
            group.active && !group.is_optional && group.required_biome_values.is_empty()
        });
        let mut by_rule = Vec::new();
        for rule in groups.flat_map(|group| &group.rules).filter(|rule| rule.active) {
            let (tests, choices, mut tiles) = (tests(rule), choices(rule), Vec::new());
            // In a layer with no values, a rule that needs one in its own cell matches nowhere.
            let fails_everywhere = |test: &Test| {
                test.offset == [0, 0] && !self.matches(rule, std::slice::from_ref(test), [0, 0], 0)
            };
            if self.source.values.is_empty() && tests.iter().any(fails_everywhere) {
                continue;
            }
            let flips =
                [(0, true), (1, rule.flip_x), (2, rule.flip_y), (3, rule.flip_x && rule.flip_y)];
            let flips: Vec<u32> =
                flips.iter().filter(|(_, is_on)| *is_on).map(|(bits, _)| *bits).collect();
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
            for (cell, is_covered) in cells
                .zip(&mut covered)
                .filter(|(_, is_covered)| !**is_covered && !choices.is_empty())
            {
                let before = tiles.len();
                for &flips in &flips {
                    if self.matches(rule, &tests, cell, flips) && self.may_match_at(rule, cell) {
                        self.place(rule, &choices, cell, flips, &mut tiles);
                        if rule.break_on_match {
                            break;
                        }
                    }
                }
                *is_covered = self.covers(rule, &tiles[before..]);
            }
            by_rule.push(tiles);
        }
        by_rule.reverse();
        by_rule
    }

    #[inline]
    fn matches(&self, rule: &Rule, tests: &[Test], [x, y]: [i64; 2], flips: u32) -> bool {
        let ([width, height], [across, down]) = (self.source.size, signs(flips));
        tests.iter().all(|test| {
            let [x, y] = [x + across * test.offset[0], y + down * test.offset[1]];
            let value = match (0..width).contains(&x) && (0..height).contains(&y) {
                true => {
                    Some(self.source.values.get((x + width * y) as usize).copied().unwrap_or(0))
                }
                false => rule.out_of_bounds_value,
            };
            value.is_some_and(|value| self.is(value, test.wanted) == test.must_be)
        })
    }

    #[inline]
    fn is(&self, value: u32, wanted: u32) -> bool {
        match wanted {
            ..GROUP => value == wanted,
            ANYTHING => value != 0,
            _ => {
                let own = self.source.def.int_grid_values.iter().find(|own| own.value == value);
                own.is_some_and(|own| own.group_uid == i64::from(wanted / GROUP) - 1)
            }
        }
    }

    /// Whether the rule's steps, chance and noise let it match in a cell.
    fn may_match_at(&self, rule: &Rule, [x, y]: [i64; 2]) -> bool {
        let [across, down] = [rule.x_modulo, rule.y_modulo].map(|step| i64::from(step.max(1)));
        let column = if rule.checker == "Horizontal" {
            x + y / down % 2
        } else {
            x - i64::from(rule.x_offset)
        };
        let row = if rule.checker == "Vertical" {
            y + x / across % 2
        } else {
            y - i64::from(rule.y_offset)
        };
        column % across == 0
            && row % down == 0
            && (rule.chance >= 1.0 || self.random(rule.uid, [x, y], 0) < rule.chance)
            && (!rule.perlin_active || self.noise(rule, [x, y]) >= 0.0)
    }

    fn place(
        &self,
        rule: &Rule,
        choices: &[&[u32]],
        cell: [i64; 2],
        flips: u32,
        tiles: &mut Vec<Tile>,
    ) {
        let pick = |count: i64, purpose| {
            if count > 1 { (self.random(rule.uid, cell, purpose) * count as f64) as i64 } else { 0 }
        };
        let chosen = choices[pick(choices.len() as i64, 1 + flips) as usize];
        let ranges = [
            [rule.tile_random_x_min, rule.tile_random_x_max],
            [rule.tile_random_y_min, rule.tile_random_y_max],
        ];
        let grid = i64::from(self.def.grid_size);
        for &tile in chosen {
            let px = [0, 1].map(|axis| {
                let [least, most] = ranges[axis].map(i64::from);
                let shift = i64::from([rule.tile_x_offset, rule.tile_y_offset][axis])
                    + least
                    + pick(most - least + 1, 5 + axis as u32);
                cell[axis] * grid
                    + signs(flips)[axis] * (shift + self.place_in_stamp(rule, chosen, tile, axis))
            });
            let cell = cell[0] + self.source.size[0] * cell[1];
            tiles.push(Tile {
                px,
                tile,
                flips,
                rule: Some(rule.uid),
                cell,
                alpha: rule.alpha.unwrap_or(1.0),
            });
        }
    }

    /// How many pixels from its stamp's pivot a tile stands.
    fn place_in_stamp(&self, rule: &Rule, stamp: &[u32], tile: u32, axis: usize) -> i64 {
        if rule.tile_mode != "Stamp" {
            return 0;
        }
        let places = stamp.iter().map(|&tile| self.tileset.place(tile)[axis]);
        let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        let pivot = [rule.pivot_x, rule.pivot_y][axis] * f64::from(last - first)
            - [self.def.tile_pivot_x, self.def.tile_pivot_y][axis];
        let steps = f64::from(self.tileset.place(tile)[axis] - first) - pivot;
        i64::from((steps * f64::from(self.def.grid_size)) as i32)
    }

    /// Whether the tiles that a rule has put in a cell keep later rules out of it.
    fn covers(&self, rule: &Rule, tiles: &[Tile]) -> bool {
        let shifts = [
            rule.tile_x_offset,
            rule.tile_y_offset,
            rule.tile_random_x_min,
            rule.tile_random_x_max,
            rule.tile_random_y_min,
            rule.tile_random_y_max,
        ];
        let hides = |tile: &Tile| {
            tile.alpha >= 1.0 && shifts == [0; 6] && self.tileset.is_opaque(tile.tile)
        };
        !tiles.is_empty() && (rule.break_on_match || tiles.iter().any(hides))
    }

    /// A number from 0 up to 1 that depends only on the level's seed and the arguments.
    fn random(&self, key: i64, [x, y]: [i64; 2], purpose: u32) -> f64 {
        let bytes = [key, x, y, purpose.into()].map(i64::to_le_bytes);
        (twox_hash::XxHash64::oneshot(self.seed, bytes.as_flattened()) >> 11) as f64
            / (1u64 << 53) as f64
    }

    /// Smooth noise about 0.
    fn noise(&self, rule: &Rule, cell: [i64; 2]) -> f64 {
        let mut sum = 0.0;
        for octave in 0..(rule.perlin_octaves as u32).clamp(1, MAX_OCTAVES) {
            let scale = f64::from(1 << octave);
            let point = cell.map(|at| (at as f64 + 0.5) * rule.perlin_scale * scale);
            let [x, y] = point.map(|at| i64::from(at.floor() as i32));
            let [across, down] =
                point.map(|at| at - at.floor()).map(|part| part * part * (3.0 - 2.0 * part));
            let at =
                |dx, dy| self.random(rule.perlin_seed as i64, [x + dx, y + dy], 16 + octave) - 0.5;
            let line = |dy| at(0, dy) * (1.0 - across) + at(1, dy) * across;
            sum += (line(0) * (1.0 - down) + line(1) * down) / scale;
        }
        sum
    }
}

fn signs(flips: u32) -> [i64; 2] {
    [1, 2].map(|bit| if flips & bit != 0 { -1 } else { 1 })
}

/// The tests of a rule's pattern, those nearest its middle first.
fn tests(rule: &Rule) -> Vec<Test> {
    let size = i64::from(rule.size.max(1));
    let entries = (0..size * size).zip(&rule.pattern).filter(|(_, entry)| **entry != 0);
    let test = |(index, &entry): (i64, &i32)| Test {
        offset: [index % size - size / 2, index / size - size / 2],
        wanted: entry.unsigned_abs(),
        must_be: entry > 0,
    };
    let mut tests: Vec<_> = entries.map(test).collect();
    tests.sort_by_key(|test| test.offset[0].abs() + test.offset[1].abs());
    tests
}

/// The groups of tiles that a rule chooses from.
fn choices(rule: &Rule) -> Vec<&[u32]> {
    match rule.tile_ids.as_deref().filter(|_| rule.tile_rects_ids.is_empty()) {
        Some(stamp) if rule.tile_mode == "Stamp" => vec![stamp],
        Some(singles) => singles.chunks(1).collect(),
        None => rule.tile_rects_ids.iter().map(Vec::as_slice).collect(),
    }
}
