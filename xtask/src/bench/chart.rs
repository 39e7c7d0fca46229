//! Draws times as dots on a logarithmic axis, in SVG.

use std::fmt::{self, Display, Formatter};

/// Colours that stay distinct under colour blindness.
const COLOURS: [&str; 6] = ["#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#555555"];
const LEFT: f64 = 160.0;
const WIDTH: f64 = 570.0;
const TOP: usize = 60;
const ROW: usize = 22;

pub(super) struct Chart {
    pub(super) series: Vec<&'static str>,
    /// A label, and the milliseconds of each series that made its maps.
    pub(super) rows: Vec<(String, Vec<Option<f64>>)>,
}

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let powers =
            || self.rows.iter().flat_map(|(_, times)| times).flatten().map(|ms| ms.log10());
        let low = powers().fold(0.0, f64::min).floor();
        let high = powers().fold(1.0, f64::max).ceil();
        let x_of = |power: f64| (LEFT + WIDTH * (power - low) / (high - low)).round();
        let bottom = TOP + ROW * self.rows.len();

        let view =
            format!("viewBox='0 0 780 {}' font-family='sans-serif' font-size='12'", bottom + 30);
        writeln!(f, "<svg xmlns='http://www.w3.org/2000/svg' {view}>")?;
        writeln!(f, "<rect width='100%' height='100%' fill='white'/>")?;
        let title = "Mean time to a valid map. Left is faster; a missing dot failed or timed out.";
        text(f, LEFT, 20, "start", title)?;
        let mut x = LEFT;
        for (name, colour) in self.series.iter().zip(COLOURS) {
            dot(f, x + 5.0, 38, colour)?;
            text(f, x + 14.0, 42, "start", name)?;
            x += 36.0 + 7.0 * name.len() as f64;
        }
        for power in low as i32..=high as i32 {
            let x = x_of(power.into());
            writeln!(f, "<path d='M{x} {TOP}V{bottom}' stroke='#ccc'/>")?;
            text(f, x, bottom + 16, "middle", &format!("{} ms", 10_f64.powi(power)))?;
        }
        for ((label, times), y) in self.rows.iter().zip((TOP + ROW / 2..).step_by(ROW)) {
            writeln!(f, "<path d='M{LEFT} {y}h{WIDTH}' stroke='#eee'/>")?;
            text(f, LEFT - 10.0, y + 4, "end", label)?;
            for (ms, colour) in times.iter().zip(COLOURS).rev() {
                ms.map_or(Ok(()), |ms| dot(f, x_of(ms.log10()), y, colour))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

fn dot(f: &mut Formatter<'_>, x: f64, y: usize, colour: &str) -> fmt::Result {
    writeln!(f, "<circle cx='{x}' cy='{y}' r='5' fill='{colour}' stroke='white'/>")
}

fn text(f: &mut Formatter<'_>, x: f64, y: usize, anchor: &str, words: &str) -> fmt::Result {
    writeln!(f, "<text x='{x}' y='{y}' text-anchor='{anchor}'>{words}</text>")
}
