//! `/snoop`: lists games and follows one.

use std::future::pending;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{self, ConnectInfo, Request};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use tokio_tungstenite::tungstenite::Message;
use tracing::{Span, field};

use super::App;
use super::forward::RemoteGame;
use super::refusal::Refusal;
use super::socket::{End, Socket, Stage};
use super::upgrade::{Purpose, Upgrade};
use crate::cluster::{Cluster, Sought};
use crate::game::StateReceiver;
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
    let upgrade = Upgrade::check(&app, peer, request, Purpose::Watch)?;
    Span::current().record("watcher", field::display(GameId::random()));
    let address = upgrade.address;
    Ok(upgrade.spawn(move |mut socket, shutdown| async move {
        if shutdown.run_until_cancelled(serve(&app, &mut socket, address)).await.is_none() {
            socket.end(End::Shutdown);
        }
        socket.close().await;
    }))
}

enum Answer {
    List(Vec<GameId>),
    Follow(StateReceiver),
    /// With the game's whole state.
    FollowRemote(RemoteGame, String),
    Error(&'static str),
}

enum Followed {
    Nothing,
    Here(Box<Throttle<Option<State>>>),
    Remote(RemoteGame),
}

enum News {
    /// A game that is no longer running has vanished without a last word, as after a panic.
    State {
        is_running: bool,
    },
    Text(String),
}

async fn serve(app: &App, socket: &mut Socket, address: IpAddr) {
    let _counted = app.lobby.runner.registry.count_watcher();
    // A piped watcher has been sent to the game's home already.
    let cluster = app.cluster.as_ref().filter(|_| !socket.is_piped());
    // Answers keep the order of their requests, and the followed game flows while they are gathered.
    let mut answers = FuturesOrdered::new();
    let mut followed = Followed::Nothing;
    while socket.ended().is_none() {
        // A watcher that is behind is sent nothing, and skips to the current state once it has caught up.
        let (keeping_up, has_room) = (!socket.is_behind(), answers.len() < MAX_PENDING);
        tokio::select! {
            biased;
            news = followed.news(), if keeping_up => followed.show(news, socket),
            Some(answer) = answers.next(), if keeping_up => match answer {
                Answer::List(ids) => {
                    socket.charge((ids.len() / IDS_PER_MESSAGE) as u32);
                    socket.send(&ToWatcher::Alive(ids));
                }
                Answer::Follow(receiver) => {
                    socket.charge(FOLLOW_COST);
                    followed = Followed::Here(Box::new(Throttle::new(receiver)));
                    followed.show(News::State { is_running: true }, socket);
                }
                Answer::FollowRemote(game, whole) => {
                    socket.charge(FOLLOW_COST);
                    followed = Followed::Remote(game);
                    followed.show(News::Text(whole), socket);
                }
                Answer::Error(error) => socket.send(&ToWatcher::Error(error)),
            },
            message = socket.step(has_room) => {
                let request = message.filter(|message| !message.is_pong());
                answers.extend(request.map(|message| answer(app, cluster, address, message)));
            }
        }
    }
}

async fn answer(app: &App, cluster: Option<&Cluster>, address: IpAddr, message: Message) -> Answer {
    let request = message.to_text().ok().filter(|_| message.is_text()).and_then(FromWatcher::parse);
    match request {
        Some(FromWatcher::List) => {
            let games = match cluster {
                Some(cluster) => cluster.directory.newest().await,
                None => app.lobby.runner.registry.newest(),
            };
            Answer::List(games.into_iter().map(|(_, id)| id).collect())
        }
        Some(FromWatcher::Follow(id)) => {
            find(app, cluster, address, id).await.unwrap_or(Answer::Error("no running game has this id"))
        }
        None => Answer::Error("send ? for the running games, or the id of one to watch it"),
    }
}

async fn find(app: &App, cluster: Option<&Cluster>, address: IpAddr, id: GameId) -> Option<Answer> {
    if let Some(mut receiver) = app.lobby.runner.registry.watch(id) {
        let state = (*receiver.wait_for(Option::is_some).await.ok()?)?;
        return state.event.is_none().then_some(Answer::Follow(receiver));
    }
    let home = cluster?.directory.find(Sought::Game(id)).await.ok()??;
    let Some(game) = RemoteGame::follow(cluster?, home, address, id).await else {
        return Some(Answer::Error("the server of this game takes no watcher now; try again shortly"));
    };
    let first = game.next().await;
    (!first.starts_with(r#"{"error""#)).then_some(Answer::FollowRemote(game, first))
}

impl Followed {
    /// Cancel safe.
    async fn news(&mut self) -> News {
        match self {
            Followed::Nothing => pending().await,
            Followed::Here(states) => News::State { is_running: states.ready().await },
            Followed::Remote(game) => News::Text(game.next().await),
        }
    }

    fn show(&mut self, news: News, socket: &mut Socket) {
        match (news, &mut *self) {
            (News::State { is_running }, Followed::Here(states)) => {
                let latest = |state: &Option<State>| {
                    state.map(|state| State { event: state.event.or((!is_running).then_some(Event::Left)), ..state })
                };
                let Some(update) = states.update(latest) else { return };
                if update.event.is_some() {
                    *self = Followed::Nothing;
                    socket.send_last(&ToWatcher::Update(&update));
                } else {
                    socket.send(&ToWatcher::Update(&update));
                }
            }
            (News::Text(text), _) => {
                if Stage::after(&text) == Some(Stage::Over) {
                    *self = Followed::Nothing;
                }
                socket.send_text(&text);
            }
            (News::State { .. }, _) => {}
        }
    }
}
