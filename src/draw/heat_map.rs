//! How often each square holds a queen, as colours on the board.

use super::canvas::{
    Anchor, Canvas, FAINT_INK, INK, LINE, MARGIN, grouped, round_step, text_width,
};
use super::frame::Frame;
use crate::board::Square;

/// From the least used square to the most. Lightness falls steadily, so it prints well in grey.
const RAMP: [[u8; 3]; 5] =
    [[253, 246, 216], [168, 219, 180], [64, 170, 190], [38, 98, 168], [20, 33, 92]];
/// Squares at least this wide have room for a figure.
const FIGURE_CELL: f64 = 30.0;
const BAR_HEIGHT: f64 = 14.0;
const MIN_BAR_WIDTH: f64 = 320.0;

/// Draws `uses[column * size + row]`, the number of solutions with a queen on each square.
pub(crate) fn heat_map_svg(size: u32, uses: &[u64], caption: &str) -> String {
    let frame = Frame::new(size, MARGIN + LINE + 4.0);
    let least = uses.iter().copied().min().unwrap_or(0);
    let most = uses.iter().copied().max().unwrap_or(0);
    let heat = |count: u64| (count - least) as f64 / (most - least).max(1) as f64;
    let squares = (0..).zip(uses).map(|(at, &count)| (Square::new(at / size, at % size), count));

    let mut canvas = Canvas::default();
    canvas.heading(frame.origin.0, caption);
    canvas.group(r#"shape-rendering="crispEdges""#, |canvas| {
        for (square, count) in squares.clone() {
            let fill = format!(r#"fill="{}""#, colour(heat(count)));
            canvas.rect(frame.corner(square), (frame.cell, frame.cell), fill);
        }
    });
    // Each solution has one queen in the first column.
    let solutions: f64 = uses.iter().take(size as usize).map(|&count| count as f64).sum();
    let figures = frame.cell >= FIGURE_CELL && solutions > 0.0;
    if figures {
        canvas.group(r#"font-size="12""#, |canvas| {
            for (square, count) in squares {
                let ink = if heat(count) > 0.6 { "#fff" } else { INK };
                let share = format!("{:.1}", 100.0 * count as f64 / solutions);
                canvas.text(frame.centre(square), Anchor::Middle, ink, &share);
            }
        });
    }
    frame.draw(&mut canvas, 0);

    let (left, top) = (frame.origin.0, frame.end().1 + MARGIN);
    let width = frame.side().max(MIN_BAR_WIDTH);
    let mut y = scale(&mut canvas, (left, top), width, least, most);
    let notes =
        ["Colour: solutions with a queen on the square", "Figure: per cent of the solutions"];
    for note in &notes[..1 + usize::from(figures)] {
        y += LINE;
        canvas.text((left, y), Anchor::Start, FAINT_INK, note);
    }
    canvas.finish((left + width.max(text_width(caption)), y + LINE / 4.0), caption)
}

/// Draws the bar of colours with the counts that they mean, and returns the height of those.
fn scale(canvas: &mut Canvas, (left, top): (f64, f64), width: f64, least: u64, most: u64) -> f64 {
    let stops = (0..RAMP.len()).map(|stop| {
        let heat = stop as f64 / (RAMP.len() - 1) as f64;
        format!(r#"<stop offset="{heat}" stop-color="{}"/>"#, colour(heat))
    });
    let stops: String = stops.collect();
    canvas.add(format_args!(r#"<defs><linearGradient id="heat">{stops}</linearGradient></defs>"#));
    let fill = if least == most { colour(0.0) } else { "url(#heat)".to_owned() };
    let style = format_args!(r#"fill="{fill}" stroke="{INK}" stroke-width=".5""#);
    canvas.rect((left, top), (width, BAR_HEIGHT), style);

    let (foot, y) = (top + BAR_HEIGHT, top + BAR_HEIGHT + LINE * 0.7);
    canvas.text((left, y), Anchor::Start, INK, &grouped(least));
    canvas.text((left + width, y), Anchor::End, INK, &grouped(most));
    let (span, room) = ((most - least) as f64, 1.6 * text_width(&grouped(most)) + 10.0);
    let step = round_step(span * room / width);
    for count in (least / step + 1..most.div_ceil(step)).map(|multiple| multiple * step) {
        let x = left + width * (count - least) as f64 / span;
        if x - left >= room && left + width - x >= room {
            canvas.lines([[(x, foot), (x, foot + 4.0)]], format_args!(r#"stroke="{INK}""#));
            canvas.text((x, y), Anchor::Middle, INK, &grouped(count));
        }
    }
    y
}

/// The colour of a heat from 0 to 1.
fn colour(heat: f64) -> String {
    let place = heat * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = std::array::from_fn(|channel| {
        let (from, to) = (f64::from(RAMP[stop][channel]), f64::from(RAMP[stop + 1][channel]));
        (from + (to - from) * (place - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_indexed_by_column_and_then_row() {
        let picture = heat_map_svg(2, &[0, 9, 0, 0], "a <b>");
        let (x, y) = Frame::new(2, MARGIN + LINE + 4.0).corner(Square::new(0, 1));
        let hottest = format!(r#"x="{x}" y="{y}" width="48" height="48" fill="{}""#, colour(1.0));
        assert!(picture.contains(&hottest) && picture.contains("a &lt;b&gt;"));
    }

    #[test]
    fn a_board_without_solutions_is_drawn() {
        let picture = heat_map_svg(3, &[0; 9], "");
        assert!(picture.ends_with("</svg>\n") && !picture.contains("NaN"));
    }
}
