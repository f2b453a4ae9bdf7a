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
        (&["--drain", "-1"], "-1"),
        (&["--drain", "soon"], "--drain"),
        (&["--allow-origin", "*.example.org"], "--allow-origin"),
        (&["--trusted-proxy", "nginx"], "--trusted-proxy"),
        (&["--max-per-address", "0"], "--max-per-address"),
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
async fn an_empty_variable_is_unset_and_a_kubernetes_link_is_ignored_with_a_warning() {
    let empty = ["NATS", "HOST", "TILES", "STATIC", "MAX_RATE", "DRAIN", "ALLOW_ORIGIN"]
        .map(|name| (format!("TETRIS_{name}"), ""));
    let server = Server::spawn(tetris(&["-p", "0"]).envs(empty).env("TETRIS_PORT", "tcp://tetris:80"));
    assert_eq!(server.health().await.get("cluster"), None);
    server.logs("ignored TETRIS_PORT").await;
    // With no -p the variable would be read as the port, and be the first error.
    let output = tetris(&["--nats", "http://"]).env("TETRIS_PORT", "tcp://tetris:80").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().lines().last().unwrap().contains("--nats"));
}

#[tokio::test]
async fn listening_everywhere_logs_addresses_that_can_be_opened() {
    let server = Server::start(&["--host", "0.0.0.0"]);
    server.logs(&format!("http://127.0.0.1:{}", server.port)).await;
    for interface in if_addrs::get_if_addrs().unwrap() {
        if interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local() {
            server.logs(&format!("others can open http://{}:{}", interface.ip(), server.port)).await;
        }
    }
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
