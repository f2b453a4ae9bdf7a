//! A client that can clear rows, whatever it is dealt. It knows only what the protocol's page says.

use serde_json::Value;

use crate::harness::Client;

/// Each shape's orientations, with the reference point at `@` or `+`.
const SHAPES: [&[&str]; 7] = [
    &["## @#"],
    &["# # # @", "#@##"],
    &["### .@.", ".# ## .@", ".#. #@#", "#. ## @."],
    &["#. #. @#", "### @..", "## .# .@", "..# #@#"],
    &[".# .# #@", "#.. @##", "## #. @.", "### .+#"],
    &["#. ## +#", ".## #@."],
    &[".# ## @.", "##. .@#"],
];

/// Holds the message that brought the live piece.
pub struct Solver(Value);

impl Solver {
    pub fn new(first: Value) -> Solver {
        Solver(first)
    }

    /// Plays a classic game with extras until a lock clears rows, and says how many.
    pub async fn clear_rows(&mut self, client: &mut Client) -> usize {
        loop {
            let drawings = SHAPES[self.0["live"][0].as_u64().unwrap() as usize - 1];
            let choices = (0..drawings.len()).flat_map(|turns| (0..10).map(move |x| (turns, x)));
            let rated = choices.filter_map(|(turns, x)| Some((self.cost(drawings[turns], x)?, turns, x)));
            let (_, turns, x) = rated.min().unwrap();
            let steps = vec![if x < 4 { "left" } else { "right" }; x.abs_diff(4) as usize];
            for key in [vec!["cw"; turns], steps, vec!["drop"]].concat() {
                client.send(key).await;
            }
            self.0 = client.until("board").await;
            assert!(self.0.get("event").is_none(), "the solver lost");
            if let Some(rows) = self.0["cleared"].as_array() {
                return rows.len();
            }
        }
    }

    /// A low, level stack without holes is cheap.
    fn cost(&self, drawing: &str, x: i32) -> Option<i32> {
        let point = drawing.rsplit(' ').next()?.find(['@', '+'])? as i32;
        let marks = drawing.rsplit(' ').zip(0..).flat_map(|(row, up)| row.chars().zip(0..).map(move |at| (at, up)));
        let cells: Vec<(i32, i32)> =
            marks.filter(|((mark, _), _)| "#@".contains(*mark)).map(|((_, dx), up)| (x + dx - point, up)).collect();
        let board: Vec<u64> = self.0["board"].as_array()?.iter().filter_map(Value::as_u64).collect();
        let filled = |x: i32, y: i32| y > 19 || board[y as usize] >> (27 - 3 * x) & 7 != 0;
        if cells.iter().any(|(x, _)| !(0..10).contains(x)) {
            return None;
        }
        let y = (3..).find(|y| cells.iter().any(|&(x, up)| filled(x, y + 1 - up)))?;
        let after = |x: i32, row: i32| filled(x, row) || cells.contains(&(x, y - row));
        let heights: Vec<i32> = (0..10).map(|x| (0..20).find(|&row| after(x, row)).map_or(0, |top| 20 - top)).collect();
        let steps: i32 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
        let full = (y - 3..=y).filter(|&row| (0..10).all(|x| after(x, row))).count() as i32;
        // Every placement adds four cells, so the sum of the heights differs only by holes.
        Some(5 * heights.iter().sum::<i32>() + steps - 3 * y - 30 * full)
    }
}
