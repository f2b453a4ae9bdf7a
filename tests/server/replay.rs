//! `tetris replay`.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Server, tetris};

pub fn replay(arguments: &[&str], stdin: &[u8]) -> (i32, String, String) {
    run("replay", arguments, stdin)
}

/// A command's exit status, stdout and stderr.
pub fn run(name: &str, arguments: &[&str], stdin: &[u8]) -> (i32, String, String) {
    let mut command = tetris(&[&[name], arguments].concat());
    command.env("TETRIS_PORT", "no port").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let _ = process.stdin.take().unwrap().write_all(stdin);
    let output = process.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// Never change these files: every later release must give the same messages for them.
#[test]
fn golden_files_give_their_messages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays");
    let expected = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let expected: Vec<_> = expected.filter(|path| path.extension().unwrap() == "jsonl").collect();
    assert!(expected.len() >= 5);
    for path in expected {
        let (status, printed, _) = replay(&[path.with_extension("json").to_str().unwrap()], b"");
        let golden = std::fs::read_to_string(&path).unwrap();
        let parse = |text: &str| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
        assert!(status == 0 && parse(&printed) == parse(&golden), "{}", path.display());
    }
}

#[tokio::test]
async fn a_replay_prints_what_a_player_gets() {
    let server = Server::start(&[]);
    for setup in ["seed=7&gravity=off", "rules=srs&seed=7&gravity=off"] {
        let keys = ["left", "cw", "down", "pause", "resume", "drop", "right", "right", "drop"];
        let (mut client, first) = server.play(&format!("{setup}&extras=on")).await;
        let game = json!({"id": first["id"], "setup": setup, "inputs": keys.map(|key| (0, key))});
        let mut got = vec![first];
        for key in keys {
            got.push(client.ask(key).await);
        }
        got.iter_mut().for_each(|message| message["t"] = 0.into());
        let file = json!({"version": 1, "games": [{"setup": "seed=1", "inputs": []}, game]}).to_string();
        let (status, printed, _) = replay(&["-", "--game", got[0]["id"].as_str().unwrap()], file.as_bytes());
        assert_eq!((status, printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()), (0, got));
    }
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text =
        "{\r\n\t\"version\": 1,\r\n\t\"games\": [{\"setup\": \"tiles=T\", \"inputs\": [[600, \"cw\"]]}]\r\n}\r\n";
    let plain = replay(&["-"], text.replace(['\r', '\n', '\t'], "").as_bytes());
    assert_eq!((plain.0, plain.1.lines().last()), (0, Some(r#"{"t":600,"live":[3,1,4,2,17]}"#)));
    let marked = format!("\u{feff}{text}");
    for bytes in [marked.clone().into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(replay(&["-"], &bytes), plain);
    }
}

#[test]
fn a_wrong_result_is_status_1_and_a_bad_file_is_status_2_with_one_line() {
    let file = br#"{"version":1,"games":[{"setup":"tiles=T","inputs":[],"result":{"score":5}}]}"#;
    for (arguments, stdin, status, words) in [
        (&["-"][..], &file[..], 1, "score 5"),
        (&["-", "--game", "a\nb"], file, 2, "no game with the id"),
        (&["-", "--gmae"], file, 2, "--gmae"),
        (&["-"], br#"{"version":2}"#, 2, "version 2"),
        (&["-"], b"\xff\x00", 2, "not a replay file"),
        (&["-"], &vec![b' '; (64 << 20) + 1], 2, "64 MiB"),
        (&["no such\nfile"], b"", 2, "cannot read"),
    ] {
        let (got, _, said) = replay(arguments, stdin);
        assert!(got == status && said.contains(words) && said.lines().count() == 1, "{got}: {said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_list_is_refused_in_little_memory() {
    let folder = crate::folder::Folder::create();
    let rows = "1,".repeat(8_000_000);
    let file = folder
        .write("huge.json", &format!(r#"{{"version":1,"games":[{{"setup":"seed=1","inputs":[[0,[{rows}1]]]}}]}}"#));
    let limited = ["-c", "ulimit -d 100000; exec \"$0\" replay \"$1\"", env!("CARGO_BIN_EXE_tetris"), &file];
    let output = std::process::Command::new("sh").args(limited).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && said.contains("more than 1000 rows") && said.lines().count() == 1,
        "{said}"
    );
}
