//! `/snoop`: lists games and follows one.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{self, ConnectInfo, Request};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::future::OptionFuture;
use futures_util::stream::FuturesOrdered;
use tokio_tungstenite::tungstenite::Message;
use tracing::{Span, field};

use super::App;
use super::forward::{ABORTED, Home};
use super::players::Caller;
use super::refusal::Refusal;
use super::socket::{End, Socket, Stage, ToEdge, ToHome};
use super::upgrade::{Purpose, Upgrade};
use crate::cluster::{Cluster, Forwarded, Sought};
use crate::lobby::Throttle;
use crate::protocol::{Event, FromWatcher, GameId, State, ToWatcher};

/// Requests that may wait for other servers at once. Further ones stay unread until there is room.
const MAX_PENDING: usize = 16;
/// A list counts against `--max-rate` as one more message for this many ids.
const IDS_PER_MESSAGE: usize = 10;
/// What following a game counts as, for its whole state.
const FOLLOW_COST: u32 = 10;

pub async fn upgrade(
    extract::State(app): extract::State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Result<Response, Refusal> {
    // Only a closed server needs the key, and that has checked it.
    let caller = Caller::of(&app, request.extensions().get().copied()).await;
    let player = caller.ok().and_then(|caller| caller.for_forwarding(request.extensions()));
    let upgrade = Upgrade::check(&app, peer, request, Purpose::Watch)?;
    Span::current().record("watcher", field::display(GameId::random()));
    let watcher =
        Box::new(Forwarded { path_and_query: "/snoop".into(), address: upgrade.address, player, is_upgrade: true });
    Ok(upgrade.spawn(move |mut socket, shutdown| async move {
        if shutdown.run_until_cancelled(serve(&app, &mut socket, &watcher)).await.is_none() {
            socket.end(End::Shutdown);
        }
        socket.close().await;
    }))
}

enum Answer {
    List(Vec<GameId>),
    /// With the game's whole state.
    Follow(Followed, String),
    Error(&'static str),
}

enum Followed {
    Here(Box<Throttle<Option<State>>>),
    /// Through that server's own `/snoop`.
    Remote(Home),
}

/// `watcher` is what another server is asked, for a game of its own.
async fn serve(app: &App, socket: &mut Socket, watcher: &Forwarded) {
    let _counted = app.lobby.runner.registry.count_watcher();
    // A piped watcher has been sent to the game's home already.
    let cluster = app.cluster.as_ref().filter(|_| !socket.is_piped());
    // Answers keep the order of their requests, and the followed game flows while they are gathered.
    let mut answers = FuturesOrdered::new();
    let mut followed = None;
    while socket.ended().is_none() {
        // A watcher that is behind is sent nothing, and skips to the current state once it has caught up.
        let (keeping_up, has_room) = (!socket.is_behind(), answers.len() < MAX_PENDING);
        tokio::select! {
            biased;
            Some(text) = OptionFuture::from(followed.as_mut().map(Followed::next)), if keeping_up => {
                show(text, &mut followed, socket);
            }
            Some(answer) = answers.next(), if keeping_up => match answer {
                Answer::List(ids) => {
                    socket.charge((ids.len() / IDS_PER_MESSAGE) as u32);
                    socket.send(&ToWatcher::Alive(ids));
                }
                Answer::Follow(game, whole) => {
                    socket.charge(FOLLOW_COST);
                    followed = Some(game);
                    show(whole, &mut followed, socket);
                }
                Answer::Error(error) => socket.send(&ToWatcher::Error(error)),
            },
            message = socket.step(has_room) => {
                let request = message.filter(|message| !message.is_pong());
                answers.extend(request.map(|message| answer(app, cluster, watcher, message)));
            }
        }
    }
}

async fn answer(app: &App, cluster: Option<&Arc<Cluster>>, watcher: &Forwarded, message: Message) -> Answer {
    let request = message.to_text().ok().filter(|_| message.is_text()).and_then(FromWatcher::parse);
    match request {
        Some(FromWatcher::List) => {
            let games = match cluster {
                Some(cluster) => cluster.newest().await,
                None => app.lobby.runner.registry.newest(),
            };
            Answer::List(games.into_iter().map(|(_, id)| id).collect())
        }
        Some(FromWatcher::Follow(id)) => {
            find(app, cluster, watcher, id).await.unwrap_or(Answer::Error("no running game has this id"))
        }
        None => Answer::Error("send ? for the running games, or the id of one to watch it"),
    }
}

async fn find(app: &App, cluster: Option<&Arc<Cluster>>, watcher: &Forwarded, id: GameId) -> Option<Answer> {
    let mut game = if let Some(mut receiver) = app.lobby.runner.registry.watch(id) {
        receiver.wait_for(Option::is_some).await.ok()?.filter(|state| state.event.is_none())?;
        receiver.mark_changed();
        Followed::Here(Box::new(Throttle::new(receiver)))
    } else {
        let server = cluster?.find(Sought::Game(id)).await.ok()??;
        let home = Home::open(cluster?, server, watcher.clone());
        home.pipe.send(&ToHome::Text(id.to_string()));
        if home.response().await.is_some() {
            return Some(Answer::Error("the server of this game takes no watcher now; try again shortly"));
        }
        Followed::Remote(home)
    };
    let first = game.next().await;
    (!first.starts_with(r#"{"error""#)).then_some(Answer::Follow(game, first))
}

fn show(text: String, followed: &mut Option<Followed>, socket: &mut Socket) {
    if Stage::after(&text) == Some(Stage::Over) {
        *followed = None;
    }
    // A game that a shutdown ends has no outcome.
    if !socket.permit.is_shutting_down() {
        socket.send_text(&text);
    }
}

impl Followed {
    /// The next message for the watcher. Cancel safe.
    async fn next(&mut self) -> String {
        match self {
            Followed::Here(states) => loop {
                // A game that is no longer running has vanished without a last word, as after a panic.
                let vanished = (!states.ready().await).then_some(Event::Left);
                let update =
                    states.update(|state| state.map(|state| State { event: state.event.or(vanished), ..state }));
                if let Some(update) = update {
                    return serde_json::to_string(&ToWatcher::Update(&update)).unwrap_or_default();
                }
            },
            Followed::Remote(home) => match home.pipe.receive().await {
                Some(ToEdge::Text(text)) => text,
                _ => ABORTED.into(),
            },
        }
    }
}
