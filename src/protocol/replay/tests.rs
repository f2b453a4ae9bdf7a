use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::rules::Millis;

fn file(game: Value) -> String {
    json!({"version": 1, "games": [game]}).to_string()
}

/// Each message with its time, and the verdict on the result.
fn play(game: Value) -> (Vec<(Millis, Value)>, Result<(), String>) {
    let mut messages = Vec::new();
    let verdict = read(&file(game)).unwrap()[0].play(|time, update| messages.push((time, json!(update))));
    (messages, verdict.map_err(|wrong| wrong.to_string()))
}

#[test]
fn a_game_without_a_result_stops_at_its_last_input() {
    let (messages, verdict) = play(json!({"setup": "tiles=O", "inputs": [[500, " LEFT"], [1200.0, "hold"]]}));
    assert_eq!((messages[0].1.get("id"), verdict), (None, Ok(())));
    let lives: Vec<_> = messages[1..].iter().map(|(time, message)| json!([time, message["live"]])).collect();
    assert_eq!(json!(lives), json!([[500, [1, 0, 4, 2, 17]], [500, [1, 0, 3, 2, 17]], [1000, [1, 0, 3, 3, 16]]]));
}

#[test]
fn repeats_play_as_their_keys_and_must_be_moves() {
    let inputs = json!([[0, "left"], [9, "left"], [9, [1]], [9, "pause"]]);
    let with = |repeats: Value| json!({"setup": "rules=srs&tiles=O", "inputs": inputs, "repeats": repeats});
    assert_eq!(play(with(json!([1, 1]))), play(with(json!([]))));
    let game = read(&file(with(json!([1])))).unwrap().remove(0);
    assert_eq!(game.inputs[1].1, crate::engine::Input::Key(crate::engine::Key::Repeat(crate::rules::Move::Left)));
    for index in [2, 3, 4] {
        assert!(matches!(read(&file(with(json!([index])))), Err(BadReplay::Repeat(found)) if found == index));
    }
}

#[test]
fn arriving_rows_are_announced_and_an_outside_event_comes_last() {
    let (messages, verdict) = play(json!({
        "id": "18958742c1c093d3", "setup": "tiles=O&gravity=off", "inputs": [[10, [1, 1]], [20, "drop"]],
        "result": {"event": "win", "ms": 90, "score": 0, "lines": 0},
    }));
    assert_eq!(
        (&messages[0].1["id"], &messages[2].1["board"][19], verdict),
        (&json!("18958742c1c093d3"), &json!(1), Ok(()))
    );
    assert_eq!(messages[1], (10, json!({"incoming": 2})));
    assert_eq!(messages[3..], [(20, json!({"incoming": 0})), (90, json!({"event": "win"}))]);
}

#[test]
fn each_part_of_a_result_is_checked() {
    let verdict = |result| play(json!({"setup": "tiles=I", "inputs": [], "result": result})).1;
    assert_eq!(verdict(json!({"event": "gameover", "ms": 22_500, "score": 0, "lines": 0})), Ok(()));
    assert_eq!(verdict(json!({"event": "left", "ms": 22_499})), Ok(()));
    for (result, words) in [
        (json!({"event": "gameover", "ms": 22_499}), "event \"gameover\", but its inputs give none"),
        (json!({"event": "gameover", "ms": 22_501}), "ms 22501, but its inputs give 22500"),
        (json!({"event": "win", "ms": 30_000}), "event \"win\", but its inputs give \"gameover\""),
        (json!({"score": 5}), "score 5"),
        (json!({"lines": 1}), "lines 1"),
    ] {
        assert!(verdict(result).unwrap_err().contains(words), "{words}");
    }
}

#[test]
fn a_bad_file_gets_one_line_that_names_the_cause() {
    let inputs = |inputs| file(json!({"setup": "seed=1", "inputs": inputs}));
    for (text, words) in [
        (r#"{"version": 2, "games": 5}"#.into(), "version 2"),
        (r#"{"games": []}"#.into(), "version"),
        (r#"{"version": 1, "games": []}"#.into(), "no game"),
        (file(json!({"setup": "rules=srs", "inputs": []})), "seed or tiles"),
        (file(json!({"setup": "room=a", "inputs": []})), "never room"),
        (file(json!({"setup": "seed=1&gravty=off", "inputs": []})), "gravty"),
        (file(json!({"setup": "seed=1"})), "inputs"),
        (file(json!({"setup": "seed=1", "inputs": [], "result": {"event": "a\nb"}})), "gameover"),
        (inputs(json!([[5, "jump\n"]])), r#""jump\n" is not a key"#),
        (inputs(json!([[5, "left"], [4, "left"]])), "at 4 ms follows one at 5"),
        (inputs(json!([[-1, "left"]])), "whole number"),
        (inputs(json!([[1.5, "left"]])), "whole number"),
        (inputs(json!([[u64::MAX, "left"]])), "whole number"),
        (inputs(json!([[1]])), "two parts"),
        (inputs(json!([[1, "left", "cw"]])), "two parts"),
        (inputs(json!([[1, 7]])), "[ms, rows]"),
        (inputs(json!([[1, [1 << 30]]])), "not a row"),
        (inputs(json!([[1, [0o1111111111]]])), "not a row"),
        (inputs(json!([[1, vec![1; 1001]]])), "more than 1000 rows"),
        (
            inputs(json!("LONG")).replace(r#""LONG""#, &format!("[{}[0,[]]]", "[0,[]],".repeat(1_000_000))),
            "1000000 inputs",
        ),
        (
            json!({"version": 1, "games": vec![json!({"setup": "seed=1", "inputs": []}); 1001]}).to_string(),
            "1000 games",
        ),
        (r#"{"Version": 1, "games": []}"#.into(), r#"key "Version""#),
        (file(json!({"SETUP": "seed=1", "inputs": []})), r#"key "SETUP""#),
        (file(json!({"setup": "seed=1", "inputs": [], "Result": {}})), r#"key "Result""#),
        (file(json!({"setup": "seed=1", "inputs": [], "result": {"Score": 1}})), r#"key "Score""#),
        (inputs(json!([])) + "]", "trailing"),
    ] {
        let error = read(&text).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains('\n'), "{error}");
    }
}

#[test]
fn a_program_may_add_keys_of_its_own() {
    assert!(
        read(&file(json!({"setup": "seed=1", "inputs": [[0, vec![1; 1000]]], "Score": 5, "notes": {"ID": 1}}))).is_ok()
    );
}

#[test]
fn the_first_words_that_were_no_keys_are_kept_cut_short() {
    let mut ignored = IgnoredWords::default();
    ["rotate", "rotate", &"é".repeat(99), "a", "b", "c", "d"].iter().for_each(|word| ignored.add(word));
    assert_eq!(json!(ignored), json!({"count": 7, "words": ["rotate", "é".repeat(20), "a", "b", "c"]}));
}

proptest! {
    #![proptest_config(crate::rules::tests::seeded(500))]

    #[test]
    fn a_damaged_file_is_played_or_refused_in_one_line(at in 0..150usize, damage in r#"[-0-9\[\]{}",:e.a\n]{0,4}"#) {
        let mut text = file(json!({
            "setup": "rules=srs&seed=7&level=9", "inputs": [[120, "left"], [310, "drop"], [2200, [153391681]]],
            "result": {"event": "left", "ms": 61234},
        }));
        text.replace_range(at..at + 1, &damage);
        match read(&text) {
            Ok(games) => {
                let mut times = Vec::new();
                let _ = games[0].play(|time, _| times.push(time));
                prop_assert!(times.is_sorted());
            }
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}
