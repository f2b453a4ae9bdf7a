//! The review, hints and "Try again", as the page's worker calls them. All that crosses is JSON.

mod sight;

use serde::Serialize;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bots::Landing;
use crate::protocol::json;
use crate::protocol::replay::{self, RecordedGame};
use crate::review::{self, Grade, Judgement, Turns};
use crate::rules::srs::Spin;
use crate::rules::{Piece, Shape};
use sight::{WrittenSight, written};

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Review {
    game: RecordedGame,
    review: review::Review,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Review {
    pub fn open(text: &str, index: usize) -> Result<Review, String> {
        let games = replay::read(text).map_err(|cause| cause.to_string())?;
        let game = games.into_iter().nth(index).ok_or("the file has no such game")?;
        Ok(Review { review: review::Review::start(&game), game })
    }

    /// The figures of each piece, which need no search.
    pub fn outline(&self) -> String {
        let mut turns = Turns::start(&self.game);
        let figures: Vec<_> = std::iter::from_fn(|| turns.next(&self.game)).map(|turn| turn.figures).collect();
        json(&figures)
    }

    /// Judges one more piece: its verdict, and from an inaccuracy on also its sight.
    #[allow(clippy::should_implement_trait, reason = "JavaScript sees no traits")]
    pub fn next(&mut self) -> Option<String> {
        let (verdict, sight) = self.review.next(&self.game)?;
        let sight = (verdict.judgement.grade >= Grade::Inaccuracy).then(|| WrittenSight::of(&sight));
        Some(json(&(verdict, sight)))
    }

    pub fn summary(&self) -> String {
        json(&self.review.summary(&self.game))
    }
}

/// The expert's line of play: for each piece, where it goes and the board that it lands on.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn advise(sight: &str) -> Result<String, String> {
    #[derive(Serialize)]
    struct Step {
        cells: [(i8, i8); 4],
        shape: char,
        holds: bool,
        board: String,
        cleared: usize,
    }
    let sight = WrittenSight::read(sight)?;
    let position = &sight.position;
    let (mut board, mut garbage, mut hold) = (position.board, position.garbage, position.hold);
    let mut coming = [position.live.piece().shape].into_iter().chain(position.queue.clone());
    let mut steps = Vec::new();
    for Landing { piece, .. } in review::advise(&sight) {
        let live = coming.next().or(hold);
        let holds = live != Some(piece.shape);
        if holds && std::mem::replace(&mut hold, live).is_none() {
            coming.next();
        }
        let (after, cleared) = board.after(piece);
        let shape = piece.shape.letter();
        steps.push(Step {
            cells: piece.cells(),
            shape,
            holds,
            board: written(&board, garbage),
            cleared: cleared.count(),
        });
        garbage -= cleared.within(garbage);
        board = after;
    }
    Ok(json(&steps))
}

/// Judges a placement as the review does, and says whether it is nearly as good as the best.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn judge(sight: &str, cells: &str, spin: Option<String>) -> Result<String, String> {
    #[derive(Serialize)]
    struct Answer {
        #[serde(flatten)]
        judgement: Judgement,
        accepted: bool,
    }
    let sight = WrittenSight::read(sight)?;
    let cells: [(i8, i8); 4] = serde_json::from_str(cells).map_err(|cause| format!("bad cells: {cause}"))?;
    let position = &sight.position;
    let at_hand = [position.live].into_iter().chain(position.spare()).map(|start| start.piece().shape);
    let rests = |&piece: &Piece| position.board.fits(piece) && position.board.fall(piece) == 0;
    let piece =
        at_hand.filter_map(|shape| covering(shape, cells)).find(rests).ok_or("no piece at hand can rest there")?;
    let spin = spin.map(|spin| if spin == "full" { Spin::Full } else { Spin::Mini });
    let judgement = review::judge(&sight, Landing { piece, spin });
    Ok(json(&Answer { accepted: judgement.grade <= Grade::Good, judgement }))
}

fn covering(shape: Shape, mut cells: [(i8, i8); 4]) -> Option<Piece> {
    cells.sort_by_key(|&(x, y)| (y, x));
    let (x, y) = Some(cells[0]).filter(|&(x, y)| (0..10).contains(&x) && (-20..20).contains(&y))?;
    let pieces = (0..).zip(shape.orientations()).map(|(orientation, offsets)| Piece {
        shape,
        orientation,
        x: x - offsets[0].0,
        y: y - offsets[0].1,
    });
    pieces.into_iter().find(|piece| piece.cells() == cells)
}
