use super::*;

/// Plays `pieces` in order, each where the picture has it. Capitals are the first bag, and small letters the second.
fn build(script: &mut Script, rows: &[&str], pieces: &str) {
    for letter in pieces.chars() {
        let landing = landing_on(&script.position(), &cells_of(rows, letter));
        script.place(landing.unwrap_or_else(|| panic!("no keys lead to the {letter}")));
    }
}

fn assert_sound(script: &Script, attack: u32) {
    assert_eq!(script.engine.tally().unwrap().attack, attack);
    let (verdicts, _) = script.review();
    assert!(verdicts.iter().all(|verdict| verdict.judgement.grade <= Grade::Good), "{verdicts:#?}");
}

#[test]
#[rustfmt::skip]
fn tki_is_no_mistake() {
    let mut script = Script::new("rules=srs&gravity=off&tiles=ILOSZJTOSLZJIT");
    let rows = ["...JJJ....",
                "L..ZZJS...",
                "LTTTZZSSOO",
                "LLTIIIISOO"];
    build(&mut script, &rows, "ILOSZJT");
    assert_sound(&script, 4);
}

#[test]
#[rustfmt::skip]
fn the_perfect_clear_opener_is_no_mistake() {
    let mut script = Script::new("rules=srs&gravity=off&tiles=JZTOSLIZLJOSIT");
    let rows = ["LLL.....SS",
                "LOO....SST",
                "JOO...ZZTT",
                "JJJ....ZZT"];
    build(&mut script, &rows, "JZTOSL");
    assert_sound(&script, 0);
}

#[test]
#[rustfmt::skip]
fn the_dt_cannon_is_no_mistake_in_either_direction() {
    let rows = ["..lls..z..",
                "...lsszz.i",
                "jj.lTszooi",
                "j..TTTIooi",
                "jtttSSIZZi",
                "OOtSSLIJZZ",
                "OO.LLLIJJJ"];
    let pieces = "LSIJTZOsiozljt";
    let twin = |letter| "LJSZljsz".find(letter).map_or(letter, |index| "JLZSjlzs".as_bytes()[index] as char);
    let mirrored = rows.map(|row| row.chars().rev().map(twin).collect::<String>());
    for (rows, pieces) in [(rows, pieces.to_string()), (mirrored.each_ref().map(String::as_str), pieces.chars().map(twin).collect())] {
        let mut script = Script::new(&format!("rules=srs&gravity=off&tiles={pieces}OITLJSZ"));
        build(&mut script, &rows, &pieces);
        assert_sound(&script, 4);
    }
}

#[test]
#[rustfmt::skip]
fn a_piece_that_fills_the_cannon_is_a_mistake() {
    let mut script = Script::new("rules=srs&gravity=off&tiles=LSIJTZOOSIZLJT");
    let rows = ["....T.....",
                ".ooTTTI...",
                ".oo.SSIZZ.",
                "OO.SSLIJZZ",
                "OO.LLLIJJJ"];
    build(&mut script, &rows, "LSIJTZOo");
    assert!(script.review().0[7].judgement.grade >= Grade::Mistake);
}
