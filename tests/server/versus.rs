//! Rooms and the bot.

use serde_json::{Value, json};

use crate::harness::{Client, Server, keys};
use crate::solver::Solver;

/// Two players in a room, and the first message of each.
pub async fn start_match(servers: [&Server; 2], query: &str) -> [(Client, Value); 2] {
    let (mut a, waiting) = servers[0].play(query).await;
    assert_eq!(waiting, json!({"waiting": true}));
    let mut b = servers[1].connect(&format!("/ws?{query}")).await;
    let firsts = tokio::join!(a.until("live"), b.until("live"));
    [(a, firsts.0), (b, firsts.1)]
}

/// Drops pieces until the game ends, and gives its last message.
pub async fn top_out(client: &mut Client) -> Value {
    for _ in 0..40 {
        client.send("drop").await;
    }
    client.until("event").await
}

#[tokio::test]
async fn a_match_has_one_winner_and_closes_like_any_game() {
    let server = Server::start(&["--tiles", "I"]);
    let [(mut a, first), (mut b, second)] = start_match([&server; 2], "room=Duel").await;
    assert_eq!((keys(&first).as_str(), &first), ("board live next", &second));
    let other = b.until("other").await["other"].take();
    assert_eq!(keys(&other), "board id lines live next opponent score");
    let (mut watcher, whole) = server.watch(&other["opponent"]).await;
    assert_eq!(whole["opponent"], other["id"]);

    let last = top_out(&mut a).await;
    assert_eq!((keys(&last).as_str(), &last["event"]), ("board event live next", &json!("gameover")));
    let ((mut seen, code), after) = tokio::join!(b.rest(), a.rest());
    assert_eq!((seen.pop(), code, after), (Some(json!({"event": "win"})), Some(1000), (vec![], Some(1000))));
    assert!(seen.iter().all(|message| !message.to_string().contains("event")));
    assert_eq!(seen.iter().rev().find_map(|message| message["other"].get("board")), Some(&last["board"]));
    assert_eq!(watcher.until("event").await["event"], "win");
}

#[tokio::test]
async fn cleared_rows_wait_and_then_rise_at_the_opponents_lock() {
    let server = Server::start(&[]);
    let [(mut a, first), (mut b, _)] = start_match([&server; 2], "room=r&extras=on").await;
    let sent = Solver::new(first).clear_rows(&mut a).await;
    assert_eq!(b.until("incoming").await, json!({"incoming": sent}));
    b.send("pause").await;
    b.send("drop").await;
    let board: Vec<u32> = serde_json::from_value(b.until("board").await["board"].take()).unwrap();
    let cells = |row: &u32| (0..10).filter(|x| row >> (3 * x) & 7 != 0).count();
    assert!(board[20 - sent..].iter().all(|row| cells(row) == 9), "{board:?}");
    assert_eq!(board[..20 - sent].iter().map(cells).sum::<usize>(), 4);
    assert_eq!(b.until("incoming").await, json!({"incoming": 0}));
}

#[tokio::test]
async fn players_are_paired_in_order_and_only_within_their_room() {
    let server = Server::start(&[]);
    let mut firsts = Vec::new();
    for room in ["a", "b", "A", "a", "+B"] {
        firsts.push(server.play(&format!("room={room}")).await);
    }
    let firsts: Vec<_> = firsts.iter().map(|(_, first)| keys(first)).collect();
    assert_eq!(firsts, ["waiting", "waiting", "countdown", "waiting", "countdown"]);
}

#[tokio::test]
async fn leaving_while_waiting_leaves_no_ghost() {
    let server = Server::start(&[]);
    let (mut leaver, _) = server.play("room=r").await;
    leaver.0.close(None).await.unwrap();
    leaver.rest().await;
    assert_eq!(server.play("room=r").await.1, json!({"waiting": true}));
}

#[tokio::test]
async fn leaving_in_the_countdown_puts_the_other_back_to_waiting() {
    let server = Server::start(&[]);
    let (mut stayer, _) = server.play("room=r").await;
    drop(server.play("room=r").await);
    assert_eq!(
        [stayer.next().await, stayer.until("waiting").await],
        [json!({"countdown": 3}), json!({"waiting": true})]
    );
    let _next = server.play("room=r").await;
    for count in [3, 2, 1] {
        assert_eq!(stayer.next().await, json!({ "countdown": count }));
    }
    assert_eq!(keys(&stayer.next().await), "board live next");
}

#[tokio::test]
async fn every_way_out_of_a_match_ends_it_once() {
    let server = Server::start(&[]);
    let ending = async |way: &str| {
        let [(mut a, _), (mut b, _)] = start_match([&server; 2], &format!("room={way}")).await;
        match way {
            "close" => a.0.close(None).await.unwrap(),
            "hang-up" => drop(a),
            "reset" => {
                socket2::SockRef::from(a.0.get_ref()).set_linger(Some(std::time::Duration::ZERO)).unwrap();
                drop(a);
            }
            "too-long" => a.send(&"x".repeat(2000)).await,
            _ => {
                for _ in 0..40 {
                    a.send("drop").await;
                }
                a.0.close(None).await.unwrap();
                a.rest().await;
            }
        }
        b.rest().await.0.iter().filter_map(|message| message.get("event").cloned()).collect::<Vec<_>>()
    };
    let ways = ["close", "hang-up", "reset", "too-long", "top-out-and-go"];
    let events = futures_util::future::join_all(ways.map(&ending)).await;
    assert_eq!(events, [["opponent-left"], ["opponent-left"], ["opponent-left"], ["opponent-left"], ["win"]]);
    assert_eq!(server.health().await["games"], 0);
}

#[tokio::test]
async fn topping_out_together_never_makes_two_winners() {
    let server = Server::start(&[]);
    let race = async |room| {
        let [(mut a, _), (mut b, _)] = start_match([&server; 2], &format!("room={room}")).await;
        let (a, b) = tokio::join!(top_out(&mut a), top_out(&mut b));
        [a["event"].clone(), b["event"].clone()]
    };
    for events in futures_util::future::join_all((0..30).map(&race)).await {
        assert!(events.contains(&json!("gameover")), "{events:?}");
        assert!(events.iter().all(|event| event == "gameover" || event == "win"), "{events:?}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_shutdown_is_no_outcome() {
    let server = Server::start(&[]);
    let players = start_match([&server; 2], "room=r").await;
    server.signal("TERM");
    for (mut player, _) in players {
        let (messages, code) = player.rest().await;
        assert_eq!((messages.iter().find(|message| message.get("event").is_some()), code), (None, Some(1001)));
    }
}

#[tokio::test]
async fn the_bot_counts_down_plays_is_listed_and_goes_with_its_opponent() {
    let server = Server::start(&[]);
    let (mut player, first) = server.play("bot=Hard").await;
    assert_eq!(first, json!({"countdown": 3}));
    let (mut watcher, _) = server.watch(&player.until("other").await["other"]["id"]).await;
    assert_eq!(server.health().await["games"], 2);
    assert!(player.until("incoming").await["incoming"].as_u64() > Some(0));
    drop(player);
    assert_eq!(watcher.until("event").await["event"], "opponent-left");
    server.reaches("games", 0).await;
}
