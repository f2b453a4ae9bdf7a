//! `tetris review`: prints the review of a recorded game.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::failure::Failure;
use super::picture::{Drawing, columns, titles};
use super::{progress, replay_file};
use crate::protocol::replay::RecordedGame;
use crate::protocol::{json, quoted};
use crate::review::{Aim, Grades, Review, Sight, Verdict};
use crate::rules::{HEIGHT, Millis, Piece};

/// Reviews the game with this id, or else the file's first.
pub fn run(path: &Path, id: Option<&str>, as_json: bool) -> Result<(), Failure> {
    let game = replay_file::open(path, id)?;
    let end = game.run(|_, _, _| {});
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if as_json { write_json(&game, &mut out) } else { write_text(&game, end.locks(), &mut out) };
    replay_file::conclude("the review", written.and_then(|()| out.flush()), game.check(&end))
}

/// The pieces come first, so that none has to be kept.
fn write_json(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    let mut review = Review::start(game);
    write!(out, "{{\"pieces\":[")?;
    while let Some((verdict, _)) = review.next(game) {
        write!(out, "{}{}", if verdict.piece == 1 { "" } else { "," }, json(&verdict))?;
    }
    writeln!(out, "],{}", json(&review.summary(game)).trim_start_matches('{'))
}

fn write_text(game: &RecordedGame, pieces: u64, out: &mut impl Write) -> io::Result<()> {
    let mut review = Review::start(game);
    let bar = progress::bar(pieces, "pieces");
    while review.next(game).is_some() {
        bar.inc(1);
    }
    drop(bar);

    let summary = review.summary(game);
    let whose = game.name.as_deref().map_or(String::new(), |name| format!(" by {}", quoted(name)));
    let aim = match Aim::of(&game.setup) {
        Aim::Attack => "attack and score",
        Aim::Rows => "a clean stack",
        Aim::Dig => "digging",
    };
    match summary.accuracy {
        Some(accuracy) => {
            let Grades { best, good, inaccuracy, mistake, blunder } = summary.grades;
            writeln!(out, "Accuracy {accuracy:.1}{whose}, judged for {aim}.")?;
            writeln!(
                out,
                "Pieces: {pieces}. Best: {best}. Good: {good}. Inaccuracies: {inaccuracy}. Mistakes: {mistake}. Blunders: {blunder}."
            )?;
        }
        None => writeln!(out, "No piece locked, so there is nothing to judge.")?,
    }
    if let Some((why, decided)) = summary.why.zip(summary.decided) {
        writeln!(out, "{why} It was decided at {}.", clock(decided.t))?;
    }
    for (verdict, sight) in &review.worst {
        writeln!(out, "\n{}", moment(verdict, sight).join("\n"))?;
    }
    if !review.worst.is_empty() {
        writeln!(out, "\n# is the piece. The worst moment comes first, and --json lists every piece.")?;
    }
    Ok(())
}

fn moment(Verdict { piece, t, judgement }: &Verdict, Sight { position, .. }: &Sight) -> Vec<String> {
    let letter = judgement.played.shape.letter();
    let reason = judgement.reason.map_or(String::new(), |reason| reason.to_string());
    let (grade, loss) = (judgement.grade, judgement.loss.share());
    let mut seen = format!("Live: {}. Next: ", position.live.piece().shape.letter());
    seen.extend(position.queue.iter().map(|shape| shape.letter()).chain(['.']));
    seen.extend(position.hold.map(|shape| format!(" Held: {}.", shape.letter())));
    seen.extend((position.incoming > 0).then(|| format!(" Rows waiting: {}.", position.incoming)));

    let drawing = |piece: Piece| Drawing {
        board: position.board,
        garbage: position.garbage,
        piece: piece.cells().into(),
        ghost: Vec::new(),
    };
    let drawings = [judgement.played, judgement.best].map(drawing);
    let stack = HEIGHT - position.board.stack().len() as i8;
    let top = stack.min(judgement.played.top()).min(judgement.best.top());
    let mut lines = vec![
        format!("Piece {piece} at {}, {grade} (loss {loss:.2}): the {letter} {reason}", clock(*t)),
        seen,
        titles(&["played", if judgement.best_holds { "best, after hold" } else { "best" }]),
    ];
    lines.extend((top..HEIGHT).map(|y| Drawing::side_by_side(&drawings, y)));
    lines.push(columns(drawings.len()));
    lines
}

/// As in 1:02.3.
fn clock(t: Millis) -> String {
    format!("{}:{:02}.{}", t / 60_000, t / 1000 % 60, t / 100 % 10)
}
