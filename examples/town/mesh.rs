//! An irregular mesh of quads: triangles are paired up at random, everything is cut into quads,
//! and the points are relaxed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Points, and quads that list theirs clockwise.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) points: Vec<[f64; 2]>,
    pub(crate) quads: Vec<[u32; 4]>,
}

/// A corner of the triangles, in steps east and south-east.
type Corner = [i32; 2];

/// A mesh in the shape of a hexagon, `radius` triangles from its middle to its rim.
pub(crate) fn irregular(radius: i32) -> Mesh {
    let mut mesh = Mesh::default();
    let mut known = BTreeMap::new();
    // The point in the middle of some corners.
    let mut middle = |corners: &[Corner]| {
        let mut key = corners.to_vec();
        key.sort_unstable();
        *known.entry(key).or_insert_with(|| {
            let mean = |axis| {
                corners.iter().map(|at: &Corner| f64::from(at[axis])).sum::<f64>()
                    / corners.len() as f64
            };
            mesh.points.push([mean(0) + mean(1) / 2.0, mean(1) * 0.75_f64.sqrt()]);
            mesh.points.len() as u32 - 1
        })
    };
    for face in pair_up(triangles(radius)) {
        for (index, &corner) in face.iter().enumerate() {
            let [next, last] = [1, face.len() - 1].map(|by| face[(index + by) % face.len()]);
            mesh.quads
                .push([&[corner], &[corner, next][..], &face, &[corner, last]].map(&mut middle));
        }
    }
    (0..40).for_each(|_| relax(&mut mesh));
    mesh
}

/// The triangles of a hexagon, shuffled.
fn triangles(radius: i32) -> Vec<[Corner; 3]> {
    let mut all = Vec::new();
    for x in -radius..radius {
        for y in -radius..radius {
            all.push([[x, y], [x + 1, y], [x, y + 1]]);
            all.push([[x + 1, y], [x + 1, y + 1], [x, y + 1]]);
        }
    }
    all.retain(|corners| corners.iter().all(|[x, y]| (x + y).abs() <= radius));
    all.sort_by_key(|corners| BuildHasherDefault::<DefaultHasher>::default().hash_one(corners));
    all
}

/// Merges each triangle with the first neighbour that is still single.
fn pair_up(mut triangles: Vec<[Corner; 3]>) -> Vec<Vec<Corner>> {
    let mut faces = Vec::new();
    while let Some(own) = triangles.pop() {
        let mut face = own.to_vec();
        let shares_a_side =
            |other: &[Corner; 3]| own.iter().filter(|at| other.contains(at)).count() == 2;
        if let Some(index) = triangles.iter().position(shares_a_side) {
            let other = triangles.remove(index);
            while other.contains(&face[1]) {
                face.rotate_left(1);
            }
            face.extend(other.into_iter().find(|at| !own.contains(at)));
        }
        faces.push(face);
    }
    faces
}

/// Moves each point a little toward where its quads would be squares.
fn relax(mesh: &mut Mesh) {
    for quad in &mesh.quads {
        let corners = quad.map(|point| mesh.points[point as usize]);
        let middle = [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / 4.0);
        // The mean of the spokes, once each is turned onto the first.
        let [mut x, mut y] = [0.0; 2];
        for at in corners.iter().rev() {
            [x, y] = [y + at[0] - middle[0], at[1] - middle[1] - x];
        }
        let scale = 0.27 / x.hypot(y);
        for &point in quad {
            let at = &mut mesh.points[point as usize];
            at[0] += (middle[0] + x * scale - at[0]) * 0.1;
            at[1] += (middle[1] + y * scale - at[1]) * 0.1;
            [x, y] = [-y, x];
        }
    }
}
