//! `tetris review`.

use serde_json::{Value, json};

use crate::replay::run;

fn file(game: Value) -> Vec<u8> {
    json!({"version": 1, "games": [{"id": "other", "setup": "seed=1", "inputs": []}, game]}).to_string().into()
}

/// An O over the well, and then nothing more.
fn blocked_well() -> Vec<u8> {
    let setup = "tiles=OI&gravity=off&board=XX..XXXXX./XXXXXXXXX./XXXXXXXXX.";
    let inputs = json!([[100, "right"], [100, "right"], [100, "right"], [100, "right"], [640, "drop"]]);
    file(json!({"id": "mine", "name": "Ada\u{1b}[2J", "setup": setup, "inputs": inputs}))
}

#[test]
fn it_draws_the_worst_moments() {
    let (status, printed, said) = run("review", &["-", "--game", "mine"], &blocked_well());
    assert_eq!((status, said.as_str()), (0, ""));
    assert!(printed.starts_with("Accuracy ") && !printed.contains('\u{1b}'), "{printed}");
    let moment = "the O blocks the well
Live: O. Next: I.
     played                   best
15 | . . . . . . . . # # |  | . . . . . . . . . . |
16 | . . . . . . . . # # |  | . . # # . . . . . . |
17 | O O . . O O O O O . |  | O O # # O O O O O . |
18 | O O O O O O O O O . |  | O O O O O O O O O . |
19 | O O O O O O O O O . |  | O O O O O O O O O . |
     0 1 2 3 4 5 6 7 8 9      0 1 2 3 4 5 6 7 8 9
";
    assert!(printed.contains("Piece 1 at 0:00.6, ") && printed.contains(moment), "{printed}");
}

#[test]
fn its_json_has_a_verdict_for_each_piece() {
    let (status, printed, _) = run("review", &["-", "--game", "mine", "--json"], &blocked_well());
    let mut review: Value = serde_json::from_str(&printed).unwrap();
    assert!(status == 0 && review["cause"].is_null() && review["accuracy"].as_f64().unwrap() < 50.0);
    assert!(review["pieces"][0]["loss"].take().as_f64().unwrap() >= 0.3);
    let verdict = json!({
        "piece": 1, "t": 640, "loss": null, "grade": "blunder", "reason": "blocks the well",
        "played": [[8, 15], [9, 15], [8, 16], [9, 16]], "best": [[2, 16], [3, 16], [2, 17], [3, 17]], "best_holds": false,
    });
    assert_eq!(review["pieces"], json!([verdict]));
}

#[test]
fn a_bad_file_gets_the_status_and_the_message_of_replay() {
    let wrong = file(json!({"id": "w", "setup": "tiles=T", "inputs": [], "result": {"score": 5}}));
    for (arguments, stdin, status) in [
        (&["-", "--game", "w"][..], &wrong[..], 1),
        (&["-", "--game", "nobody"], &wrong, 2),
        (&["-"], br#"{"version":2}"#, 2),
        (&["-"], b"\xff\x00", 2),
        (&["no such file"], b"", 2),
    ] {
        let [(got, _, said), (expected_status, _, expected)] =
            ["review", "replay"].map(|name| run(name, arguments, stdin));
        assert_eq!((got, expected_status, said), (status, status, expected));
    }
}
