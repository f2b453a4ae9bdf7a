//! Limits that need a hand inside the process: a clock that can jump, and a game that panics.

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, State};
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time;
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;

use super::upgrade::{Purpose, Upgrade};
use super::*;
use crate::store::Store;

type Client = WebSocketStream<TcpStream>;

/// The real routes, and `/panic`: a socket whose task panics at the first key.
async fn start() -> (SocketAddr, Arc<App>) {
    let (allowed_origins, trusted_proxies) = Default::default();
    let settings = Settings {
        static_dir: None,
        max_rate: 1000,
        max_connections: 2,
        max_per_address: None,
        allowed_origins,
        trusted_proxies,
        closed: false,
        scoreboard: None,
    };
    let store = Store::open(crate::store::Location::Memory).await.unwrap();
    let app = App::new(settings, crate::lobby::tests::lobby(), store, None);
    let panicking =
        async |State(app): State<Arc<App>>, ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request| {
            Upgrade::check(&app, peer, request, Purpose::Play).unwrap().spawn(async move |mut socket, _| {
                let _counted = app.lobby.runner.registry.count_watcher();
                socket.step(true).await;
                panic!("a fault in one game");
            })
        };
    let routes = router(app.clone()).route("/panic", get(panicking).with_state(app.clone()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(accept::forever(listener, routes, 10));
    (address, app)
}

async fn connect(address: SocketAddr, path: &str) -> Client {
    let tcp = TcpStream::connect(address).await.unwrap();
    tokio_tungstenite::client_async(format!("ws://{address}{path}"), tcp).await.unwrap().0
}

async fn game(address: SocketAddr) -> Client {
    let mut client = connect(address, "/ws?gravity=off&tiles=O").await;
    assert!(client.next().await.unwrap().unwrap().is_text());
    client
}

/// Reading also answers any ping.
async fn assert_plays(client: &mut Client) {
    client.send(Message::text("cw")).await.unwrap();
    loop {
        if let Message::Text(text) = client.next().await.unwrap().unwrap() {
            return assert_eq!(text, r#"{"live":[1,0,4,1,18]}"#);
        }
    }
}

#[tokio::test]
async fn a_peer_that_answers_no_ping_for_a_minute_is_dropped() {
    let (address, app) = start().await;
    let (mut silent, mut bystander) = (game(address).await, game(address).await);
    for second in (7..=140).step_by(7) {
        time::pause();
        time::advance(Duration::from_secs(7)).await;
        time::resume();
        // Three round trips: the ping is sent, then answered, then the answer is read.
        for _ in 0..3 {
            assert_plays(&mut bystander).await;
        }
        assert_eq!(app.lobby.runner.registry.games(), if second < 84 { 2 } else { 1 }, "after {second} s");
    }
    let mut received = Vec::new();
    silent.get_mut().read_to_end(&mut received).await.unwrap();
    assert_eq!(received, [0x89, 0].repeat(3), "three pings, then the end");
}

#[tokio::test]
async fn a_server_that_stood_still_blames_no_client() {
    let (address, _app) = start().await;
    let mut client = game(address).await;
    for seconds in [19, 42, 3600, 3600, 3600, 3600] {
        time::pause();
        time::advance(Duration::from_secs(seconds)).await;
        time::resume();
        for _ in 0..3 {
            assert_plays(&mut client).await;
        }
    }
}

#[tokio::test]
async fn a_panic_ends_only_its_own_game_and_frees_its_place() {
    let (address, app) = start().await;
    let (mut doomed, mut bystander) = (connect(address, "/panic").await, game(address).await);
    doomed.send(Message::text("left")).await.unwrap();
    assert!(doomed.next().await.unwrap().is_err());
    assert_plays(&mut bystander).await;
    assert_eq!((app.lobby.runner.registry.games(), app.lobby.runner.registry.watchers()), (1, 0));
    assert_plays(&mut game(address).await).await;
}
