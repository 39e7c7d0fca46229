//! Smooth noise as a pure function of position, with the same bits on every platform.
//!
//! It is gradient noise on a lattice. Coordinates are fixed-point numbers that wrap, so it is as
//! fine 2^60 cells from the origin as beside it, which a library's floating point would not be.

use wfc_core::grid::{Shape, WorldPosition};

/// The bits of a coordinate that lie within one step of the lattice.
const FRACTION_BITS: u32 = 32;
const STEP: f64 = (1u64 << FRACTION_BITS) as f64;

/// Each octave's size beside the first, its strength, and the angle of its lattice in radians.
/// Turned lattices leave no trace of the axes.
const OCTAVES: [(f64, f32, f64); 3] = [(1.0, 1.0, 0.5), (0.47, 0.42, 1.1), (0.21, 0.13, 0.2)];
/// An octave finer than this many cells would be specks.
const FINEST: f64 = 2.5;
/// The standard deviation of one octave.
const DEVIATION: f32 = 0.19;

/// Levels span this many standard deviations to either side.
const SPAN: f32 = 3.2;
pub(crate) const LEVELS: usize = 256;

/// A number that depends on every bit of both.
#[inline]
pub(crate) fn mix(seed: u64, part: u64) -> u64 {
    let value = (seed ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The share of all positions whose [level](Noise::level) is this or lower.
pub(crate) fn share_up_to(level: u8) -> f64 {
    let deviations = (2.0 * (f64::from(level) + 1.0) / LEVELS as f64 - 1.0) * f64::from(SPAN);
    if level == u8::MAX {
        1.0
    } else {
        0.5 + 0.5 * libm::erf(deviations / std::f64::consts::SQRT_2)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Noise {
    octaves: Vec<Octave>,
    /// Makes the sum of the octaves a number of standard deviations.
    scale: f32,
}

impl Noise {
    /// Noise whose hills are about `size` cells across. It meets itself along the axes that
    /// `wrapping` wraps.
    pub(crate) fn new(size: f64, seed: u64, wrapping: Option<&Shape>) -> Self {
        let octaves =
            OCTAVES.iter().zip(0..).filter(|(it, number)| *number == 0 || it.0 * size >= FINEST);
        let octaves: Vec<Octave> = octaves
            .map(|(&(scale, strength, angle), number)| {
                Octave::new(scale * size, strength, angle, mix(seed, number), wrapping)
            })
            .collect();
        let variance: f32 = octaves.iter().map(|octave| octave.strength * octave.strength).sum();
        Self { octaves, scale: 1.0 / (DEVIATION * libm::sqrtf(variance)) }
    }

    /// The height at a position, in standard deviations. Neighbours in turn are quickest.
    #[inline]
    pub(crate) fn height(&mut self, position: WorldPosition) -> f32 {
        self.octaves.iter_mut().map(|octave| octave.height(position)).sum::<f32>() * self.scale
    }

    /// The height as one of [`LEVELS`].
    #[inline]
    pub(crate) fn level(&mut self, position: WorldPosition) -> u8 {
        ((self.height(position) / SPAN + 1.0) * (LEVELS / 2) as f32) as u8
    }
}

#[derive(Clone, Debug)]
struct Octave {
    seed: u64,
    strength: f32,
    /// For each axis of the lattice, how far one cell along x, y and z goes.
    strides: [[u64; 3]; 3],
    offsets: [u64; 3],
    /// For each axis of the lattice, the steps after which it repeats; 0 if it does not.
    periods: [u32; 3],
    /// The last box of the lattice that was asked about, and the slopes at its corners.
    last_box: Option<[u32; 3]>,
    slopes: [[[f32; 2]; 4]; 2],
}

impl Octave {
    fn new(size: f64, strength: f32, angle: f64, seed: u64, wrapping: Option<&Shape>) -> Self {
        let wrapping = wrapping.filter(|shape| shape.wrap().contains(&true));
        // A turned lattice cannot repeat with the map.
        let (sin, cos) = libm::sincos(if wrapping.is_some() { 0.0 } else { angle });
        let mut strides =
            [[cos, sin, 0.0], [-sin, cos, 0.0], [0.0, 0.0, 1.0]].map(|row| row.map(|it| it / size));
        let mut periods = [0; 3];
        for axis in 0..3 {
            if let Some(shape) = wrapping.filter(|shape| shape.wrap()[axis]) {
                let length = f64::from(shape.size()[axis]);
                periods[axis] = libm::round(length / size).max(1.0) as u32;
                strides[axis][axis] = f64::from(periods[axis]) / length;
            }
        }
        Self {
            seed,
            strength,
            strides: strides.map(|row| row.map(|stride| (stride * STEP) as i64 as u64)),
            // Level 0 lies on the lattice, so that a flat map needs one layer of it.
            offsets: [mix(seed, 1) >> FRACTION_BITS, mix(seed, 2) >> FRACTION_BITS, 0],
            periods,
            last_box: None,
            slopes: [[[0.0; 2]; 4]; 2],
        }
    }

    #[inline]
    fn height(&mut self, [x, y, z]: WorldPosition) -> f32 {
        let along = |axis: usize| {
            let [per_x, per_y, per_z] = self.strides[axis];
            let moved = per_x.wrapping_mul(x as u64).wrapping_add(per_y.wrapping_mul(y as u64));
            moved.wrapping_add(per_z.wrapping_mul(z as u64)).wrapping_add(self.offsets[axis])
        };
        let (u, v, w) = (along(0), along(1), along(2));
        let corner =
            [(u >> FRACTION_BITS) as u32, (v >> FRACTION_BITS) as u32, (w >> FRACTION_BITS) as u32];
        if self.last_box != Some(corner) {
            self.enter(corner);
        }
        let inside = |at: u64| (at as u32 >> 8) as f32 / (1 << 24) as f32;
        let (u, v) = (inside(u), inside(v));
        let lower = layer_height(&self.slopes[0], u, v);
        if z == 0 {
            return lower * self.strength;
        }
        let upper = layer_height(&self.slopes[1], u, v);
        blend(lower, upper, inside(w)) * self.strength
    }

    fn enter(&mut self, corner: [u32; 3]) {
        let point = |axis: usize, step: usize| {
            let at = corner[axis].wrapping_add(step as u32);
            u64::from(at.checked_rem(self.periods[axis]).unwrap_or(at))
        };
        for layer in 0..2 {
            let seed = mix(self.seed, point(2, layer));
            self.slopes[layer] = std::array::from_fn(|index| {
                let bits = mix(seed, point(0, index % 2) << 32 | point(1, index / 2));
                // Each slope is even from -1 to 1.
                [bits as i32, (bits >> 32) as i32].map(|slope| slope as f32 / i32::MAX as f32)
            });
        }
        self.last_box = Some(corner);
    }
}

#[inline]
fn layer_height(slopes: &[[f32; 2]; 4], u: f32, v: f32) -> f32 {
    let from = |corner: usize, du: f32, dv: f32| slopes[corner][0] * du + slopes[corner][1] * dv;
    let near = blend(from(0, u, v), from(1, u - 1.0, v), u);
    let far = blend(from(2, u, v - 1.0), from(3, u - 1.0, v - 1.0), u);
    blend(near, far, v)
}

#[inline]
fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use wfc_core::grid::{MAX_COORDINATE, Region, Topology};

    use super::*;

    #[test]
    fn levels_are_as_common_as_stated_near_the_origin_and_far_from_it() {
        for start in [0, -MAX_COORDINATE] {
            let mut noise = Noise::new(9.0, 5, None);
            let region = Region { origin: [start, start, 0], size: [400, 400, 1] };
            let levels: Vec<u8> = region.positions().map(|at| noise.level(at)).collect();
            for level in [70, 100, 127, 160, 190] {
                let share = levels.iter().filter(|&&own| own <= level).count() as f64 / 160_000.0;
                assert!((share - share_up_to(level)).abs() < 0.025, "{share} at {level}");
            }
        }
    }

    #[test]
    fn it_meets_itself_across_a_wrapped_edge() {
        let shape = Shape::new(Topology::Square, [50, 37, 1]).unwrap().wrapped([true; 3]).unwrap();
        let mut noise = Noise::new(12.0, 1, Some(&shape));
        for at in 0..37 {
            assert!((noise.height([0, at, 0]) - noise.height([50, at, 0])).abs() < 0.01);
            assert!((noise.height([at, 0, 0]) - noise.height([at, 37, 0])).abs() < 0.01);
        }
    }
}
