//! Flags, start-up errors and logs.

use crate::harness::{Server, eventually, tetris};

#[test]
fn a_taken_port_or_a_bad_flag_is_one_clear_line() {
    let running = Server::start(&[]);
    let port = running.port.to_string();
    let cases: &[(&[&str], &str)] = &[
        (&["-p", &port], "in use"),
        (&["--port", "70000"], "--port"),
        (&["--port"], "--port"),
        (&["--prot", "1"], "--prot"),
        (&["--tiles", "I,Q"], "'Q' is not a shape"),
        (&["--static", "/no/such/folder"], "--static"),
    ];
    for (flags, cause) in cases {
        let output = tetris(flags).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{said}");
        assert!(said.contains(cause), "{said}");
    }
}

#[tokio::test]
async fn flags_can_come_from_the_environment() {
    let server = Server::spawn(tetris(&[]).env("TETRIS_PORT", "0").env("TETRIS_TILES", "z"));
    assert_eq!(server.play("").await.1["next"], 7);
    eventually("how to let others in", async || server.log().contains("--host 0.0.0.0")).await;
}

#[tokio::test]
async fn debug_logs_show_keys_replies_and_why_a_key_was_ignored() {
    let server = Server::spawn(tetris(&["-p", "0"]).env("RUST_LOG", "debug"));
    let (mut client, first) = server.play("tiles=O&gravity=off&extras=on").await;
    client.ask("left left left left").await;
    client.send("left").await;
    client.send("jump\nforged").await;
    let id = first["id"].as_str().unwrap();
    for words in ["key left", r#"{"live":[1,0,0,1,18]}"#, "would leave the board", r#""jump\nforged" is not a key"#] {
        eventually(words, async || server.log().lines().any(|line| line.contains(id) && line.contains(words))).await;
    }
}
