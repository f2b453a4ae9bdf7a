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

    /// Low and without new holes is cheap.
    fn cost(&self, drawing: &str, x: i32) -> Option<i32> {
        let point = drawing.rsplit(' ').next()?.find(['@', '+'])? as i32;
        let marks = drawing.rsplit(' ').zip(0..).flat_map(|(row, up)| row.chars().zip(0..).map(move |at| (at, up)));
        let cells: Vec<(i32, i32)> =
            marks.filter(|((mark, _), _)| "#@".contains(*mark)).map(|((_, dx), up)| (x + dx - point, up)).collect();
        let filled = |x: i32, y: i32| y > 19 || self.0["board"][y as usize].as_u64().unwrap() >> (27 - 3 * x) & 7 != 0;
        if cells.iter().any(|(x, _)| !(0..10).contains(x)) {
            return None;
        }
        let y = (3..).find(|y| cells.iter().any(|&(x, up)| filled(x, y + 1 - up)))?;
        let holes = cells.iter().filter(|&&(x, up)| !cells.contains(&(x, up - 1)) && !filled(x, y + 1 - up)).count();
        Some(14 * holes as i32 + cells.iter().map(|(_, up)| up - y).sum::<i32>())
    }
}
