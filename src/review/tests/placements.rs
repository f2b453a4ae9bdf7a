use super::*;

/// The judgement of the placement that is drawn with `#`.
fn judged(setup: &str, incoming: usize, rows: &[&str]) -> Judgement {
    let mut script = Script::new(&format!("{setup}&gravity=off&board={}", rows.join("/").replace('#', ".")));
    if incoming > 0 {
        script.receive(incoming);
    }
    script.place(landing_on(&script.position(), &cells_of(rows, '#')).unwrap());
    let judgement = script.review().0.remove(0).judgement;
    assert_eq!(judgement.played.cells()[..], cells_of(rows, '#'));
    judgement
}

#[track_caller]
fn assert_mistake(judgement: Judgement, reason: &str) {
    assert!(judgement.grade >= Grade::Mistake, "{judgement:?}");
    assert_eq!(judgement.reason.unwrap().to_string(), reason);
}

const AIMS: [&str; 3] = ["rules=srs", "rules=srs&goal=40", "rules=classic"];

#[test]
#[rustfmt::skip]
fn a_piece_over_the_well_blocks_it() {
    for aim in AIMS {
        let rows = ["........##",
                    "X...XXXX##",
                    "XXXXXXXXX.",
                    "XXXXXXXXX.",
                    "XXXXXXXXX.",
                    "XXXXXXXXX."];
        assert_mistake(judged(&format!("{aim}&tiles=OISZOSZ"), 0, &rows), "blocks the well");
    }
}

#[test]
#[rustfmt::skip]
fn a_piece_beside_its_place_is_asked_about() {
    let rows = ["...##.....",
                "...##.....",
                "XXXX..XXX.",
                "XXXX..XXX."];
    assert_mistake(judged("tiles=OI", 0, &rows), "covers 2 holes, one column off: a misdrop?");
}

#[test]
#[rustfmt::skip]
fn the_roof_of_a_t_spin_is_sound_in_a_match_and_a_hole_in_a_sprint() {
    let rows = ["....##....",
                "...##XXX..",
                "X...XXXXXX",
                "XX.XXXXXXX"];
    assert!(judged("rules=srs&tiles=STOLJIZ", 0, &rows).grade <= Grade::Good);
    assert!(judged("rules=srs&goal=40&tiles=STOLJIZ", 0, &rows).loss > judged("rules=srs&tiles=STOLJIZ", 0, &rows).loss);
}

#[test]
#[rustfmt::skip]
fn at_the_end_of_a_sprint_only_the_finish_counts() {
    let ugly = [".....##...",
                "XXXXX##XXX",
                "XXXXX.XXXX"];
    assert_eq!(judged("rules=srs&goal=1&tiles=OI", 0, &ugly).grade, Grade::Best);
    let slow = ["##........",
                "##........",
                "XXXXX..XXX"];
    assert_mistake(judged("rules=srs&goal=1&tiles=OIIIIII&hold=I", 0, &slow), "misses a clear that finishes the game");
}

#[test]
#[rustfmt::skip]
fn a_top_out_is_a_blunder_only_if_there_was_a_way_out() {
    let mut rows = vec!["...####..."];
    rows.extend(["XXXXXXXXX."; 16]);
    assert_mistake(judged("rules=srs&tiles=IOTLJSZ", 4, &rows), "tops out as the waiting rows rise");
    assert_eq!(judged("rules=srs&tiles=IOTLJSZ", 4, &rows).grade, Grade::Blunder);
    rows.splice(1.., ["XXXX.XXXX.", ".XXXXXX.XX"].repeat(8));
    assert_eq!(judged("rules=srs&tiles=IOTLJSZ", 12, &rows).loss, Loss(0));
}

#[test]
fn in_cheese_a_piece_over_the_open_hole_is_a_mistake() {
    let mut script = Script::new("rules=srs&cheese=18&seed=3&gravity=off");
    let position = script.position();
    let hole = (0..10).find(|&x| position.board.is_free(x, 11)).unwrap();
    let lies_flat_over = |landing: &Landing| landing.piece.y == 10 && landing.piece.cells().contains(&(hole, 10));
    script.place(position.landings().into_iter().find(lies_flat_over).unwrap());
    assert_mistake(script.review().0.remove(0).judgement, "covers the hole in the garbage");
}

#[test]
fn the_grades_have_the_steps_of_lichess() {
    let grades = [99, 100, 199, 200, 299, 300].map(|loss| Loss(loss).grade().to_string());
    assert_eq!(grades, ["good", "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]);
}
