//! Colours made up and mixed.

use wfc_model::Colour;

/// A colour for each number, no two alike below 32,768. The first few are far apart.
pub fn distinct_colour(number: usize) -> Colour {
    const FIRST: [u32; 12] = [
        0x4f86c7, 0xe9b44d, 0x5aa469, 0xd1575b, 0x8d6bb1, 0x53c2c5, 0xee8a3d, 0xe99bc1, 0x8a6547,
        0xbdd45f, 0x37475b, 0xd9d9d3,
    ];
    let [_, red, green, blue] = FIRST.get(number).map_or_else(
        || {
            // An odd factor permutes 15-bit numbers. These blues are even, unlike those above.
            let bits = number.wrapping_mul(0x4f1b);
            [0, 0, 5, 10].map(|shift| 48 + 6 * (bits >> shift & 31) as u8)
        },
        |first| first.to_be_bytes(),
    );
    [red, green, blue, 255]
}

/// `top` painted over `bottom`.
#[inline]
pub fn over(top: Colour, bottom: Colour) -> Colour {
    match (top[3], bottom[3]) {
        (0, _) => bottom,
        (255, _) | (_, 0) => top,
        (alpha, below) => {
            let shares = [255 * u32::from(alpha), u32::from(below) * u32::from(255 - alpha)];
            let total = shares[0] + shares[1];
            let mixed = |channel: usize| {
                shares[0] * u32::from(top[channel]) + shares[1] * u32::from(bottom[channel])
            };
            let [red, green, blue] = [0, 1, 2].map(|channel| (mixed(channel) + total / 2) / total);
            [red, green, blue, (total + 127) / 255].map(|channel| channel as u8)
        }
    }
}

/// The weighted mean, in which clear pixels thin the colour without darkening it.
pub(crate) fn mean(colours: impl IntoIterator<Item = (Colour, f32)>) -> Colour {
    let (mut sums, mut total) = ([0.0; 4], 0.0);
    for ([red, green, blue, alpha], weight) in colours {
        let share = weight * f32::from(alpha);
        for (sum, channel) in sums.iter_mut().zip([red, green, blue, 1]) {
            *sum += share * f32::from(channel);
        }
        total += weight;
    }
    // A sum of nothing divides to NaN, which converts to 0.
    let [red, green, blue, cover] = sums;
    [red / cover, green / cover, blue / cover, cover / total].map(|channel| (channel + 0.5) as u8)
}
